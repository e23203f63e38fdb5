package rules

import "github.com/novarec/novarec/pkg/nova"

// VictoryRules govern how a match is decided.
type VictoryRules struct {
	TimeLimit     nova.Tick `max:"1e7" about:"the tick at which the match is a draw"`
	Interval      nova.Tick `min:"1" max:"30000" about:"the number of ticks between checks for a winner"`
	LeastEngaged  int       `max:"8" about:"the number of slots that must have played for one to win"`
	LastStand     int32     `max:"1024" about:"the most units with which a slot with no buildings counts reveal_hold_ticks, which decide nothing"`
	MaxRevealHold uint32    `max:"1e7" about:"the highest value of reveal_hold_ticks, which decide nothing"`
	StampLead     int       `min:"-10" max:"10" about:"the number of ticks added to the tick of the decision"`

	NotesEngaged        Switch `about:"a slot that owns anything is marked as engaged"`
	NotesHQ             Switch `about:"a slot that owns an HQ is marked as having had one"`
	ForgetsHQ           bool   `about:"the mark of having had an HQ goes with the HQ"`
	HQLossDefeats       Switch `about:"a slot that loses its last HQ is defeated"`
	NoHQDefeats         bool   `about:"a slot with no HQ is defeated even if it never had one"`
	NoBuildingsDefeats  bool   `about:"a slot with no buildings is defeated"`
	NoUnitsDefeats      bool   `about:"a slot with no units is defeated"`
	SiteCountsAsHQ      bool   `about:"an unfinished HQ saves a slot from defeat"`
	HoldNeedsNoBuilding Switch `about:"only a slot with no buildings counts reveal_hold_ticks"`
	HoldResets          Switch `about:"reveal_hold_ticks go back to 0 when a slot stops counting them"`
	MutualLossIsDraw    Switch `about:"the match is a draw when the last slots fall together"`
	DecisionIsFinal     Switch `about:"a decided match is not judged again"`
	RunsOnWhenDecided   Switch `about:"a decided match goes on running"`
}
