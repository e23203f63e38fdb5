package sim

import (
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// holdings are what one slot owns. Sites count as buildings, but not as HQs.
type holdings struct{ units, buildings, hqs int32 }

// stepVictory decides the match. A decided match goes on running.
//
//game:method VictorySystem.ExecuteTick where it decides the match
func (k *Kernel) stepVictory() {
	r, victory := &k.Rules.Victory, &k.state.Victory
	//game:rule victory.decision_is_final a decided match is not judged again
	if victory.Outcome != state.Undecided {
		return
	}
	if !k.Plain && k.counted().isJudged && k.Tick() < r.TimeLimit {
		return
	}
	before, owned := *victory, k.recount()
	engaged, standing, survivor := 0, 0, state.NoWinner
	for slot := range nova.Slot(nova.SlotCount) {
		record, own := &victory.Slots[slot], owned[slot]
		noteHoldings(record, own)
		if record.Engaged == 0 {
			continue
		}
		engaged++
		stands := !k.isDefeated(record, own)
		if stands {
			standing++
			survivor = slot
		}
		k.countRevealHold(record, own, stands)
	}
	switch isContested := engaged >= r.LeastEngaged; {
	case isContested && standing == 0:
		//game:rule victory.mutual_loss_is_draw the match is a draw when the last slots fall together
		k.decide(state.DrawMutualAnnihilation, state.NoWinner)
	case isContested && standing == 1:
		//game:rule victory.last_slot_wins the last slot that stands wins
		k.decide(state.VictoryElimination, survivor)
	case k.Tick() >= r.TimeLimit:
		k.decide(state.DrawTimeLimit, state.NoWinner)
	}
	k.census.isJudged = *victory == before
}

//game:method VictorySystem.Recount
func (k *Kernel) recount() (owned [nova.SlotCount]holdings) {
	for _, index := range k.visit(everyone, k.Plain) {
		e := k.entity(index)
		if !e.Active || e.Owner >= nova.SlotCount {
			continue
		}
		own := &owned[e.Owner]
		if !k.countsAsBuilding(e) {
			own.units++
			continue
		}
		own.buildings++
		if e.Role == rules.HQ && !k.isActiveSite(e) {
			own.hqs++
		}
	}
	return owned
}

//game:method VictorySystem.IsBuilding
func (k *Kernel) countsAsBuilding(e *state.Entity) bool {
	return e.Role.IsBuilding() || e.Role == rules.GenericUnit && k.isSite(e)
}

//game:method VictorySystem.ExecuteTick where it notes what a slot has had
func noteHoldings(record *state.Standing, own holdings) {
	//game:rule victory.notes_engaged a slot that owns anything is marked as engaged
	if own.units+own.buildings > 0 {
		record.Engaged = 1
	}
	// Quirk: this is first set after the commands of tick 1, so an HQ sold then is not missed.
	//game:rule victory.notes_hq a slot that owns an HQ is marked as having had one
	if own.hqs > 0 {
		record.HadHQ = 1
	}
}

//game:method VictorySystem.ExecuteTick where a slot is defeated
func (k *Kernel) isDefeated(record *state.Standing, own holdings) bool {
	//game:rule victory.hq_loss_defeats a slot that loses its last HQ is defeated
	if record.HadHQ != 0 && own.hqs == 0 {
		return true
	}
	return own.units+own.buildings == 0
}

// countRevealHold keeps a count that no other rule reads.
//
//game:method VictorySystem.ExecuteTick where it counts reveal_hold_ticks
func (k *Kernel) countRevealHold(record *state.Standing, own holdings, stands bool) {
	r := &k.Rules.Victory
	if stands && own.buildings == 0 && own.units <= r.LastStand {
		record.RevealHold = min(r.MaxRevealHold, record.RevealHold+1)
	} else {
		//game:rule victory.hold_resets reveal_hold_ticks go back to 0 when a slot stops counting them
		record.RevealHold = 0
	}
}

//game:method VictorySystem.Decide
func (k *Kernel) decide(outcome state.Outcome, winner nova.Slot) {
	victory := &k.state.Victory
	victory.Outcome = outcome
	victory.Winner = winner
	victory.DecidedTick = k.Tick()
	k.report(Decided, winner, because(NoReason, nobody, nobody), int64(outcome))
}
