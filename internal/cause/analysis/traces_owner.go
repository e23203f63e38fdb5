package analysis

import (
	"cmp"
	"context"
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
)

// No trace says whose it is. One that has a client's hashes at the desync is that client's. Any
// other must earn it, by agreeing with a proven cause. Until then it counts for nothing.

// adoptSnapshots gives a client that left no diagnostic its state from its snapshots. It needs no clean run.
func (a *analysis) adoptSnapshots() {
	a.findOwners()
	for _, c := range a.Clients {
		if c.File == nil {
			c.State = c.Snapshot(*a.DesyncTick)
		}
	}
}

// findOwners gives each client the best trace that has its hashes at the desync.
func (a *analysis) findOwners() {
	var owned [2][]*Trace
	for _, t := range a.tracesByWorth() {
		if c := a.ownerOf(t); c != nil {
			owned[c.Slot] = append(owned[c.Slot], t)
		}
	}
	for slot, c := range a.Clients {
		c.Trace = nil
		if traces := owned[slot]; traces != nil {
			c.Trace = &ClientTrace{Trace: traces[0], Others: traces[1:]}
		}
	}
}

// attachTraces compares each client's trace with the clean run, and looks for mistakes in the logs.
func (a *analysis) attachTraces() {
	var encoder state.Encoder
	expected := func(tick nova.Tick) (hashtrace.Row, bool) {
		if tick < a.Window.First || tick > a.Window.Last {
			return hashtrace.Row{}, false
		}
		return player.HashRow(&encoder, a.Window.At(tick)), true
	}
	a.Mistakes = map[*Trace]hashtrace.Mistake{}
	for _, t := range a.options.Traces {
		if mistake, _ := t.FindMistake(expected); mistake != "" && t.Run == nil {
			a.Mistakes[t] = mistake
		}
	}
	a.findOwners()
	for _, c := range a.Clients {
		if c.Trace != nil {
			c.Trace.Divergence = a.compareWithWindow(c.Trace.Trace)
		}
	}
}

// tracesByWorth orders the usable traces so that the order of the arguments does not matter:
// snapshots first, then the logs with more columns, then those with more ticks since the last agreed one.
func (a *analysis) tracesByWorth() []*Trace {
	worth := func(t *Trace) []int {
		isRun, ticks := 0, 0
		if t.Run != nil {
			isRun = 1
		}
		for tick := *a.LastAgreed; tick < *a.DesyncTick; tick++ {
			if _, found := t.At(tick); found {
				ticks++
			}
		}
		return []int{isRun * ticks, len((t.Columns & hashtrace.Simulated).Names()) * ticks, isRun}
	}
	traces := slices.DeleteFunc(slices.Clone(a.options.Traces), func(t *Trace) bool { return a.Mistakes[t] != "" })
	slices.SortStableFunc(traces, func(x, y *Trace) int {
		return cmp.Or(slices.Compare(worth(y), worth(x)), cmp.Compare(x.Name, y.Name))
	})
	return traces
}

// ownerOf returns the one client whose hashes at the desync a trace has, or nil.
func (a *analysis) ownerOf(t *Trace) *Client {
	logged, found := t.At(*a.DesyncTick)
	if !found {
		return nil
	}
	// A whole hash tells two clients apart even if they differ only in flight.
	hasExactHash := func(c *Client) bool {
		hash := logged.Hashes[hashtrace.StateColumn]
		reported := a.Recording != nil && a.Recording.Recording.Desync != nil &&
			a.Recording.Recording.Desync.Hashes[c.Slot] == hash
		return logged.Has&hashtrace.State != 0 && (reported || c.Hash != nil && *c.Hash == hash)
	}
	hasSimulation := func(c *Client) bool {
		if snap := c.snapshot(); snap != nil {
			columns, differs := t.differing(snap)
			return !differs && (columns == 0 || logged.Has&hashtrace.Simulated != 0)
		}
		saved := t.Run.At(logged.Tick).Snapshot()
		return saved != nil && c.Hash != nil && slices.ContainsFunc(c.forms, gives(saved, *c.Hash))
	}
	for _, fits := range []func(*Client) bool{hasExactHash, hasSimulation} {
		if fitting := a.clientsWhere(fits); len(fitting) == 1 {
			return fitting[0]
		}
	}
	return nil
}

// tryTraces follows the search for a client that has no trace. It searches briefly under each
// trace that may be the client's. A cause that gives both that trace and the desync shows that it is.
func (a *analysis) tryTraces(ctx context.Context, c *Client, options search.Options) {
	const mostTried, share = 3, 16
	options.Work, options.HashWork = options.Work/share+1, options.HashWork/share+1
	tried, without, cutoff := 0, *c, a.Cutoff
	for _, t := range a.tracesByWorth() {
		if c.Trace != nil || tried == mostTried {
			return
		}
		guess := &ClientTrace{Trace: t, Divergence: a.compareWithWindow(t)}
		if !guess.IsConclusive() || a.contradicts(t, c) {
			continue
		}
		tried++
		c.Trace = guess
		a.searchClient(ctx, c, options)
		if len(c.Causes) == 0 {
			*c, a.Cutoff = without, cutoff
		}
	}
}

// contradicts reports whether a trace is known to be another's: it differs from the client at the
// desync, or from the clean run at the last agreed checkpoint.
func (a *analysis) contradicts(t *Trace, c *Client) bool {
	peer := a.Clients[1-c.Slot].Trace
	if peer != nil && (peer.Trace == t || slices.Contains(peer.Others, t)) || !t.agrees(a.Window.States[0]) {
		return true
	}
	return c.State != nil && !t.agrees(c.State)
}
