package state

import (
	"fmt"

	"github.com/novarec/novarec/pkg/nova"
)

// NoWinner stands in Victory.Winner unless one slot has won.
const NoWinner nova.Slot = 255

const standingsTable = "victory.slots"

// An Outcome says whether and how the match was decided.
type Outcome uint8

// The outcomes.
const (
	Undecided Outcome = iota
	VictoryElimination
	DrawMutualAnnihilation
	DrawTimeLimit
)

func (o Outcome) String() string {
	if o > DrawTimeLimit {
		return fmt.Sprintf("Outcome(%d)", uint8(o))
	}
	return [...]string{"Undecided", "VictoryElimination", "DrawMutualAnnihilation", "DrawTimeLimit"}[o]
}

// Victory is block 107.
type Victory struct {
	Outcome     Outcome
	Winner      nova.Slot
	DecidedTick nova.Tick
	Slots       [nova.SlotCount]Standing
}

// A Standing is what the victory step remembers of a slot.
type Standing struct {
	Engaged, HadHQ Flag
	RevealHold     uint32
}

func (v *Victory) describe(c *codec) {
	c.group("victory")
	c.constant("version", 2)
	c.constant("slot_count", nova.SlotCount)
	u8(c, "outcome", &v.Outcome, OutcomeName)
	u8(c, "winner_slot", &v.Winner, Plain)
	u32(c, "decided_tick", &v.DecidedTick, Plain)
	for slot := range v.Slots {
		standing := &v.Slots[slot]
		c.row(standingsTable, slot)
		u8(c, "engaged", &standing.Engaged, Boolean)
		u8(c, "had_hq", &standing.HadHQ, Boolean)
		u32(c, "reveal_hold_ticks", &standing.RevealHold, Plain)
	}
}

func (v *Victory) flaw(h host) string {
	won := v.Outcome == VictoryElimination
	if v.Outcome > DrawTimeLimit || !won && v.Winner != NoWinner || v.Outcome == Undecided && v.DecidedTick != 0 ||
		won && (v.Winner >= nova.SlotCount || v.Slots[v.Winner].Engaged == 0) {
		return fmt.Sprintf("the outcome %s does not fit winner %d and tick %d", v.Outcome, v.Winner, v.DecidedTick)
	}
	for slot, s := range v.Slots {
		outOfRange := max(s.Engaged, s.HadHQ) > 1 || s.RevealHold > h.rules.Victory.MaxRevealHold
		if outOfRange || s.Engaged == 0 && s != (Standing{}) {
			return fmt.Sprintf("slot %d has an impossible standing", slot)
		}
	}
	return ""
}
