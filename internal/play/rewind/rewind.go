// Package rewind makes a lone diagnostic playable. A diagnostic holds its client's
// last state and every command that led there, but no initial state. Every match
// of the shipped game begins alike, so the commands can be played from that opening.
package rewind

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// mostTicks is what a replay can hold, at 14 bytes a tick.
const mostTicks = nova.MaxFileSize / 14

// A Timeline is a diagnostic's match from tick 0.
type Timeline struct {
	// Replay has the diagnostic's commands, with the results and final hash of our playback.
	Replay *recording.Recording
	// Options are what Replay must be played by. They always name a build, and have Trust as their Rewound.
	Options player.Options
	// Differences counts the fields that differ between the end of Replay and the
	// diagnostic, the bookkeeping of commands in flight aside.
	Differences int
	// Trust covers all of the timeline if there are none, and otherwise nothing. It has a Refutation if they
	// show that the match had another opening or other rules, unless the user chose the build or the rules.
	player.Trust
}

// EndsInState reports whether playback ends in the diagnostic's own state.
func (t *Timeline) EndsInState() bool { return t.Differences == 0 }

// Note says in a sentence or two what the timeline is.
func (t *Timeline) Note() string {
	played := fmt.Sprintf("The diagnostic's commands were played from the opening of build %s",
		t.Options.Build)
	if t.EndsInState() {
		return played + ". That ends in the diagnostic's own state."
	}
	what := "This is the clean run, and not what the client had"
	if t.Refutation != nil {
		what = "That is another match than the client's"
	}
	return fmt.Sprintf("%s. %s: at tick %d the diagnostic differs from it in %s.",
		played, what, t.Replay.LastTick, words.Count(t.Differences, "field"))
}

// Diagnostic plays a diagnostic's commands from the opening. Unless the options name a build, it takes
// the newest that ends in the diagnostic's state, or else the one that comes closest.
// The error is the context's or a [*nova.Error].
func Diagnostic(ctx context.Context, r *recording.Recording, options player.Options) (*Timeline, error) {
	last, problem := lastState(r)
	if problem != nil {
		return nil, problem
	}
	var best *Timeline
	var firstErr error
	for _, opening := range Openings(options, last) {
		timeline, err := play(ctx, r, last, opening, options)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil:
			firstErr = cmp.Or(firstErr, err)
		case timeline.EndsInState():
			return timeline, nil
		// An older build can come a little closer to a faulty client by chance.
		case best == nil || timeline.Differences*2 < best.Differences:
			best = timeline
		}
	}
	if best == nil {
		return nil, firstErr
	}
	return best, nil
}

// lastState decodes the diagnostic's state, if the diagnostic can be rewound.
func lastState(r *recording.Recording) (*state.State, *nova.Error) {
	refuse := func(why string) (*state.State, *nova.Error) {
		return nil, &nova.Error{Code: nova.NotRewindable, Message: "the match cannot be played from its start: " + why}
	}
	switch {
	case r.Snapshot == nil:
		return nil, r.Damage
	case r.Unsupported != nil:
		return nil, r.Unsupported
	case r.Format != recording.Diagnostic:
		return refuse("a snapshot holds one state and no commands")
	case r.Damage != nil && r.Damage.Code != nova.TrailingBytes:
		return refuse("the diagnostic is damaged, and may lack commands")
	case r.LastTick > mostTicks:
		return refuse(fmt.Sprintf("no replay reaches tick %d", r.LastTick))
	}
	last, problem := state.Decode(r.Snapshot)
	if problem == nil && last.Size() != sim.StandardSize {
		return refuse("it is not on the game's standard map, so its opening is unknown")
	}
	return last, problem
}

func play(
	ctx context.Context, r *recording.Recording, last *state.State, opening Opening, options player.Options,
) (*Timeline, error) {
	const ticksPerReport = 64
	match := MatchFrom(opening.Kernel, slices.Collect(r.Commands()))
	data, end, err := match.Replay(ctx, r.LastTick, func(k *sim.Kernel) {
		if options.Progress != nil && k.Tick()%ticksPerReport == 0 {
			options.Progress(int(k.Tick()), int(r.LastTick))
		}
	})
	if err != nil {
		return nil, err
	}
	isForced := options.IsForced()
	options.Build = opening.Build
	timeline := &Timeline{Options: options}
	timeline.Options.Rewound = &timeline.Trust
	for _, d := range state.Compare(end.State(), last) {
		if !d.Field().IsBookkeeping() {
			timeline.Differences++
		}
	}
	if sign := signOfAnotherMatch(opening.Kernel.State(), end.State(), last); sign != "" && !isForced {
		timeline.Refutation = &nova.Error{
			Code: nova.FinalStateMismatch, Tick: new(r.LastTick),
			Message: "the diagnostic's match had another opening or other rules: " + sign,
		}
	}
	if timeline.EndsInState() {
		timeline.Through = r.LastTick
	}
	timeline.Replay, err = recording.Parse(data)
	return timeline, err
}
