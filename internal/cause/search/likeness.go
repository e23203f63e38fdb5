package search

import (
	"cmp"
	"slices"
	"sync"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

const (
	// A cell of fog weighs little, since one step of one unit changes dozens.
	fogWeight = 0.02
	// mostGauges bounds the fields whose values steer the search for a number.
	mostGauges = 48
)

// A scorer holds how the client differs from the clean run, to compare trials with.
type scorer struct {
	list   []state.Difference
	byID   map[state.ID]int
	weight float64
	// A gauge is a numeric field that steers the search for a number. gauges holds by how much each differs.
	// Its first element is the sum over the fog.
	gauges  []float64
	gaugeOf map[state.ID]int
	// written is, for each system, the share of the differences that it can have written.
	written [rules.SystemCount]float64
	// patterns holds the kinds of field that differ, such as "entities[].cargo_ae".
	patterns map[fieldKind]bool
	// byHash has the likeness of each outcome so far.
	byHash sync.Map
}

// A fieldKind is a path without its numbers.
type fieldKind struct{ table, list, name string }

func kindOf(f *state.Field) fieldKind { return fieldKind{f.Path.Table, f.Path.List, f.Path.Name} }

// A likeness says how close a trial came to the client.
type likeness struct {
	// score runs from 0, for nothing in common, to 1.
	score float64
	// touched counts the client's differences that the trial has too, and reproduced those with the same value.
	touched, reproduced int
	// gauges are the trial's, to compare with those of the scorer.
	gauges []float64
}

func weightOf(d state.Difference) float64 {
	if d.Field().Unit == state.FogName {
		return fogWeight
	}
	return 1
}

func amountOf(d state.Difference) float64 {
	if d.A == nil || d.B == nil {
		return 0
	}
	return float64(d.B.Raw) - float64(d.A.Raw)
}

// noteState takes in the client's state.
func (s *searcher) noteState(client *state.State) {
	s.target.State, s.differences = client, Differences(s.End(), client)
	end := s.End().Clone()
	CopyBookkeeping(end, client)
	s.cleanHash = new(state.Encoder).HashIn(s.target.Form, end)
	set := &s.scorer
	set.list = s.differences
	set.byID, set.gaugeOf, set.gauges = map[state.ID]int{}, map[state.ID]int{}, []float64{0}
	set.patterns = map[fieldKind]bool{}
	for i, d := range set.list {
		f := d.Field()
		set.byID[f.ID()], set.patterns[kindOf(f)] = i, true
		set.weight += weightOf(d)
		if f.Unit == state.FogName {
			set.gauges[0] += amountOf(d)
		} else if amountOf(d) != 0 && len(set.gauges) < mostGauges {
			set.gaugeOf[f.ID()] = len(set.gauges)
			set.gauges = append(set.gauges, amountOf(d))
		}
	}
	for _, d := range set.list {
		for rank, system := range s.writersOf(d) {
			set.written[system] += weightOf(d) / set.weight / float64(1+rank)
		}
	}
}

// writersOf lists the systems that write a field, the most usual first. Production has no part in a building.
func (s *searcher) writersOf(d state.Difference) []rules.System {
	f := d.Field()
	e := cmp.Or(s.target.State.Entities.At(f.Entity), s.End().Entities.At(f.Entity))
	if f.Block == nova.BlockEntities && e != nil && e.Role.IsBuilding() {
		return slices.DeleteFunc(f.Writers(), func(system rules.System) bool { return system == rules.Production })
	}
	return f.Writers()
}

func (set *scorer) perfect() likeness {
	return likeness{score: 1, touched: len(set.list), reproduced: len(set.list), gauges: set.gauges}
}

// likenessOf compares a worker's outcome with the client. Many trials end alike, so each outcome is compared once.
// The price is the same either way, or it would depend on which core came first.
func (s *searcher) likenessOf(w *Worker) likeness {
	w.pay(2 * loadPrice(&w.outcome))
	known, found := s.scorer.byHash.Load(w.hash)
	if !found {
		known = s.scorer.compare(state.Compare(s.End(), &w.outcome))
		s.scorer.byHash.Store(w.hash, known)
	}
	return known.(likeness)
}

// compare takes a trial's differences from the clean run.
func (set *scorer) compare(own []state.Difference) likeness {
	result := likeness{gauges: make([]float64, len(set.gauges))}
	var shared, alike, surplus float64
	kinds := map[fieldKind]bool{}
	for _, d := range own {
		f, weight := d.Field(), weightOf(d)
		if f.IsBookkeeping() {
			continue
		}
		kinds[kindOf(f)] = true
		if f.Unit == state.FogName {
			result.gauges[0] += amountOf(d)
		} else if gauge, found := set.gaugeOf[f.ID()]; found {
			result.gauges[gauge] = amountOf(d)
		}
		at, isShared := set.byID[f.ID()]
		if !isShared {
			surplus += weight
			continue
		}
		result.touched++
		shared += weight
		alike += weight * agreement(d, set.list[at])
		if agreement(d, set.list[at]) == 1 {
			result.reproduced++
		}
	}
	if result.touched > 0 {
		// A third each: the same kinds of field differ, the same fields do, and by the same amounts.
		all := set.weight + surplus
		result.score = (overlap(kinds, set.patterns) + shared/all + alike/all) / 3
	}
	return result
}

// agreement is 1 for two differences in one field that end in the same value, and at most a half for others.
func agreement(a, b state.Difference) float64 {
	if a.B == nil || b.B == nil {
		if a.B == b.B {
			return 1
		}
		return 0
	}
	if a.B.Equals(b.B) {
		return 1
	}
	x, y := amountOf(a), amountOf(b)
	if x == 0 || y == 0 {
		return 0
	}
	ratio := min(max(x, -x), max(y, -y)) / max(x, -x, y, -y)
	if x*y < 0 {
		return ratio / 4
	}
	return ratio / 2
}

func overlap(a, b map[fieldKind]bool) float64 {
	shared := 0
	for kind := range a {
		if b[kind] {
			shared++
		}
	}
	return float64(shared) / float64(len(a)+len(b)-shared)
}
