package sim

import (
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/command"
)

// require puts the command that is executing through a check. The values are for the log.
//
//game:inline
func (k *Kernel) require(check rules.Check, passed bool, values ...int64) {
	//game:upkeep
	if !passed || k.log.listening {
		k.noteCheck(check, passed, values)
	}
}

// noteCheck ignores a check that the rules do not make. The first check that fails sets the result.
//
//game:upkeep
func (k *Kernel) noteCheck(check rules.Check, passed bool, values []int64) {
	if !k.Rules.Checks[check] {
		return
	}
	if !passed && !k.refused() {
		k.result = check.Info().Result
	}
	if k.log.listening && k.at.inStep {
		noted := CheckResult{Check: check, Passed: passed, Command: len(k.results)}
		copy(noted.Values[:], values)
		k.log.checks = append(k.log.checks, noted)
	}
}

// refused reports whether the command that is executing has failed a check.
//
//game:inline
func (k *Kernel) refused() bool { return k.result != command.Applied }

// SystemOf returns the system that checks and applies a kind of command.
//
//game:upkeep
func SystemOf(kind command.Kind) rules.System {
	switch kind {
	case command.PlaceBuilding, command.CancelConstruction, command.Repair, command.Sell:
		return rules.Construction
	case command.QueueUnit, command.CancelProduction, command.SetRallyPoint:
		return rules.Production
	default:
		return rules.Execution
	}
}
