package state_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

const capacity = 8

// busy returns a state with at least one row in every table.
func busy(t *testing.T) *state.State {
	s := state.Empty(state.Size{Width: 32, Height: 32, Capacity: capacity, Teams: 2}, 1)
	s.Economy.Players[0].Credits = 2000
	s.Economy.Fields = []state.Deposit{{ID: 1, Cell: state.CellAt(30, 30)}, {ID: 2, Cell: state.CellAt(30, 20)}}
	k := sim.New(sim.StandardHost, s)
	hq := k.Stage(0, rules.HQ, state.CellAt(1, 1))
	barracks := k.Stage(0, rules.Barracks, state.CellAt(1, 10))
	builders := []nova.EntityID{
		k.Stage(0, rules.Builder, state.CellAt(20, 20)), k.Stage(0, rules.Builder, state.CellAt(24, 20)),
	}
	k.Edit(func(s *state.State) { s.Entities.ByID(hq).Health-- })
	var records []command.Record
	for _, payload := range []command.Payload{
		{Kind: command.Move, Actors: builders, X: 9 << 16},
		{Kind: command.Move, Actors: builders, X: 10 << 16},
		{Kind: command.Repair, Actors: builders, Target: hq},
		{Kind: command.PlaceBuilding, Definition: uint16(rules.Power), GridX: 8, GridY: 1},
		{Kind: command.QueueUnit, Actors: []nova.EntityID{barracks}, Definition: uint16(rules.BasicInfantry), Count: 1},
		{Kind: command.SetRallyPoint, Actors: []nova.EntityID{hq}},
	} {
		records = append(records, command.New(command.Header{}, payload))
	}
	if thrown := k.RunWith(records); thrown != nil {
		t.Fatal(thrown)
	}
	return k.State().Clone()
}

func restore(snap *snapshot.Snapshot) *nova.Error {
	s, problem := state.Decode(snap)
	if problem != nil {
		return problem
	}
	return s.Validate(sim.StandardHost.Rules, sim.StandardHost.Active)
}

func wantRefusal(t *testing.T, snap *snapshot.Snapshot, block nova.Block) {
	t.Helper()
	if problem := restore(snap); problem == nil || problem.Code != nova.RestoreFailed || *problem.Block != block {
		t.Errorf("got %v, want a refusal of block %d", problem, block)
	}
}

func wantUnknown(t *testing.T, snap *snapshot.Snapshot, block nova.Block) {
	t.Helper()
	if problem := restore(snap); problem == nil || problem.Code != nova.UnknownBlock || *problem.Block != block {
		t.Errorf("got %v, want block %d to be unknown", problem, block)
	}
}

// rewritten returns the snapshot with one block's bytes changed.
func rewritten(s *state.State, id nova.Block, change func([]byte) []byte) *snapshot.Snapshot {
	blocks := s.Snapshot().Blocks
	i := slices.IndexFunc(blocks, func(b snapshot.Block) bool { return b.ID == id })
	blocks[i].Content = change(bytes.Clone(blocks[i].Content))
	return snapshot.New(blocks)
}

func TestAStateReadsBackAsTheSameBytes(t *testing.T) {
	snap := busy(t).Snapshot()
	if problem := restore(snap); problem != nil {
		t.Fatal(problem)
	}
	if s, _ := state.Decode(snap); !bytes.Equal(s.Snapshot().Bytes(), snap.Bytes()) {
		t.Error("the bytes differ")
	}
}

func TestEveryBlockNeedsItsVersionAndItsExactLength(t *testing.T) {
	s := busy(t)
	for i, block := range s.Snapshot().Blocks {
		t.Run(block.ID.String(), func(t *testing.T) {
			wantRefusal(t, snapshot.New(slices.Delete(s.Snapshot().Blocks, i, i+1)), block.ID)
			wantRefusal(t, rewritten(s, block.ID, func(b []byte) []byte { return append(b, 0) }), block.ID)
			wantUnknown(t, rewritten(s, block.ID, func(b []byte) []byte { b[0]++; return b }), block.ID)
			for length := range len(block.Content) {
				wantRefusal(t, rewritten(s, block.ID, func(b []byte) []byte { return b[:length] }), block.ID)
			}
		})
	}
	wantUnknown(t, snapshot.New(append(s.Snapshot().Blocks, snapshot.Block{ID: 103})), 103)
}

func TestMalformedBlocksAreRefused(t *testing.T) {
	const freeList = 1 + 4 + 4 + 2*capacity + 4
	for name, c := range map[string]struct {
		block  nova.Block
		offset int
		value  byte
	}{
		"an unknown ingress version":     {nova.BlockKernel, 25, 2},
		"a capacity of 0":                {nova.BlockEntities, 1, 0},
		"a capacity past the block":      {nova.BlockEntities, 4, 0x7f},
		"a wrong count of entities":      {nova.BlockEntities, 5, 4},
		"a free index out of range":      {nova.BlockEntities, freeList, capacity},
		"a repeated free index":          {nova.BlockEntities, freeList, 6},
		"a living entity listed as free": {nova.BlockEntities, freeList, 0},
		"an active flag of 2":            {nova.BlockEntities, freeList + 3*4, 2},
		"a width of 0":                   {nova.BlockVision, 1, 0},
		"no teams":                       {nova.BlockVision, 5, 0},
		"nine teams":                     {nova.BlockVision, 5, 9},
		"a fog value of 3":               {nova.BlockVision, 11, 3},
		"65 producers":                   {nova.BlockProduction, 1, 65},
		"six entries in a queue":         {nova.BlockProduction, 15, 6},
		"seven slots":                    {nova.BlockVictory, 1, 7},
	} {
		t.Run(name, func(t *testing.T) {
			wantRefusal(t, rewritten(busy(t), c.block, func(b []byte) []byte { b[c.offset] = c.value; return b }),
				c.block)
		})
	}
}

