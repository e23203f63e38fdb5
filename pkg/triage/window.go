package triage

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/player"
	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A window is the clean run from the last good checkpoint to the desync, with
// the state after every tick kept for branches to start from.
type window struct {
	host        sim.Host
	first, last nova.Tick
	states      []*state.State
	// commands are those of the ticks after first, and results theirs.
	commands []command.Record
	results  []command.Result
}

// newWindow plays k from where it is to last.
func newWindow(k *sim.Kernel, commands []command.Record, last nova.Tick) (*window, *nova.Error) {
	w := &window{host: k.Host, first: k.Tick(), last: last, states: []*state.State{k.State().Clone()}}
	for k.Tick() != last {
		if problem := playTick(k, commandsOf(commands, k.Tick()+1)); problem != nil {
			return nil, problem
		}
		records, results := k.Executed()
		w.states, w.commands, w.results = append(w.states, k.State().Clone()), append(w.commands, records...), append(w.results, results...)
	}
	return w, nil
}

func (w *window) at(tick nova.Tick) *state.State { return w.states[tick-w.first] }

func (w *window) end() *state.State { return w.at(w.last) }

// ticks returns every stride-th tick after which a fault can be put in, from offset on.
func (w *window) ticks(offset, stride int) (ticks []nova.Tick) {
	for i := offset; i < len(w.states); i += stride {
		ticks = append(ticks, w.first+nova.Tick(i))
	}
	return ticks
}

func (w *window) everyTick() []nova.Tick { return w.ticks(0, 1) }

// commandsOf finds one tick's part of a list in canonical order.
func commandsOf(commands []command.Record, tick nova.Tick) []command.Record {
	start, _ := slices.BinarySearchFunc(commands, tick, func(r command.Record, t nova.Tick) int { return cmp.Compare(r.TargetTick(), t) })
	end := start
	for end < len(commands) && commands[end].TargetTick() == tick {
		end++
	}
	return commands[start:end:end]
}

func playTick(k *sim.Kernel, records []command.Record) *nova.Error {
	if problem := player.Admit(k, records); problem != nil {
		return problem
	}
	if fault := k.RunWith(k.Seal(k.Tick() + 1)); fault != nil {
		return fault.Problem()
	}
	return nil
}
