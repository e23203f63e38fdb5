package triage

import (
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A wrongCommand was skipped, or ran lag ticks late, or ran again after lag ticks.
type wrongCommand struct {
	kind   CauseKind
	record command.Record
	lag    nova.Tick
	// unreceived is a skipped command that did not even pass the ingress.
	unreceived bool
	// last puts a late or repeated command after the others of its new tick.
	last bool
}

func (wrongCommand) start(*branch, *state.State) bool { return true }

func (f wrongCommand) execute(k *sim.Kernel, tick nova.Tick, sent []command.Record) []command.Record {
	if f.unreceived {
		sent = slices.DeleteFunc(slices.Clone(sent), f.record.Equal)
	}
	batch, due := faithful{}.execute(k, tick, sent), f.record.TargetTick()
	if tick == due && f.kind != CommandRepeated {
		batch = slices.DeleteFunc(batch, f.record.Equal)
	}
	switch {
	case tick != due+f.lag || f.kind == CommandSkipped:
		return batch
	case f.last:
		return append(batch, f.record)
	}
	return slices.Insert(batch, max(0, slices.IndexFunc(batch, f.record.Equal)), f.record)
}

func (f wrongCommand) subject() string { return fmt.Sprint(f.kind, f.record) }

func (f wrongCommand) describe(w *window, _ nova.Tick) Cause {
	cause := commandCause(f.kind, f.record)
	switch lag := words.Count(int(f.lag), "tick"); {
	case f.unreceived:
		cause.Description += " never reached the simulation"
	case f.kind == CommandSkipped:
		cause.Description += " was not applied"
		if w.results[slices.IndexFunc(w.commands, f.record.Equal)] == command.Applied {
			cause.Checks = sim.Checks(f.record.Kind())
		}
	case f.kind == CommandLate && f.lag == 0:
		cause.Description += " ran after the other commands of its tick"
	case f.kind == CommandLate:
		cause.Description += " ran " + lag + " late"
	case f.lag == 0:
		cause.Description += " was applied twice"
	default:
		cause.Description += " was applied again, " + lag + " after its own tick"
		cause.FirstTick, cause.LastTick = cause.FirstTick+f.lag, cause.LastTick+f.lag
	}
	return cause
}

func commandCause(kind CauseKind, record command.Record) Cause {
	var p command.Payload
	record.Decode(&p)
	cause := Cause{
		Kind: kind, Command: nameCommand(record), FirstTick: record.TargetTick(), LastTick: record.TargetTick(),
		Class:       fmt.Sprintf("%s: %s", kind, record.Kind()),
		Description: fmt.Sprintf("%s (slot %d, sequence %d)", words.Order(record), record.Slot(), record.Sequence()),
	}
	if len(p.Actors) > 0 {
		cause.Entity = new(p.Actors[0].Index())
	}
	return cause
}

// ownList runs the commands that the client's diagnostic lists, in place of the relay's.
type ownList struct {
	commands []command.Record
	// first is where the lists part.
	first command.Record
}

func (ownList) start(*branch, *state.State) bool { return true }

func (f ownList) execute(k *sim.Kernel, tick nova.Tick, _ []command.Record) []command.Record {
	return faithful{}.execute(k, tick, commandsOf(f.commands, tick))
}

func (ownList) subject() string { return "own list" }

func (f ownList) describe(*window, nova.Tick) Cause {
	cause := commandCause(CommandAltered, f.first)
	cause.Description = "the client's commands parted from the relay's, beginning with " + cause.Description
	return cause
}
