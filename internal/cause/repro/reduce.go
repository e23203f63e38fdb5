package repro

import (
	"cmp"
	"context"
	"slices"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A reduction is the work on one file.
type reduction struct {
	*Output
	options player.Options
	// input is the file that is played, and script its commands under its own build.
	input  *recording.Recording
	script *rewind.Match
	build  *builds.Build
	// other is the start of the match under the options' build and rules, or nil if they name none.
	other *sim.Kernel
	// refutation is where the file's own build misses one of its hashes or results.
	refutation *nova.Error
	shrinker
}

// Reduce drops commands for as long as the same thing still happens, and cuts the
// ticks after it. If the options name a build or rule, the thing is that those rules
// diverge from the file's own. Otherwise, or if they never do, it is the game's throw.
//
// If ctx ends during the search, the output has the fewest commands so far. If it
// ends before, the error is the context's.
func Reduce(ctx context.Context, r *recording.Recording, options player.Options) (*Output, error) {
	w := &reduction{Output: &Output{Notes: []string{}, Problem: r.Damage}, options: options}
	if err := w.load(ctx, r); err != nil {
		return w.fail(err)
	}
	if !w.findEvent(ctx) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return w.fail(&nova.Error{Code: nova.NothingToReduce, Message: w.nothingHappens()})
	}
	if w.refutation != nil && *w.refutation.Tick < w.tick {
		w.note(words.RefutedPlayback("the input", w.refutation))
	}
	w.progress = options.Progress
	w.shrink(ctx)
	if ctx.Err() != nil {
		w.note(interruptedNote)
	}
	return w.finish(context.WithoutCancel(ctx), ctx.Err() == nil)
}

// load finds the file's own build, and sets up the start of the match under it and under the options.
func (w *reduction) load(ctx context.Context, r *recording.Recording) error {
	own := player.Options{Builds: w.options.Builds, Progress: w.options.Progress}
	p, err := w.open(ctx, r, own)
	if forced := w.options.Build; player.IsUnsupported(wire.Located(err)) && forced != nil {
		own.Build = forced
		p, err = w.open(ctx, r, own)
	}
	if err != nil {
		return err
	}
	initial := p.Kernel.State().Clone()
	err = p.PlayAll(ctx, nil, nil)
	if ctx.Err() != nil || err != nil && p.Refutation == nil && p.Throw == nil {
		return cmp.Or(ctx.Err(), err)
	}
	w.input, w.build, w.refutation = p.Recording, p.Build, p.Refutation
	w.script = &rewind.Match{
		Fingerprint: w.input.Fingerprint, Initial: w.input.Snapshot,
		Start: sim.New(p.Kernel.Host, initial), Commands: slices.Collect(w.input.Commands()),
	}
	if !w.options.IsForced() {
		return nil
	}
	changed := player.Options{Build: cmp.Or(w.options.Build, w.build), Rules: w.options.Rules}
	other, problem := changed.Open(w.input)
	if problem != nil {
		return problem
	}
	w.other = &other.Kernel
	return nil
}

// findEvent plays the whole match, and reports whether there is anything to keep happening.
func (w *reduction) findEvent(ctx context.Context) bool {
	watched := [][]*sim.Kernel{{w.script.Start}}
	if w.other != nil {
		watched = [][]*sim.Kernel{{w.script.Start, w.other}, {w.script.Start}}
	}
	for _, kernels := range watched {
		w.trials = newTrials(kernels...)
		tick, happens := w.trials.run(ctx, w.script.Commands, 0, player.EndOf(w.input))
		if happens {
			w.trials.wanted = w.trials.thrown[0]
			w.keep(slices.Clone(w.script.Commands), tick)
			return true
		}
	}
	return false
}

// finish writes the commands that were kept, under the file's own build.
func (w *reduction) finish(ctx context.Context, minimal bool) (*Output, error) {
	w.trials.setExact(true)
	w.tick, _ = w.trials.run(ctx, w.commands, 0, w.tick)
	w.keep(w.commands, w.tick)
	w.script.Commands = w.commands
	w.Notes = append(w.reducedNotes(minimal), w.Notes...)
	var data []byte
	var err error
	switch {
	case w.trials.thrown[0] == nil:
		data, _, err = w.script.Replay(ctx, w.tick, nil)
	case w.input.Format == recording.Replay:
		data, err = throwingReplay(ctx, w.script, w.tick)
	default:
		data, err = throwingRecording(ctx, w.script, w.tick, needsBuildNamed(w.input.Fingerprint, w.build))
	}
	if err != nil {
		return w.fail(err)
	}
	w.seal(data)
	return w.Output, nil
}
