package analysis

import (
	"context"
	"errors"
	"time"

	"github.com/novarec/novarec/internal/cause/search"
)

// hashWork is the allowance for a bare hash. Most such desyncs are timing, which no search can show, so it is small.
const hashWork = search.Work(4 * time.Second)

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

// work returns the usual allowance, or more if the budget has room for more on two cores.
func (a *analysis) work(usual search.Work) search.Work {
	const longest = time.Hour // so that progress fits an int of 32 bits
	if a.options.Budget == nil {
		return usual
	}
	return max(usual, search.Work(min(*a.options.Budget, longest))*3/2)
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
	if a.playing.Progress != nil {
		a.playing.Progress(int(done/unit), int(total/unit))
	}
}
