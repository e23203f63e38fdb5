package table

import (
	"errors"
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A span is the ticks that a table shows.
type span struct{ first, last, every nova.Tick }

func (s span) has(tick nova.Tick) bool { return tick >= s.first && (tick-s.first)%s.every == 0 }

// spanOf takes a query with no ticks for the whole file. A range may end past the file, but not begin there.
// It reports false, and no error, if the ticks were lost with the end of a damaged file.
func spanOf(r *recording.Recording, q *Query) (ticks span, exists bool, err error) {
	ticks = span{first: r.FirstTick, last: player.EndOf(r), every: 1}
	if q.At != nil {
		ticks.first, ticks.last = *q.At, *q.At
	}
	if q.From != nil {
		ticks.first = max(*q.From, r.FirstTick)
	}
	if q.To != nil {
		ticks.last = min(*q.To, ticks.last)
	}
	if q.Every != nil {
		ticks.every = *q.Every
	}
	for _, tick := range []nova.Tick{ticks.first, ticks.last} {
		if r.Covers(tick) || tick == player.EndOf(r) {
			continue
		}
		if r.Damage == nil {
			err = player.NoSuchTick(r, tick)
		}
		return ticks, false, err
	}
	return ticks, true, nil
}

// A stateRows makes the rows of a state table, one tick after another.
type stateRows struct {
	*Query
	recording *recording.Recording
	// state is that of the present tick, and set the rules that are played.
	state *state.State
	set   *rules.Set
	// unread lists the blocks of a newer build, whose parts of the state are zero.
	unread []nova.Block
	// inFlight is what the live clients held at this tick, beyond the state.
	inFlight []command.Record

	encoder state.Encoder
	row     []Cell
	yield   func([]Cell) bool
	// isStopped is set once no more rows are wanted.
	isStopped bool
}

func (s *stateRows) add(cells ...Cell) {
	if !s.isStopped {
		s.row = append(append(s.row[:0], number(s.state.Kernel.Tick)), cells...)
		s.isStopped = !s.yield(s.row)
	}
}

// stateTable makes a table of the state at the ticks that a query names. fill adds the rows of one tick.
// It needs one block, or any that are known if needs is 0.
func stateTable(list []Column, fill func(*stateRows), needs nova.Block) opener {
	return func(r *recording.Recording, q *Query) (*Table, error) {
		ticks, exists, err := spanOf(r, q)
		if !exists {
			return &Table{}, err
		}
		if !q.isRange() {
			ticks.first = ticks.last
		}
		if ticks.last != r.FirstTick && q.NoPlayback {
			return nil, errors.New("only the state of the first tick is stored, and any other needs playback")
		}
		// A stored state is shown even if the game would not restore it.
		stored, problem := state.DecodeKnown(r.Snapshot)
		var p *player.Player
		if problem == nil {
			p, problem = q.Play.Open(r)
		}
		unread := state.UnreadBlocks(r.Snapshot)
		if stored == nil || p == nil && ticks.last != r.FirstTick || slices.Contains(unread, needs) {
			return &Table{Problem: problem}, nil
		}
		tick := Column{Name: "tick", Spare: !q.isRange()}
		t := &Table{Columns: slices.Concat([]Column{tick}, list), Streams: q.isRange()}
		if r.Unsupported != nil {
			t.Problem, t.Loss, t.Harmless = r.Unsupported, "The rows have only the blocks that are known.", needs != 0
		}
		t.Rows = func(yield func([]Cell) bool) {
			rows := &stateRows{Query: q, recording: r, state: stored, unread: unread, set: rules.Current, yield: yield}
			rows.fillTicks(t, p, ticks, fill)
		}
		return t, nil
	}
}

// fillTicks begins at the stored state. p may be nil if only that is wanted.
func (s *stateRows) fillTicks(t *Table, p *player.Player, ticks span, fill func(*stateRows)) {
	ids, reached := newIdentities(s.state, s.Entities), s.recording.FirstTick
	if p != nil {
		s.set = p.Kernel.Rules
	}
	if ticks.has(reached) {
		fill(s)
	}
	if ticks.last != reached {
		fillPlayed := func() {
			s.state, s.set, s.inFlight = p.Kernel.State(), p.Kernel.Rules, p.InFlight()
			fill(s)
		}
		p.Kernel.Listen(len(s.Entities) > 0)
		t.Problem = playTo(p, ticks.last, func() bool {
			ids.note(&p.Kernel)
			if ticks.has(p.Tick()) {
				fillPlayed()
			}
			return !s.isStopped
		})
		reached = p.Tick()
		// With no tick named, the last that could be played stands in for the last of the file.
		if s.At == nil && !s.isRange() && reached != ticks.last {
			fillPlayed()
		}
	}
	if p != nil {
		t.vouch(p) // a rewound diagnostic does not store even its first tick
	}
	if !slices.Contains(s.unread, nova.BlockEntities) {
		t.Remarks = ids.remarks(reached, true)
	}
}
