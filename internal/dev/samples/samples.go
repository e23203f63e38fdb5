// Package samples makes the recordings in testdata, and others for tests and
// benchmarks. The same call always gives the same bytes.
package samples

import (
	"math"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

var factions = [2]nova.Faction{nova.Alliance, nova.Legion}

// Testdata returns the files of the testdata folder, by their paths in it.
func Testdata() map[string][]byte {
	files := map[string][]byte{
		"match.novarec": healthy().Recording, "local.novaplay": Local(1500), "crash.novarec": crash().Recording,
		"next/match.novarec": nextBuild().Recording,
	}
	desyncs := map[string]lockstep.Files{"desync": changedRule(), "one-off": oneOffFault(), "timing": timing()}
	for folder, match := range desyncs {
		files[folder+"/match.novarec"] = match.Recording
		files[folder+"/slot0.novadiag"], files[folder+"/slot1.novadiag"] = match.Diagnostics[0], match.Diagnostics[1]
	}
	return files
}

// Network returns a match from the standard opening with nothing in flight at any hash.
func Network(seed uint64, ticks nova.Tick) lockstep.Match {
	return lockstep.Match{
		Start: builds.Newest.Opening(nova.Seed(seed), factions),
		Plan:  bot.Plan{Seed: seed, Ticks: ticks, Pace: 8, Folly: 0.05},
		Delay: 3, Latency: 4, Jitter: 6, QuietUntil: math.MaxUint32,
	}
}

// Local returns a replay from the standard opening.
func Local(ticks nova.Tick) []byte {
	return bot.Replay(builds.Newest.Opening(1, factions), bot.Plan{Seed: 1, Ticks: ticks, Pace: 8, Folly: 0.05})
}

// Before returns a tamper that edits a client's state just before a tick runs.
func Before(tick nova.Tick, edit func(*state.State)) lockstep.Tamper {
	return func(k *sim.Kernel, batch []command.Record) []command.Record {
		if k.Tick()+1 == tick {
			k.Edit(edit)
		}
		return batch
	}
}

// healthy is on a fast network, and with this seed the commands in flight always reach both hashes.
func healthy() lockstep.Files {
	m := Network(19, 1500)
	m.Latency, m.Jitter, m.QuietUntil = 0, 0, 0
	return m.Play()
}

func timing() lockstep.Files {
	m := Network(3, 3000)
	m.QuietUntil = 0
	return m.Play()
}

// Changed returns the newest build's rules with changes of the form NAME=VALUE. It panics if one is not legal.
func Changed(texts ...string) *rules.Set {
	changes, err := rules.ParseChanges(texts...)
	if err != nil {
		panic(err)
	}
	return rules.Current.With(changes...)
}

// changedRule has another figure in the damage table of slot 1.
func changedRule() lockstep.Files {
	m := Network(1, 3000)
	m.Rules[1] = Changed("combat.kinetic_against_light_percent=90")
	return m.Play()
}

// nextBuild is a healthy match of a build that novarec does not know, with a fingerprint of its own.
func nextBuild() lockstep.Files {
	changed := Changed("economy.harvest_rate=3", "construction.legion.refinery.cost=600")
	m := Network(1, 1000)
	m.Start = builds.Newest.Derive("next", rules.Current.ChangesTo(changed)...).Opening(1, factions)
	return m.Play()
}

// oneOffFault has one raw unit of position, in a unit that then pushes its neighbours.
func oneOffFault() lockstep.Files {
	m := Network(1, 3000)
	m.Tampers[1] = Before(1907, func(s *state.State) { s.Entities.Slots[19].X++ })
	return m.Play()
}

// crash begins with the entity store full, so the first valid PlaceBuilding throws.
func crash() lockstep.Files {
	m := Network(1, 300)
	s := state.Empty(state.Size{Width: 32, Height: 32, Capacity: 4, Teams: 2}, 1)
	s.Economy = m.Start.State().Economy
	m.Start = sim.New(sim.StandardHost, s)
	for slot := range nova.Slot(2) {
		m.Start.Stage(slot, rules.HQ, state.CellAt(4+20*int(slot), 4))
		m.Start.Stage(slot, rules.Builder, state.CellAt(4+20*int(slot), 10))
	}
	return m.Play()
}

// Tiny returns a file of each format that is small enough to damage at every byte.
func Tiny() map[recording.Format][]byte {
	start := func() *sim.Kernel {
		return bot.Skirmish(3, state.Size{Width: 14, Height: 14, Capacity: 18, Teams: 2}, 0)
	}
	m := Network(3, 150)
	m.Start, m.Folly, m.Pace = start(), 0.5, 6
	m.Tampers[1] = Before(70, func(s *state.State) { s.Economy.Fields[0].Remaining++ })
	match := m.Play()
	diagnostic, _ := recording.Parse(match.Diagnostics[1])
	return map[recording.Format][]byte{
		recording.Relay: match.Recording, recording.Diagnostic: match.Diagnostics[1],
		recording.Snapshot: diagnostic.Snapshot.Bytes(),
		recording.Replay:   bot.Replay(start(), bot.Plan{Seed: 3, Ticks: 40, Pace: 2, Folly: 0.5}),
	}
}
