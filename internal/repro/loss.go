package repro

import (
	"reflect"
	"slices"

	"github.com/novarec/novarec/internal/rewind"
	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/search"
	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A snapshotLoss is what a running game holds at some tick, and one restored from its snapshot does not.
type snapshotLoss struct {
	producerGaps, constructionGaps, orphanCells bool
	// driftsAt is the first tick at which the restored game has another hash, or nil if none was seen.
	driftsAt *nova.Tick
}

// findLoss restores a snapshot of the running state, and plays both on through the tick last.
func findLoss(script *rewind.Script, running *state.State, last nova.Tick) (loss snapshotLoss) {
	host := script.Start.Host
	restored, problem := state.Decode(running.Snapshot())
	if problem != nil {
		return loss
	}
	restored.Construction.Restore(host.Rules.Construction.Footprint)
	a, b := &running.Construction, &restored.Construction
	loss.producerGaps = running.Production.Taken != restored.Production.Taken
	loss.orphanCells = !reflect.DeepEqual(a.Occupied, b.Occupied)
	loss.constructionGaps = host.Rules.Construction.Tables == rules.KeepGaps &&
		!(slices.Equal(a.Sites, b.Sites) && slices.Equal(a.Buildings, b.Buildings) &&
			slices.Equal(a.Repairs, b.Repairs))

	kept, reloaded := sim.New(host, running), sim.New(host, restored)
	for kept.Tick() < last && loss.driftsAt == nil {
		due := search.CommandsOf(script.Commands, kept.Tick()+1)
		_, _ = rewind.PlayTick(kept, due) // the clean run has played these ticks
		throw, _ := rewind.PlayTick(reloaded, due)
		if throw != nil || kept.Hash() != reloaded.Hash() {
			loss.driftsAt = new(kept.Tick())
		}
	}
	return loss
}
