package analysis

import (
	"context"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
)

// searchFirstWrongTick uses a client's snapshots on both sides of its first wrong tick, and reports whether it had
// them. The search then plays only the ticks between the two, and is guided by the first fields that differ, before
// their consequences have spread. A proof must still give the client's hash at the desync.
func (a *analysis) searchFirstWrongTick(ctx context.Context, c *Client, options search.Options) (search.Outcome, bool) {
	c.FirstWrong = nil
	if !c.Trace.IsConclusive() || c.Snapshot(*c.Trace.Diverged) == nil {
		return search.Outcome{}, false
	}
	whole, final := a.WholeMatch(), a.targetOf(c)
	short, wrong := whole, c.Snapshot(*c.Trace.Diverged)
	short.Window = whole.Part(c.Trace.Agreed, *c.Trace.Diverged)
	differences := search.Differences(short.End(), wrong)
	if len(differences) == 0 {
		return search.Outcome{}, false
	}
	c.FirstWrong = &Effect{
		Before: short.States[0], Differences: differences,
		Clean: &Moment{Tick: short.Last, State: short.End()}, Client: &Moment{Tick: short.Last, State: wrong},
	}
	outcome := search.Search(ctx, short, search.Target{
		Hash: new(state.Encoder).Hash(wrong), State: wrong,
		Holds: func(p search.Proof) bool { return whole.Reproduces(ctx, p, final) },
	}, options)
	outcome.State = c.State
	if len(outcome.Findings) == 0 {
		// Some faults act over several ticks, such as a late command.
		options.Work = max(options.Work-outcome.Spent, 1)
		faults := search.Faults(ctx, whole, final, options)
		outcome.Findings, outcome.State, outcome.Exhausted = faults.Findings, faults.State, faults.Exhausted
		return outcome, true
	}
	for i := range outcome.Findings {
		outcome.Findings[i].Overwrites = outcome.Findings[i].Overwrites && short.Last == whole.Last
	}
	if c.State == nil {
		whole.Replay(context.WithoutCancel(ctx), outcome.Findings[0].Proof, whole.Last, whole.Last,
			func(k *sim.Kernel) { outcome.State = k.State().Clone() })
	}
	return outcome, true
}
