package analysis

import (
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/cause/snapshots"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// A Trace is what some client had, tick by tick: one run of a log of hashes, or the snapshots that it saved.
type Trace struct {
	Name string
	*hashtrace.Trace
	// Run holds the snapshots, and is nil for a log.
	Run *snapshots.Run
}

// A Divergence says where a trace first differs from the clean run, or from another trace.
type Divergence struct {
	// Diverged is that tick, or nil if there is none. Agreed is the last before it at which they are known to agree.
	Diverged *nova.Tick
	Agreed   nova.Tick
	// Columns are those that differ at Diverged.
	Columns hashtrace.Columns
	// Fields are those that differ there. It is nil unless both sides have the whole state.
	Fields *state.Comparison
}

// Paths names the Fields, which must not be nil, without the bookkeeping of commands.
func (d *Divergence) Paths() []string {
	paths := []string{}
	for _, difference := range d.Fields.Simulated() {
		paths = append(paths, difference.Field().Path.String())
	}
	return paths
}

// A ClientTrace is a trace that was found to be one client's, and how it compares with the clean run's window.
type ClientTrace struct {
	*Trace
	Divergence
	// Others are the same client's further traces, which say less.
	Others []*Trace
}

// IsConclusive reports whether the trace shows a difference in the simulation itself, and not only in flight.
func (t *ClientTrace) IsConclusive() bool {
	return t != nil && (t.Columns&hashtrace.Simulated != 0 || t.Fields != nil)
}

// Snapshot returns the client's exact state after a tick, or nil if none was saved or it cannot be decoded.
func (c *Client) Snapshot(tick nova.Tick) *state.State {
	if c.Trace == nil {
		return nil
	}
	return state.Of(c.Trace.Run.At(tick).Snapshot())
}

// narrow keeps those of a finding's ticks at which the trace allows the first difference.
func (t *ClientTrace) narrow(f *search.Finding) {
	if t.IsConclusive() && f.FirstTick <= *t.Diverged && f.LastTick > t.Agreed && f.Command() == nil {
		f.FirstTick, f.LastTick = max(f.FirstTick, t.Agreed+1), min(f.LastTick, *t.Diverged)
	}
}

// agrees reports whether a state is what the trace has for its tick, commands in flight aside.
func (t *Trace) agrees(s *state.State) bool {
	if _, found := t.At(s.Kernel.Tick); !found {
		return true
	}
	_, differs := t.differing(s.Snapshot())
	return !differs
}

// differing compares a state with the trace's row of its tick. It also reports whether that shows the
// simulations to differ: a log's Live columns cannot, since they cover the commands in flight too.
func (t *Trace) differing(snap *snapshot.Snapshot) (columns hashtrace.Columns, differs bool) {
	row := hashtrace.RowOf(snap)
	logged, found := t.At(row.Tick)
	if t.Run != nil {
		if !found || t.Run.At(row.Tick).Simulation == state.SimulationHash(snap) {
			return 0, false
		}
		return logged.Differing(row), true
	}
	columns = logged.Differing(row) &^ logged.Rounded(row)
	if columns&hashtrace.Simulated == 0 && columns&hashtrace.State != 0 &&
		slices.ContainsFunc(state.HashForms[:], gives(snap, logged.Hashes[hashtrace.StateColumn])) {
		columns = 0
	}
	return columns, columns&hashtrace.Simulated != 0
}

// compareWithWindow finds where a trace leaves the clean run. A difference in a log's Live
// columns alone counts only if no block ever differs, and then from where it no longer heals.
func (a *analysis) compareWithWindow(t *Trace) Divergence {
	live, previous := Divergence{Agreed: a.Window.First}, a.Window.First
	for _, s := range a.Window.States[1:] {
		tick := s.Kernel.Tick
		if _, found := t.At(tick); !found {
			continue
		}
		clean := s.Snapshot()
		switch columns, differs := t.differing(clean); {
		case differs:
			return Divergence{&tick, previous, columns, state.CompareSnapshots(clean, t.Run.At(tick).Snapshot())}
		case columns == 0:
			live = Divergence{Agreed: tick}
		case live.Diverged == nil:
			live.Diverged, live.Columns = &tick, columns
		}
		previous = tick
	}
	return live
}

// compareTraces serves a match with no clean run. It finds where the clients' traces
// diverge from each other after their last agreed checkpoint.
func (a *analysis) compareTraces() {
	first, second := a.Clients[0].Trace, a.Clients[1].Trace
	for _, t := range []*ClientTrace{first, second} {
		if t != nil {
			t.Divergence = Divergence{}
		}
	}
	if first == nil || second == nil {
		return
	}
	agreed := *a.LastAgreed
	for _, row := range first.Rows {
		other, _ := second.At(row.Tick)
		if row.Tick <= *a.LastAgreed || row.Tick > *a.DesyncTick || row.Has&other.Has&hashtrace.Simulated == 0 {
			continue
		}
		columns := row.Differing(other) &^ row.Rounded(other)
		differs := columns&hashtrace.Simulated != 0
		if first.Run != nil && second.Run != nil {
			differs = first.Run.At(row.Tick).Simulation != second.Run.At(row.Tick).Simulation
		}
		if differs {
			fields := state.CompareSnapshots(first.Run.At(row.Tick).Snapshot(), second.Run.At(row.Tick).Snapshot())
			a.BetweenTraces = &Divergence{&row.Tick, agreed, columns, fields}
			return
		}
		agreed = row.Tick
	}
}
