package report

import (
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/events"
	"github.com/novarec/novarec/pkg/nova"
)

// A Tally counts a slot's events.
type Tally struct {
	// Harvested is the worth of all cargo that was delivered, and Wasted what
	// decayed or found no room in storage. Spent has the refunds taken off.
	Harvested int64 `json:"harvested"`
	Spent     int64 `json:"spent"`
	Wasted    int64 `json:"wasted"`
	// A building counts as built once it is finished. What is lost was destroyed, and not sold or cancelled.
	UnitsBuilt     int `json:"units_built"`
	BuildingsBuilt int `json:"buildings_built"`
	UnitsLost      int `json:"units_lost"`
	BuildingsLost  int `json:"buildings_lost"`
}

// A tallies counts the events of a match for each slot.
type tallies struct {
	slots [nova.SlotCount]Tally
	// sites are the unfinished buildings, which in the older builds have the role of a unit.
	sites map[state.Handle]bool
}

func newTallies(s *state.State) tallies {
	t := tallies{sites: map[state.Handle]bool{}}
	for _, site := range s.Construction.Sites {
		t.sites[events.HandleOf(site.Entity)] = true
	}
	return t
}

func (t *tallies) count(e *sim.Event) {
	if e.Slot >= nova.SlotCount {
		return
	}
	tally := &t.slots[e.Slot]
	switch {
	case e.Kind == sim.CreditsChanged:
		tally.countCredits(e)
	case e.Kind == sim.Spawned && e.Reason == sim.Placed:
		t.sites[e.Entity.Handle] = true
	case e.Kind == sim.Spawned:
		tally.UnitsBuilt++
	case e.Kind == sim.Finished:
		tally.BuildingsBuilt++
	case e.Reason != sim.Killed:
	case e.Entity.Role.IsBuilding() || t.sites[e.Entity.Handle]:
		tally.BuildingsLost++
	default:
		tally.UnitsLost++
	}
}

func (t *Tally) countCredits(e *sim.Event) {
	switch offered := e.Values[1]; e.Reason {
	case sim.Delivered:
		t.Harvested += offered
		t.Wasted += offered - e.Amount
	case sim.Decayed:
		t.Wasted -= e.Amount
	default:
		t.Spent -= e.Amount
	}
}
