package player

import (
	"context"
	"slices"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/command"
)

// No file names its build, so playback must tell the builds of a family apart. One kernel plays
// for them all, for as long as they would play alike. A build that diverges is played on by a fork,
// until the file refutes it or it is alike again.

// playAsBestBuild is [Player.PlayAll] while several builds are possible.
func (p *Player) playAsBestBuild(ctx context.Context, observe func(*Player) error, restart func()) error {
	best, peers, err := p.compareBuilds(ctx, observe, false)
	if err != nil {
		return err
	}
	if best.player == p {
		p.alike, p.peers = nil, peers
		return wire.Plain(best.problem)
	}
	if observe == nil {
		keepsKeyframes := p.keyframes != nil
		p.Fork(best.player)
		if keepsKeyframes {
			p.KeepKeyframes()
		}
		p.peers = peers
		return wire.Plain(best.problem)
	}
	p.adopt(best.player.Build, peers)
	if p.keyframes != nil {
		p.KeepKeyframes() // those so far are of the wrong build
	}
	p.Restart()
	if restart != nil {
		restart()
	}
	return p.play(ctx, Run{To: p.End(), Observe: observe})
}

// AtEnd returns a player that has checked as much of the file as can be played: p itself if it has, and
// otherwise a fork. What p has played must have been checked. The error is the context's.
func (p *Player) AtEnd(ctx context.Context) (*Player, error) {
	if isOver := p.Done() || p.Refutation != nil || p.Throw != nil; isOver {
		return p, nil
	}
	end := p.fork()
	_ = end.PlayAll(ctx, nil, nil) // the fork keeps what stopped it
	return end, ctx.Err()
}

// Fitting lists the builds that meet every hash and result in the file, oldest first.
// It asks [Player.AtEnd], so at the end it costs nothing.
func (p *Player) Fitting(ctx context.Context) ([]*builds.Build, error) {
	end, err := p.AtEnd(ctx)
	if err != nil {
		return nil, err
	}
	if fits := end.Done() && end.Refutation == nil; !fits {
		return nil, nil
	}
	fitting := slices.Concat(end.alike, end.peers, []*builds.Build{end.Build})
	slices.SortFunc(fitting, builds.Compare)
	return fitting, nil
}

// settleBuild looks ahead as far as it takes to know which build to play.
func (p *Player) settleBuild(ctx context.Context) error {
	best, peers, err := p.fork().compareBuilds(ctx, nil, true)
	if err == nil {
		p.adopt(best.player.Build, peers)
	}
	return err
}

// buildToChange finds the build that changed rules apply to. That is the one which fits the file as it is,
// or else the newest that fits it with the changes, or else the one that holds longest without them.
func (p *Player) buildToChange(changes []rules.Change) *builds.Build {
	if len(p.alike) == 0 {
		return p.Build
	}
	ctx := context.Background()
	best, _, _ := p.fork().compareBuilds(ctx, nil, true) // only the context could make it fail
	if best.player.Refutation == nil {
		return best.player.Build
	}
	trial := p.fork()
	for _, build := range slices.Backward(append(slices.Clip(p.alike), p.Build)) {
		trial.startWith(build, changes)
		if trial.PlayAll(ctx, nil, nil) == nil {
			return build
		}
	}
	return best.player.Build
}

// startWith begins the match again, as one build with changed rules.
func (p *Player) startWith(build *builds.Build, changes []rules.Change) {
	p.Build, p.alike, p.peers = build, nil, nil
	p.Kernel.Host.Rules = build.Rules.With(changes...)
	p.Restart()
}

// adopt goes on as a build that has played like p so far.
func (p *Player) adopt(build *builds.Build, peers []*builds.Build) {
	switch {
	case build == p.Build:
	case p.played == 0:
		p.Kernel.Host.Rules = build.Rules
		p.load(0)
	default:
		p.Kernel.SetRules(build.Rules)
	}
	p.Build, p.alike, p.peers = build, nil, peers
}

// A kindSet has a bit for each of some kinds of command.
type kindSet uint32

func (set kindSet) has(record command.Record) bool { return set>>record.Kind()&1 != 0 }

// triggersOf collects the kinds of command at which some of the builds can diverge.
func triggersOf(candidates []*builds.Build) (triggers kindSet) {
	for _, build := range candidates {
		for _, changed := range builds.Between(build, candidates[0]) {
			triggers |= 1 << changed.Trigger
		}
	}
	return triggers
}

// divergingBuilds lists the builds that have played like p so far, and may not in the next tick.
func (p *Player) divergingBuilds() (diverging []*builds.Build) {
	if len(p.alike) == 0 {
		return nil
	}
	records, held := p.nextFrame().Records, p.Kernel.Peek().Kernel.Held
	// The first tick has split off every build that can diverge without a command.
	if p.played > 0 && len(held) == 0 && !slices.ContainsFunc(records, p.triggers.has) {
		return nil
	}
	for _, build := range p.alike {
		for _, changed := range builds.Between(build, p.Build) {
			// Commands that the initial snapshot holds are too rare to be worth a closer look.
			if len(held) > 0 || changed.MayShowIn(&p.Kernel, records, &p.payload) {
				diverging = append(diverging, build)
				break
			}
		}
	}
	return diverging
}
