package search

import (
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Mishap is what happened to a command.
type Mishap string

// The mishaps. An Unreceived command did not even pass the ingress, and a Skipped one did.
const (
	Unreceived Mishap = "unreceived"
	Skipped    Mishap = "skipped"
	Late       Mishap = "late"
	Repeated   Mishap = "repeated"
)

// A WrongCommand did not run exactly once in its own tick.
type WrongCommand struct {
	Record command.Record
	Mishap Mishap
	// Lag is the number of ticks after its own at which a late or repeated command ran.
	Lag nova.Tick
	// RanLast puts it after the other commands of that tick, and not before them.
	RanLast bool
}

func (f WrongCommand) String() string {
	return fmt.Sprintf("%s %s (lag %d, last %t)", f.Mishap, f.Record, f.Lag, f.RanLast)
}

// Subject is the command and its mishap.
func (f WrongCommand) Subject() string {
	if f.Mishap == Unreceived {
		f.Mishap = Skipped
	}
	return fmt.Sprint(f.Mishap, " ", f.Record)
}

func (f WrongCommand) tick() nova.Tick {
	if f.Mishap == Repeated {
		return f.Record.TargetTick() + f.Lag
	}
	return f.Record.TargetTick()
}

func (f WrongCommand) hooks() player.Hooks {
	if f.Mishap != Unreceived {
		return player.Hooks{Execute: f.execute}
	}
	return player.Hooks{Receive: func(_ *sim.Kernel, sent []command.Record) []command.Record {
		return slices.DeleteFunc(slices.Clone(sent), f.Record.Equal)
	}}
}

func (f WrongCommand) execute(k *sim.Kernel, batch []command.Record) []command.Record {
	tick, due := k.Tick()+1, f.Record.TargetTick()
	if tick == due && f.Mishap != Repeated {
		batch = slices.DeleteFunc(batch, f.Record.Equal)
	}
	switch {
	case tick != due+f.Lag || f.Mishap == Skipped:
		return batch
	case f.RanLast:
		return append(batch, f.Record)
	}
	return slices.Insert(batch, max(0, slices.IndexFunc(batch, f.Record.Equal)), f.Record)
}

// OwnCommands runs the commands that the client's diagnostic lists, in place of the relay's.
type OwnCommands struct {
	Commands []command.Record
	// First is the command at which the two lists diverge.
	First command.Record
}

func (f OwnCommands) String() string {
	return fmt.Sprintf("the client's own commands from %s on", f.First)
}

// Subject is the same for any list.
func (OwnCommands) Subject() string { return "own commands" }

func (f OwnCommands) tick() nova.Tick { return f.First.TargetTick() }

func (f OwnCommands) hooks() player.Hooks {
	return player.Hooks{Receive: func(k *sim.Kernel, _ []command.Record) []command.Record {
		return player.CommandsOf(f.Commands, k.Tick()+1)
	}}
}

// An AcceptedCommand was applied, though it fails some checks.
type AcceptedCommand struct {
	Record command.Record
	// Waived turns those checks off for the command's tick, and Restored on again.
	Waived, Restored []rules.Change
}

func (f AcceptedCommand) String() string { return fmt.Sprint("accept ", f.Record, " with ", f.Waived) }

// Subject is the command.
func (f AcceptedCommand) Subject() string { return fmt.Sprint("accept ", f.Record) }

func (f AcceptedCommand) tick() nova.Tick { return f.Record.TargetTick() }

func (f AcceptedCommand) hooks() player.Hooks { return player.Hooks{Receive: f.switchRules} }

func (f AcceptedCommand) switchRules(k *sim.Kernel, sent []command.Record) []command.Record {
	switch k.Tick() + 1 {
	case f.tick():
		k.SetRules(k.Rules.With(f.Waived...))
	case f.tick() + 1:
		k.SetRules(k.Rules.With(f.Restored...))
	}
	return sent
}