func TestWhichValuesRestore(t *testing.T) {
	// Each row has the last value that the game takes for a field, and the first that it refuses.
	for _, c := range []struct {
		path           string
		taken, refused int64
	}{
		{"entities[2].id.index", 2, 3},
		{"entities[2].id.generation", 1, 2},
		{"entities[2].role", 17, 18},
		{"entities[2].move_speed", 0, -1},
		{"entities[2].radius", 0, -1},
		{"entities[2].sight_radius", 0, -1},
		{"entities[2].cargo_ae", 0, -1},
		{"entities[2].cargo_ae", 330, 331},
		{"entities[2].is_returning_cargo", 1, 2},
		{"entities[2].is_moving", 1, 2},
		{"pathfinding.has_mru", 1, 0},
		{"pathfinding.mru.x", 9, 8},
		{"pathfinding.entries[0].x", 0, 10},
		{"pathfinding.entries[0].x", 0, 32},
		{"vision.has_committed_view", 1, 2},
		{"economy.players[7].credits", 0, -1},
		{"economy.players[7].power_provided", 0, -1},
		{"economy.players[7].power_required", 0, -1},
		{"economy.players[7].faction", 1, 2},
		{"economy.fields[0].field_id", 3, 0},
		{"economy.fields[0].field_id", 3, 2},
		{"economy.fields[0].x", 65534, 65535},
		{"economy.fields[0].remaining", 0, -1},
		{"construction.sites[0].definition_id", 28, 29},
		{"construction.sites[0].origin_x", 125, 126},
		{"construction.sites[0].origin_x", 4, 3},
		{"construction.sites[0].entity", 1024 + 7, 7},
		{"construction.sites[0].entity", 2048 + 7, 2048},
		{"construction.sites[0].builder", 0, 1},
		{"construction.sites[0].progress", 0, -1},
		{"construction.sites[0].progress", 150 << 16, 150<<16 + 1},
		{"construction.repairs[0].target", 1024, 1023},
		{"construction.repairs[0].builder", 1024, 1027},
		{"production.producers[0].entity", 1030, 1023},
		{"production.producers[0].entity", 2048, 1024},
		{"production.producers[0].entries[0].unit_def_id", 34, 3},
		{"production.producers[0].entries[0].remaining_count", 1, 0},
		{"production.producers[0].entries[0].progress", 0, -1},
		{"production.producers[0].entries[0].progress", 100 << 16, 100<<16 + 1},
		{"victory.outcome", 3, 4},
		{"victory.outcome", 2, 1},
		{"victory.winner_slot", 255, 0},
		{"victory.decided_tick", 0, 1},
		{"victory.slots[0].engaged", 1, 2},
		{"victory.slots[0].reveal_hold_ticks", 600, 601},
		{"victory.slots[1].had_hq", 0, 1},
	} {
		t.Run(c.path, func(t *testing.T) {
			s := busy(t)
			fields := s.Fields()
			field := &fields[slices.IndexFunc(fields, func(f state.Field) bool { return f.Path.String() == c.path })]
			with := func(raw int64) *snapshot.Snapshot {
				changed := s.Clone()
				new(state.Encoder).Change(changed, field, func(int64) int64 { return raw })
				return changed.Snapshot()
			}
			if problem := restore(with(c.taken)); problem != nil {
				t.Errorf("%d: %v", c.taken, problem)
			}
			wantRefusal(t, with(c.refused), field.Block)
		})
	}
}

func TestImpossibleKernelBlocksAreRefused(t *testing.T) {
	stop := func(tick nova.Tick, slot nova.Slot, sequence nova.Sequence) []command.Record {
		header := command.Header{TargetTick: tick, Slot: slot, Sequence: sequence}
		return []command.Record{command.New(header, command.Payload{Kind: command.Stop, Actors: []nova.EntityID{1024}})}
	}
	type block = state.KernelBlock
	for name, change := range map[string]func(*block){
		"both PRNG words 0":                func(k *block) { k.PRNG = [2]uint64{} },
		"an order as a session action":     func(k *block) { k.Actions = []state.Action{{Kind: command.Move}} },
		"a batch for a past tick":          func(k *block) { k.Held = stop(1, 0, 1) },
		"a batch out of order":             func(k *block) { k.Held = append(stop(5, 1, 1), stop(5, 0, 1)...) },
		"a command pending in a free slot": func(k *block) { k.Ingress[2].Pending = stop(5, 2, 1) },
		"a command under another slot":     func(k *block) { k.Ingress[0].Pending = stop(5, 1, 1) },
		"a repeated pending sequence": func(k *block) {
			k.Ingress[0].Pending = append(stop(5, 0, 1), stop(6, 0, 1)...)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := busy(t)
			change(&s.Kernel)
			wantRefusal(t, s.Snapshot(), nova.BlockKernel)
		})
	}
}
