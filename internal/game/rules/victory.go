package rules

import "github.com/novarec/novarec/pkg/nova"

// VictoryRules govern how a match is decided.
type VictoryRules struct {
	TimeLimit     nova.Tick `max:"1e7" about:"the tick at which the match is a draw"`
	LeastEngaged  int       `max:"8" about:"the number of slots that must have played for one to win"`
	LastStand     int32     `max:"1024" about:"the most units with which reveal_hold_ticks are counted"`
	MaxRevealHold uint32    `max:"1e7" about:"the highest value of reveal_hold_ticks, which decide nothing"`

	VictoryVariants
}
