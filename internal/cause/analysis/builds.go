package analysis

import (
	"math"
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
)

// A candidate is the match as one build plays it.
type candidate struct {
	build *builds.Build
	start *state.State
	host  sim.Host
	// agreed and end are the states at both ends of the window. They are nil if there is an obstacle.
	agreed, end *state.State
	obstacle    *Obstacle
	// reproduces has, by slot, the client's state if the candidate ends in it, and otherwise nil.
	reproduces [2]*state.State
}

// playCandidate plays k to the desync, and compares the result with both clients.
func (a *analysis) playCandidate(build *builds.Build, start *state.State, k *sim.Kernel) *candidate {
	run := &candidate{build: build, start: start, host: k.Host}
	run.obstacle = a.playTo(k, *a.LastAgreed, nil)
	if run.obstacle == nil {
		run.agreed = k.State().Clone()
		run.obstacle = a.playTo(k, *a.DesyncTick, nil)
	}
	if run.obstacle != nil {
		return run
	}
	run.end = k.State()
	var encoder state.Encoder
	end := run.end.Clone()
	for slot, c := range a.Clients {
		if c.State != nil {
			search.CopyBookkeeping(end, c.State)
			if encoder.Hash(end) == encoder.Hash(c.State) {
				run.reproduces[slot] = c.State
			}
		} else if c.Hash != nil {
			run.reproduces[slot] = c.stateWithHash(a.ctx, run.end, a.Clients[1-slot])
		}
	}
	return run
}

// chooseCleanRun finds each client's builds, and takes the newest that reproduces a client as the clean run.
// If the other client ran an older build, that is its cause. The candidates come newest first.
func (a *analysis) chooseCleanRun(candidates []*candidate) {
	var fitting [2][]*candidate
	for slot := range fitting {
		fitting[slot] = slices.DeleteFunc(slices.Clone(candidates),
			func(c *candidate) bool { return c.reproduces[slot] == nil })
	}
	fitting = withinOneFamily(fitting)
	at := slices.IndexFunc(candidates, func(c *candidate) bool {
		return slices.Contains(fitting[0], c) || slices.Contains(fitting[1], c)
	})
	if at < 0 {
		at = a.nearest(candidates)
	}
	clean := candidates[at]
	a.Build, a.Start, a.Host = clean.build, clean.start, clean.host
	if unfinished := slices.IndexFunc(candidates, (*candidate).isUnfinished); unfinished >= 0 {
		a.Obstacle = candidates[unfinished].obstacle // that build might have been a client's
		return
	}
	switch {
	case clean.obstacle == nil:
		a.Window, a.Obstacle = a.windowFrom(sim.New(clean.host, clean.agreed), *a.DesyncTick)
	case clean.obstacle.throw != nil && a.Recording != nil:
		a.examineCrash(clean.obstacle.throw)
		return
	default:
		a.Obstacle = clean.obstacle
		return
	}
	for slot, c := range a.Clients {
		for _, run := range slices.Backward(fitting[slot]) {
			c.Builds, c.State = append(c.Builds, run.build), run.reproduces[slot]
		}
		if len(fitting[slot]) > 0 && clean.reproduces[slot] == nil && a.Window != nil {
			c.Causes = a.buildCause(fitting[slot][0])
		}
	}
}

// nearest returns the index of the first candidate that differs from a client in the fewest fields.
func (a *analysis) nearest(candidates []*candidate) (best int) {
	fewest := math.MaxInt
	for i, run := range candidates {
		for _, c := range a.Clients {
			if run.obstacle != nil || c.State == nil {
				continue
			}
			if count := len(search.Differences(run.end, c.State)); count < fewest {
				best, fewest = i, count
			}
		}
	}
	return best
}

func (c *candidate) isUnfinished() bool { return c.obstacle != nil && c.obstacle.Kind == Unfinished }

// withinOneFamily keeps, if the clients fit different builds, only pairs that the relay lets play each other.
// If there is no such pair, it keeps the builds of the client that fits the newer ones.
func withinOneFamily(fitting [2][]*candidate) (kept [2][]*candidate) {
	if len(fitting[0]) == 0 || len(fitting[1]) == 0 || slices.Contains(fitting[1], fitting[0][0]) {
		return fitting
	}
	for slot, own := range fitting {
		for _, x := range own {
			canPlay := func(y *candidate) bool {
				var encoder state.Encoder
				return x.build.Rules.Build == y.build.Rules.Build && encoder.Hash(x.start) == encoder.Hash(y.start)
			}
			if slices.ContainsFunc(fitting[1-slot], canPlay) {
				kept[slot] = append(kept[slot], x)
			}
		}
	}
	switch {
	case len(kept[0]) > 0:
		return kept
	case builds.Compare(fitting[0][0].build, fitting[1][0].build) > 0:
		return [2][]*candidate{fitting[0], nil}
	}
	return [2][]*candidate{nil, fitting[1]}
}

// buildCause finds the tick at which an older build diverges from the clean run, and the change that makes it.
func (a *analysis) buildCause(older *candidate) []search.Finding {
	w := a.Window
	olderWindow, obstacle := a.windowFrom(sim.New(older.host, older.agreed), w.Last)
	if obstacle != nil {
		a.Obstacle = obstacle
		return nil
	}
	var encoder state.Encoder
	tick := w.First + 1
	for tick < w.Last && encoder.Hash(w.At(tick)) == encoder.Hash(olderWindow.At(tick)) {
		tick++
	}
	playsLikeOlder := func(set *rules.Set) bool {
		k := sim.New(sim.Host{Rules: set, Active: a.Host.Active}, w.At(tick-1))
		return a.Commands.Step(k, player.Hooks{}) == nil && k.Hash() == encoder.Hash(olderWindow.At(tick))
	}
	cause := search.OtherBuild{Build: older.build, Changes: a.Host.Rules.ChangesTo(older.host.Rules)}
	for _, cause.ChangedIn = range builds.Between(older.build, a.Build) {
		if !playsLikeOlder(cause.ChangedIn.Rules.With(a.playing.Rules...)) {
			break
		}
	}
	for _, change := range cause.Changes {
		if cause.Decisive == nil && playsLikeOlder(a.Host.Rules.With(change)) {
			cause.Decisive = &change
		}
	}
	return []search.Finding{{Proof: search.Proof{Hypothesis: cause, After: tick - 1}, FirstTick: tick, LastTick: tick}}
}
