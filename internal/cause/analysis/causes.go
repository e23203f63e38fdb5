package analysis

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/novarec/novarec/internal/cause/rulesearch"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
)

// A Diagnosis is what the search found out about a client that differs from the clean run.
type Diagnosis struct {
	// Causes each reproduce the client, the likeliest first.
	Causes []search.Finding
	// Suspected ranks the systems by the evidence.
	Suspected []rulesearch.Suspect
	// Signatures are the traces of interference in the client's state.
	Signatures []search.Interference
	// Parting is the first tick that a changed rule or another build plays differently.
	Parting *Parting
	// Writes says what wrote the first differing fields in the clean run.
	Writes []FieldWrites
}

// searchForCauses serves each client that no build reproduces.
func (a *analysis) searchForCauses() {
	const leadShare = 8
	open := slices.DeleteFunc(slices.Clone(a.Clients[:]), func(c *Client) bool {
		return c.Hash == nil || c.Builds != nil
	})
	if len(open) == 0 || a.skipsSearch() {
		return
	}
	// One with a diagnostic comes first: it is quick, and leaves its time to the other.
	if len(open) == 2 && open[0].State == nil {
		slices.Reverse(open)
	}
	deadline := a.searchDeadline()
	for i, c := range open {
		allowed := stateAllowance.shared(len(open))
		if c.State == nil {
			allowed = hashAllowance
		}
		// A verdict takes both states. If the first is still unknown, the second can give no more than a lead.
		if i > 0 && open[0].State == nil {
			allowed = allowed.shared(leadShare)
		}
		ctx, cancel := context.WithTimeout(a.ctx, time.Until(deadline)/time.Duration(len(open)-i))
		a.searchClient(ctx, c, allowed, stateAllowance.shared(len(open)))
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
	target := search.Target{Hash: *c.Hash, State: c.State}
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
//
// A quick pass for one-off faults comes first, so that even a short budget finds the easy ones. Then come the rules,
// and the thorough pass only if there is no cause yet.
// A bare hash gets the first allowance, and the second from when a cause has revealed the state behind it.
func (a *analysis) searchClient(ctx context.Context, c *Client, allowed, withState allowance) {
	faults, _ := a.searchFaults(ctx, c, allowed.quick)
	if c.State != nil {
		allowed = withState
	}
	searchedBareHash := c.State == nil
	changes, exhausted := a.searchRules(ctx, c, allowed.rules)
	faultsExhausted := false
	if len(faults) == 0 && !slices.ContainsFunc(changes, isLikelyRule) {
		faults, faultsExhausted = a.searchFaults(ctx, c, a.work(allowed.faults))
	}
	if searchedBareHash && len(changes) == 0 && c.State != nil {
		changes, exhausted = a.searchRules(ctx, c, withState.rules)
	}
	explains := func(f search.Finding) bool { return !f.Overwrites }
	if (exhausted || faultsExhausted) && len(changes) == 0 && !slices.ContainsFunc(faults, explains) {
		a.Cutoff = cmp.Or(a.Cutoff, OutOfWork)
	}
	// A rule ranks above a one-off fault that fits as well, unless its value is contrived.
	likely := slices.DeleteFunc(slices.Clone(changes), func(f search.Finding) bool { return !isLikelyRule(f) })
	contrived := slices.DeleteFunc(changes, isLikelyRule)
	likely = likely[:min(len(likely), search.MaxFindings-min(len(faults), 1))]
	c.Causes = slices.Concat(likely, faults, contrived)
	c.Causes = c.Causes[:min(len(c.Causes), search.MaxFindings)]
}

func isLikelyRule(f search.Finding) bool { return !f.Hypothesis.(search.ChangedRule).Contrived }

func (a *analysis) searchFaults(ctx context.Context, c *Client, work search.Work) ([]search.Finding, bool) {
	outcome := search.Run(ctx, a.Window, a.targetOf(c), search.Options{Work: work, Progress: a.reportWork})
	a.learnState(c, outcome.State)
	for i := range outcome.Findings {
		c.Trace.narrow(&outcome.Findings[i])
	}
	return outcome.Findings, outcome.Exhausted
}

func (a *analysis) searchRules(ctx context.Context, c *Client, work search.Work) (causes []search.Finding, _ bool) {
	outcome := rulesearch.Search(ctx, a.wholeMatch(), a.targetOf(c), a.ruleOptions(work))
	c.Suspected = outcome.Suspects
	for _, f := range outcome.Findings {
		proof := search.Proof{Hypothesis: changedRule(f), After: f.FirstTick - 1}
		causes = append(causes, search.Finding{Proof: proof, FirstTick: f.FirstTick, LastTick: f.FirstTick})
	}
	if c.State == nil && len(causes) > 0 {
		// The proof has played this already, and without the state it would be lost, so no deadline applies.
		first := outcome.Findings[0]
		k := a.kernelAt(context.WithoutCancel(ctx), first.Rules, a.Window.Last, first.Change.Parameter.History)
		if k == nil || k.Hash() != *c.Hash {
			return nil, outcome.Exhausted
		}
		a.learnState(c, k.State())
	}
	return causes, outcome.Exhausted
}

// learnState takes the state, if there is one, that gave a client's bare hash.
func (a *analysis) learnState(c *Client, s *state.State) {
	if c.State == nil && s != nil {
		c.State, c.Differences = s, search.Differences(a.Window.End(), s)
	}
}

func (a *analysis) wholeMatch() rulesearch.Match {
	return rulesearch.Match{Start: a.Start, Commands: a.Commands, Window: a.Window}
}

func (a *analysis) ruleOptions(work search.Work) rulesearch.Options {
	return rulesearch.Options{Work: a.work(work), Progress: a.reportWork}
}

func changedRule(f rulesearch.Finding) search.ChangedRule {
	return search.ChangedRule{
		Change: f.Change, Was: f.Was, Low: f.Low, High: f.High, Others: f.Others, Contrived: f.Contrived,
	}
}
