package triage

import (
	"math"
	"slices"

	"github.com/novarec/novarec/internal/fix"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/nova"
)

var byOne = []edit{{add, 1}, {add, -1}}

// wideEdits lists the wrong values to try for a field, the commoner first.
func wideEdits(f *state.Field) []edit {
	edits := []edit{{set, 0}, {set, -1}}
	both := func(amount int64) { edits = append(edits, edit{add, amount}, edit{add, -amount}) }
	if f.Unit == state.Boolean {
		return []edit{{flip, 1}}
	}
	if f.Unit == state.FixedPoint {
		for _, amount := range []nova.Fixed{fix.One, fix.Half, 2 * fix.One, 3 * fix.One, 5 * fix.One, 10 * fix.One} {
			both(int64(amount))
		}
	}
	for _, amount := range []int64{2, 3, 5, 10, 4, 6, 7, 8, 9, 100, 20, 25, 50, 11, 12, 13, 14, 15, 16, 1000} {
		if f.Size > 1 || amount <= 16 {
			both(amount)
		}
	}
	for bit := 4; bit < 8*f.Size; bit++ {
		edits = append(edits, edit{flip, 1 << bit})
	}
	return edits
}

// directEdits would each turn the expected value into the actual one, had nothing touched it since.
func directEdits(d state.Difference) []edit {
	edits := []edit{{add, d.B.Raw - d.A.Raw}, {set, d.B.Raw}}
	if mask := d.A.Raw ^ d.B.Raw; mask&(mask-1) == 0 {
		edits = append(edits, edit{flip, mask})
	}
	return edits
}

func editing(f *state.Field, edits []edit, ticks []nova.Tick) (trials []trial) {
	for _, e := range edits {
		trials = append(trials, trying(wrongField{field: f, edit: e}, ticks...))
	}
	return trials
}

// listChangeableFields lists the fields that exist at some time in the window, and
// says which of them the clean run changes.
func (w *window) listChangeableFields() (fields []*state.Field, lively map[*state.Field]bool) {
	seen, lively := map[state.ID]*state.Field{}, map[*state.Field]bool{}
	for _, tick := range w.ticks(0, 10) {
		s := w.at(tick)
		for _, f := range s.Fields() {
			// A free slot's generation is inert, so it differs at the end if it is the cause.
			if !f.Changeable() || f.IsBookkeeping() || f.Entity >= 0 && f.Block == nova.BlockEntities && s.Entities.At(f.Entity) == nil {
				continue
			}
			if known := seen[f.ID()]; known == nil {
				seen[f.ID()], fields = &f, append(fields, &f)
			} else if known.Raw != f.Raw {
				lively[known] = true
			}
		}
	}
	return fields, lively
}

// commandTrials puts each command of the window wrong. Lags run from first to last.
func (w *window) commandTrials(first, last nova.Tick) (trials []trial) {
	for lag := first; lag <= last; lag++ {
		for _, record := range w.commands {
			tick := record.TargetTick()
			faults := []wrongCommand{{kind: CommandLate}, {kind: CommandRepeated}}
			if lag == 0 {
				faults = []wrongCommand{{kind: CommandSkipped}, {kind: CommandSkipped, unreceived: true}, {kind: CommandRepeated}}
			}
			if tick <= w.first || lag > w.last-tick {
				continue
			} else if others := commandsOf(w.commands, tick+lag); len(others) > 0 && !others[len(others)-1].Equal(record) {
				faults = append(faults, wrongCommand{kind: CommandLate, last: true}, wrongCommand{kind: CommandRepeated, last: true})
			}
			for _, f := range faults {
				f.record, f.lag = record, lag
				trials = append(trials, trying(f, tick-1))
			}
		}
	}
	return trials
}

// listLivingEntities lists the indices that are in use at some time in the window.
func (w *window) listLivingEntities() (indices []int) {
	for index := range w.end().Entities.Slots {
		if slices.ContainsFunc(w.states, func(s *state.State) bool { return s.Entities.At(index) != nil }) {
			indices = append(indices, index)
		}
	}
	return indices
}

// solve looks for the amount by which a field must be off after a tick for a
// differing field, the probe, to come out as the client has it. It takes secant steps.
func (w *worker) solve(f *state.Field, probe state.Difference, guess int64, after nova.Tick) *proof {
	try := func(amount int64) *proof { return w.try(wrongField{field: f, edit: edit{add, amount}}, after) }
	want, amount, lastAmount, lastValue := probe.B.Raw, guess, int64(0), probe.A.Raw
	for step, flat := 0, 0; step < 8 && flat < 3; step++ {
		if p := try(amount); p != nil || w.rating < 0 {
			return p
		}
		value, exists := w.read(probe.A)
		next := amount * 4
		if !exists {
			return nil
		}
		if value != lastValue {
			next = amount + int64(math.Round(float64(want-value)*float64(amount-lastAmount)/float64(value-lastValue)))
		} else {
			flat++
		}
		if value == want || next == amount || next == lastAmount { // near, but rounding hides the last digit
			for _, offset := range []int64{1, -1, 2, -2} {
				if p := try(amount + offset); p != nil {
					return p
				}
			}
			return nil
		}
		amount, lastAmount, lastValue = next, amount, value
	}
	return nil
}

// variations are the trials that give a proof's range: one for each tick, or each lag.
func (s *search) variations(p proof) (trials []trial) {
	if f, ok := p.fault.(wrongCommand); ok && f.kind == CommandRepeated {
		for f.lag = 0; f.lag <= s.last-f.record.TargetTick(); f.lag++ {
			trials = append(trials, trying(f, p.after))
		}
		return trials
	} else if p.fault.describe(s.window, p.after).Command != nil {
		return nil
	}
	for _, after := range s.everyTick() {
		if f, ok := p.fault.(wrongField); ok {
			trials = append(trials, s.anyAmount(f, p.after, after))
		} else {
			trials = append(trials, trying(p.fault, after))
		}
	}
	return trials
}

// anyAmount tries at one tick what worked at another, and then other amounts.
func (s *search) anyAmount(f wrongField, worked, after nova.Tick) trial {
	return func(w *worker) *proof {
		right, _ := w.encoder.Find(s.at(worked), f.field)
		wrong := f.edit.apply(right.Raw)
		edits := []edit{{add, wrong - right.Raw}, {set, wrong}, {flip, wrong ^ right.Raw}, byOne[0], byOne[1]}
		if f.edit.operation == set {
			edits[0], edits[1] = edits[1], edits[0]
		}
		field := w.counterpart(f.field, s.at(after))
		for _, e := range edits {
			if p := w.try(wrongField{field: field, edit: e}, after); p != nil {
				return p
			}
		}
		if probes := s.probes(field); len(probes) > 0 && field.Unit <= state.FixedPoint {
			return w.solve(field, probes[0], wrong-right.Raw, after)
		}
		return nil
	}
}

// counterpart follows a field whose row has moved to another table, as a site's does when it is finished.
func (w *worker) counterpart(f *state.Field, at *state.State) *state.Field {
	if _, exists := w.encoder.Find(at, f); exists || f.Entity < 0 {
		return f
	}
	for _, other := range at.Fields() {
		if other.Block == f.Block && other.Entity == f.Entity && other.Path.Name == f.Path.Name && other.Path.Table != f.Path.Table {
			return &other
		}
	}
	return f
}
