package sim

import (
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/nova"
)

// lastStand is the most units with which a slot that has no buildings counts as holding out.
const lastStand = 3

// stepVictory decides the match. A decided match goes on running.
func (k *Kernel) stepVictory() {
	victory := &k.state.Victory
	if victory.Outcome != state.Undecided {
		return
	}
	c, engaged, standing, survivor := k.counted(), 0, 0, state.NoWinner
	for slot := range nova.Slot(nova.SlotCount) {
		record, own := &victory.Slots[slot], &c.slots[slot]
		present := own.units+own.buildings > 0
		if present {
			record.Engaged = 1
		}
		// Quirk: this is first set after the commands of tick 1, so an HQ sold then is not missed.
		if own.hqs > 0 {
			record.HadHQ = 1
		}
		if record.Engaged != 0 {
			engaged++
		}
		stands := present && (record.HadHQ == 0 || own.hqs > 0)
		if stands {
			standing, survivor = standing+1, slot
		}
		if stands && own.buildings == 0 && own.units <= lastStand {
			record.RevealHold = min(state.MaxRevealHold, record.RevealHold+1)
		} else {
			record.RevealHold = 0
		}
	}
	switch {
	case engaged >= 2 && standing == 0:
		victory.Outcome, victory.Winner = state.DrawMutualAnnihilation, state.NoWinner
	case engaged >= 2 && standing == 1:
		victory.Outcome, victory.Winner = state.VictoryElimination, survivor
	case k.Tick() >= k.Rules.TimeLimit:
		victory.Outcome, victory.Winner = state.DrawTimeLimit, state.NoWinner
	default:
		return
	}
	victory.DecidedTick = k.Tick()
}
