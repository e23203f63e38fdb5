package analysis

import (
	"context"
	"errors"
	"time"

	"github.com/novarec/novarec/internal/search"
)

const (
	// stateWork is the default search for one-off faults of a client whose state is known: six seconds on two cores.
	stateWork = search.Work(12 * time.Second)
	// hashWork is shared by the clients of which only a hash is known. Most such desyncs are timing, which no search
	// can show from a hash, so they get little.
	hashWork = search.Work(3 * time.Second)
	// usualBudget is the budget that buys stateWork. A longer one buys more in proportion.
	usualBudget = 20 * time.Second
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
	return time.Now().Add(defaultCap)
}

// work returns the default amount, or what the budget buys if that is more.
func (a *analysis) work(usual search.Work) search.Work {
	const longest = 24 * time.Hour // so that the product cannot overflow
	if a.options.Budget == nil {
		return usual
	}
	return max(usual, search.Work(min(*a.options.Budget, longest)/time.Millisecond)*workPerMillisecond)
}

const workPerMillisecond = stateWork / search.Work(usualBudget/time.Millisecond)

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
