package check_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/check"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/diagnostic"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/replayfile"
	"github.com/novarec/novarec/pkg/snapshot"
)

var factions = [2]nova.Faction{nova.Alliance, nova.Legion}

func parse(data []byte) *recording.Recording {
	r, _ := recording.Parse(data)
	return r
}

func judge(t *testing.T, data []byte, options player.Options) *check.Report {
	report, _ := check.File(t.Context(), parse(data), check.Options{Options: options})
	return report
}

// follow feeds a follower in small steps, and counts the checkpoints that it verifies on the way.
func follow(data []byte, options player.Options) (report *check.Report, verified int) {
	follower := check.NewFollower(check.Options{Options: options})
	for read, done := 0, false; !done && read < len(data); {
		read = min(read+211, len(data))
		more, isDone := follower.Update(data[:read:read])
		verified, done = verified+len(more), isDone
	}
	report, _ = follower.Report()
	return report, verified
}

func knowing(t *testing.T, text string) player.Options {
	list, err := builds.All.Parse("next.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return player.Options{Builds: list}
}

// busyMatch is of a build, with commands in flight at several checkpoints.
func busyMatch(build *builds.Build, form state.HashForm) lockstep.Match {
	m := samples.Network(19, 520)
	m.Start, m.Latency, m.Jitter, m.QuietUntil = build.Opening(19, factions), 0, 0, 0
	m.Hashing = [2]lockstep.Hashing{{Form: form}, {Form: form}}
	return m
}

func TestEachFormOfTheHashIsFoundAndFollowed(t *testing.T) {
	for _, form := range state.HashForms {
		data := busyMatch(builds.Newest, form).Play().Recording
		followed, verified := follow(data, player.Options{})
		for _, report := range []*check.Report{judge(t, data, player.Options{}), followed} {
			if report.Status != check.OK || *report.ExchangedHash != form.String() || verified != 10 {
				t.Errorf("%s: %s as %s, with %d followed (%v)",
					form, report.Status, *report.ExchangedHash, verified, report.Problem)
			}
		}
	}
}

func TestAFileWhoseCheckpointsMixFormsIsRefuted(t *testing.T) {
	whole, _ := novarec2.Parse(busyMatch(builds.Newest, state.Whole).Play().Recording)
	other, _ := novarec2.Parse(busyMatch(builds.Newest, state.NoIngress).Play().Recording)
	whole.Checkpoints[3] = other.Checkpoints[3]
	writer := novarec2.NewWriter(whole.Fingerprint, whole.Snapshot)
	for entry := range whole.Entries() {
		writer.Add(entry)
	}
	if report := judge(t, writer.Finish(*whole.End), player.Options{}); report.Status != check.Refuted ||
		*report.Problem.Tick != 200 {
		t.Errorf("%s: %v", report.Status, report.Problem)
	}
}

func TestADesyncInAnotherFormNamesTheClientThatPlaybackMatches(t *testing.T) {
	m := busyMatch(builds.Newest, state.NoIngress)
	m.Tampers[0] = samples.Before(20, func(s *state.State) { s.Economy.Fields[4].Remaining++ })
	report := judge(t, m.Play().Recording, player.Options{})
	if report.Status != check.OK || *report.MatchingSlot != 1 || *report.ExchangedHash != "no_ingress" {
		t.Errorf("%+v", report)
	}
}

func TestABuildFileIsFoundByItselfAndToldFromItsBase(t *testing.T) {
	for name, text := range map[string]string{
		"a constant":      "[rules]\nvision.interval = 3",
		"a definition":    "[rules]\nconstruction.alliance.power.cost = 410",
		"a footprint":     "[rules]\nconstruction.footprint = 2",
		"a form of hash":  `exchanged_hash = "no_ingress"`,
		"another opening": "[opening]\ncredits = 2500",
		"terrain":         "[terrain]\nblocked = [[12, 6], [12, 7], [12, 8], [14, 7]]",
	} {
		t.Run(name, func(t *testing.T) {
			options := knowing(t, text)
			next := options.Builds[len(options.Builds)-1]
			for _, writer := range []*builds.Build{next, builds.Newest} {
				data := busyMatch(writer, writer.ExchangedHash).Play().Recording
				followed, verified := follow(data, options)
				for _, report := range []*check.Report{judge(t, data, options), followed} {
					if report.Status != check.OK || *report.PlayedBuild != writer.Name || verified != 10 ||
						slices.Contains(*report.Builds, next.Name) != (writer == next) {
						t.Errorf("a file of %s is %s, and fits %v: %v",
							writer, report.Status, *report.Builds, report.Problem)
					}
				}
			}
		})
	}
}

func TestChangedFiguresThatGiveTheFingerprintAreTheFilesBuild(t *testing.T) {
	options, err := player.ParseOptions("", []string{"construction.alliance.power.cost=410"})
	if err != nil {
		t.Fatal(err)
	}
	data := busyMatch(builds.Newest.Derive("next", options.Rules...), state.Whole).Play().Recording
	if report := judge(t, data, player.Options{}); report.Status != check.Unsupported {
		t.Errorf("without the change it is %s", report.Status)
	}
	if report := judge(t, data, options); report.Status != check.OK || *report.VerifiedThrough != 500 {
		t.Errorf("with the change it is %s: %v", report.Status, report.Problem)
	}
}

func TestDamageHidesNoMissedCheckpointAndInventsNone(t *testing.T) {
	m := samples.Network(1, 200)
	healthy := m.Play().Recording
	m.Start.SetRules(samples.Changed("vision.interval=3"))
	changed := m.Play().Recording
	if report := judge(t, healthy[:len(healthy)-3], player.Options{}); report.Status != check.Invalid ||
		report.Problem != report.Damage || *report.VerifiedThrough != 200 || report.EndHash != nil {
		t.Errorf("the healthy file gives %+v", report)
	}
	if report := judge(t, changed[:len(changed)-3], player.Options{}); report.Status != check.Refuted ||
		report.Problem.Code != nova.CheckpointMismatch || !report.Damage.CutShort {
		t.Errorf("the changed file gives %+v", report)
	}
}

func TestTheObserverSeesTheWritersMatchFromItsStart(t *testing.T) {
	m := samples.Network(1, 1000)
	older, _ := builds.All.Find("f4335a1")
	m.Start = older.Opening(1, factions)
	var starts, ticks int
	report, p := check.File(t.Context(), parse(m.Play().Recording), check.Options{
		Start: func(*player.Player) { starts, ticks = starts+1, 0 },
		Observe: func(*player.Player) error {
			ticks++
			return nil
		},
	})
	if report.Status != check.OK || starts != 2 || ticks != 1000 || p.Build.Name != *report.PlayedBuild {
		t.Errorf("%s after %d starts and %d ticks", report.Status, starts, ticks)
	}
}

// withUnknownOrder returns a file of each format whose state has these blocks, with an order of kind 18 in tick 5.
func withUnknownOrder(change func([]snapshot.Block) []snapshot.Block) map[recording.Format][]byte {
	k := builds.Newest.Opening(1, factions)
	f, initial := k.Fingerprint(3), snapshot.New(change(k.State().Snapshot().Blocks))
	f.InitialStateHash = initial.StateHash
	guard := []command.Record{command.New(
		command.Header{EnqueueTick: 2, TargetTick: 5, Sequence: 1}, command.Payload{Kind: 18, Raw: []byte{1, 2, 3}})}
	relay, replay := novarec2.NewWriter(f, initial), replayfile.NewWriter(f, initial)
	for tick := nova.Tick(1); tick <= 9; tick++ {
		frame := &command.Frame{Tick: tick, Records: player.CommandsOf(guard, tick)}
		frame.Results = slices.Repeat([]command.Result{command.Applied}, len(frame.Records))
		relay.Add(novarec2.Entry{Frame: frame})
		replay.Frame(frame)
	}
	k.Edit(func(s *state.State) { s.Kernel.Tick = 9 })
	last := diagnostic.Encode(0, snapshot.New(change(k.State().Snapshot().Blocks)), guard)
	last[len(diagnostic.Magic)+1] = 9 // the writer cannot read the tick from an unknown block 1
	return map[recording.Format][]byte{
		recording.Relay:  relay.Finish(novarec2.End{Reason: novarec2.PeerLost}),
		recording.Replay: replay.Finish(0), recording.Diagnostic: last,
	}
}

func TestAnUnknownBlockMakesAFileNewerAndNotDamaged(t *testing.T) {
	changes := map[nova.Block]func([]snapshot.Block) []snapshot.Block{
		108: func(blocks []snapshot.Block) []snapshot.Block {
			return append(blocks, snapshot.Block{ID: 108, Content: []byte{1}})
		},
	}
	for i, id := range state.Blocks {
		changes[id] = func(blocks []snapshot.Block) []snapshot.Block {
			blocks[i].Content[0]++
			return blocks
		}
	}
	for id, change := range changes {
		for format, data := range withUnknownOrder(change) {
			report := judge(t, data, player.Options{})
			if report.Status != check.Unsupported || *report.Problem.Block != id || *report.LastTick != 9 ||
				*report.Records != 1 {
				t.Errorf("%s with block %d is %s: %v", format, id, report.Status, report.Problem)
			}
			if cut := judge(t, data[:len(data)-1], player.Options{}); cut.Status != check.Invalid {
				t.Errorf("%s with block %d and no last byte is %s", format, id, cut.Status)
			}
		}
	}
}

func TestAnUnknownOrderAloneIsInvalidAndMayBeNewer(t *testing.T) {
	for format, data := range withUnknownOrder(slices.Clip) {
		report := judge(t, data, player.Options{})
		if report.Status != check.Invalid || !report.Problem.MayBeNewer ||
			!strings.Contains(report.Problem.Message, "newer build") {
			t.Errorf("%s is %s: %v", format, report.Status, report.Problem)
		}
	}
}

// Stop kept the attack target in 4cdcf07. So thirty units differ from the newest build's until they attack again.
func TestAWriterThatStraysFarAndComesBackIsListed(t *testing.T) {
	writer, _ := builds.All.Find("4cdcf07")
	k := writer.Opening(1, factions)
	var army []nova.EntityID
	for i := range 30 {
		army = append(army, k.Stage(0, rules.BasicInfantry, state.CellAt(20+2*i, 20)))
	}
	attack := command.Payload{Kind: command.AttackTarget, Actors: army, Target: k.State().Entities.Slots[2].ID()}
	var orders []command.Record
	for i, payload := range []command.Payload{attack, {Kind: command.Stop, Actors: army}, attack} {
		tick := nova.Tick(10 + 30*i)
		header := command.Header{EnqueueTick: tick - 1, TargetTick: tick, Sequence: nova.Sequence(i + 1)}
		orders = append(orders, command.New(header, payload))
	}
	data, _, err := rewind.MatchFrom(k, orders).Replay(t.Context(), 120, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := *judge(t, data, player.Options{}).Builds; !slices.Equal(got, []string{"4cdcf07", "75973d3", "adff15f"}) {
		t.Errorf("it fits %v", got)
	}
}

func TestASnapshotWhoseKernelBlockIsUnknownHasNoTick(t *testing.T) {
	data := snapshot.New([]snapshot.Block{{ID: nova.BlockKernel, Content: []byte{2, 7, 0, 0, 0}}}).Bytes()
	if report := judge(t, data, player.Options{}); report.Status != check.Unsupported || report.LastTick != nil {
		t.Errorf("%+v", report)
	}
}
