package search

import (
	"slices"

	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Window is a run from the last agreed checkpoint to the desync, with the state after every tick.
type Window struct {
	Host        sim.Host
	First, Last nova.Tick
	States      []*state.State
	// Commands are those of the ticks after First, and Results theirs.
	Commands []command.Record
	Results  []command.Result
}

// NewWindow begins a window at the kernel's present tick.
func NewWindow(k *sim.Kernel) *Window {
	return &Window{Host: k.Host, First: k.Tick(), Last: k.Tick(), States: []*state.State{k.State().Clone()}}
}

// Add takes in the tick that the kernel has just run, which must be the one after Last.
func (w *Window) Add(k *sim.Kernel) {
	records, results := k.Executed()
	w.Last = k.Tick()
	w.States = append(w.States, k.State().Clone())
	w.Commands = append(w.Commands, records...)
	w.Results = append(w.Results, results...)
}

// At returns the state after a tick of the window.
func (w *Window) At(tick nova.Tick) *state.State { return w.States[tick-w.First] }

// End returns the state at the desync.
func (w *Window) End() *state.State { return w.At(w.Last) }

// Part returns the part of the window from one tick through another.
func (w *Window) Part(first, last nova.Tick) *Window {
	part := &Window{Host: w.Host, First: first, Last: last, States: w.States[first-w.First : last-w.First+1]}
	for i, record := range w.Commands {
		if record.TargetTick() > first && record.TargetTick() <= last {
			part.Commands, part.Results = append(part.Commands, record), append(part.Results, w.Results[i])
		}
	}
	return part
}

// ResultOf returns what became of one of the window's commands.
func (w *Window) ResultOf(record command.Record) command.Result {
	return w.Results[slices.IndexFunc(w.Commands, record.Equal)]
}

// A fieldList has the changeable fields that exist at some time in a window.
type fieldList struct {
	all []*state.Field
	// changing marks those that the clean run changes.
	changing map[*state.Field]bool
}

func (w *Window) listFields() fieldList {
	const stride = 10
	list := fieldList{changing: map[*state.Field]bool{}}
	seen := map[state.ID]*state.Field{}
	for i := 0; i < len(w.States); i += stride {
		for _, f := range w.States[i].Fields() {
			if !f.Changeable() || f.IsBookkeeping() || isOfFreeSlot(&f, w.States[i]) {
				continue
			}
			switch known := seen[f.ID()]; {
			case known == nil:
				seen[f.ID()] = &f
				list.all = append(list.all, &f)
			case known.Raw != f.Raw:
				list.changing[known] = true
			}
		}
	}
	return list
}

// isOfFreeSlot reports whether f is the generation of an unused entity slot. No rule reads that, so if it is the
// cause it still differs at the desync.
func isOfFreeSlot(f *state.Field, s *state.State) bool {
	return f.Block == nova.BlockEntities && f.Entity >= 0 && s.Entities.At(f.Entity) == nil
}

// listEntities lists the indices that are in use at some time in the window.
func (w *Window) listEntities() (indices []int) {
	for index := range w.End().Entities.Slots {
		if slices.ContainsFunc(w.States, func(s *state.State) bool { return s.Entities.At(index) != nil }) {
			indices = append(indices, index)
		}
	}
	return indices
}
