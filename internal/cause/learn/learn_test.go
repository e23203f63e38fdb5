package learn_test

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/cause/learn"
	"github.com/novarec/novarec/internal/cause/snapshots"
	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

// These keep the tests short. With quickly, learning is meant to fail.
var (
	briefly = learn.Options{Work: learn.DefaultWork / 4}
	quickly = learn.Options{Work: learn.DefaultWork / 50}
)

func buildWith(texts ...string) *builds.Build {
	return builds.Newest.Derive("next", builds.Newest.Rules.ChangesTo(samples.Changed(texts...))...)
}

func requireBuild(t *testing.T, got *learn.Result, want *builds.Build) {
	t.Helper()
	if !got.IsComplete() || *got.Build.Rules != *want.Rules {
		t.Fatalf("learned %v with the problems %v, want %v",
			builds.Newest.Rules.ChangesTo(got.Build.Rules), got.Problems, builds.Newest.Rules.ChangesTo(want.Rules))
	}
}

func TestLearnsExactlyTheChanges(t *testing.T) {
	for name, changes := range map[string][]string{
		"none":                nil,
		"one after the other": {"economy.harvest_rate=3", "construction.legion.refinery.cost=600"},
		"logic":               {"economy.caps_credits=off"},
		"effects that add up": {
			"movement.ticks_per_second=12", "construction.site_health=2",
		},
		"in the rules hash": {
			"economy.hq_capacity=2500", "economy.decay_percent=20", "construction.repair_rate=12",
		},
		"in the fingerprint alone": {"combat.legion.artillery.damage=75"},
		"in the opening":           {"vision.unit_sight=12", "production.legion.builder.max_health=333"},
		"one brings in the other": {
			"construction.legion.refinery.build_ticks=100", "movement.legion.harvester.speed=3",
		},
	} {
		t.Run(name, func(t *testing.T) {
			build := buildWith(changes...)
			result := learn.Learn(t.Context(), evidenceOf(matchOf(build, 1, 300)), learn.Options{})
			requireBuild(t, result, build)
			if len(result.Unconfirmed) > 0 || result.Hashes != 6 || result.IsNew() != (changes != nil) {
				t.Errorf("the result is %+v", result)
			}
		})
	}
}

func TestSaysWhenAChangeFirstMatteredAndWhatElseFits(t *testing.T) {
	build := buildWith("economy.harvest_rate=3")
	r := matchOf(build, 1, 500)
	changed, _ := player.Options{Build: build}.Open(r)
	usual, _ := player.Options{Build: builds.Newest}.Open(r)
	for changed.Kernel.Hash() == usual.Kernel.Hash() {
		if problem := cmp.Or(changed.Step(), usual.Step()); problem != nil {
			t.Fatal(problem)
		}
	}
	result := learn.Learn(t.Context(), evidenceOf(r), learn.Options{Coverage: true})
	if c := result.Changes[0]; c.FirstTick != changed.Tick() || c.Was != 2 || c.Low != 3 || c.High != 3 ||
		c.IsConfirmed {
		t.Errorf("the change is %+v, want it first at tick %d", c, changed.Tick())
	}
	isListed := func(name string) bool {
		return slices.ContainsFunc(result.Unexercised.Figures, func(p *rules.Parameter) bool { return p.Name == name })
	}
	if !isListed("combat.explosive_against_heavy_percent") || isListed("vision.unit_sight") {
		t.Errorf("the unexercised figures are %v", result.Unexercised.Figures)
	}
}

func TestLearnsTheOpeningAndTheFormOfTheHash(t *testing.T) {
	for _, form := range state.HashForms {
		build := buildWith()
		build.Setup.Credits, build.Setup.Fields = 2500, append(
			slices.Clone(build.Setup.Fields),
			state.Deposit{ID: 9, Remaining: 500},
		)
		m := network(build, 19, 400)
		m.Latency, m.Jitter, m.QuietUntil, m.Delay, m.Folly = 0, 0, 0, 20, 0.5
		m.Hashing = [2]lockstep.Hashing{{Form: form}, {Form: form}}
		result := learn.Learn(t.Context(), evidenceOf(parse(m.Play().Recording)), quickly)
		requireBuild(t, result, build)
		if result.Build.ExchangedHash != form || !result.Build.Setup.Equal(&build.Setup) {
			t.Errorf("for %s it learned %s and %v", form, result.Build.ExchangedHash, result.Build.Setup)
		}
	}
}

