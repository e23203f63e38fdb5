package triage

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/cause/pairing"
	"github.com/novarec/novarec/internal/cause/snapshots"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/play/check"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
)

// A Trace is a log of hashes, or a folder of snapshots, that was shown to be one client's.
type Trace struct {
	File string    `json:"file"`
	Slot nova.Slot `json:"slot"`
	// FirstDivergingTick is the first since the last good checkpoint at which it differs from the clean
	// run, or from the other client's trace if there is no clean run. It is nil if none is known to.
	FirstDivergingTick *nova.Tick `json:"first_diverging_tick"`
	// LastAgreeingTick is the last before that at which it is known not to.
	LastAgreeingTick *nova.Tick `json:"last_agreeing_tick"`
	// Blocks are those that differ at FirstDivergingTick. Fields are known only from snapshots.
	Blocks []nova.Block `json:"blocks"`
	Fields []string     `json:"fields"`
}

func tracesOf(r *analysis.Result) []Trace {
	traces := []Trace{}
	for _, c := range r.Clients {
		if c.Trace == nil {
			continue
		}
		t, d := Trace{File: c.Trace.Name, Slot: c.Slot, Blocks: []nova.Block{}, Fields: []string{}}, r.BetweenTraces
		if c.Trace.IsConclusive() {
			d = &c.Trace.Divergence
		}
		if d != nil {
			t.FirstDivergingTick, t.LastAgreeingTick = d.Diverged, &d.Agreed
			t.Blocks = (d.Columns & hashtrace.Simulated).Blocks()
		}
		if d != nil && d.Fields != nil {
			t.Blocks, t.Fields = d.Fields.Blocks(), d.Paths()
		}
		traces = append(traces, t)
	}
	return traces
}

// evidence holds the logs and snapshots. They name no match, so each is offered to every match.
type evidence struct {
	// files has one entry for each log and each folder of snapshots, and traces one for each run in those.
	files, traces []*analysis.Trace
	sorter        snapshots.Sorter

	mutex sync.Mutex
	// claimed and mistakes are by the name of the file.
	claimed  map[string]bool
	mistakes map[string]hashtrace.Mistake
}

// take reports whether a file is a log or a sound snapshot. Call finish after the last.
func (e *evidence) take(store *files.Store, file *files.File) bool {
	if file.Trace == nil {
		return snapshots.Is(file) && file.Recording().Damage == nil && e.sorter.Add(store, file) == nil
	}
	e.files = append(e.files, &analysis.Trace{Name: file.Name, Trace: file.Trace})
	for _, run := range file.Trace.Runs() {
		e.traces = append(e.traces, &analysis.Trace{Name: file.Name, Trace: run})
	}
	return true
}

func (e *evidence) finish() {
	for _, run := range e.sorter.Runs() {
		t := &analysis.Trace{Name: run.Name, Trace: run.Trace(), Run: run}
		e.files, e.traces = append(e.files, t), append(e.traces, t)
	}
	e.claimed, e.mistakes = map[string]bool{}, map[string]hashtrace.Mistake{}
}

// trim drops what no match needs of a very long log. The heap grows to twice what
// is in use before it is collected, so the search would otherwise double that log's cost.
func (e *evidence) trim(matches []*pairing.Match) {
	const longLog, window = 100_000, novarec2.CheckpointInterval
	isLong := func(t *analysis.Trace) bool { return t.Run == nil && len(t.Rows) > longLog }
	if !slices.ContainsFunc(e.files, isLong) {
		return
	}
	wanted := map[nova.Tick]bool{}
	for _, match := range matches {
		r, err := cmp.Or(match.Diagnostics[0], match.Diagnostics[1], match.Recording).Read()
		if err != nil {
			continue // its triage will say so
		}
		desync := *cmp.Or(check.Describe(r).DesyncTick, &r.LastTick)
		for before := range window + 3 { // and a tick on either side, for a log that is one off
			wanted[desync+1-before] = true
		}
	}
	for _, t := range e.files {
		if isLong(t) {
			t.Keep(0, func(tick nova.Tick) bool { return wanted[tick] })
		}
	}
	runtime.GC()
}

// claim notes what one match has made of the evidence.
func (e *evidence) claim(r *analysis.Result) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, c := range r.Clients {
		if c.Trace != nil {
			for _, t := range append(slices.Clip(c.Trace.Others), c.Trace.Trace) {
				e.claimed[t.Name] = true
			}
		}
	}
	for t, mistake := range r.Mistakes {
		e.mistakes[t.Name] = mistake
	}
}

// strays lists what no match has taken so far. A damaged file stays listed, so that its damage is shown.
func (e *evidence) strays() (strays []Stray) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, t := range e.files {
		if !e.claimed[t.Name] || t.Damage != nil {
			reason := strings.TrimSuffix(explain.UnusedTrace(t, e.mistakes[t.Name]), ".")
			strays = append(strays, Stray{File: t.Name, Reason: reason, Problem: t.Damage})
		}
	}
	return strays
}
