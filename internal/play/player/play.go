package player

import (
	"context"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Run says how far to play, and who watches.
type Run struct {
	// To is the last tick. A run also ends with the recording.
	To nova.Tick
	// Unchecked leaves out the comparison with the recording's hashes and results.
	Unchecked bool
	// Observe, if set, is called after each tick, before that is checked. Its error ends the run.
	Observe func(*Player) error
}

// Play plays forward. Its error is the context's, the observer's, or a [*nova.Error] that refutes
// the recording. After a throw, or a command that cannot be played, the player is at the last sound tick.
func (p *Player) Play(ctx context.Context, run Run) error {
	switch {
	case run.Unchecked:
		return p.play(ctx, run)
	case p.Recording.FrameCount == 0 || run.To == p.End() && run.Observe == nil:
		return p.PlayAll(ctx, nil, nil)
	}
	return p.goOn(ctx, run, p.play(ctx, run))
}

// PlayAll plays the rest of the recording, as [Player.Play] does, but need not look ahead to find
// the build: it tries the newest. If an older one fits better, the observer sees the match
// again from its first tick, and restart, if set, is called before that.
func (p *Player) PlayAll(ctx context.Context, observe func(*Player) error, restart func()) error {
	run := Run{To: p.End(), Observe: observe}
	switch {
	case p.Recording.FrameCount == 0:
		return wire.Plain(p.check())
	case len(p.alike) == 0 || p.Refutation != nil:
		return p.goOn(ctx, run, p.play(ctx, run))
	}
	return p.goOn(ctx, run, p.playAsBestBuild(ctx, observe, restart))
}

// goOn takes the error that ended a run. With KeepGoing, it plays the rest of a run that was refuted.
func (p *Player) goOn(ctx context.Context, run Run, err error) error {
	if !p.KeepGoing || p.Refutation == nil {
		return err
	}
	if wire.Located(err) == p.Refutation {
		err = p.play(ctx, run)
	}
	if err == nil || wire.Located(err) != nil {
		return p.Refutation
	}
	return err
}

func (p *Player) play(ctx context.Context, run Run) error {
	for !p.Done() && p.Tick() != run.To {
		if err := ctx.Err(); err != nil {
			return err
		}
		if p.Refutation == nil && len(p.divergingBuilds()) > 0 {
			if err := p.settleBuild(ctx); err != nil {
				return err
			}
		}
		if err := p.playTick(run); err != nil {
			return err
		}
	}
	return nil
}

// nextFrame reads the frame that is to be played, but only once.
func (p *Player) nextFrame() *command.Frame {
	if !p.hasNext {
		p.afterNext, p.hasNext = p.cursor, true
		p.afterNext.Next(&p.next)
	}
	return &p.next
}

func (p *Player) playTick(run Run) error {
	p.keyframes.note(p)
	p.nextFrame()
	p.frame, p.next = p.next, p.frame
	p.cursor, p.hasNext = p.afterNext, false
	tick := p.Tick() + 1
	if problem := p.feed(); problem != nil {
		// The failed tick has spoilt the state. That is rare, so play up to here again rather than copy every tick.
		p.replay(p.played)
		return wire.AtTick(tick, problem)
	}
	p.played++
	// The first ticks are all reported, since a single one can take seconds.
	if p.Progress != nil && (p.played < 64 || p.played%64 == 0) {
		p.Progress(p.played, p.Recording.FrameCount)
	}
	if run.Observe != nil {
		if err := run.Observe(p); err != nil {
			return err
		}
	}
	if isPastMiss := p.KeepGoing && p.Refutation != nil; isPastMiss || run.Unchecked {
		return nil
	}
	return wire.Plain(p.check())
}

// PlayTo is [Player.Play] for a caller with no context and no observer.
func (p *Player) PlayTo(tick nova.Tick) *nova.Error {
	return wire.Located(p.Play(context.Background(), Run{To: tick}))
}

// Step plays one tick, with nothing checked.
func (p *Player) Step() *nova.Error {
	return wire.Located(p.play(context.Background(), Run{To: p.Tick() + 1, Unchecked: true}))
}

func (p *Player) feed() *nova.Error {
	if p.frame.Tick != p.Tick()+1 {
		return failure(nova.TickMismatch, "the first frame is of tick %d, and the initial snapshot of tick %d",
			p.frame.Tick, p.Tick())
	}
	var err error
	if k := &p.Kernel; k.PassIngress(p.frame.Records) {
		err = runBatch(k, p.frame.Records, Hooks{})
	} else {
		err = runTick(k, p.frame.Records, Hooks{})
	}
	if err == nil {
		return nil
	}
	p.Throw = ThrowOf(err)
	return wire.Located(err)
}
