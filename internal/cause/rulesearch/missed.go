// Package rulesearch explains a missed checkpoint by one changed rule.
package rulesearch

import (
	"context"
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

// ExplainMiss is for a relay recording whose clients agreed on a checkpoint that playback misses. It looks
// for one change to the build that holds longest, under which playback meets every checkpoint in the file.
// The build is nil if the recording misses no checkpoint.
func ExplainMiss(
	ctx context.Context, r *recording.Recording, played player.Options, options Options,
) (Outcome, *builds.Build) {
	p, problem := played.Open(r)
	if problem != nil {
		return Outcome{}, nil
	}
	start := p.Kernel.State().Clone()
	miss := wire.Located(p.PlayAll(ctx, nil, nil))
	if miss == nil || miss.Code != nova.CheckpointMismatch {
		return Outcome{}, nil
	}
	missed, inFlight := p.Tick(), slices.Clone(p.InFlight())
	window, err := lastWindow(ctx, p)
	if err != nil {
		return Outcome{}, p.Build
	}
	at := slices.IndexFunc(r.Checkpoints, func(c novarec2.Checkpoint) bool { return c.Tick == missed })
	recorded := r.Checkpoints[at].Hash

	target := search.Target{
		Is: func(k *sim.Kernel) bool { return k.Hash() == recorded || k.LiveHash(inFlight) == recorded },
		Holds: func(set *rules.Set) bool {
			whole, problem := player.Options{Build: p.Build, Rules: p.Build.Rules.ChangesTo(set)}.Open(r)
			return problem == nil && whole.PlayAll(ctx, nil, nil) == nil
		},
	}
	m := search.Match{Start: start, Script: slices.Collect(r.Commands()), Window: window}
	return Search(ctx, m, target, options), p.Build
}

// lastWindow plays the ticks since the checkpoint before the player's again.
func lastWindow(ctx context.Context, p *player.Player) (*search.Window, error) {
	last := p.Tick()
	first := last - min(novarec2.CheckpointInterval, last-p.Recording.FirstTick)
	p.Restart()
	if err := p.Play(ctx, player.Run{To: first, Unchecked: true}); err != nil {
		return nil, err
	}
	window := search.NewWindow(&p.Kernel)
	return window, p.Play(ctx, player.Run{To: last, Unchecked: true, Observe: func(p *player.Player) error {
		window.Add(&p.Kernel)
		return nil
	}})
}

// DefaultWork is [search.DefaultWork].
const DefaultWork = search.DefaultWork

type (
	// Options are [search.Options].
	Options = search.Options
	// Suspect is [search.Suspect].
	Suspect = search.Suspect
	// A Finding is a changed rule, and the tick at which it first mattered.
	Finding struct {
		search.ChangedRule
		FirstTick nova.Tick
	}
	// An Outcome is what a search found.
	Outcome struct {
		Findings  []Finding
		Exhausted bool
	}
)

// Search is [search.Rules].
func Search(ctx context.Context, m search.Match, target search.Target, options Options) Outcome {
	found := search.Rules(ctx, m, target, options)
	outcome := Outcome{Exhausted: found.Exhausted}
	for _, f := range found.Findings {
		outcome.Findings = append(outcome.Findings, Finding{f.Rule(), f.FirstTick})
	}
	return outcome
}
