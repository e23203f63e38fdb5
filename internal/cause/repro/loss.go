package repro

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

// lossWarning says what a running game holds, and one restored from its snapshot does not. It is empty if that is
// nothing. To see what that does, it plays both on through the tick last.
func lossWarning(script *rewind.Match, running *state.State, last nova.Tick) string {
	host := script.Start.Host
	restored, problem := state.Decode(running.Snapshot())
	if problem != nil {
		return ""
	}
	restored.Construction.Restore(host.Rules.Construction.Footprint)
	lost := lostParts(running, restored, host.Rules)
	warning := fmt.Sprintf("Warning: the snapshot loses %s. A game restored from it ", cmp.Or(words.And(lost), "state"))
	kept, reloaded := sim.New(host, running), sim.New(host, restored)
	for kept.Tick() < last {
		_ = script.Commands.Step(kept, player.Hooks{}) // the clean run has played these ticks
		if script.Commands.Step(reloaded, player.Hooks{}) != nil || kept.Hash() != reloaded.Hash() {
			return warning + fmt.Sprintf("drifts at tick %d, so play the replay instead.", kept.Tick())
		}
	}
	if len(lost) == 0 {
		return ""
	}
	return warning + "keeps the expected hashes, but may drift later."
}

func lostParts(running, restored *state.State, set *rules.Set) (lost []string) {
	if running.Production.Taken != restored.Production.Taken {
		lost = append(lost, "the gaps in the producer table")
	}
	a, b := &running.Construction, &restored.Construction
	sameRows := slices.Equal(a.Sites, b.Sites) && slices.Equal(a.Buildings, b.Buildings) &&
		slices.Equal(a.Repairs, b.Repairs)
	if set.Construction.Tables == rules.KeepGaps && !sameRows {
		lost = append(lost, "the gaps in the construction tables")
	}
	if !reflect.DeepEqual(a.Occupied, b.Occupied) {
		lost = append(lost, "the cells under buildings that have no row")
	}
	return lost
}

// Warning says what the snapshot loses of the state. It is empty if that is nothing.
func (f *Folder) Warning() string { return f.warning }
