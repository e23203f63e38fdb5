package analysis

import (
	"context"
	"errors"
	"time"

	"github.com/novarec/novarec/internal/cause/rulesearch"
	"github.com/novarec/novarec/internal/cause/search"
)

// An allowance is the work that the search for one client's causes may do by default.
type allowance struct{ quick, rules, faults search.Work }

const workPerSecond = search.Work(time.Second) // on one core

var (
	// stateAllowance is for a client whose state is known. In all it takes up to ten seconds on two cores.
	stateAllowance = allowance{quick: workPerSecond / 2, rules: rulesearch.DefaultWork, faults: 12 * workPerSecond}
	// hashAllowance is for a bare hash. Most such desyncs are timing, which no search can show, so it is small.
	hashAllowance = allowance{quick: workPerSecond / 4, rules: workPerSecond, faults: 3 * workPerSecond}
)

func (all allowance) shared(ways int) allowance {
	n := search.Work(ways)
	return allowance{all.quick / n, all.rules / n, all.faults / n}
}

const (
	// defaultCap stops a default search on a machine that is several times slower than most.
	defaultCap = time.Minute
	// leastPlayback is what playback gets of any budget, since without playback there is no verdict at all.
	leastPlayback = time.Second
)

func (a *analysis) withPlaybackDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if budget := a.options.Budget; budget != nil && *budget > 0 {
		return context.WithDeadline(ctx, a.began.Add(max(*budget, leastPlayback)))
	}
	return context.WithCancel(ctx)
}

// searchDeadline is when all searching must stop.
func (a *analysis) searchDeadline() time.Time {
	if a.options.Budget != nil {
		return a.began.Add(*a.options.Budget)
	}
	if a.searchBegan.IsZero() {
		a.searchBegan = time.Now()
	}
	return a.searchBegan.Add(defaultCap)
}

// work returns the usual amount for one pass, or more if the budget has room: a pass may take 0.3 of it on two cores.
func (a *analysis) work(usual search.Work) search.Work {
	const longest = time.Hour // so that progress fits an int of 32 bits
	if a.options.Budget == nil {
		return usual
	}
	return max(usual, search.Work(min(*a.options.Budget, longest))*6/10)
}

// isCutOff reports whether ctx has ended, and if so notes why.
func (a *analysis) isCutOff(ctx context.Context) bool {
	switch err := ctx.Err(); {
	case err == nil:
		return false
	case errors.Is(err, context.DeadlineExceeded):
		a.Cutoff = OutOfTime
	default:
		a.Cutoff = Interrupted
	}
	return true
}

func (a *analysis) reportWork(done, total search.Work) {
	const unit = 4096 // keeps the usual figures within an int of 32 bits
	if a.options.Progress != nil {
		a.options.Progress(int(done/unit), int(total/unit))
	}
}
