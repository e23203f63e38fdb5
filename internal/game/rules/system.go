package rules

import "slices"

// A System is a part of the game that a rule belongs to.
type System uint8

// The systems. Those up to Victory are the steps of a tick, in their usual order.
const (
	Execution System = iota
	Economy
	Construction
	Production
	Pathfinding
	Movement
	Vision
	Combat
	Victory
	Numerics
	// Outside is code that is no part of the tick, and should not write to the state.
	Outside

	StepCount   = Victory + 1
	SystemCount = Outside + 1
)

var systemNames = [SystemCount]string{
	"execution", "economy", "construction", "production", "pathfinding", "movement", "vision", "combat", "victory",
	"numerics", "outside",
}

func (s System) String() string { return systemNames[s] }

// A Turn says when a step runs. The zero Turn is its usual place.
type Turn uint8

// The turns. The last three are added to the System that they refer to.
const (
	InOrder Turn = iota
	Never
	Before
	After       = Before + Turn(StepCount)
	SwappedWith = After + Turn(StepCount)
)

func (Turn) names() []string {
	names := []string{"in_order", "never"}
	for _, relation := range []string{"before_", "after_", "swapped_with_"} {
		for step := range StepCount {
			names = append(names, relation+step.String())
		}
	}
	return names
}

// Other returns the step that the turn refers to, if any.
func (t Turn) Other() (step System, found bool) { return System(t-Before) % StepCount, t >= Before }

// isDistinct reports whether the turn gives step an order that no other turn does.
// Of the ways to say that two steps change places, it keeps the one about the later step.
func (t Turn) isDistinct(step System) bool {
	other, _ := t.Other()
	switch {
	case t >= SwappedWith:
		return other+1 < step
	case t >= After:
		return other > step+1
	case t >= Before:
		return other < step
	}
	return true
}

// AppendSteps adds the steps of a tick to steps, in the order in which they run.
func (s *Set) AppendSteps(steps []System) []System {
	for step := range StepCount {
		steps = append(steps, step)
	}
	for step := range StepCount {
		steps = s.Turns[step].apply(step, steps)
	}
	return steps
}

func (t Turn) apply(step System, steps []System) []System {
	other, _ := t.Other()
	from, to := slices.Index(steps, step), slices.Index(steps, other)
	switch {
	case t == Never:
		return slices.Delete(steps, from, from+1)
	case t == InOrder || to < 0 || other == step:
		return steps
	case t >= SwappedWith:
		steps[from], steps[to] = other, step
		return steps
	}
	steps = slices.Delete(steps, from, from+1)
	to = slices.Index(steps, other)
	if t >= After {
		to++
	}
	return slices.Insert(steps, to, step)
}
