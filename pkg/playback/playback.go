// Package playback re-simulates a recording without the game, bit for bit, and
// shows the state at any tick.
//
// Hashes and snapshots are those of the game's own playback, which has no
// commands in flight. A Player is not safe for concurrent use, but its forks are
// independent of it.
package playback

import (
	"io"

	"github.com/novarec/novarec/internal/player"
	"github.com/novarec/novarec/internal/wire"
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
}

// A Player is a match at one tick of its recording.
type Player struct {
	inner *player.Player
	trace io.Writer
	line  []byte
}

// New returns a player at the recording's first tick. It plays the sound part of
// a damaged recording. If the state cannot be restored, or belongs to rules that
// this package lacks, the error is a [*nova.Error].
func New(r *recording.Recording, options Options) (*Player, error) {
	chosen, problem := player.NamedOptions(options.Build, options.Rules)
	if problem != nil {
		return nil, problem
	}
	inner, problem := chosen.Open(r)
	if problem != nil {
		return nil, problem
	}
	inner.Progress = options.Progress
	inner.KeepKeyframes()
	p := &Player{inner: inner, trace: options.Trace}
	return p, p.writeTrace(player.TraceHeader)
}

func (p *Player) writeTrace(header string) (err error) {
	if p.trace != nil {
		p.line = p.inner.AppendTrace(append(p.line[:0], header...))
		_, err = p.trace.Write(p.line)
	}
	return err
}

// Tick is the tick that ran last.
func (p *Player) Tick() nova.Tick { return p.inner.Tick() }

// Hash is the state hash.
func (p *Player) Hash() nova.Hash { return p.inner.Kernel.Hash() }

// Step plays one tick, as [Player.SeekTo] does.
func (p *Player) Step() error { return p.SeekTo(p.Tick() + 1) }

// SeekTo plays to a tick, from the start again if that lies behind. On the way
// it checks every result code and hash that the recording holds. If one refutes
// the recording, or the game would throw, it stops there with a [*nova.Error].
func (p *Player) SeekTo(tick nova.Tick) error {
	r := p.inner.Recording
	if tick == r.LastTick {
		tick = p.inner.End()
	} else if !r.Covers(tick) {
		return player.NoSuchTick(r, tick)
	}
	if p.inner.Passed(tick) {
		p.rewind(tick)
	} else if p.inner.Refutation != nil {
		return p.inner.Refutation
	}
	if p.trace == nil || r.FrameCount == 0 {
		return wire.Plain(p.inner.PlayTo(tick))
	}
	for !p.inner.Done() && p.Tick() != tick {
		if problem := p.inner.Step(); problem != nil {
			return problem
		}
		if err := p.writeTrace(""); err != nil {
			return err
		}
		if problem := p.inner.Check(); problem != nil {
			return problem
		}
	}
	return nil
}

// rewind goes back to before a tick. A trace shows every tick that is played, so it starts again.
func (p *Player) rewind(tick nova.Tick) {
	if p.trace != nil {
		p.inner.Restart()
	} else {
		p.inner.Rewind(tick)
	}
}

// Fork returns an independent player at the same tick, with the zero Options.
func (p *Player) Fork() *Player {
	fork := &Player{inner: &player.Player{}}
	fork.inner.Fork(p.inner)
	return fork
}

// Snapshot saves the state as the game would. A snapshot is not the whole state,
// and a match restored from one can drift: to branch a match, use [Player.Fork].
func (p *Player) Snapshot() *snapshot.Snapshot { return p.inner.Kernel.State().Snapshot() }
