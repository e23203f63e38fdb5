package player

import (
	"context"
	"slices"

	"github.com/novarec/novarec/internal/builds"
	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/wire"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// No file names its build, so playback must tell the builds of a family apart. One kernel plays
// for them all, for as long as they would play alike. A build that parts is played on by a fork,
// until the file refutes it.

// PlayAll plays the rest of the recording, as [Player.Play] does, but need not look ahead to find
// the build: it tries the newest. If an older one fits better, the observer sees the match
// again from its first tick, and restart, if set, is called before that.
func (p *Player) PlayAll(ctx context.Context, observe func(*Player) error, restart func()) error {
	if p.Recording.FrameCount == 0 {
		return wire.Plain(p.Check())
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
		p.Fork(best.player)
		p.peers = peers
		return wire.Plain(best.problem)
	}
	p.adopt(best.player.Build, peers)
	p.keyframes = nil
	p.Restart()
	if restart != nil {
		restart()
	}
	return p.Play(ctx, Run{To: p.End(), Observe: observe})
}

// Fitting lists the builds that meet every hash and result in the file, oldest first. A fork
// plays what is left of the file, so at the end this costs nothing. What was played must have been checked.
func (p *Player) Fitting(ctx context.Context) ([]*builds.Build, error) {
	if p.Refutation != nil || p.Throw != nil {
		return nil, nil
	}
	end := p
	if !p.Done() {
		end = &Player{}
		end.Fork(p)
		if err := end.PlayAll(ctx, nil, nil); err != nil {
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

// An attempt is how far one build got.
type attempt struct {
	player  *Player
	problem *nova.Error
}

// compareBuilds plays p on, and a fork for each build that parts from it. It returns the attempt
// that fits best, and the other builds that fit as well. With stopEarly, p stops when it has outlasted all others.
func (p *Player) compareBuilds(
	ctx context.Context, observe func(*Player) error, stopEarly bool,
) (best attempt, peers []*builds.Build, err error) {
	best = attempt{player: p}
	var rivals []attempt
	for best.problem == nil && !p.Done() && (!stopEarly || !p.hasOutlasted(rivals)) {
		for _, build := range p.partingBuilds() {
			rivals = append(rivals, p.tryBuild(ctx, build))
		}
		if err := ctx.Err(); err != nil {
			return best, nil, err
		}
		err := p.playTick(Run{Observe: observe})
		best.problem = wire.Located(err)
		if best.problem == nil && err != nil {
			return best, nil, err
		}
	}
	slices.SortFunc(rivals, func(a, b attempt) int { return builds.Compare(b.player.Build, a.player.Build) })
	attempts := append([]attempt{best}, rivals...)
	for _, rival := range rivals {
		if rival.beats(best) {
			best = rival
		}
	}
	for _, other := range attempts {
		if other.problem == nil && other.player.Verified == best.player.Verified {
			peers = slices.Concat(peers, other.player.alike, other.player.peers, []*builds.Build{other.player.Build})
		}
	}
	return best, slices.DeleteFunc(peers, func(b *builds.Build) bool { return b == best.player.Build }), nil
}

func (p *Player) hasOutlasted(rivals []attempt) bool {
	return len(p.alike) == 0 && !slices.ContainsFunc(rivals, func(rival attempt) bool {
		return rival.problem == nil || rival.player.played > p.played
	})
}

// tryBuild takes a build out of those that p plays for, and plays it alone.
func (p *Player) tryBuild(ctx context.Context, build *builds.Build) attempt {
	p.alike = slices.DeleteFunc(slices.Clone(p.alike), func(b *builds.Build) bool { return b == build })
	fork := &Player{}
	fork.Fork(p)
	fork.adopt(build, nil)
	err := fork.Play(ctx, Run{To: fork.End()}) // the caller looks at the context
	return attempt{fork, wire.Located(err)}
}

// beats reports whether an older build's attempt fits the file better than a newer one's.
func (a attempt) beats(newer attempt) bool {
	switch {
	case a.player.Verified != newer.player.Verified:
		return a.player.Verified > newer.player.Verified
	// To get past a throw shows nothing, unless a hash is met after it.
	case newer.problem == nil || newer.player.Throw != nil:
		return false
	}
	return a.problem == nil || a.player.played > newer.player.played
}

// partingBuilds lists the builds that have played like p so far, and may not in the next tick.
func (p *Player) partingBuilds() (parting []*builds.Build) {
	if len(p.alike) == 0 {
		return nil
	}
	cursor := p.cursor
	cursor.Next(&p.ahead)
	var own trialResult
	for _, build := range p.alike {
		always, triggered := p.triggers(build)
		if !always && triggered && own.hash == 0 {
			own = p.tryTick(p.Build)
		}
		if always || triggered && !p.tryTick(build).equals(own) {
			parting = append(parting, build)
		}
	}
	return parting
}

// triggers reports whether a change between p's build and another can show in any tick,
// and whether the next tick has a command that one of the changes touches.
func (p *Player) triggers(other *builds.Build) (always, triggered bool) {
	for _, changed := range builds.Between(other, p.Build) {
		touched := func(record command.Record) bool { return record.Kind() == changed.Trigger }
		always = always || changed.Trigger == 0
		triggered = triggered || slices.ContainsFunc(p.ahead.Records, touched) ||
			slices.ContainsFunc(p.Kernel.Peek().Kernel.Held, touched)
	}
	return always, triggered
}

type trialResult struct {
	hash    nova.Hash
	results []command.Result
}

func (r trialResult) equals(other trialResult) bool {
	return r.hash == other.hash && slices.Equal(r.results, other.results)
}

// tryTick plays the next tick under a build, on a copy. The hash is 0 if the tick fails.
func (p *Player) tryTick(build *builds.Build) trialResult {
	if p.trial == nil {
		p.trial = &sim.Kernel{}
	}
	p.trial.Load(sim.Host{Rules: build.Rules, Active: p.Kernel.Active}, p.Kernel.State())
	if HandOver(p.trial, p.ahead.Records) != nil || p.trial.Run() != nil {
		return trialResult{}
	}
	_, results := p.trial.Executed()
	return trialResult{p.trial.Hash(), slices.Clone(results)}
}
