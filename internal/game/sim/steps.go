package sim

import (
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/command"
)

// A step is one system's part of a tick.
type step struct {
	plain func(*Kernel)
	// fast, if there is one, stands in for plain unless a changed rule lies in the step.
	fast func(*Kernel)
}

// steps is a tick, in its usual order.
var steps = [rules.StepCount]step{
	rules.Execution:    {plain: (*Kernel).stepExecution},
	rules.Economy:      {plain: (*Kernel).stepEconomy},
	rules.Construction: {plain: (*Kernel).stepConstruction},
	rules.Production:   {plain: (*Kernel).stepProduction},
	rules.Pathfinding:  {plain: (*Kernel).stepPathfinding},
	rules.Movement:     {plain: (*Kernel).stepMovement, fast: (*Kernel).stepMovementFast},
	rules.Vision:       {plain: (*Kernel).stepVision, fast: (*Kernel).stepVisionFast},
	rules.Combat:       {plain: (*Kernel).stepCombat, fast: (*Kernel).stepCombatFast},
	rules.Victory:      {plain: (*Kernel).stepVictory},
}

func (k *Kernel) chooseSteps() {
	k.order = k.Rules.AppendSteps(k.order[:0])
	for system, step := range steps {
		k.forms[system] = step.plain
		if step.fast != nil && !k.Plain {
			k.forms[system] = step.fast
		}
	}
	k.chooseVaried()
}

// Run plays one tick with the commands that were handed over for it.
func (k *Kernel) Run() *Throw { return k.RunSteps(nil, nil) }

// RunWith is Run with more commands, which pass no ingress and execute last.
func (k *Kernel) RunWith(more []command.Record) *Throw { return k.RunSteps(more, nil) }

// RunSteps is RunWith, and calls afterStep, if that is not nil, after each step.
// There the state may be read and edited. After a throw it is undefined until the next Load.
func (k *Kernel) RunSteps(more []command.Record, afterStep func(rules.System)) (throw *Throw) {
	defer func() {
		if thrown := recover(); thrown != nil {
			k.at.inStep = false
			throw = k.throwFrom(thrown)
		}
	}()
	k.beginTick(more)
	halted := k.isHalted()
	for i := 0; i < len(k.order) && !halted; i++ {
		system := k.order[i]
		k.at = whereabouts{system: system, entity: -1, inStep: true}
		k.forms[system](k)
		k.at.inStep = false
		if afterStep != nil {
			afterStep(system)
		}
	}
	// Only a changed rule leaves commands that never ran.
	for len(k.results) < len(k.executed) {
		k.results = append(k.results, command.RejectedPrerequisitesNotMet)
	}
	return nil
}

func (k *Kernel) beginTick(more []command.Record) {
	block := &k.state.Kernel
	block.Tick++
	k.executed, k.results = k.executed[:0], k.results[:0]
	k.log.beginTick()
	if len(block.Held)+len(more) == 0 {
		return
	}
	due := 0
	for due < len(block.Held) && block.Held[due].TargetTick() <= block.Tick {
		due++
	}
	k.executed = append(k.executed, block.Held[:due]...)
	k.executed = append(k.executed, more...)
	block.Held = slices.Delete(block.Held, 0, due)
}
