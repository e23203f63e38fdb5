package sim

import (
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// stepVictory decides the match. A decided match goes on running.
func (k *Kernel) stepVictory() {
	r, victory := &k.Rules.Victory, &k.state.Victory
	if victory.Outcome != state.Undecided && r.DecisionIsFinal.On() || !k.isDue(r.Interval, 0) {
		return
	}
	census, engaged, standing, survivor := k.counted(), 0, 0, state.NoWinner
	if census.judged && k.Tick() < r.TimeLimit {
		return
	}
	before := *victory
	for slot := range nova.Slot(nova.SlotCount) {
		record, own := &victory.Slots[slot], &census.slots[slot]
		if own.units+own.buildings == 0 && *record == (state.Standing{}) {
			continue
		}
		stands := k.judge(record, own)
		if stands {
			standing, survivor = standing+1, slot
		}
		if record.Engaged != 0 {
			engaged++
		}
	}
	switch contested := engaged >= r.LeastEngaged; {
	case contested && standing == 0 && r.MutualLossIsDraw.On():
		k.decide(state.DrawMutualAnnihilation, state.NoWinner)
	case contested && standing == 1:
		k.decide(state.VictoryElimination, survivor)
	case k.Tick() >= r.TimeLimit:
		k.decide(state.DrawTimeLimit, state.NoWinner)
	}
	// Only a decided match would change with the tick alone.
	census.judged = *victory == before && victory.Outcome == state.Undecided
}

// judge brings a slot's record up to date, and reports whether the slot still stands.
func (k *Kernel) judge(record *state.Standing, own *holdings) bool {
	r := &k.Rules.Victory
	hasHQ := own.hqs > 0 || r.SiteCountsAsHQ && own.hqSites > 0
	if own.units+own.buildings > 0 && r.NotesEngaged.On() {
		record.Engaged = 1
	}
	// Quirk: this is first set after the commands of tick 1, so an HQ sold then is not missed.
	if hasHQ && r.NotesHQ.On() {
		record.HadHQ = 1
	} else if r.ForgetsHQ {
		record.HadHQ = 0
	}
	stands := !k.isDefeated(own, hasHQ, record.HadHQ != 0)
	holdsOut := stands && own.units <= r.LastStand && (own.buildings == 0 || !r.HoldNeedsNoBuilding.On())
	if holdsOut {
		record.RevealHold = min(r.MaxRevealHold, record.RevealHold+1)
	} else if r.HoldResets.On() {
		record.RevealHold = 0
	}
	return stands
}

func (k *Kernel) isDefeated(own *holdings, hasHQ, hadHQ bool) bool {
	r := &k.Rules.Victory
	return own.units+own.buildings == 0 ||
		!hasHQ && (hadHQ && r.HQLossDefeats.On() || r.NoHQDefeats) ||
		own.buildings == 0 && r.NoBuildingsDefeats ||
		own.units == 0 && r.NoUnitsDefeats
}

func (k *Kernel) decide(outcome state.Outcome, winner nova.Slot) {
	victory := &k.state.Victory
	victory.Outcome, victory.Winner = outcome, winner
	victory.DecidedTick = k.Tick() + nova.Tick(k.Rules.Victory.StampLead)
	k.report(Decided, winner, because(NoReason, nobody, nobody), int64(outcome))
}
