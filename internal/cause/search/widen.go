package search

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// widen finds every tick at which the proof's fault, by any amount, reproduces the client.
func (s *searcher) widen(p Proof) Finding {
	variations := s.free().runAll(s.variationTrials(p))
	if len(variations) == 0 {
		variations = []Proof{p}
	}
	finding := Finding{FirstTick: s.Last, LastTick: s.First}
	ticksOf := map[string]int{}
	for _, v := range variations {
		from, to := s.span(v)
		finding.FirstTick, finding.LastTick = min(finding.FirstTick, from), max(finding.LastTick, to)
		finding.Overwrites = finding.Overwrites || v.After == s.Last
		ticksOf[v.Hypothesis.String()]++
	}
	// The variation to tell is the one that holds for the most ticks, and then the smallest.
	finding.Proof = slices.MinFunc(variations, func(a, b Proof) int {
		return cmp.Or(ticksOf[b.Hypothesis.String()]-ticksOf[a.Hypothesis.String()], cmp.Compare(s.size(a), s.size(b)))
	})
	if row, isRow := p.Hypothesis.(WrongRow); isRow && len(row) == len(s.differences) {
		finding.Overwrites = true
	}
	_, isOfCommand := p.Hypothesis.(WrongCommand)
	finding.Varies = !isOfCommand && len(ticksOf) > 1
	// If the search was cut off, ticks that were not tried may fit too.
	if _, isState := p.Hypothesis.(stateFault); isState && s.ctx.Err() != nil {
		finding.FirstTick, finding.LastTick = s.First+1, s.Last
	}
	return finding
}

// span returns the ticks that a proof counts for.
func (s *searcher) span(p Proof) (from, to nova.Tick) {
	if fault, ok := p.Hypothesis.(commandFault); ok {
		return fault.tick(), fault.tick()
	}
	if requests, ok := p.Hypothesis.(FlowRequests); ok {
		p.After = requests[0].LastUsed
	}
	return min(max(p.After, s.First+1), s.Last), min(p.After+1, s.Last)
}

// size is how far a wrong field is off, and 0 for other faults.
func (s *searcher) size(p Proof) int64 {
	f, ok := p.Hypothesis.(WrongField)
	if !ok {
		return 0
	}
	right, wrong := f.Values(s.At(p.After))
	return max(wrong.Raw-right.Raw, right.Raw-wrong.Raw)
}

// variationTrials give a proof's range: there is one for each tick, or for each lag.
func (s *searcher) variationTrials(p Proof) (trials []trial) {
	switch h := p.Hypothesis.(type) {
	case WrongCommand:
		for h.Lag = 0; h.Mishap == Repeated && h.Lag <= s.Last-h.Record.TargetTick(); h.Lag++ {
			trials = append(trials, s.trying(h, p.After))
		}
	case ScaledStep:
		for _, after := range s.everyTick() {
			h.Tick = after + 1
			trials = append(trials, s.scaleTrial(h, s.movedEntities()))
		}
	case WrongField:
		for _, after := range s.everyTick() {
			trials = append(trials, s.anyAmountTrial(h, p.After, after))
		}
	case stateFault:
		for _, after := range s.everyTick() {
			trials = append(trials, s.trying(p.Hypothesis, after))
		}
	}
	return trials
}

// anyAmountTrial tries at one tick what worked at another, and then other amounts.
func (s *searcher) anyAmountTrial(h WrongField, worked, after nova.Tick) trial {
	return func(w *Worker) *Proof {
		right, wrong := h.Values(s.At(worked))
		amount := wrong.Raw - right.Raw
		edits := []Edit{{Add, amount}, {Set, wrong.Raw}, {Flip, wrong.Raw ^ right.Raw}, byOne[0], byOne[1]}
		if h.Edit.Operation == Set {
			edits[0], edits[1] = edits[1], edits[0]
		}
		field := w.counterpart(h.Field, s.At(after))
		for _, e := range edits {
			if p := s.try(w, WrongField{field, e}, after); p != nil {
				return p
			}
		}
		if effect, found := s.nearestDifference(field); found && field.Unit <= state.FixedPoint {
			return s.solve(w, field, effect, amount, after)
		}
		return nil
	}
}

// counterpart follows a field whose row has moved to another table, as a site's does when it is finished.
func (w *Worker) counterpart(f *state.Field, at *state.State) *state.Field {
	if _, exists := w.encoder.Find(at, f); exists || f.Entity < 0 {
		return f
	}
	for _, other := range at.Fields() {
		sameMeaning := other.Block == f.Block && other.Entity == f.Entity && other.Path.Name == f.Path.Name
		if sameMeaning && other.Path.Table != f.Path.Table {
			return &other
		}
	}
	return f
}
