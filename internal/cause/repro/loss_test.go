package repro

import (
	"testing"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// orderAt gives slot 0's one order of a tick.
func orderAt(tick nova.Tick, payload command.Payload) command.Record {
	header := command.Header{EnqueueTick: tick - 1, TargetTick: tick, Sequence: nova.Sequence(tick)}
	return command.New(header, payload)
}

func placePower(x, y uint16) command.Payload {
	power := rules.DefinitionOf(nova.Alliance, rules.Power)
	return command.Payload{Kind: command.PlaceBuilding, Definition: uint16(power), GridX: x, GridY: y}
}

func applyOrder(t *testing.T, k *sim.Kernel, payload command.Payload) {
	t.Helper()
	_ = player.Script{orderAt(k.Tick()+1, payload)}.Step(k, player.Hooks{})
	if _, results := k.Executed(); len(results) != 1 || results[0] != command.Applied {
		t.Fatalf("%s gives %v", payload.Kind, results)
	}
}

func TestTheWarningNamesWhatASnapshotLoses(t *testing.T) {
	cancelFirstSite := func(t *testing.T, k *sim.Kernel) {
		applyOrder(t, k, placePower(0, 8))
		applyOrder(t, k, placePower(0, 12))
		first := k.State().Construction.Sites[0].Entity
		applyOrder(t, k, command.Payload{Kind: command.CancelConstruction, Actors: []nova.EntityID{first}})
	}
	dropBuildingRow := func(_ *testing.T, k *sim.Kernel) {
		k.Stage(0, rules.Power, state.CellAt(0, 8))
		k.Edit(func(s *state.State) { s.Construction.Buildings = s.Construction.Buildings[:2] })
	}
	for name, test := range map[string]struct {
		build   string
		prepare func(*testing.T, *sim.Kernel)
		// ticks are played after the snapshot. The second one places a building.
		ticks nova.Tick
		want  string
	}{
		"a gap that the next site fills": {
			"58edde3", cancelFirstSite, 3,
			"Warning: the snapshot loses the gaps in the construction tables. " +
				"A game restored from it drifts at tick 5, so play the replay instead.",
		},
		"a gap that nothing fills": {
			"58edde3", cancelFirstSite, 1,
			"Warning: the snapshot loses the gaps in the construction tables. " +
				"A game restored from it keeps the expected hashes, but may drift later.",
		},
		"a build that leaves no gap": {"adff15f", cancelFirstSite, 3, ""},
		"a building with no row": {
			"adff15f", dropBuildingRow, 3,
			"Warning: the snapshot loses the cells under buildings that have no row. " +
				"A game restored from it drifts at tick 2, so play the replay instead.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			build, err := builds.All.Find(test.build)
			if err != nil {
				t.Fatal(err)
			}
			k := build.Opening(1, [2]nova.Faction{nova.Alliance, nova.Legion})
			test.prepare(t, k)
			script := &rewind.Match{Start: k, Commands: []command.Record{orderAt(k.Tick()+2, placePower(0, 8))}}
			if got := lossWarning(script, k.State(), k.Tick()+test.ticks); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
