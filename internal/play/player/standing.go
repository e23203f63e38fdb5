package player

import (
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A Summary says how the match stands.
type Summary struct {
	// Outcome is Undecided, VictoryElimination, DrawMutualAnnihilation or DrawTimeLimit.
	Outcome     string     `json:"outcome"`
	Winner      *nova.Slot `json:"winner"`
	DecidedTick *nova.Tick `json:"decided_tick"`
	// Slots lists those that play, or have owned anything.
	Slots []Holdings `json:"slots"`
}

// Holdings are what one slot owns. Buildings are the finished ones.
type Holdings struct {
	Slot          nova.Slot    `json:"slot"`
	Faction       nova.Faction `json:"faction"`
	Credits       int64        `json:"credits"`
	PowerProvided int32        `json:"power_provided"`
	PowerRequired int32        `json:"power_required"`
	Units         int          `json:"units"`
	Buildings     int          `json:"buildings"`
	Sites         int          `json:"sites"`
}

// Summary returns the standing at the present tick.
func (p *Player) Summary() Summary { return SummaryOf(p.Recording, p.Kernel.State()) }

// SummaryOf returns the standing in a state of a recording, which may be nil.
func SummaryOf(r *recording.Recording, s *state.State) Summary {
	summary := Summary{Outcome: s.Victory.Outcome.String(), Slots: []Holdings{}}
	if s.Victory.Outcome != state.Undecided {
		summary.DecidedTick = new(s.Victory.DecidedTick)
	}
	if s.Victory.Outcome == state.VictoryElimination {
		summary.Winner = new(s.Victory.Winner)
	}
	playing := PlayingSlots(r, s)
	for slot := range nova.Slot(nova.SlotCount) {
		if playing.Has(slot) {
			summary.Slots = append(summary.Slots, holdingsOf(s, slot))
		}
	}
	return summary
}

func holdingsOf(s *state.State, slot nova.Slot) Holdings {
	account := s.Economy.Players[slot]
	own := Holdings{
		Slot: slot, Faction: account.Faction, Credits: account.Credits,
		PowerProvided: account.PowerProvided, PowerRequired: account.PowerRequired,
	}
	for _, e := range s.Entities.Slots {
		switch {
		case !e.Active || e.Owner != slot:
		case s.Construction.SiteRow(e.ID()) >= 0:
			own.Sites++
		case e.Role.IsBuilding():
			own.Buildings++
		default:
			own.Units++
		}
	}
	return own
}

// PlayingSlots holds the slots that the fingerprint seats, and those that own or have owned anything in s.
func PlayingSlots(r *recording.Recording, s *state.State) (playing state.SlotSet) {
	if r != nil && r.Fingerprint != nil {
		playing = ActiveSlots(r)
	}
	for slot := range nova.SlotCount {
		if s.Victory.Slots[slot].Engaged != 0 {
			playing |= 1 << slot
		}
	}
	for i := range s.Entities.Slots {
		if e := &s.Entities.Slots[i]; e.Active {
			playing |= 1 << e.Owner
		}
	}
	return playing
}
