package table

import (
	"slices"

	"github.com/novarec/novarec/internal/play/events"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// filters names the options of dump that are set.
func (q *Query) filters() (names []string) {
	for name, set := range map[string]bool{
		"at": q.At != nil, "from": q.From != nil, "to": q.To != nil, "every": q.Every != nil,
		"slot": len(q.Slots) > 0, "kind": len(q.Kinds) > 0, "sequence": len(q.Sequences) > 0,
		"entity": len(q.Entities) > 0, "result": len(q.Results) > 0,
	} {
		if set {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func allows[T comparable](filter []T, value T) bool {
	return len(filter) == 0 || slices.Contains(filter, value)
}

// AnyRejection stands, among a query's Results, for every result but Applied, a newer build's included.
const AnyRejection = ^command.Result(0)

func (q *Query) allowsResult(result command.Result) bool {
	return allows(q.Results, result) || result > command.Applied && slices.Contains(q.Results, AnyRejection)
}

func (q *Query) isRange() bool { return q.From != nil || q.To != nil || q.Every != nil }

func (q *Query) beforeRange(tick nova.Tick) bool { return q.From != nil && tick < *q.From }

func (q *Query) afterRange(tick nova.Tick) bool { return q.To != nil && tick > *q.To }

func (q *Query) allowsID(id nova.EntityID) bool { return allowsEntity(q.Entities, events.HandleOf(id)) }

// allowsCommand decodes the record into p if it passes.
func (q *Query) allowsCommand(record command.Record, p *command.Payload) bool {
	if !allows(q.Slots, record.Slot()) || !allows(q.Kinds, record.Kind()) || !allows(q.Sequences, record.Sequence()) {
		return false
	}
	record.Decode(p)
	return q.allowsID(p.Target) || slices.ContainsFunc(p.Actors, q.allowsID)
}
