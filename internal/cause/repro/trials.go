package repro

import (
	"context"
	"slices"

	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
)

const (
	// mostKeyframes bounds the memory of the saved positions.
	mostKeyframes = 32
	// quickStride is the number of ticks between two comparisons of the states in
	// a quick trial. Comparing takes longer than a tick.
	quickStride = 16
)

// trials plays one match with changing lists of commands, and watches for an event.
type trials struct {
	// kernels has one kernel to watch for a throw, or two to watch them diverge.
	kernels []*sim.Kernel
	// wanted is the throw to watch for. If it is nil, any will do.
	wanted *sim.Throw
	// thrown is how each kernel threw in the last tick that was played, or nil.
	thrown [2]*sim.Throw
	exact  bool
	// keyframes are copies of the kernels under the commands kept so far, by tick. The first is the start.
	keyframes [][]*sim.Kernel
	encoder   state.Encoder
}

// newTrials takes the kernels at the start of the match.
func newTrials(start ...*sim.Kernel) *trials {
	return &trials{kernels: forks(start), keyframes: [][]*sim.Kernel{forks(start)}, exact: true}
}

func forks(kernels []*sim.Kernel) []*sim.Kernel {
	copies := make([]*sim.Kernel, len(kernels))
	for i, k := range kernels {
		copies[i] = &sim.Kernel{}
		copies[i].Fork(k)
	}
	return copies
}

// setExact chooses between comparing the states after every tick, and only now and then.
func (t *trials) setExact(exact bool) {
	t.exact = exact
	t.keyframes = t.keyframes[:1]
}

// forgetFrom drops the keyframes that a change of the commands at tick makes stale.
func (t *trials) forgetFrom(tick nova.Tick) {
	t.keyframes = t.keyframes[:t.keyframesBefore(tick)]
}

func (t *trials) keyframesBefore(tick nova.Tick) int {
	count := len(t.keyframes)
	for count > 1 && t.keyframes[count-1][0].Tick() >= tick {
		count--
	}
	return count
}

// run plays up to the tick last, and returns the tick of the event. Before
// changedAt, the commands must be those that were kept so far.
func (t *trials) run(ctx context.Context, commands player.Script, changedAt, last nova.Tick) (nova.Tick, bool) {
	for i, saved := range t.keyframes[t.keyframesBefore(min(changedAt, last))-1] {
		t.kernels[i].Fork(saved)
	}
	spacing := max(quickStride, (last-t.keyframes[0][0].Tick())/mostKeyframes)
	tick := t.kernels[0].Tick()
	for tick < last && ctx.Err() == nil {
		tick++
		for i, k := range t.kernels {
			err := commands.Step(k, player.Hooks{})
			t.thrown[i] = player.ThrowOf(err)
			if err != nil && t.thrown[i] == nil {
				return 0, false
			}
		}
		if t.thrown != [2]*sim.Throw{} {
			return tick, t.throwIsEvent()
		}
		if t.haveDiverged(t.exact || tick%quickStride == 0 || tick == last) {
			return tick, true
		}
		if tick < changedAt && tick >= t.keyframes[len(t.keyframes)-1][0].Tick()+spacing {
			t.keyframes = append(t.keyframes, forks(t.kernels))
		}
	}
	return 0, false
}

// throwIsEvent judges a tick in which a kernel threw. Two rule sets diverge if only one does.
func (t *trials) throwIsEvent() bool {
	if len(t.kernels) == 2 {
		return t.thrown[0] == nil || t.thrown[1] == nil
	}
	// The entity and the very command may differ, since dropping commands changes which they are.
	return t.wanted == nil || t.thrown[0].Condition == t.wanted.Condition && t.thrown[0].System == t.wanted.System
}

func (t *trials) haveDiverged(compareStates bool) bool {
	if len(t.kernels) < 2 {
		return false
	}
	a, b := t.kernels[0], t.kernels[1]
	_, resultsA := a.Executed()
	_, resultsB := b.Executed()
	return !slices.Equal(resultsA, resultsB) || compareStates && !t.encoder.SameHash(a.State(), b.State())
}
