package diff

import (
	"slices"

	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A playback gives the states of a file that has to be played for them.
type playback struct {
	player *player.Player
	// commands are all of the file's, in order.
	commands player.Script
	// failure is why playback cannot go past the tick stuckAt.
	failure *nova.Error
	stuckAt nova.Tick

	encoder state.Encoder
	live    state.State
}

// newPlayback takes a player of the file, or of the match that a diagnostic was rewound to.
func newPlayback(p *player.Player, r *recording.Recording) *playback {
	commands := slices.Collect(r.Commands())
	if r.Format == recording.Diagnostic {
		// The commands that were in flight at the end are only in the diagnostic's state.
		pending := state.Of(r.Snapshot).Kernel.Pending()
		commands = append(commands, slices.SortedFunc(slices.Values(pending), command.Compare)...)
	}
	return &playback{player: p, commands: commands}
}

// stateAt plays to a tick, from the start if that has passed. It returns nil if it cannot get there.
func (p *playback) stateAt(tick nova.Tick) *state.State {
	first := p.player.Recording.FirstTick
	if !p.player.Recording.Covers(tick) || p.failure != nil && tick-first > p.stuckAt-first {
		return nil
	}
	if p.player.Passed(tick) {
		p.player.Restart()
	}
	if p.player.Tick() != tick {
		if problem := p.player.PlayTo(tick); p.player.Tick() != tick {
			p.failure, p.stuckAt = problem, p.player.Tick()
			return nil
		}
	}
	return p.player.Kernel.State()
}

// explainsByFlight reports whether a live client could have this row at the
// present tick. Such a client holds all the commands that it gave before the tick
// and that run after it, and as many of the other client's as have arrived.
func (p *playback) explainsByFlight(row hashtrace.Row) bool {
	// The other client can be a whole input delay ahead.
	upcoming := p.commands.Upcoming(row.Tick, 2*p.player.Recording.Fingerprint.InputDelayTicks)
	for client := range nova.Slot(2) {
		var own, others []command.Record
		for _, record := range upcoming {
			if record.Slot() != client {
				others = append(others, record)
			} else if record.EnqueueTick() < row.Tick {
				own = append(own, record)
			}
		}
		p.live.CopyFrom(p.player.Kernel.State())
		sim.HoldInFlight(&p.live.Kernel, own)
		for arrived := range len(others) + 1 {
			sim.HoldInFlight(&p.live.Kernel, others[:arrived])
			if live := player.HashRow(&p.encoder, &p.live); live.Differing(row) == live.Rounded(row) {
				return true
			}
		}
	}
	return false
}
