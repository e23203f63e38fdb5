package rules

import "github.com/novarec/novarec/pkg/nova"

// VictoryVariants are ways in which victory might be written, and is in no build.
type VictoryVariants struct {
	DefeatVariants

	Interval  nova.Tick `min:"1" max:"30000" about:"the number of ticks between checks for a winner"`
	StampLead int       `min:"-10" max:"10" about:"the number of ticks added to the tick of the decision"`
	//game:method SimulationKernel.StepTick
	RunsOnWhenDecided Switch `about:"a decided match goes on running"`
}

// DefeatVariants change when a slot is defeated.
type DefeatVariants struct {
	ForgetsHQ          bool `about:"the mark of having had an HQ goes with the HQ"`
	NoBuildingsDefeats bool `about:"a slot with no buildings is defeated"`
	NoUnitsDefeats     bool `about:"a slot with no units is defeated"`
}
