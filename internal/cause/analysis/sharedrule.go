package analysis

import (
	"context"

	"github.com/novarec/novarec/internal/cause/learn"
	"github.com/novarec/novarec/internal/cause/snapshots"
	"github.com/novarec/novarec/pkg/nova"
)

// learningWork is half of what `novarec learn` allows for a missed hash, since triage also has a verdict without it.
const learningWork = learn.DefaultWork / 2

// learnFromMiss learns the build if playback misses a checkpoint on which both clients agreed,
// or knows no build with the recording's fingerprint. It reports whether the match is to be played again.
func (a *analysis) learnFromMiss() bool {
	if !a.HasObstacle(Unplayable) {
		return false
	}
	code := a.Obstacle.Problem.Code
	return (code == nova.CheckpointMismatch || code == nova.FingerprintMismatch) && a.learnBuild()
}

// learnBuild takes a learned build for the clean run, if it meets all that both clients agreed on.
// It reports whether the match is to be played again.
func (a *analysis) learnBuild() bool {
	if a.skipsSearch() {
		return false
	}
	ctx, cancel := context.WithDeadline(a.ctx, a.searchDeadline())
	defer cancel()
	var match learn.Match
	var runs []*snapshots.Run
	if a.Recording != nil {
		match.Name, match.Recording = a.Recording.Name, a.Recording.Recording
	}
	for slot, diagnostic := range a.Diagnostics {
		if diagnostic != nil {
			match.Diagnostics[slot] = diagnostic.Recording
		}
	}
	for _, t := range a.options.Traces {
		if t.Run != nil {
			runs = append(runs, t.Run)
		}
	}
	work := a.work(learningWork)
	if stored := a.compareStored(); stored != nil && stored.OnlyInFlight() {
		work /= 8 // the verdict is timing, whatever the build
	}
	learned := learn.Learn(ctx, learn.Evidence{Matches: []learn.Match{match}, Runs: runs},
		learn.Options{Playing: a.playing, Work: work})
	// A fingerprint that no change explains may be a forged one. That matters less where there is a desync to judge.
	isUnfounded := len(learned.Changes) == 0 && len(learned.Unconfirmed) > 0 &&
		(a.DesyncTick == nil || learned.Hashes == 0)
	if learned.IsExhausted && !learned.IsComplete() {
		a.Cutoff = OutOfWork
	}
	if a.isCutOff(ctx) || !learned.IsComplete() || !learned.IsNew() || isUnfounded {
		return false
	}
	build := learned.Build
	build.Name = build.Base.Name + "+learned"
	a.Learned, a.Build = learned, build
	a.playing.Build, a.playing.Rules = build, nil
	a.Obstacle, a.Window = nil, nil
	a.resetClients()
	return true
}
