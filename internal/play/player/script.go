package player

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Script is a match's commands in canonical order. It is the one way to play commands:
// a [Player] adds the checks against a recording, and the searches add their [Hooks].
type Script []command.Record

// Hooks let a caller watch or disturb each tick. Any may be nil. They are listed in the order in which they run.
type Hooks struct {
	// Receive returns the commands that reach the ingress, given those that were sent.
	// It must not write into sent.
	Receive func(k *sim.Kernel, sent []command.Record) []command.Record
	// Execute returns the commands that run, given those that the ingress sealed. It may change batch.
	Execute func(k *sim.Kernel, batch []command.Record) []command.Record
	// AfterStep is called after each system's step.
	AfterStep func(rules.System)
	// AfterTick is called after each tick that ran to its end. Its error ends the playing.
	AfterTick func(k *sim.Kernel) error
}

// ErrStop is for an AfterTick hook that has seen enough.
var ErrStop = errors.New("stopped")

// CommandsOf finds one tick's part of a list in canonical order.
func CommandsOf(commands []command.Record, tick nova.Tick) []command.Record {
	return Script(commands).Upcoming(tick-1, 1)
}

// IndexAfter finds the first command that runs after a tick.
func (s Script) IndexAfter(tick nova.Tick) int {
	at, _ := slices.BinarySearchFunc(s, tick+1, func(r command.Record, t nova.Tick) int {
		return cmp.Compare(r.TargetTick(), t)
	})
	return at
}

// Upcoming returns the commands of this many ticks after a tick.
func (s Script) Upcoming(tick, ticks nova.Tick) []command.Record {
	start := s.IndexAfter(tick)
	end := start
	for end < len(s) && s[end].TargetTick()-(tick+1) < ticks {
		end++
	}
	return s[start:end:end]
}

// Play moves the kernel through the tick last. Its error is the context's, or one of [Script.Step].
func (s Script) Play(ctx context.Context, k *sim.Kernel, last nova.Tick, hooks Hooks) error {
	for k.Tick() < last {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := s.Step(k, hooks); err != nil {
			return err
		}
	}
	return nil
}

// Step plays the kernel's next tick. Its error is AfterTick's, or holds a [*nova.Error]: the ingress
// refused a command, or the game threw, which [ThrowOf] tells. After either the kernel must be loaded anew.
func (s Script) Step(k *sim.Kernel, hooks Hooks) error {
	return runTick(k, CommandsOf(s, k.Tick()+1), hooks)
}

func runTick(k *sim.Kernel, sent []command.Record, hooks Hooks) error {
	if hooks.Receive != nil {
		sent = hooks.Receive(k, sent)
	}
	batch, problem := seal(k, sent)
	if problem != nil {
		return wire.AtTick(k.Tick()+1, problem)
	}
	var direct []command.Record
	if hooks.Execute != nil {
		direct = hooks.Execute(k, batch) // a disturbed batch may be one that Submit would not take
	} else if !k.Submit(batch) {
		return wire.AtTick(k.Tick()+1, failure(nova.BatchSubmitFailed,
			"the initial snapshot already holds a batch for this tick, or too many commands"))
	}
	return runBatch(k, direct, hooks)
}

// runBatch runs the next tick with the commands that the kernel holds for it, and then these.
func runBatch(k *sim.Kernel, batch []command.Record, hooks Hooks) error {
	if throw := k.RunSteps(batch, hooks.AfterStep); throw != nil {
		return thrownError{throw}
	}
	if hooks.AfterTick != nil {
		return hooks.AfterTick(k)
	}
	return nil
}

// seal passes the next tick's commands through the ingress, and returns them as a batch.
func seal(k *sim.Kernel, sent []command.Record) ([]command.Record, *nova.Error) {
	for _, record := range sent {
		if admission := k.Admit(record); !admission.Accepted() {
			return nil, failure(nova.RecordRejected, "the ingress does not take %s: %s", record, admission)
		}
	}
	batch := k.Seal(k.Tick() + 1)
	if len(batch) != len(sent) {
		return nil, failure(nova.RecordRejected,
			"the frame has %d commands, but %d are due with those pending in the initial snapshot",
			len(sent), len(batch))
	}
	return batch, nil
}

// A thrownError is a throw of the game. Its words are put together only when somebody reads them.
type thrownError struct{ throw *sim.Throw }

func (e thrownError) Error() string { return e.Unwrap().Error() }
func (e thrownError) Unwrap() error { return e.throw.Problem() }

// ThrowOf returns the game's throw that ended a script, or nil if err is anything else.
func ThrowOf(err error) *sim.Throw {
	thrown, _ := errors.AsType[thrownError](err)
	return thrown.throw
}
