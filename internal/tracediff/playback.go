package tracediff

import (
	"cmp"
	"iter"
	"slices"

	"github.com/novarec/novarec/internal/hashtrace"
	"github.com/novarec/novarec/internal/player"
	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/diff"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A playback gives the hashes of a file that has to be played for them.
type playback struct {
	side     int
	timeline *recording.Recording
	player   *player.Player
	// commands are all of the timeline's, in order.
	commands []command.Record
	// refutation is the first recorded hash or result that playback missed. It plays on after that.
	refutation *nova.Error
	// failure is why playback stopped.
	failure *nova.Error

	encoder state.Encoder
	live    state.State
}

// openPlayback returns nil and no problem for a file that is not played.
func openPlayback(side int, in Input, options diff.Options) (*playback, *nova.Error) {
	if in.Recording == nil || in.Recording.Fingerprint == nil {
		return nil, nil
	}
	p, problem := player.Open(in.Recording)
	if problem != nil {
		return nil, problem
	}
	p.Progress = options.Progress
	return &playback{side: side, timeline: in.Recording, player: p, commands: slices.Collect(in.Recording.Commands())}, nil
}

// playTo reports whether playback got to the tick.
func (p *playback) playTo(tick nova.Tick) bool {
	var problem *nova.Error
	if p.refutation == nil {
		problem = p.player.PlayTo(tick)
	}
	p.failure = p.player.SkipTo(tick)
	if p.failure == nil {
		p.refutation = cmp.Or(p.refutation, problem)
	}
	return p.failure == nil
}

// checkRest plays on to the end, since a hash that is missed later also puts the
// ticks before it in doubt. A throw of the game does not.
func (p *playback) checkRest() {
	if p.failure != nil || p.refutation != nil {
		return
	}
	problem := p.player.PlayTo(p.player.End())
	if problem != nil && problem.Code != nova.SimulationFault {
		p.refutation = problem
	}
}

// pairWith plays to each tick of the trace that the timeline covers, and yields the rows of a and b.
func (p *playback) pairWith(trace *hashtrace.Trace) iter.Seq[[2]hashtrace.Row] {
	// The tick counter wraps, so the ticks below the first one come last.
	start, _ := slices.BinarySearchFunc(trace.Rows, p.timeline.FirstTick, func(r hashtrace.Row, first nova.Tick) int {
		return cmp.Compare(r.Tick, first)
	})
	return func(yield func([2]hashtrace.Row) bool) {
		for i := range trace.Rows {
			row := trace.Rows[(start+i)%len(trace.Rows)]
			if !p.timeline.Covers(row.Tick) || !p.playTo(row.Tick) {
				return
			}
			pair := [2]hashtrace.Row{row, row}
			pair[p.side] = rowOf(&p.encoder, p.player.Kernel.State())
			if !yield(pair) {
				return
			}
		}
	}
}

// explainsByFlight reports whether a live client could have this row at the
// present tick. Such a client holds all the commands that it gave before the tick
// and that run after it, and as many of the other client's as have arrived.
func (p *playback) explainsByFlight(row hashtrace.Row) bool {
	// The other client can be a whole input delay ahead.
	horizon := 2 * p.timeline.Fingerprint.InputDelayTicks
	next, _ := slices.BinarySearchFunc(p.commands, row.Tick+1, func(r command.Record, tick nova.Tick) int {
		return cmp.Compare(r.TargetTick(), tick)
	})
	upcoming := p.commands[next:]
	if end := slices.IndexFunc(upcoming, func(r command.Record) bool { return r.TargetTick()-row.Tick > horizon }); end >= 0 {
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
			if rowOf(&p.encoder, &p.live).Differing(row) == 0 {
				return true
			}
		}
	}
	return false
}
