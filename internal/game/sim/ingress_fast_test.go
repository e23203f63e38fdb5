package sim_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

func TestPassingTheIngressEqualsAdmittingAndSealing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	numbers := []nova.Sequence{0, 1, 2, 3, 5, math.MaxUint32}
	pick := func() nova.Sequence { return numbers[random.IntN(len(numbers))] }
	order := func(tick nova.Tick) command.Record {
		return command.New(command.Header{TargetTick: tick, Slot: nova.Slot(random.IntN(3)), Sequence: pick()},
			command.Payload{Kind: command.Sell, Actors: []nova.EntityID{1024}})
	}
	passed := 0
	for range 500 {
		s := state.Empty(state.Size{Width: 2, Height: 2, Capacity: 1, Teams: 2}, 1)
		for slot := range 2 {
			s.Kernel.Ingress[slot] = state.Ingress{NextSequence: pick(), Watermark: pick() % 3}
		}
		plain, fast := sim.New(sim.StandardHost, s), sim.New(sim.StandardHost, s)
		if waiting := order(nova.Tick(1 + random.IntN(2))); random.IntN(4) == 0 {
			plain.Admit(waiting)
			fast.Admit(waiting)
		}
		records := []command.Record{order(1), order(1), order(1)}
		slices.SortFunc(records, command.Compare)
		records = slices.CompactFunc(records, command.Record.Equal)
		if fast.PassIngress(records) {
			passed++
			for _, record := range records {
				plain.Admit(record)
			}
			if batch := plain.Seal(1); !slices.EqualFunc(batch, records, command.Record.Equal) {
				t.Fatalf("%v passed, and the ingress seals %v", records, batch)
			}
		}
		if fast.Hash() != plain.Hash() {
			t.Fatalf("%v leave another ingress", records)
		}
	}
	if passed < 20 {
		t.Errorf("only %d batches passed", passed)
	}
}
