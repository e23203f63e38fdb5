// Package playback re-simulates a recording without the game, bit for bit, and
// shows the state at any tick.
//
// Hashes and snapshots are those of the game's own playback, which has no
// commands in flight. A Player is not safe for concurrent use, but its forks are
// independent of it.
package playback

import (
	"context"
	"errors"
	"io"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/snapshot"
)

// ErrNoSuchTick is returned for a tick that the recording does not cover.
var ErrNoSuchTick = player.ErrNoSuchTick

// Options adjust a Player. The zero Options are the usual ones.
type Options struct {
	// Trace, if set, gets a header and then a line for the first tick and each
	// that is played: the tick, the state hash and the hash of each block.
	Trace io.Writer
	// Progress, if set, is told now and then how many ticks have been played.
	Progress func(done, total int)
	// Build names the build of the game to play. By default that is the newest that fits the file.
	Build string
	// Rules are changes to the build's rules, each as NAME=VALUE.
	Rules []string
	// Builds are the paths of build files, or of folders of them. Their builds are found like the built-in ones.
	Builds []string
	// Events turns on [Player.Events], which slows playback a little.
	Events bool
}

// A Player is a match at one tick of its recording. The zero Player has an empty state, and cannot move.
type Player struct {
	inner player.Player
	// trace writes the line of a tick, and is nil without [Options.Trace].
	trace func(*player.Player) error
	// lacksLastTick is set if the state was copied in, so that the kernel has no commands or events of its tick.
	lacksLastTick bool
	lookups       map[string]*state.Lookup
	encoder       state.Encoder
}

var errNoRecording = errors.New("the player has no recording: make it with playback.New")

// New returns a player at the recording's first tick. It plays the sound part of
// a damaged recording. If the state cannot be restored, or belongs to rules that
// this package lacks, the error is a [*nova.Error].
func New(r *recording.Recording, options Options) (*Player, error) {
	opened, problem := player.NamedOptions(options.Build, options.Rules, options.Builds...).Open(r)
	if problem != nil {
		return nil, problem
	}
	p := &Player{}
	p.inner.Fork(opened)
	p.inner.Progress = options.Progress
	p.inner.KeepKeyframes()
	p.inner.Kernel.Listen(options.Events)
	var err error
	p.trace, err = p.inner.Trace(options.Trace)
	return p, err
}

// Tick is the tick that ran last.
func (p *Player) Tick() nova.Tick { return p.inner.Tick() }

// Hash is the state hash.
func (p *Player) Hash() nova.Hash { return p.inner.Kernel.Hash() }

// Step plays one tick, as [Player.SeekTo] does.
func (p *Player) Step() error { return p.SeekTo(p.Tick() + 1) }

// SeekTo plays to a tick. One that lies behind is reached from a copy of the state that was kept
// on the way. It checks every result code and hash that the recording holds. If one refutes the
// recording, or the game would throw, it stops there with a [*nova.Error], and never goes past it.
// It checks nothing beyond the tick: [Player.Vouch] does.
func (p *Player) SeekTo(tick nova.Tick) error {
	r := p.inner.Recording
	switch {
	case r == nil:
		return errNoRecording
	case tick == r.LastTick:
		tick = p.inner.End()
	case !r.Covers(tick):
		return player.NoSuchTick(r, tick)
	}
	switch isBehind := p.inner.Passed(tick); {
	case isBehind && p.trace != nil:
		p.inner.Restart() // a trace has every tick from the first
	case isBehind:
		p.rewind(tick)
	case p.inner.Refutation != nil:
		return p.inner.Refutation
	}
	tickBefore, buildBefore := p.Tick(), p.inner.Build
	err := p.inner.Play(context.Background(), player.Run{To: tick, Observe: p.trace})
	if p.Tick() != tickBefore {
		p.lacksLastTick = p.inner.Build != buildBefore // an older build may have been played on a fork
	}
	return err
}

// Vouch says whether the present state can be trusted, which only the recording's next hash can tell. A fork
// plays on to that hash, unless the options named a build or changed a rule. through is the last tick at which
// a hash was met. The error, a [*nova.Error], is a missed hash or result: any later tick may then be wrong.
func (p *Player) Vouch() (through nova.Tick, err error) {
	if p.inner.Recording == nil {
		return 0, errNoRecording
	}
	trust := p.inner.Vouch(context.Background())
	return trust.Through, wire.Plain(trust.Refutation)
}

// rewind goes back two ticks or more before this one. A stall is an event only if the tick before had none.
func (p *Player) rewind(tick nova.Tick) {
	p.inner.Rewind(max(tick, p.inner.Recording.FirstTick+1) - 1)
}

// Fork returns an independent player at the same tick and under the same rules, with no trace, progress or events.
func (p *Player) Fork() *Player {
	fork := &Player{}
	if p.inner.Recording != nil {
		fork.inner.Fork(&p.inner)
		fork.inner.KeepKeyframes()
		fork.lacksLastTick = true
	}
	return fork
}

// Snapshot saves the state as the game would. A snapshot is not the whole state,
// and a match restored from one can drift: to branch a match, use [Player.Fork].
func (p *Player) Snapshot() *snapshot.Snapshot { return p.inner.Kernel.State().Snapshot() }
