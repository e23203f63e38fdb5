package report

import (
	"context"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/events"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/verify"
)

// MatchStats sums up one match. What is unknown is nil.
type MatchStats struct {
	File string `json:"file"`
	// Status and Builds are those of verify.
	Status     verify.Status    `json:"status"`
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

// A Tally counts a slot's events.
type Tally struct {
	// Harvested is the worth of all cargo that was delivered, and Wasted what
	// decayed or found no room in storage. Spent has the refunds taken off.
	Harvested int64 `json:"harvested"`
	Spent     int64 `json:"spent"`
	Wasted    int64 `json:"wasted"`
	// A building counts as built once it is finished. What is lost was destroyed, and not sold or cancelled.
	UnitsBuilt     int `json:"units_built"`
	BuildingsBuilt int `json:"buildings_built"`
	UnitsLost      int `json:"units_lost"`
	BuildingsLost  int `json:"buildings_lost"`
}

// A tallies counts the events of a match for each slot.
type tallies struct {
	slots [nova.SlotCount]Tally
	// sites are the unfinished buildings, which in the older builds have the role of a unit.
	sites map[state.Handle]bool
}

func newTallies(s *state.State) tallies {
	t := tallies{sites: map[state.Handle]bool{}}
	for _, site := range s.Construction.Sites {
		t.sites[events.HandleOf(site.Entity)] = true
	}
	return t
}

func (t *tallies) count(e *sim.Event) {
	if e.Slot >= nova.SlotCount {
		return
	}
	tally := &t.slots[e.Slot]
	switch {
	case e.Kind == sim.CreditsChanged:
		tally.countCredits(e)
	case e.Kind == sim.Spawned && e.Reason == sim.Placed:
		t.sites[e.Entity.Handle] = true
	case e.Kind == sim.Spawned:
		tally.UnitsBuilt++
	case e.Kind == sim.Finished:
		tally.BuildingsBuilt++
	case e.Reason != sim.Killed:
	case e.Entity.Role.IsBuilding() || t.sites[e.Entity.Handle]:
		tally.BuildingsLost++
	default:
		tally.UnitsLost++
	}
}

func (t *Tally) countCredits(e *sim.Event) {
	switch offered := e.Values[1]; e.Reason {
	case sim.Delivered:
		t.Harvested += offered
		t.Wasted += offered - e.Amount
	case sim.Decayed:
		t.Wasted -= e.Amount
	default:
		t.Spent -= e.Amount
	}
}

// Stats plays a match once, to judge it as verify does and to count what happened.
// A damaged file is played as far as it is sound.
func Stats(name string, r *recording.Recording, options player.Options, progress func(done, total int)) *MatchStats {
	unplayed := verify.Check(r, verify.Options{NoPlayback: true})
	m := &MatchStats{
		File: name, Status: unplayed.Status, Problem: unplayed.Problem, Slots: []SlotStats{},
		Copies: []string{}, isDamaged: r.Damage != nil,
		LastTick: unplayed.LastTick, EndReason: unplayed.EndReason, DesyncTick: unplayed.DesyncTick,
	}
	for _, change := range options.Rules {
		m.ChangedRules = append(m.ChangedRules, change.String())
	}
	p, problem := options.Open(r)
	if problem == nil {
		p.Progress = progress
		problem = m.play(p)
	}
	m.isUnsupported = player.IsUnsupported(problem)
	if m.Status == verify.Invalid && (p == nil || problem == nil) {
		return m
	}
	m.Builds = []string{}
	switch {
	case player.IsUnsupported(problem):
		m.Status, m.Problem = verify.Unsupported, problem
	case problem != nil:
		m.Status, m.Problem = verify.Refuted, problem
	default:
		fitting, _ := p.Fitting(context.Background()) // only the context could make it fail
		m.Builds = builds.Names(fitting)
		if p.Doubt != nil && m.Status == verify.OK {
			m.Status, m.Problem = verify.Inconclusive, p.Doubt
		}
	}
	return m
}

func (m *MatchStats) play(p *player.Player) *nova.Error {
	k := &p.Kernel
	var counted tallies
	restart := func() { counted = newTallies(k.Peek()) }
	count := func(*player.Player) error {
		for i := range k.Events() {
			counted.count(&k.Events()[i])
		}
		return nil
	}
	restart()
	k.Listen(true)
	problem := wire.Located(p.PlayAll(context.Background(), count, restart))
	if p.Throw != nil {
		m.CrashTick = problem.Tick
	}
	m.PlayedTick = new(k.Tick())
	if p.Refutation != nil {
		return problem
	}
	s := k.Peek()
	m.Outcome = new(s.Victory.Outcome.String())
	if s.Victory.Outcome != state.Undecided {
		m.DecidedTick = new(s.Victory.DecidedTick)
	}
	if s.Victory.Outcome == state.VictoryElimination {
		m.Winner = new(s.Victory.Winner)
	}
	playing := player.PlayingSlots(p.Recording, s)
	for slot := range nova.Slot(nova.SlotCount) {
		account := &s.Economy.Players[slot]
		own := SlotStats{Slot: slot, Faction: account.Faction, Credits: account.Credits}
		if p.Recording.Format == recording.Relay || p.Recording.Format == recording.Replay {
			own.Tally = new(counted.slots[slot])
		}
		if playing.Has(slot) {
			m.Slots = append(m.Slots, own)
		}
	}
	return problem
}

// ShownBuilds is Builds, or nil if every build fits, which says nothing.
func (m *MatchStats) ShownBuilds() []string {
	if len(m.Builds) == len(builds.All) {
		return nil
	}
	return m.Builds
}

// WinnerFaction is nil unless a slot has won.
func (m *MatchStats) WinnerFaction() *nova.Faction {
	for _, own := range m.Slots {
		if m.Winner != nil && own.Slot == *m.Winner {
			return &own.Faction
		}
	}
	return nil
}
