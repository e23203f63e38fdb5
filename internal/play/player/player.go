// Package player feeds a recording to the kernel, checks what comes out against what
// the recording says, and finds the builds that fit. Package playback is its public face.
//
// [Player.Play] is the one loop over ticks. The other ways to move are short forms of it.
package player

import (
	"context"
	"errors"
	"fmt"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A Player is a position in a recording, and the match at that position.
type Player struct {
	Kernel    sim.Kernel
	Recording *recording.Recording
	// Build is the one that is played. It can give way to an older one, at the first
	// tick in which the two differ. So every tick that was played is that of the final Build.
	Build *builds.Build
	// Strict compares checkpoints as the game does, with nothing in flight.
	Strict bool
	// Progress, if set, is told now and then how many frames have been played.
	Progress func(done, total int)
	// Throw is set once the game has thrown.
	Throw *sim.Throw
	Evidence

	// alike lists the older builds that have played the same so far. Once the build is
	// settled there are none, and peers lists those that fit the file if Build does.
	alike, peers []*builds.Build

	initial   *state.State
	keyframes *keyframes
	cursor    recording.Cursor
	played    int

	// frame is the one that was played last. If hasNext, next is the one after it,
	// and afterNext the cursor behind that.
	frame, next command.Frame
	hasNext     bool
	afterNext   recording.Cursor

	ahead    command.Frame
	inFlight []command.Record
	encoder  state.Encoder
	payload  command.Payload
	// spare is the player of a rival build that is done with, or nil.
	spare *Player
}

// Tick is the tick that ran last.
func (p *Player) Tick() nova.Tick { return p.Kernel.Tick() }

// EndOf is the tick after the last frame. It is the recording's last tick, unless
// the frames do not follow the snapshot, which the first step then reports.
func EndOf(r *recording.Recording) nova.Tick { return r.FirstTick + nova.Tick(r.FrameCount) }

// End is the [EndOf] the player's recording.
func (p *Player) End() nova.Tick { return EndOf(p.Recording) }

// ErrNoSuchTick is what the errors of [NoSuchTick] wrap.
var ErrNoSuchTick = errors.New("no such tick")

// NoSuchTick reports a tick that the recording does not cover.
func NoSuchTick(r *recording.Recording, tick nova.Tick) error {
	return fmt.Errorf("%w: the file covers ticks %d to %d (%s), not %d",
		ErrNoSuchTick, r.FirstTick, r.LastTick, r.LastTick.MatchTime(), tick)
}

// Done reports whether every frame has been played.
func (p *Player) Done() bool { return p.played >= p.Recording.FrameCount }

// Passed reports whether tick, which the recording must cover, lies before the present one.
func (p *Player) Passed(tick nova.Tick) bool {
	return int64(tick-p.Recording.FirstTick) < int64(p.played)
}

// Fork makes p a copy of other, reusing its memory. It takes over neither Progress nor the keyframes.
func (p *Player) Fork(other *Player) {
	p.Kernel.Fork(&other.Kernel)
	p.Recording, p.Strict, p.Throw, p.Evidence = other.Recording, other.Strict, other.Throw, other.Evidence
	p.Build, p.alike, p.peers = other.Build, other.alike, other.peers
	p.initial, p.keyframes, p.cursor, p.played = other.initial, nil, other.cursor, other.played
	p.hasNext = false
	p.frame.Results = append(p.frame.Results[:0], other.frame.Results...)
}

// SwitchTo goes on with another recording, which must have had the same commands so far.
func (p *Player) SwitchTo(r *recording.Recording) {
	p.Recording, p.cursor, p.Evidence, p.keyframes = r, r.Cursor(), Evidence{}, nil
	p.hasNext = false
	for range p.played {
		p.cursor.Next(&p.frame)
	}
}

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
	if p.Recording.FrameCount == 0 && !run.Unchecked {
		return wire.Plain(p.Check())
	}
	if run.To == p.End() && !run.Unchecked && run.Observe == nil {
		return p.PlayAll(ctx, nil, nil)
	}
	return p.play(ctx, run)
}

func (p *Player) play(ctx context.Context, run Run) error {
	for !p.Done() && p.Tick() != run.To {
		if err := ctx.Err(); err != nil {
			return err
		}
		if len(p.partingBuilds()) > 0 {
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
		// A failure is rare and a copy for every tick is not cheap, so play up to here again.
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
	if run.Unchecked {
		return nil
	}
	return wire.Plain(p.Check())
}

// PlayTo is [Player.Play] for a caller with no context and no observer.
func (p *Player) PlayTo(tick nova.Tick) *nova.Error {
	return wire.Located(p.Play(context.Background(), Run{To: tick}))
}

// SkipTo is PlayTo with nothing checked against the recording.
func (p *Player) SkipTo(tick nova.Tick) *nova.Error {
	return wire.Located(p.Play(context.Background(), Run{To: tick, Unchecked: true}))
}

// Step skips one tick.
func (p *Player) Step() *nova.Error { return p.SkipTo(p.Tick() + 1) }

func (p *Player) feed() *nova.Error {
	if p.frame.Tick != p.Tick()+1 {
		return failure(nova.TickMismatch, "the first frame is of tick %d, and the initial snapshot of tick %d",
			p.frame.Tick, p.Tick())
	}
	err := runTick(&p.Kernel, p.frame.Records, Hooks{})
	if err == nil {
		return nil
	}
	p.Throw = ThrowOf(err)
	return wire.Located(err)
}

// HandOver passes the next tick's records through the ingress to the kernel. Use [Script.Step].
func HandOver(k *sim.Kernel, records []command.Record) *nova.Error {
	batch, problem := seal(k, records)
	if problem == nil && !k.Submit(batch) {
		return failure(nova.BatchSubmitFailed,
			"the initial snapshot already holds a batch for this tick, or too many commands")
	}
	return problem
}

func failure(code nova.Code, format string, args ...any) *nova.Error {
	return &nova.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// InFlight lists the recorded commands that were given before this tick and run
// after it. The list is valid until the next call.
func (p *Player) InFlight() []command.Record {
	p.inFlight = p.inFlight[:0]
	if p.Recording.Fingerprint == nil {
		return nil
	}
	cursor := p.cursor
	for ahead := nova.Tick(1); ahead < p.Recording.Fingerprint.InputDelayTicks && cursor.Next(&p.ahead); ahead++ {
		for _, record := range p.ahead.Records {
			if record.EnqueueTick() < p.Tick() {
				p.inFlight = append(p.inFlight, record)
			}
		}
	}
	return p.inFlight
}
