package player

import (
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

const (
	// firstSpacing is the work between two keyframes, in ticks times entities. It is about 5 ms.
	firstSpacing = 16_000
	// With more keyframes than this, every other one is dropped and the spacing doubles.
	mostKeyframes = 128
)

// keyframes are copies of the match along the way, so that going back costs little.
// They are whole states and not snapshots, which would lose what is not stored.
type keyframes struct {
	frames        []keyframe
	spacing, work int
	// reached is the most frames that have been played.
	reached int
}

type keyframe struct {
	state    *state.State
	cursor   recording.Cursor
	played   int
	evidence Evidence
}

// KeepKeyframes makes [Player.Rewind] fast, for at most 128 copies of the state.
func (p *Player) KeepKeyframes() { p.keyframes = &keyframes{spacing: firstSpacing} }

// note is called before each tick, and takes a keyframe when one is due. ks may be nil.
func (ks *keyframes) note(p *Player) {
	if ks == nil || p.played <= ks.reached {
		return
	}
	ks.reached = p.played
	ks.work += 1 + p.Kernel.Population()
	if ks.work < ks.spacing {
		return
	}
	ks.work = 0
	ks.frames = append(ks.frames, keyframe{p.Kernel.State().Clone(), p.cursor, p.played, p.Evidence})
	if len(ks.frames) > mostKeyframes {
		var kept []keyframe
		for i := 0; i < len(ks.frames); i += 2 {
			kept = append(kept, ks.frames[i])
		}
		ks.frames, ks.spacing = kept, 2*ks.spacing
	}
}

// Restart goes back to the initial snapshot.
func (p *Player) Restart() { p.Rewind(p.Recording.FirstTick) }

// Rewind goes back to the last keyframe before a tick that has been played, or to the start.
// Playing on to that tick then gives its commands and events too.
func (p *Player) Rewind(tick nova.Tick) {
	p.Evidence, p.Throw = p.load(int(tick-p.Recording.FirstTick)), nil
}

// load goes to the last keyframe with fewer than this many frames played, and returns the evidence up to there.
func (p *Player) load(played int) Evidence {
	start := keyframe{state: p.initial, cursor: p.Recording.Cursor()}
	if p.keyframes != nil {
		for _, frame := range p.keyframes.frames {
			if frame.played < played {
				start = frame
			}
		}
	}
	p.Kernel.Load(p.Kernel.Host, start.state)
	if start.played == 0 {
		RestoreFootprints(&p.Kernel)
	}
	p.cursor, p.played, p.hasNext = start.cursor, start.played, false
	return start.evidence
}

// replay goes back to where this many frames were played, and leaves the evidence alone.
func (p *Player) replay(played int) {
	p.load(played)
	for ; p.played < played; p.played++ {
		p.cursor.Next(&p.frame)
		_ = p.feed() // these frames have been played before
	}
}
