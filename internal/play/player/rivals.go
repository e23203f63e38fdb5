package player

import (
	"cmp"
	"context"
	"slices"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
)

// farApart is the number of differing entities from which two matches are taken never to become one again.
// A replay has its only hash at the end, and without this every build that parts would be played to there.
const farApart = 24

// An attempt is how far one build got.
type attempt struct {
	player  *Player
	problem *nova.Error
	// isSetAside marks a build that is far apart from the newest. It is played on only if that one fails.
	isSetAside bool
}

func (a *attempt) playTo(ctx context.Context, tick nova.Tick) {
	if a.problem == nil {
		a.problem = wire.Located(a.player.play(ctx, Run{To: tick})) // the caller looks at the context
	}
}

func (a *attempt) fits() bool { return a.problem == nil && a.player.Done() }

// compareBuilds plays p on, and a fork for each build that parts from it. It returns the attempt that
// fits best, and the other builds that fit as well. With stopEarly, p stops when it has outlasted all others.
func (p *Player) compareBuilds(
	ctx context.Context, observe func(*Player) error, stopEarly bool,
) (best *attempt, peers []*builds.Build, err error) {
	newest := &attempt{player: p}
	var rivals []*attempt
	for newest.problem == nil && !p.Done() {
		for _, build := range p.partingBuilds() {
			rivals = append(rivals, p.splitOff(build))
		}
		err := p.playTick(Run{Observe: observe})
		newest.problem = wire.Located(err)
		if newest.problem == nil && err != nil || ctx.Err() != nil {
			return nil, nil, cmp.Or(ctx.Err(), err)
		}
		if newest.problem == nil && p.Tick()%novarec2.CheckpointInterval == 0 {
			rivals = p.catchUp(ctx, rivals)
			if stopEarly && len(p.alike)+len(rivals) == 0 {
				return newest, nil, ctx.Err()
			}
		}
	}
	for _, rival := range rivals {
		if !rival.isSetAside || newest.problem != nil || p.Recording.FinalHash == nil {
			rival.playTo(ctx, p.End())
		}
	}
	best, peers = choose(newest, rivals)
	return best, peers, ctx.Err()
}

// splitOff takes a build out of those that p plays for, and gives it a player of its own.
func (p *Player) splitOff(build *builds.Build) *attempt {
	p.alike = slices.DeleteFunc(slices.Clone(p.alike), func(b *builds.Build) bool { return b == build })
	fork := p.spare
	p.spare = nil
	if fork == nil {
		fork = &Player{}
	}
	fork.Fork(p)
	fork.adopt(build, nil)
	return &attempt{player: fork}
}

// catchUp plays the rivals up to p's tick. It drops those that p has outlasted, and takes back those that are alike.
func (p *Player) catchUp(ctx context.Context, rivals []*attempt) (left []*attempt) {
	for _, rival := range rivals {
		if rival.isSetAside {
			left = append(left, rival)
			continue
		}
		rival.playTo(ctx, p.Tick())
		switch {
		case rival.problem != nil:
			p.spare = rival.player
		case p.isAlike(rival.player):
			p.alike = append(slices.Clip(p.alike), rival.player.Build)
			p.spare = rival.player
		default:
			different := p.Kernel.State().Entities.CountDifferent(&rival.player.Kernel.State().Entities)
			rival.isSetAside = different >= farApart && p.Recording.FinalHash != nil
			left = append(left, rival)
		}
	}
	return left
}

// isAlike reports whether another build is at the same state, and can part again only at a command.
func (p *Player) isAlike(other *Player) bool {
	mayShowAnyTime := func(b *builds.Build) bool { return b.Trigger == 0 }
	if slices.ContainsFunc(builds.Between(other.Build, p.Build), mayShowAnyTime) || p.Verified != other.Verified {
		return false
	}
	a, b := p.Kernel.Peek(), other.Kernel.Peek()
	sameUnstored := a.Production.Taken == b.Production.Taken &&
		slices.Equal(a.Construction.Occupied.Words, b.Construction.Occupied.Words)
	return sameUnstored && p.Kernel.Hash() == other.Kernel.Hash()
}

func choose(newest *attempt, rivals []*attempt) (best *attempt, peers []*builds.Build) {
	slices.SortFunc(rivals, func(a, b *attempt) int { return builds.Compare(b.player.Build, a.player.Build) })
	best = newest
	for _, rival := range rivals {
		if rival.beats(best) {
			best = rival
		}
	}
	for _, other := range append(rivals, newest) {
		if best.fits() && other.fits() && other.player.Verified == best.player.Verified {
			peers = slices.Concat(peers, other.player.alike, []*builds.Build{other.player.Build})
		}
	}
	return best, slices.DeleteFunc(peers, func(b *builds.Build) bool { return b == best.player.Build })
}

// beats reports whether an older build's attempt fits the file better than a newer one's.
func (a *attempt) beats(newer *attempt) bool {
	switch {
	case a.player.Verified != newer.player.Verified:
		return a.player.Verified > newer.player.Verified
	// To get past a throw shows nothing, unless a hash is met after it.
	case newer.problem == nil || newer.player.Throw != nil:
		return false
	}
	return a.problem == nil || a.player.played > newer.player.played
}
