// Package player plays matches. A [Script] feeds commands to a kernel. A [Player] does that for
// a recording: it checks the outcome against the file's hashes, knows how far they vouch for
// the state, and finds the builds that fit. Package playback is its public face.
package player

import (
	"errors"
	"fmt"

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
	// Build is the one that is played. An older build can take its place, but only before the
	// first tick in which the two differ, so the ticks already played stay right.
	Build *builds.Build
	// Strict compares checkpoints as the game does, with nothing in flight.
	Strict bool
	// KeepGoing plays on past a missed hash or result. The run still ends with that refutation as its error.
	KeepGoing bool
	// Progress, if set, is told now and then how many frames have been played.
	Progress func(done, total int)
	// Throw is set once the game has thrown.
	Throw *sim.Throw
	Evidence

	// alike lists the older builds that have played exactly like Build so far. Once the choice
	// of build is final it is empty, and peers lists the others that fit the whole file.
	alike, peers []*builds.Build

	// triggers are the kinds of command at which any two of the file's possible builds can diverge.
	triggers kindSet
	// isForced reports that the user chose the build or changed its rules.
	isForced bool
	rewound  *Trust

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
	payload  command.Payload
	// spare is a dropped rival's player, whose memory the next rival reuses.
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

// StopAt is the last tick to play for a user who asks for the tick to, or for the end with nil.
// A damaged file plays as far as it is sound. With the error, which is of [NoSuchTick], it returns the end.
func StopAt(r *recording.Recording, to *nova.Tick) (nova.Tick, error) {
	switch {
	case to == nil || *to == r.LastTick:
	case r.Covers(*to):
		return *to, nil
	case r.Damage == nil || *to < r.FirstTick:
		return EndOf(r), NoSuchTick(r, *to)
	}
	return EndOf(r), nil
}

// Done reports whether every frame has been played.
func (p *Player) Done() bool { return p.played >= p.Recording.FrameCount }

// Passed reports whether tick, which the recording must cover, lies before the present one.
func (p *Player) Passed(tick nova.Tick) bool {
	return int64(tick-p.Recording.FirstTick) < int64(p.played)
}

// Fork makes p a copy of other, reusing its memory. It does not copy Progress, KeepGoing or the keyframes.
func (p *Player) Fork(other *Player) {
	p.Kernel.Fork(&other.Kernel)
	p.Recording, p.Strict, p.Throw, p.Evidence = other.Recording, other.Strict, other.Throw, other.Evidence
	p.Build, p.alike, p.peers, p.isForced = other.Build, other.alike, other.peers, other.isForced
	p.initial, p.keyframes, p.cursor, p.played = other.initial, nil, other.cursor, other.played
	p.triggers, p.rewound, p.hasNext = other.triggers, other.rewound, false
	p.frame.Results = append(p.frame.Results[:0], other.frame.Results...)
}

func (p *Player) fork() *Player {
	fork := &Player{}
	fork.Fork(p)
	return fork
}

// SwitchTo goes on with another recording, which must have had the same commands so far.
func (p *Player) SwitchTo(r *recording.Recording) {
	p.Recording, p.cursor, p.Evidence, p.keyframes = r, r.Cursor(), Evidence{}, nil
	p.hasNext = false
	for range p.played {
		p.cursor.Next(&p.frame)
	}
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
