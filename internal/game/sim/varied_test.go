package sim_test

import (
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/game/rules"
	generated "github.com/novarec/novarec/internal/game/sites"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// changeAt finds the first site with this code, and confines the change to some steps if any are given.
func changeAt(t *testing.T, code string, operator generated.Operator, steps ...rules.System) rules.Change {
	t.Helper()
	for _, site := range generated.All() {
		if site.Code == code && site.Operators.Has(operator) {
			change := generated.Change{Site: uint16(site.ID), Operator: operator}
			for _, step := range steps {
				change.Steps |= 1 << step
			}
			return rules.ChangeOf(change)
		}
	}
	t.Fatalf("no site has the code %s and the operator %s", code, operator)
	return rules.Change{}
}

// marching has one unit on its way, under some changes.
func marching(t *testing.T, changes ...rules.Change) stage {
	s := newStage(t, 16)
	goal := state.CellAt(20, 13)
	s.edit(s.put(0, rules.Builder, 10, 10), func(e *state.Entity) { e.Order(goal, goal) })
	s.SetRules(rules.Current.With(changes...))
	return s
}

func TestOnlyTheStepThatReachesASiteRunsGeneratedCode(t *testing.T) {
	s, turns := marching(t, changeAt(t, "entity.Cooldown--", generated.Skipped)), int64(0)
	s.RunSteps(nil, func(step rules.System) {
		if isVaried := s.VariedTurns() > turns; isVaried != (step == rules.Combat) {
			t.Errorf("the %s step runs generated code: %t", step, isVaried)
		}
		turns = s.VariedTurns()
	})
}

func TestAChangeOfSharedCodeCanBeConfinedToAStep(t *testing.T) {
	after := func(changes ...rules.Change) nova.Hash {
		s := marching(t, changes...)
		s.tick()
		return s.Hash()
	}
	const code = "16" // the shift in SimFixed.FromInt
	usual, everywhere := after(), after(changeAt(t, code, generated.OneLess))
	inMovement := after(changeAt(t, code, generated.OneLess, rules.Movement))
	if inCombat := after(changeAt(t, code, generated.OneLess, rules.Combat)); inMovement == usual ||
		inMovement != everywhere || inCombat != usual {
		t.Errorf("unchanged %s, everywhere %s, in movement %s, in combat %s", usual, everywhere, inMovement, inCombat)
	}
}

func TestWhatWouldHangOrCrashTheGameIsAThrow(t *testing.T) {
	for want, change := range map[string]rules.Change{
		"a loop does not end":    changeAt(t, "bit >>= 2", generated.Skipped),
		"the changed code fails": changeAt(t, "w < 0", generated.Never),
	} {
		throw := marching(t, change).Run()
		if throw == nil || !strings.Contains(throw.Condition, want) || len(throw.Places) == 0 {
			t.Errorf("%s gives %+v, want %q", change.Parameter.About, throw, want)
		}
	}
}
