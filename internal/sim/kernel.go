// Package sim is the game's simulation, bit for bit.
//
// A [Kernel] holds a [state.State] and the indexes derived from it. Each system's
// rules have one file, in the order of [Kernel.RunWith]. The files that end in
// _index hold what makes them fast, and say why each shortcut is exact.
//
// The kernel runs on any values that a State can hold, since triage plays states
// that the game would refuse to restore.
package sim

import (
	"slices"

	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Host is what a match is played with but no snapshot stores.
type Host struct {
	Rules  *rules.Set
	Active state.SlotSet
}

// A Kernel plays one match. The zero Kernel is ready for [Kernel.Load].
type Kernel struct {
	Host
	state state.State

	census  census
	terrain terrain
	crowd   crowd
	sight   sight
	foes    foes
	// A row or an attack target can only be stale after one of these was set.
	staleRows, staleTargets bool

	pendingCount int
	executed     []command.Record
	results      []command.Result
	at           whereabouts

	// These are scratch space, kept so that a steady tick allocates nothing.
	sealed     []command.Record
	payload    command.Payload
	actors     []*state.Entity
	repairers  []state.Repair
	encoder    state.Encoder
	savedBlock state.KernelBlock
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
	k.reindex()
}

// Fork makes k a copy of other. Unlike a snapshot, this loses nothing.
func (k *Kernel) Fork(other *Kernel) { k.Load(other.Host, other.State()) }

// Edit is the one way to change the stored state between ticks.
func (k *Kernel) Edit(change func(*state.State)) {
	change(k.State())
	k.reindex()
}

func (k *Kernel) reindex() {
	s := &k.state
	k.census.reset(&s.Entities)
	k.terrain.reset(s)
	k.crowd.reset(s)
	k.sight.reset(s)
	k.staleRows, k.staleTargets, k.pendingCount = true, true, 0
	for slot := range s.Kernel.Ingress {
		k.pendingCount += len(s.Kernel.Ingress[slot].Pending)
	}
}

// State brings the lazy fields up to date and returns the kernel's own state.
// The caller must not change it, and it is valid until the kernel next moves.
func (k *Kernel) State() *state.State {
	k.crowd.settle(k.state.Entities.Slots, k.counted().mobile)
	for team := range k.state.Vision.Teams {
		k.sight.visibleNow(&k.state.Vision, team)
	}
	return &k.state
}

// Tick is the tick that ran last.
func (k *Kernel) Tick() nova.Tick { return k.state.Kernel.Tick }

// Hash is the state hash.
func (k *Kernel) Hash() nova.Hash { return k.encoder.Hash(k.State()) }

// Executed returns the commands of the last tick and their results, which are
// valid until the next. After a fault there may be fewer results than commands.
func (k *Kernel) Executed() ([]command.Record, []command.Result) { return k.executed, k.results }

// Run plays one tick with the commands that were handed over for it.
func (k *Kernel) Run() *Fault { return k.RunWith(nil) }

// RunWith is Run with more commands, which pass no ingress and execute last.
// After a fault the state is undefined until the next Load.
func (k *Kernel) RunWith(more []command.Record) (fault *Fault) {
	defer func() {
		if thrown := recover(); thrown != nil {
			fault = k.faultFrom(thrown)
		}
	}()
	block := &k.state.Kernel
	block.Tick++
	k.executed, k.results = k.executed[:0], k.results[:0]
	if len(block.Held)+len(more) > 0 {
		due := 0
		for due < len(block.Held) && block.Held[due].TargetTick() <= block.Tick {
			due++
		}
		k.executed = append(append(k.executed, block.Held[:due]...), more...)
		block.Held = slices.Delete(block.Held, 0, due)
		k.enter(commandPhase)
		for _, record := range k.executed {
			k.results = append(k.results, k.execute(record))
		}
	}
	k.stepEconomy()
	k.stepConstruction()
	k.stepProduction()
	k.state.Pathfinding.Clock = block.Tick
	k.stepMovement()
	k.stepVision()
	k.stepCombat()
	k.stepVictory()
	return nil
}

// spawn adds an entity to the store and the indexes. The store must not be full.
func (k *Kernel) spawn(e state.Entity) *state.Entity {
	index := k.state.Entities.Spawn(e)
	spawned := &k.state.Entities.Slots[index]
	k.census.add(index)
	k.crowd.add(index, spawned)
	return spawned
}

func (k *Kernel) despawn(index int) {
	k.state.Entities.Despawn(index)
	k.census.remove(index)
	k.crowd.remove(index)
	k.staleRows, k.staleTargets = true, true
}

// resized returns s with length n, in the same memory if that is large enough.
// What the elements hold is left over from before.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
