package diff

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/format/wire"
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
	commands []command.Record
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
		last, _ := state.Decode(r.Snapshot)
		commands = append(commands, slices.SortedFunc(slices.Values(last.Kernel.Pending()), command.Compare)...)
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

// hashes costs less than going through a snapshot.
func (p *playback) hashes(s *state.State) hashtrace.Row {
	row := stateRow(s.Kernel.Tick, p.encoder.Hash(s))
	for i := range state.Blocks {
		row.Set(hashtrace.Column(i+1), wire.BlockDomain.Sum(p.encoder.Content(i)))
	}
	return row
}

// explainsByFlight reports whether a live client could have this row at the
// present tick. Such a client holds all the commands that it gave before the tick
// and that run after it, and as many of the other client's as have arrived.
func (p *playback) explainsByFlight(row hashtrace.Row) bool {
	// The other client can be a whole input delay ahead.
	horizon := 2 * p.player.Recording.Fingerprint.InputDelayTicks
	next, _ := slices.BinarySearchFunc(p.commands, row.Tick+1, func(r command.Record, tick nova.Tick) int {
		return cmp.Compare(r.TargetTick(), tick)
	})
	upcoming := p.commands[next:]
	end := slices.IndexFunc(upcoming, func(r command.Record) bool { return r.TargetTick()-row.Tick > horizon })
	if end >= 0 {
		upcoming = upcoming[:end]
	}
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
			if live := p.hashes(&p.live); live.Differing(row) == live.Rounded(row) {
				return true
			}
		}
	}
	return false
}
