package player

import (
	"context"
	"slices"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
)

// An attempt is how far one build got.
type attempt struct {
	player  *Player
	problem *nova.Error
}

func (a *attempt) playTo(ctx context.Context, tick nova.Tick) {
	if a.problem == nil {
		a.problem = wire.Located(a.player.Play(ctx, Run{To: tick})) // the caller looks at the context
	}
}

func (a *attempt) fits() bool { return a.problem == nil && a.player.Done() }

// compareBuilds plays p on, and a fork for each build that diverges from it. It returns the attempt that
// fits best, and the other builds that fit as well. With stopEarly, p stops once all others have failed.
func (p *Player) compareBuilds(
	ctx context.Context, observe func(*Player) error, stopEarly bool,
) (best *attempt, peers []*builds.Build, err error) {
	newest := &attempt{player: p}
	var rivals []*attempt
	for newest.problem == nil && !p.Done() {
		if diverging := p.divergingBuilds(); len(diverging) > 0 {
			rivals = append(rivals, p.splitOff(diverging)...)
		}
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		if err := p.playTick(Run{Observe: observe}); err != nil {
			if newest.problem = wire.Located(err); newest.problem == nil {
				return nil, nil, err
			}
		} else if p.Tick()%novarec2.CheckpointInterval == 0 {
			rivals = p.catchUp(ctx, rivals)
			if stopEarly && len(p.alike)+len(rivals) == 0 {
				return newest, nil, ctx.Err()
			}
		}
	}
	for _, rival := range rivals {
		rival.playTo(ctx, p.End())
	}
	best, peers = choose(newest, rivals)
	return best, peers, ctx.Err()
}

// splitOff takes builds out of those that p plays for, and gives them players of their own. At the first
// tick, which splits a build file from all the built-in builds, those that are still alike share one.
func (p *Player) splitOff(diverging []*builds.Build) (rivals []*attempt) {
	var fork *Player
	for _, build := range slices.Backward(diverging) {
		p.alike = slices.DeleteFunc(slices.Clone(p.alike), func(b *builds.Build) bool { return b == build })
		if p.played == 0 && fork != nil && differOnlyAtCommands(build, fork.Build) {
			fork.alike = append(fork.alike, build)
			continue
		}
		fork, p.spare = p.spare, nil
		if fork == nil {
			fork = &Player{}
		}
		fork.Fork(p)
		fork.adopt(build, nil)
		rivals = append(rivals, &attempt{player: fork})
	}
	return rivals
}

func differOnlyAtCommands(a, b *builds.Build) bool {
	return !slices.ContainsFunc(builds.Between(a, b), func(b *builds.Build) bool { return b.Trigger == 0 })
}

// catchUp plays the rivals up to p's tick. It drops those that fail, and plays again for those that are alike.
func (p *Player) catchUp(ctx context.Context, rivals []*attempt) (left []*attempt) {
	for _, rival := range rivals {
		rival.playTo(ctx, p.Tick())
		switch {
		case rival.problem != nil:
			p.spare = rival.player
		case p.isAlike(rival.player):
			p.alike = slices.Concat(p.alike, rival.player.alike, []*builds.Build{rival.player.Build})
			p.spare = rival.player
		default:
			left = append(left, rival)
		}
	}
	return left
}

// isAlike reports whether another build is at the same state, and can diverge again only at a command.
func (p *Player) isAlike(other *Player) bool {
	if !differOnlyAtCommands(other.Build, p.Build) || p.Verified != other.Verified || len(other.peers) > 0 {
		return false
	}
	a, b := p.Kernel.Peek(), other.Kernel.Peek()
	sameUnstored := a.Production.Taken == b.Production.Taken &&
		slices.Equal(a.Construction.Occupied.Words, b.Construction.Occupied.Words)
	return sameUnstored && p.Kernel.Hash() == other.Kernel.Hash()
}

// choose returns the attempt that fits the file best, and the other builds that fit it as well.
func choose(newest *attempt, rivals []*attempt) (best *attempt, peers []*builds.Build) {
	slices.SortFunc(rivals, func(a, b *attempt) int { return builds.Compare(b.player.Build, a.player.Build) })
	best = newest
	for _, rival := range rivals {
		if rival.beats(best) {
			best = rival
		}
	}
	for _, other := range append(rivals, newest) {
		isAsGood := other.player.Verified == best.player.Verified && other.hasOwnForm() == best.hasOwnForm()
		if best.fits() && other.fits() && isAsGood {
			peers = slices.Concat(peers, other.player.alike, other.player.peers, []*builds.Build{other.player.Build})
		}
	}
	return best, slices.DeleteFunc(peers, func(b *builds.Build) bool { return b == best.player.Build })
}

// hasOwnForm reports whether the checkpoints allow the form of the exchanged hash that the build states.
func (a *attempt) hasOwnForm() bool { return a.player.Forms.Has(a.player.Build.ExchangedHash) }

// beats reports whether an older build's attempt fits the file better than a newer one's.
func (a *attempt) beats(newer *attempt) bool {
	switch {
	case a.player.Verified != newer.player.Verified:
		return a.player.Verified > newer.player.Verified
	case a.problem == nil && newer.problem == nil:
		return a.hasOwnForm() && !newer.hasOwnForm()
	// A build that avoids a throw is no better for that, unless it meets a later hash.
	case newer.problem == nil || newer.player.Throw != nil:
		return false
	}
	return a.problem == nil || a.player.played > newer.player.played
}
