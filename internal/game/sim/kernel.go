// Package sim is the game's simulation, bit for bit, under any [rules.Set].
//
// A [Kernel] holds a [state.State] and the indexes derived from it. A tick is the table in steps.go.
//
// The plain forms state the game's rules once, a function for each of its methods. A //game: mark names
// that method, and internal/dev/sitegen explains the marks. The other kinds of file are:
//
//   - *_fast.go, which gives the same results by shortcuts, and says why each is exact;
//   - *_variants.go, with code that the game might have instead, for a search to try;
//   - varied_generated.go, a copy of the plain forms in which small edits can be switched on;
//   - those marked as upkeep, which hold indexes and events, and no rule.
//
// Within a plain form, a shortcut begins with a test of Plain. The generated copy never takes it.
//
// The kernel runs on any values that a State can hold, since triage plays states
// that the game would refuse to restore.
package sim

import (
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Host is what a match is played with but no snapshot stores.
type Host struct {
	Rules  *rules.Set
	Active state.SlotSet
	// Plain turns off the fast forms and every other shortcut, for tests to compare with.
	Plain bool
}

// A Kernel plays one match. The zero Kernel is ready for [Kernel.Load].
type Kernel struct {
	// Host is for reading. [Kernel.SetRules] changes the rules.
	Host
	state state.State
	// order lists the steps of a tick, and forms has the function that runs each.
	order  []rules.System
	forms  [rules.StepCount]func(*Kernel)
	varied variedForms

	terrain terrain
	//game:upkeep
	census census
	//game:upkeep
	grid neighbourGrid
	//game:upkeep
	sight sight
	//game:upkeep
	foes foeIndex
	// A row or an attack target can only be stale after one of these was set.
	//game:upkeep
	staleRows, staleTargets bool

	pendingCount int
	executed     []command.Record
	results      []command.Result
	//game:upkeep
	at whereabouts
	//game:upkeep
	log eventLog

	scratch
}

// scratch is working space, kept so that a steady tick allocates nothing.
type scratch struct {
	sealed      []command.Record
	payload     command.Payload
	result      command.Result
	actors      []int32
	sorted      []int32
	repairers   []state.Repair
	positions   []vector
	overlapping []int32
	aiming      []fighter
	//game:upkeep
	listed []int32
	//game:upkeep
	queue      []state.Cell
	encoder    state.Encoder
	savedBlock state.KernelBlock
	distances  distanceCache
}

// New returns a kernel at a copy of s.
func New(host Host, s *state.State) *Kernel {
	k := &Kernel{}
	k.Load(host, s)
	return k
}

// Load puts the kernel at a copy of s, reusing its memory.
func (k *Kernel) Load(host Host, s *state.State) {
	k.Host = host
	k.state.CopyFrom(s)
	k.executed, k.results = k.executed[:0], k.results[:0]
	k.log.reset()
	k.reindex()
}

// Fork makes k a copy of other. Unlike a snapshot, this loses nothing.
func (k *Kernel) Fork(other *Kernel) { k.Load(other.Host, other.State()) }

// Edit is the one way to change the stored state between ticks.
func (k *Kernel) Edit(change func(*state.State)) {
	change(k.State())
	k.reindex()
}

// SetRules goes on under other rules.
func (k *Kernel) SetRules(set *rules.Set) {
	k.Edit(func(*state.State) { k.Rules = set })
}

func (k *Kernel) reindex() {
	s := &k.state
	k.chooseSteps()
	k.census.reset(&s.Entities)
	k.overlapping = resized(k.overlapping, len(s.Entities.Slots))
	k.terrain.reset(s, k.Rules.Terrain)
	k.grid.reset(s, k.Rules.Movement.TicksPerSecond)
	k.sight.reset(s, k.Rules.Vision.UnitSight)
	k.staleRows, k.staleTargets, k.pendingCount = true, true, 0
	for slot := range s.Kernel.Ingress {
		k.pendingCount += len(s.Kernel.Ingress[slot].Pending)
	}
}

// State brings the lazy fields up to date and returns the kernel's own state.
// The caller must not change it, and it is valid until the kernel next moves.
// It panics inside a step, where it would rebuild the lists that the step walks.
func (k *Kernel) State() *state.State {
	if k.at.inStep {
		panic("sim: the state was read inside the " + k.at.system.String() + " step")
	}
	k.grid.settle(k.state.Entities.Slots, k.visit(mobile, false))
	for team := range k.state.Vision.Teams {
		k.sight.visibleNow(&k.state.Vision, team)
	}
	return &k.state
}

// Peek is [Kernel.State] at no cost, for a caller that reads neither the
// entities' rotations nor which cells are visible now. Those may be out of date.
func (k *Kernel) Peek() *state.State { return &k.state }

// Tick is the tick that ran last.
//
//game:upkeep
func (k *Kernel) Tick() nova.Tick { return k.state.Kernel.Tick }

// Hash is the state hash.
func (k *Kernel) Hash() nova.Hash { return k.encoder.Hash(k.State()) }

// Population is the number of living entities, which is what a tick's cost grows with.
func (k *Kernel) Population() int { return len(k.state.Entities.Slots) - len(k.state.Entities.Free) }

// Executed returns the commands of the last tick and their results, which are
// valid until the next. After a throw there may be fewer results than commands.
func (k *Kernel) Executed() ([]command.Record, []command.Result) { return k.executed, k.results }

// resized returns s with length n, in the same memory if that is large enough.
// What the elements hold is left over from before.
//
//game:upkeep
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
