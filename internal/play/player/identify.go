package player

import (
	"context"
	"slices"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/builds"
)

// No file names its build, so playback must tell the builds of a family apart. One kernel plays
// for them all, for as long as they would play alike. A build that parts is played on by a fork,
// until the file refutes it or it is alike again.

// PlayAll plays the rest of the recording, as [Player.Play] does, but need not look ahead to find
// the build: it tries the newest. If an older one fits better, the observer sees the match
// again from its first tick, and restart, if set, is called before that.
func (p *Player) PlayAll(ctx context.Context, observe func(*Player) error, restart func()) error {
	if p.Recording.FrameCount == 0 {
		return wire.Plain(p.Check())
	}
	if len(p.alike) == 0 {
		return p.play(ctx, Run{To: p.End(), Observe: observe})
	}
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

// Fitting lists the builds that meet every hash and result in the file, oldest first. A fork
// plays what is left of the file, so at the end this costs nothing. What was played must have been checked.
func (p *Player) Fitting(ctx context.Context) ([]*builds.Build, error) {
	isRefuted := p.Refutation != nil || p.Throw != nil
	if isRefuted {
		return nil, nil
	}
	end := p
	if !p.Done() {
		end = &Player{}
		end.Fork(p)
		fits := end.PlayAll(ctx, nil, nil) == nil
		if !fits {
			return nil, ctx.Err()
		}
	}
	fitting := slices.Concat(end.alike, end.peers, []*builds.Build{end.Build})
	slices.SortFunc(fitting, builds.Compare)
	return fitting, nil
}

// settleBuild looks ahead as far as it takes to know which build to play.
func (p *Player) settleBuild(ctx context.Context) error {
	scout := &Player{}
	scout.Fork(p)
	best, peers, err := scout.compareBuilds(ctx, nil, true)
	if err == nil {
		p.adopt(best.player.Build, peers)
	}
	return err
}

func (p *Player) adopt(build *builds.Build, peers []*builds.Build) {
	if build != p.Build {
		p.Kernel.SetRules(build.Rules)
	}
	p.Build, p.alike, p.peers = build, nil, peers
}

// partingBuilds lists the builds that have played like p so far, and may not in the next tick.
func (p *Player) partingBuilds() (parting []*builds.Build) {
	if len(p.alike) == 0 {
		return nil
	}
	records, held := p.nextFrame().Records, p.Kernel.Peek().Kernel.Held
	// The first tick has split off every build that can part without a command.
	if len(records)+len(held) == 0 && p.played > 0 {
		return nil
	}
	for _, build := range p.alike {
		for _, changed := range builds.Between(build, p.Build) {
			// Commands that the initial snapshot holds are too rare to be worth a closer look.
			if len(held) > 0 || changed.MayShowIn(&p.Kernel, records, &p.payload) {
				parting = append(parting, build)
				break
			}
		}
	}
	return parting
}
