package sim

import (
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// isHalted reports whether a tick runs no step at all.
func (k *Kernel) isHalted() bool {
	return !k.Rules.Victory.RunsOnWhenDecided.On() && k.state.Victory.Outcome != state.Undecided
}

//game:replaces Kernel.stepVictory if r.Victory.Interval != 1
func (k *Kernel) stepVictoryVariant() {
	if k.isDue(k.Rules.Victory.Interval, 0) {
		k.stepVictory()
	}
}

//game:replaces Kernel.isDefeated if r.Victory.DefeatVariants != usual.Victory.DefeatVariants
func (k *Kernel) isDefeatedVariant(record *state.Standing, own holdings) bool {
	r := &k.Rules.Victory
	if r.ForgetsHQ && own.hqs == 0 {
		record.HadHQ = 0
	}
	return k.isDefeated(record, own) || own.buildings == 0 && r.NoBuildingsDefeats || own.units == 0 && r.NoUnitsDefeats
}

//game:replaces Kernel.decide if r.Victory.StampLead != 0
func (k *Kernel) decideVariant(outcome state.Outcome, winner nova.Slot) {
	k.decide(outcome, winner)
	k.state.Victory.DecidedTick += nova.Tick(k.Rules.Victory.StampLead)
}
