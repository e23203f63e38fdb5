package table

import (
	"slices"

	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/events"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

var eventColumns = timed(
	Column{Name: "system", Audience: Programs}, Column{Name: "kind", Width: 9}, Column{Name: "slot", Width: 4},
	Column{Name: "entity", Audience: Programs}, Column{Name: "generation", Audience: Programs},
	Column{Name: "other", Audience: Programs}, Column{Name: "amount", Audience: Programs},
	Column{Name: "reason", Audience: Programs}, Column{Name: "text"},
	Column{Name: "other_generation", Audience: Programs}, Column{Name: "sequence", Audience: Programs},
	Column{Name: "result", Audience: Programs},
)

// Events returns the table of what happened. r must have a snapshot, and q.Table is not read.
func Events(r *recording.Recording, q *Query) (*Table, error) {
	if err := q.check(); err != nil {
		return nil, err
	}
	ticks, exists, err := spanOf(r, q)
	if !exists {
		return &Table{}, err
	}
	p, problem := q.Play.Open(r)
	if problem != nil {
		return &Table{Problem: problem}, nil //nolint:nilerr // a problem of the file is no error of the query
	}
	t := &Table{Columns: eventColumns, Streams: true}
	t.Rows = func(yield func([]Cell) bool) {
		var row []Cell
		var record events.Record
		k := &p.Kernel
		ids, shown := newIdentities(k.Peek(), q.Entities, q.By), q.shownSlots(r, k.Peek())
		k.Listen(true)
		t.Problem = playTo(p, ticks.last, func() bool {
			ids.note(k)
			for i := 0; i < len(k.Events()) && ticks.has(k.Tick()); i++ {
				record.Read(k, &k.Events()[i])
				// A draw belongs to no slot, and concerns them all.
				if record.Slot != state.NoWinner && !shown.Has(record.Slot) || !q.allowsEvent(&record) {
					continue
				}
				row = eventRow(row, k.Tick(), &record)
				if !yield(row) {
					return false
				}
			}
			return true
		})
		t.Remarks = ids.remarks(k.Tick(), false)
		t.vouch(p)
	}
	t.markUnverified(r, q)
	return t, nil
}

// allowsEvent applies the filters but those of tick and slot. Of an order
// with several actors, it makes the one that is asked for the record's Entity.
func (q *Query) allowsEvent(e *events.Record) bool {
	isOrder := e.Kind == sim.Ordered
	isOfKind := len(q.EventKinds)+len(q.Kinds) == 0 || slices.Contains(q.EventKinds, e.Kind) ||
		isOrder && slices.Contains(q.Kinds, e.Payload.Kind)
	switch {
	case !isOfKind, !allows(q.Systems, e.System), !q.allowsResult(e.Result()):
		return false
	case len(q.Sequences) > 0 && (e.Order == nil || !slices.Contains(q.Sequences, e.Order.Sequence())):
		return false
	case len(q.Reasons) > 0 && !slices.Contains(q.Reasons, e.Why()):
		return false
	case !isOrder:
		return allowsEntity(q.Entities, e.Entity) && allowsEntity(q.By, e.Other)
	case len(q.By) > 0:
		return false
	}
	actor := slices.IndexFunc(e.Payload.Actors, q.allowsID)
	if actor >= 0 {
		e.Entity = events.HandleOf(e.Payload.Actors[actor])
	}
	return actor >= 0 || q.allowsID(e.Payload.Target)
}

func eventRow(row []Cell, tick nova.Tick, e *events.Record) []Cell {
	var slot, amount, sequence, result Cell
	if e.Slot != state.NoWinner {
		slot = number(e.Slot)
	}
	if change, has := e.Change(); has {
		amount = number(change)
	}
	if e.Order != nil {
		sequence = number(e.Order.Sequence())
	}
	if e.Result() != 0 {
		result = text(e.Result().String())
	}
	entity, generation := handleCells(e.Entity)
	other, otherGeneration := handleCells(e.Other)
	return append(row[:0], number(tick), clock(tick), text(e.System.String()), text(events.KindNames[e.Kind]), slot,
		entity, generation, other, amount, textOrNull(e.Why()), Cell{Kind: Sentence, Event: e},
		otherGeneration, sequence, result)
}

func handleCells(h state.Handle) (index, generation Cell) {
	if h.Index < 0 {
		return Cell{}, Cell{}
	}
	return number(h.Index), number(h.Generation)
}
