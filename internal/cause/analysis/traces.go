package analysis

import (
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A Trace is a log of the hashes that some client had, tick by tick.
type Trace struct {
	Name string
	*hashtrace.Trace
}

// A ClientTrace is a trace that was found to be one client's, and what it shows.
type ClientTrace struct {
	*Trace
	// Parted is the first tick of the window at which it differs from the clean run, or nil if there is none.
	// Agreed is the last before that at which it is known not to.
	Parted *nova.Tick
	Agreed nova.Tick
	// Columns are those that differ at Parted.
	// If they are only Live ones, commands in flight may be all there is to it.
	Columns hashtrace.Columns
}

// IsConclusive reports whether the trace shows a difference in the simulation itself.
func (t *ClientTrace) IsConclusive() bool { return t != nil && t.Columns&^hashtrace.Live != 0 }

// narrow keeps those of a finding's ticks at which the trace allows the first difference.
func (t *ClientTrace) narrow(f *search.Finding) {
	if t.IsConclusive() && f.FirstTick <= *t.Parted && f.LastTick > t.Agreed && f.Command() == nil {
		f.FirstTick, f.LastTick = max(f.FirstTick, t.Agreed+1), min(f.LastTick, *t.Parted)
	}
}

// agrees reports whether a state has the hashes that were logged for its tick, those of commands in flight aside.
func (t *Trace) agrees(s *state.State) bool {
	logged, found := t.At(s.Kernel.Tick)
	return !found || logged.Differing(hashtrace.RowOf(s.Snapshot()))&^hashtrace.Live == 0
}

// attachTraces gives each client the first trace that is its own.
func (a *analysis) attachTraces() {
	for _, t := range a.options.Traces {
		if c := a.ownerOf(t); c != nil && c.Trace == nil {
			c.Trace = a.compareTrace(t)
		}
	}
}

// ownerOf finds the one client whose hashes at the desync a trace has. A trace that skips that tick is taken for that
// of the only client that differs, if it follows the clean run into the window and then leaves it.
func (a *analysis) ownerOf(t *Trace) *Client {
	var owners []*Client
	logged, coversDesync := t.At(*a.DesyncTick)
	for _, c := range a.Clients {
		if known := c.hashes(); coversDesync && logged.Has&known.Has != 0 && logged.Differing(known) == 0 {
			owners = append(owners, c)
		}
	}
	if !coversDesync && a.compareTrace(t).IsConclusive() && a.sharesStart(t) {
		owners = a.Suspects()
	}
	if len(owners) != 1 {
		return nil
	}
	return owners[0]
}

// sharesStart reports whether the first row that the trace has of the window is the clean run's.
func (a *analysis) sharesStart(t *Trace) bool {
	at := slices.IndexFunc(a.Window.States, func(s *state.State) bool {
		_, found := t.At(s.Kernel.Tick)
		return found
	})
	return at >= 0 && t.agrees(a.Window.States[at])
}

// hashes returns what is known of the client's hashes at the desync.
func (c *Client) hashes() (row hashtrace.Row) {
	switch {
	case c.File != nil:
		row = hashtrace.RowOf(c.File.Recording.Snapshot)
	case c.State != nil:
		row = hashtrace.RowOf(c.State.Snapshot())
	case c.Hash != nil:
		row.Set(hashtrace.StateColumn, *c.Hash)
	}
	return row
}

// compareTrace finds where a trace leaves the clean run. The blocks decide. A difference in the Live columns alone
// counts only if no block ever differs, and then from where it no longer heals.
func (a *analysis) compareTrace(t *Trace) *ClientTrace {
	live := &ClientTrace{Trace: t, Agreed: a.Window.First}
	previous := a.Window.First
	for _, s := range a.Window.States[1:] {
		tick := s.Kernel.Tick
		logged, found := t.At(tick)
		if !found {
			continue
		}
		switch columns := logged.Differing(hashtrace.RowOf(s.Snapshot())); {
		case columns&^hashtrace.Live != 0:
			return &ClientTrace{t, &tick, previous, columns}
		case columns == 0:
			live = &ClientTrace{Trace: t, Agreed: tick}
		case live.Parted == nil:
			live.Parted, live.Columns = &tick, columns
		}
		previous = tick
	}
	return live
}

// TraceFindings is what the traces show beyond each client's own.
type TraceFindings struct{}
