// Package player feeds a recording to the kernel, and checks what comes out
// against what the recording says. Package playback is its public face.
package player

import (
	"errors"
	"fmt"

	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/internal/wire"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A Player is a position in a recording, and the match at that position.
type Player struct {
	Kernel    sim.Kernel
	Recording *recording.Recording
	// Strict compares checkpoints as the game does, with nothing in flight.
	Strict bool
	// Progress, if set, is told now and then how many frames have been played.
	Progress func(done, total int)
	// Fault is set once the game has thrown.
	Fault *sim.Fault
	Evidence

	initial *state.State
	cursor  recording.Cursor
	played  int

	frame, ahead command.Frame
	inFlight     []command.Record
	encoder      state.Encoder
}

// Open restores the recording's snapshot. It plays the sound part of a damaged recording.
func Open(r *recording.Recording) (*Player, *nova.Error) {
	if r.Snapshot == nil {
		return nil, r.Damage
	}
	host, err := HostOf(r)
	if err != nil {
		return nil, err
	}
	initial, err := state.Decode(r.Snapshot)
	if err == nil {
		err = initial.Validate(host.Rules, host.Active)
	}
	if err != nil {
		return nil, err
	}
	p := &Player{Recording: r, initial: initial, cursor: r.Cursor()}
	p.Kernel.Load(host, initial)
	return p, nil
}

// HostOf returns what the fingerprint asks for. A file with none gets the current rules.
func HostOf(r *recording.Recording) (host sim.Host, err *nova.Error) {
	if r.Fingerprint == nil {
		return sim.Host{Rules: rules.Current, Active: state.AllSlots}, nil
	}
	for slot, occupancy := range r.Fingerprint.SlotOccupancy {
		if occupancy != fingerprint.Free {
			host.Active |= 1 << slot
		}
	}
	host.Rules, err = rules.For(r.Fingerprint.Build)
	return host, err
}

// IsUnsupported reports whether err lies with novarec, which lacks the file's
// rules or room for its map, rather than with the file.
func IsUnsupported(err *nova.Error) bool {
	return err != nil && (err.Code == rules.FingerprintMismatch || err.Code == state.LimitExceeded)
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
	return fmt.Errorf("%w: the file covers ticks %d to %d (%s), not %d", ErrNoSuchTick, r.FirstTick, r.LastTick, r.LastTick.MatchTime(), tick)
}

// Done reports whether every frame has been played.
func (p *Player) Done() bool { return p.played >= p.Recording.FrameCount }

// Passed reports whether tick, which the recording must cover, lies before the present one.
func (p *Player) Passed(tick nova.Tick) bool {
	return int64(tick-p.Recording.FirstTick) < int64(p.played)
}

// Restart goes back to the initial snapshot.
func (p *Player) Restart() {
	p.Evidence, p.Fault = Evidence{}, nil
	p.replay(0)
}

func (p *Player) replay(frames int) {
	p.Kernel.Load(p.Kernel.Host, p.initial)
	for p.cursor, p.played = p.Recording.Cursor(), 0; p.played < frames; p.played++ {
		p.cursor.Next(&p.frame)
		_ = p.feed(&p.frame) // these frames have been played before
	}
}

// Fork makes p a copy of other, reusing its memory.
func (p *Player) Fork(other *Player) {
	p.Kernel.Fork(&other.Kernel)
	p.Recording, p.Strict, p.Fault, p.Evidence = other.Recording, other.Strict, other.Fault, other.Evidence
	p.initial, p.cursor, p.played = other.initial, other.cursor, other.played
	p.frame.Results = append(p.frame.Results[:0], other.frame.Results...)
}

// SwitchTo goes on with another recording, which must have had the same commands so far.
func (p *Player) SwitchTo(r *recording.Recording) {
	p.Recording, p.cursor, p.Evidence = r, r.Cursor(), Evidence{}
	for range p.played {
		p.cursor.Next(&p.frame)
	}
}

// Step plays the next frame and checks nothing against the recording. The
// player must not be done. After an error it is at the last sound tick.
func (p *Player) Step() *nova.Error {
	p.cursor.Next(&p.frame)
	tick := p.Tick() + 1
	if err := p.feed(&p.frame); err != nil {
		err.Tick = new(tick)
		// A failure is rare and a copy for every tick is not cheap, so play it all again.
		p.replay(p.played)
		return err
	}
	// The first ticks are all reported, since a single one can take seconds.
	if p.played++; p.Progress != nil && (p.played < 64 || p.played%64 == 0) {
		p.Progress(p.played, p.Recording.FrameCount)
	}
	return nil
}

func (p *Player) feed(frame *command.Frame) *nova.Error {
	k := &p.Kernel
	if frame.Tick != k.Tick()+1 {
		return failure("TickMismatch", "the first frame is of tick %d, and the initial snapshot of tick %d", frame.Tick, k.Tick())
	}
	if err := Admit(k, frame.Records); err != nil {
		return err
	}
	batch := k.Seal(frame.Tick)
	if len(batch) != len(frame.Records) {
		return failure("RecordRejected", "the frame has %d commands, but %d are due with those pending in the initial snapshot", len(frame.Records), len(batch))
	}
	if !k.Submit(batch) {
		return failure("BatchSubmitFailed", "the initial snapshot already holds a batch for this tick, or too many commands")
	}
	if fault := k.Run(); fault != nil {
		p.Fault = fault
		return fault.Problem()
	}
	return nil
}

// Admit hands the next tick's records to the ingress, and fails at the first that it does not take.
func Admit(k *sim.Kernel, records []command.Record) *nova.Error {
	for _, record := range records {
		if admission := k.Admit(record); !admission.Accepted() {
			return wire.AtTick(k.Tick()+1, failure("RecordRejected", "the ingress does not take %s: %s", record, admission))
		}
	}
	return nil
}

func failure(code nova.Code, format string, args ...any) *nova.Error {
	return &nova.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// SkipTo steps up to tick or the end, whichever comes first.
func (p *Player) SkipTo(tick nova.Tick) *nova.Error {
	for !p.Done() && p.Tick() != tick {
		if err := p.Step(); err != nil {
			return err
		}
	}
	return nil
}

// PlayTo is SkipTo with a [Player.Check] of every tick.
func (p *Player) PlayTo(tick nova.Tick) *nova.Error {
	if p.Recording.FrameCount == 0 {
		return p.Check()
	}
	for !p.Done() && p.Tick() != tick {
		if err := p.Step(); err != nil {
			return err
		}
		if err := p.Check(); err != nil {
			return err
		}
	}
	return nil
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
