package report

import (
	"context"

	"github.com/novarec/novarec/internal/play/check"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

// MatchStats sums up one match. What is unknown is nil.
type MatchStats struct {
	File string `json:"file"`
	// Status and Builds are those of verify.
	Status     check.Status     `json:"status"`
	Builds     []string         `json:"builds"`
	LastTick   *nova.Tick       `json:"last_tick"`
	EndReason  *novarec2.Reason `json:"end_reason"`
	DesyncTick *nova.Tick       `json:"desync_tick"`
	// Winner, Outcome, DecidedTick and Slots are as they stand at PlayedTick, which is where playback ended.
	// They are unknown if the file refutes the playback.
	Winner      *nova.Slot  `json:"winner"`
	Outcome     *string     `json:"outcome"`
	DecidedTick *nova.Tick  `json:"decided_tick"`
	Slots       []SlotStats `json:"slots"`
	PlayedTick  *nova.Tick  `json:"played_tick"`
	// CrashTick is the tick in which the game throws.
	CrashTick *nova.Tick  `json:"crash_tick"`
	Problem   *nova.Error `json:"problem"`
	// ChangedRules are those that the user set, as NAME=VALUE.
	ChangedRules []string `json:"changed_rules,omitempty"`
	// Copies names the match's other recordings and replays.
	Copies []string `json:"copies"`
	// BadFiles are the match's other files that are invalid or refuted.
	BadFiles []*MatchStats `json:"-"`
	// ShownBuilds is Builds, or nil if every build fits, which says nothing.
	ShownBuilds []string `json:"-"`

	isDamaged, isUnsupported bool
	// isPartial marks a recording that is sound as far as the relay has written it.
	isPartial bool
	// isNoMatch marks the row of a bad file that shows no match.
	isNoMatch bool
}

// SlotStats is what one slot did.
type SlotStats struct {
	Slot    nova.Slot    `json:"slot"`
	Faction nova.Faction `json:"faction"`
	Credits int64        `json:"credits"`
	// Tally is nil for a file that holds only a state.
	*Tally
}

// Stats plays a match once, to judge it as verify does and to count what happened.
// A damaged file is played as far as it is sound.
func Stats(name string, r *recording.Recording, options player.Options) *MatchStats {
	var counted tallies
	judged, p := check.File(context.Background(), r, check.Options{
		Options: options,
		Start: func(p *player.Player) {
			counted = newTallies(p.Kernel.Peek())
			p.Kernel.Listen(true)
		},
		Observe: func(p *player.Player) error {
			for i := range p.Kernel.Events() {
				counted.count(&p.Kernel.Events()[i])
			}
			return nil
		},
	})
	m := &MatchStats{
		File: name, Status: judged.Status, Problem: judged.Problem, LastTick: judged.LastTick,
		EndReason: judged.EndReason, DesyncTick: judged.DesyncTick, ChangedRules: options.ChangedRules(),
		Slots: []SlotStats{}, Copies: []string{}, isDamaged: r.Damage != nil, isUnsupported: judged.IsUnplayable,
	}
	if judged.Builds != nil {
		m.Builds = *judged.Builds
	}
	if len(m.Builds) != len(options.Builds.Every()) {
		m.ShownBuilds = m.Builds
	}
	if p == nil {
		return m
	}
	m.PlayedTick = new(p.Tick())
	if p.Throw != nil {
		m.CrashTick = new(p.Throw.Tick)
	}
	if p.Refutation == nil {
		m.takeResult(p, &counted)
	}
	return m
}

func (m *MatchStats) takeResult(p *player.Player, counted *tallies) {
	summary := p.Summary()
	m.Outcome, m.Winner, m.DecidedTick = &summary.Outcome, summary.Winner, summary.DecidedTick
	for _, holdings := range summary.Slots {
		own := SlotStats{Slot: holdings.Slot, Faction: holdings.Faction, Credits: holdings.Credits}
		if p.Recording.Format == recording.Relay || p.Recording.Format == recording.Replay {
			own.Tally = new(counted.slots[own.Slot])
		}
		m.Slots = append(m.Slots, own)
	}
}