func TestABuildFileIsTheBaseOfTheNextBuild(t *testing.T) {
	known, _ := builds.All.Parse(
		"wall.toml",
		[]byte("rules.economy.harvest_rate = 3\nterrain.blocked = [[14, 8], [12, 8]]"),
	)
	changes, _ := rules.ParseChanges("construction.site_health=5")
	build := known[len(known)-1].Derive("next", changes...)
	r := matchOf(build, 1, 300)
	result := learn.Learn(t.Context(), evidenceOf(r), learn.Options{Playing: player.Options{Builds: known}})
	requireBuild(t, result, build)
	if result.Build.Base.Name != "wall" || len(result.Changes) != 1 || result.Terrain != 0 {
		t.Errorf("the result is %+v", result)
	}
	if result = learn.Learn(t.Context(), evidenceOf(r), quickly); result.Terrain != 2 {
		t.Errorf("without the file, it counts %d blocked cells", result.Terrain)
	}
}

// desync is a match of a build in which slot 1 gains a credit just before a tick.
func desync(build *builds.Build, tick nova.Tick) learn.Match {
	m := network(build, 1, int(tick)+100)
	m.Tampers[1] = samples.Before(tick, func(s *state.State) { s.Economy.Players[1].Credits++ })
	played := m.Play()
	return learn.Match{
		Recording:   parse(played.Recording),
		Diagnostics: [2]*recording.Recording{parse(played.Diagnostics[0]), parse(played.Diagnostics[1])},
	}
}

func TestLearnsFromDiagnosticsAlone(t *testing.T) {
	otherOpening := buildWith()
	otherOpening.Setup.Credits, otherOpening.Setup.Fields = 1800, slices.Clone(sim.StandardSetup.Fields[:3])
	otherOpening.Setup.Fields[1].Remaining = 12000
	otherRules := buildWith("economy.harvest_rate=3", "construction.legion.refinery.max_health=700")
	for _, build := range []*builds.Build{otherRules, otherOpening} {
		m := desync(build, 240)
		m.Recording = nil
		result := learn.Learn(t.Context(), learn.Evidence{Matches: []learn.Match{m}}, learn.Options{})
		if requireBuild(t, result, build); !result.Build.Setup.Equal(&build.Setup) {
			t.Errorf("it learned the opening %v", result.Build.Setup)
		}
	}
}

func TestWhatOneClientDidIsNotLearned(t *testing.T) {
	m := network(builds.Newest, 1, 500)
	m.Rules[0] = samples.Changed("economy.caps_credits=off")
	m.Tampers[1] = samples.Before(20, func(s *state.State) { s.Entities.Slots[3].Health-- })
	played := m.Play()
	both := [2]*recording.Recording{parse(played.Diagnostics[0]), parse(played.Diagnostics[1])}
	for _, diagnostics := range [][2]*recording.Recording{both, {both[0]}, {}} {
		evidence := learn.Evidence{
			Matches: []learn.Match{{Recording: parse(played.Recording), Diagnostics: diagnostics}},
		}
		requireBuild(t, learn.Learn(t.Context(), evidence, briefly), builds.Newest)
	}
}

func TestLearnsFromAReplay(t *testing.T) {
	build := buildWith("economy.harvest_rate=3")
	replay := bot.Replay(
		build.Opening(1, [2]nova.Faction{nova.Alliance, nova.Legion}),
		bot.Plan{Seed: 1, Ticks: 300, Pace: 8},
	)
	requireBuild(t, learn.Learn(t.Context(), evidenceOf(parse(replay)), learn.Options{}), build)
}

