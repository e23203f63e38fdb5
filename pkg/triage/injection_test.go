package triage_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/triage"
)

// An injection is one random fault in one random match.
type injection struct {
	random *rand.Rand
	slot   nova.Slot
	// tick is the first to run with the fault, and label says what it was.
	tick  nova.Tick
	label string
	files []triage.File
}

// inject returns nil if the fault never reached a hash.
func inject(seed uint64) *injection {
	random := rand.New(rand.NewPCG(seed, 7))
	in := &injection{random: random, slot: nova.Slot(random.IntN(2)), tick: nova.Tick(1 + random.IntN(2000))}
	m := samples.Network(seed, 0)
	if seed%2 == 0 {
		m.Start = bot.Skirmish(nova.Seed(seed), sim.StandardSize, 10+random.IntN(40))
		m.Folly, in.tick = 0.3, 1+in.tick/5
	}
	m.Ticks, m.Delay, m.Pace = (in.tick+49)/50*50, nova.Tick(1+random.IntN(5)), 4
	if random.IntN(2) == 0 { // with commands in flight at the desync
		m.QuietUntil = in.tick - 1
	}
	kinds := []func() lockstep.Tamper{in.field, in.field, in.field, in.position, in.entity, in.command}
	m.Tampers[in.slot] = kinds[random.IntN(len(kinds))]()
	match := m.Play()
	if match.DesyncTick == 0 {
		return nil
	}
	in.files = filesOf(match)
	return in
}

// field picks evenly among the kinds of stored field, and then among those of the kind.
func (in *injection) field() lockstep.Tamper {
	return samples.Before(in.tick, func(s *state.State) {
		kinds := map[string][]state.Field{"fog": {s.Vision.CellField(in.random.IntN(2), in.random.IntN(128*128))}}
		for _, f := range s.Fields() {
			if f.Changeable() && !f.IsBookkeeping() && f.Path.String() != "kernel.tick" {
				kinds[f.Path.Pattern()] = append(kinds[f.Path.Pattern()], f)
			}
		}
		kind := kinds[slices.Sorted(maps.Keys(kinds))[in.random.IntN(len(kinds))]]
		f, sign := kind[in.random.IntN(len(kind))], int64(1-2*in.random.IntN(2))
		far, flipped := f.Raw+sign*(2+in.random.Int64N(99)), f.Raw^1<<in.random.IntN(8*f.Size)
		wrong := []int64{f.Raw + sign, f.Raw + sign, far, flipped}[in.random.IntN(4)]
		if f.Unit == state.Boolean {
			wrong = f.Raw ^ 1
		}
		new(state.Encoder).Change(s, &f, func(int64) int64 { return wrong })
		in.label = fmt.Sprintf("%s from %d to %d", f.Path, f.Raw, wrong)
	})
}

func (in *injection) someEntity(s *state.State, wanted func(*state.Entity) bool) *state.Entity {
	for _, index := range in.random.Perm(len(s.Entities.Slots)) {
		if e := s.Entities.At(index); e != nil && wanted(e) {
			return e
		}
	}
	return nil
}

// position is the fault that spreads, so it gets a share of its own.
func (in *injection) position() lockstep.Tamper {
	return samples.Before(in.tick, func(s *state.State) {
		if e := in.someEntity(s, func(e *state.Entity) bool { return e.Moving != 0 }); e != nil {
			*[]*nova.Fixed{&e.X, &e.Y}[in.random.IntN(2)] += nova.Fixed(1 - 2*in.random.IntN(2))
			in.label = fmt.Sprint("the position of moving #", e.Self.Index)
		}
	})
}

func (in *injection) entity() lockstep.Tamper {
	return samples.Before(in.tick, func(s *state.State) {
		if e := in.someEntity(s, func(*state.Entity) bool { return true }); in.random.IntN(2) == 0 {
			s.Entities.Despawn(int(e.Self.Index))
			in.label = fmt.Sprint("missing #", e.Self.Index)
		} else {
			at := state.CellAt(in.random.IntN(128), in.random.IntN(128))
			in.label = fmt.Sprint("extra #", s.Entities.Spawn(state.NewEntity(rules.Current, e.Owner, 12, at)))
		}
	})
}

// command takes the first command from the fault's tick on.
func (in *injection) command() lockstep.Tamper {
	way, lag := in.random.IntN(3), nova.Tick(1+in.random.IntN(5))
	var late []command.Record
	return func(k *sim.Kernel, batch []command.Record) []command.Record {
		if tick := k.Tick() + 1; in.label == "" && tick >= in.tick && len(batch) > 0 {
			in.tick, in.label = tick, fmt.Sprint([]string{"skipped ", "late ", "repeated "}[way], batch[0])
			late = [][]command.Record{nil, batch[:1], nil}[way]
			return [][]command.Record{batch[1:], batch[1:], slices.Concat(batch[:1], batch)}[way]
		} else if tick == in.tick+lag {
			return slices.Concat(late, batch)
		}
		return batch
	}
}
