package analysis

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/pkg/command"
)

// A Diagnosis is what the search found out about a client that differs from the clean run.
type Diagnosis struct {
	// Causes each reproduce the client, the likeliest first.
	Causes []search.Finding
	// Suspected ranks the systems by the evidence.
	Suspected []search.Suspect
	// Signatures are the traces of interference in the client's state.
	Signatures []search.Interference
	// Edits counts, for each method, the small edits that reproduce the client, among the Causes or not.
	Edits map[string]int
	// ExactPlaces are the methods of all changes that fit, and NearPlaces those of the changes that came closest.
	ExactPlaces, NearPlaces []places.Place
	// Effects has, by the subject of each cause that is a rule or a build, the first tick that it plays differently.
	Effects map[string]*Effect
	// FirstWrong is the first wrong tick as the client's own snapshots show it, or nil. It has no events.
	FirstWrong *Effect
	// Writes says what wrote the first differing fields in the clean run.
	Writes []FieldWrites
}

// searchForCauses serves each client that no build reproduces.
func (a *analysis) searchForCauses() {
	const leadShare = 8
	open := a.clientsWhere(func(c *Client) bool { return c.Hash != nil && c.Builds == nil })
	if len(open) == 0 || a.skipsSearch() {
		return
	}
	// One with a diagnostic comes first: it is quick, and leaves its time to the other.
	if len(open) == 2 && open[0].State == nil {
		slices.Reverse(open)
	}
	deadline := a.searchDeadline()
	for i, c := range open {
		options := search.Options{
			Work: a.work(search.DefaultWork) / search.Work(len(open)), HashWork: a.work(hashWork),
			Progress: a.reportWork,
		}
		if !c.MayHashInFlight() { // timing cannot explain this hash
			options.HashWork = options.Work
		}
		// A verdict takes both states. If the first is still unknown, the second can give no more than a lead.
		if i > 0 && open[0].State == nil {
			options.HashWork /= leadShare
		}
		ctx, cancel := context.WithTimeout(a.ctx, time.Until(deadline)/time.Duration(len(open)-i))
		a.searchClient(ctx, c, options)
		a.tryTraces(ctx, c, options)
		a.isCutOff(ctx)
		cancel()
	}
}

// skipsSearch reports whether the user wants no search, and if so notes that.
func (a *analysis) skipsSearch() bool {
	if a.options.Budget != nil && *a.options.Budget <= 0 {
		a.Cutoff = SearchSkipped
	}
	return a.Cutoff == SearchSkipped
}

func (a *analysis) targetOf(c *Client) search.Target {
	target := search.Target{Hash: *c.Hash, Form: c.HashForm, State: c.State}
	if c.listsAllCommands() {
		own := append([]command.Record{}, commandsThrough(c.File.Recording, a.Window.Last)...)
		target.Commands = slices.DeleteFunc(own, func(r command.Record) bool {
			return r.TargetTick() <= a.Window.First
		})
	}
	if c.Trace.IsConclusive() {
		target.Logged = c.Trace.agrees
	}
	return target
}

// searchClient sets a client's causes, and its state too if a cause gives its bare hash.
func (a *analysis) searchClient(ctx context.Context, c *Client, options search.Options) {
	outcome, hasSnapshots := a.searchFirstWrongTick(ctx, c, options)
	if !hasSnapshots {
		outcome = search.Search(ctx, a.WholeMatch(), a.targetOf(c), options)
	}
	c.Causes, c.Suspected, c.Edits = outcome.Findings, outcome.Suspects, outcome.Edits
	c.ExactPlaces, c.NearPlaces = outcome.Exact, outcome.Near
	if c.State == nil && outcome.State != nil {
		c.State, c.Differences = outcome.State, search.Differences(a.Window.End(), outcome.State)
	}
	for i := range c.Causes {
		if c.Causes[i].Rule().Parameter == nil {
			c.Trace.narrow(&c.Causes[i])
		}
	}
	// A fault that overwrites the differences only restates them.
	if outcome.Exhausted && !slices.ContainsFunc(c.Causes, func(f search.Finding) bool { return !f.Overwrites }) {
		a.Cutoff = cmp.Or(a.Cutoff, OutOfWork)
	}
}

// WholeMatch returns the clean run.
func (r *Result) WholeMatch() search.Match {
	return search.Match{Start: r.Start, Script: r.Commands, Window: r.Window}
}