func TestSnapshotsSeparateChangesThatFirstMatterTogether(t *testing.T) {
	build := buildWith("construction.site_health=7", "construction.legion.refinery.cost=613", "vision.interval=3",
		"economy.legion.hq.power_provided=47", "economy.alliance.hq.power_provided=33", "movement.ticks_per_second=12")
	m, store := network(build, 1, 100), &files.Store{}
	defer store.Close()
	var sorter snapshots.Sorter
	m.Observers[0] = func(k *sim.Kernel) {
		if err := sorter.Add(
			store,
			&files.File{Name: fmt.Sprint("run/", k.Tick()), Data: k.State().Snapshot().Bytes()},
		); err != nil {
			t.Fatal(err)
		}
	}
	evidence := evidenceOf(parse(m.Play().Recording))
	evidence.Runs = sorter.Runs()
	requireBuild(t, learn.Learn(t.Context(), evidence, briefly), build)

	// Without the recording, the commands come from those in flight.
	given := builds.Newest.Rules.ChangesTo(build.Rules)
	given = slices.DeleteFunc(
		given,
		func(c rules.Change) bool { return c.Parameter.Name == "construction.site_health" },
	)
	options := learn.Options{Playing: player.Options{Rules: given}}
	if alone := learn.Learn(t.Context(), learn.Evidence{Runs: evidence.Runs}, options); !alone.IsComplete() ||
		alone.Build.Rules.Construction.SiteHealth != 7 || alone.Hashes != 99 {
		t.Errorf("the run alone gives %+v", alone)
	}
}

// altered returns a recording with each entry as change leaves it.
func altered(data []byte, change func(novarec2.Entry)) *recording.Recording {
	file, _ := novarec2.Parse(data)
	writer := novarec2.NewWriter(file.Fingerprint, file.Snapshot)
	for entry := range file.Entries() {
		change(entry)
		writer.Add(entry)
	}
	return parse(writer.Finish(*file.End))
}

func TestInventsNoRuleForAnAlteredHash(t *testing.T) {
	r := altered(network(builds.Newest, 1, 300).Play().Recording, func(entry novarec2.Entry) {
		if entry.Checkpoint != nil && entry.Checkpoint.Tick == 150 {
			entry.Checkpoint.Hash++
		}
	})
	result := learn.Learn(t.Context(), evidenceOf(r), quickly)
	if len(result.Changes) > 0 || len(result.Problems) != 1 || *result.Problems[0].Error.Tick != 150 ||
		!result.Problems[0].Heals || result.Hashes != 5 {
		t.Errorf("the result is %+v", result)
	}
}

// The clients refused an order to sell an enemy's HQ. Altered to name the seller's own, it looks
// as if the game had a new check, and nothing else in the match says otherwise.
func TestInventsNoRuleForAnAlteredCommand(t *testing.T) {
	const ownHQ, enemyHQ = 1024, 1026
	m := network(builds.Newest, 1, 200)
	m.Pace = math.MaxInt32
	sell := func(hq nova.EntityID) command.Record {
		return command.New(
			command.Header{EnqueueTick: 60, TargetTick: 63, Sequence: 1},
			command.Payload{Kind: command.Sell, Actors: []nova.EntityID{hq}},
		)
	}
	k := sim.New(m.Start.Host, m.Start.State())
	r := altered(m.Play().Recording, func(entry novarec2.Entry) {
		if entry.Checkpoint != nil {
			_ = player.Script{sell(enemyHQ)}.Play(t.Context(), k, entry.Checkpoint.Tick, player.Hooks{})
			entry.Checkpoint.Hash = k.Hash()
		} else if entry.Frame.Tick == 63 {
			entry.Frame.Records = []command.Record{sell(ownHQ)}
		}
	})
	result := learn.Learn(t.Context(), evidenceOf(r), learn.Options{})
	if len(result.Changes) > 0 || len(result.Problems) != 1 || result.Problems[0].Doubted == nil ||
		result.Problems[0].Command.TargetTick() != 63 {
		t.Errorf("learned %v, with the problems %+v", result.Changes, result.Problems)
	}
}

func TestAMatchOfTheBaseForbidsNoChange(t *testing.T) {
	build := buildWith("economy.harvest_rate=3")
	result := learn.Learn(
		t.Context(),
		evidenceOf(matchOf(builds.Newest, 2, 400), matchOf(build, 1, 300)),
		learn.Options{},
	)
	if *result.Build.Rules != *build.Rules || result.Matches != 1 || len(result.Problems) != 1 ||
		!result.Problems[0].FitsBase {
		t.Errorf("the result is %+v", result)
	}
}

func TestAnEndedContextGivesAnIncompleteResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	options := learn.Options{Coverage: true, Playing: player.Options{Progress: func(int, int) { cancel() }}}
	evidence := evidenceOf(matchOf(buildWith("economy.harvest_rate=3"), 1, 500))
	for range 2 { // it ends during the search, and then before it
		if result := learn.Learn(ctx, evidence, options); result.IsComplete() {
			t.Errorf("the result is %+v", result)
		}
	}
}
