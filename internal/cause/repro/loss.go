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

// A snapshotLoss is what a running game holds at some tick, and one restored from its snapshot does not.
type snapshotLoss struct {
	producerGaps, constructionGaps, orphanCells bool
	// driftsAt is the first tick at which the restored game has another hash, or nil if none was seen.
	driftsAt *nova.Tick
}

// findLoss restores a snapshot of the running state, and plays both on through the tick last.
func findLoss(script *rewind.Match, running *state.State, last nova.Tick) (loss snapshotLoss) {
	host := script.Start.Host
	restored, problem := state.Decode(running.Snapshot())
	if problem != nil {
		return loss
	}
	restored.Construction.Restore(host.Rules.Construction.Footprint)
	a, b := &running.Construction, &restored.Construction
	loss.producerGaps = running.Production.Taken != restored.Production.Taken
	loss.orphanCells = !reflect.DeepEqual(a.Occupied, b.Occupied)
	sameRows := slices.Equal(a.Sites, b.Sites) && slices.Equal(a.Buildings, b.Buildings) &&
		slices.Equal(a.Repairs, b.Repairs)
	loss.constructionGaps = host.Rules.Construction.Tables == rules.KeepGaps && !sameRows

	kept, reloaded := sim.New(host, running), sim.New(host, restored)
	for kept.Tick() < last && loss.driftsAt == nil {
		_ = script.Commands.Step(kept, player.Hooks{}) // the clean run has played these ticks
		if script.Commands.Step(reloaded, player.Hooks{}) != nil || kept.Hash() != reloaded.Hash() {
			loss.driftsAt = new(kept.Tick())
		}
	}
	return loss
}

// Warning says what the snapshot loses of the state. It is empty if that is nothing.
func (f *Folder) Warning() string {
	var lost []string
	if f.loss.producerGaps {
		lost = append(lost, "the gaps in the producer table")
	}
	if f.loss.constructionGaps {
		lost = append(lost, "the gaps in the construction tables")
	}
	if f.loss.orphanCells {
		lost = append(lost, "the cells under buildings that have no row")
	}
	if len(lost) == 0 && f.loss.driftsAt == nil {
		return ""
	}
	effect := "A game restored from it keeps the expected hashes, but may drift later."
	if f.loss.driftsAt != nil {
		effect = fmt.Sprintf("A game restored from it drifts at tick %d, so play the replay instead.", *f.loss.driftsAt)
	}
	return fmt.Sprintf("Warning: the snapshot loses %s. %s", cmp.Or(words.And(lost), "state"), effect)
}
