package sim_test

import (
	"testing"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A stage is a kernel for one test to arrange.
type stage struct {
	*sim.Kernel
	t *testing.T
}

func newStage(t *testing.T, capacity int) stage {
	s := state.Empty(state.Size{Width: 128, Height: 128, Capacity: capacity, Teams: 2}, 1)
	s.Economy.Players[0].Credits = 2000
	s.Economy.Fields = []state.Deposit{{ID: 1, Cell: state.Cell{X: 100, Y: 100}, Remaining: 100}}
	return stage{sim.New(sim.StandardHost, s), t}
}

func (s stage) put(owner nova.Slot, role rules.Role, x, y int) nova.EntityID {
	return s.Stage(owner, role, state.CellAt(x, y))
}

func (s stage) entity(id nova.EntityID) *state.Entity { return s.State().Entities.ByID(id) }

func (s stage) edit(id nova.EntityID, change func(*state.Entity)) {
	s.Edit(func(st *state.State) { change(st.Entities.ByID(id)) })
}

func records(payloads ...command.Payload) (batch []command.Record) {
	for i, payload := range payloads {
		batch = append(batch, command.New(command.Header{Sequence: nova.Sequence(i + 1)}, payload))
	}
	return batch
}

// tick runs one tick with orders of slot 0, and returns their results.
func (s stage) tick(payloads ...command.Payload) []command.Result {
	s.t.Helper()
	if throw := s.RunWith(records(payloads...)); throw != nil {
		s.t.Fatal(throw.Problem())
	}
	_, results := s.Executed()
	return results
}

func (s stage) wait(ticks int) {
	for range ticks {
		s.tick()
	}
}

// restored returns the stage as a fresh host has it after loading a snapshot.
func (s stage) restored() stage {
	s.t.Helper()
	loaded, problem := state.Decode(s.State().Snapshot())
	if problem == nil {
		problem = loaded.Validate(s.Rules, s.Active)
	}
	if problem != nil {
		s.t.Fatal(problem)
	}
	return stage{sim.New(s.Host, loaded), s.t}
}

func one(id nova.EntityID) []nova.EntityID { return []nova.EntityID{id} }

func place(role rules.Role, x, y uint16) command.Payload {
	return command.Payload{Kind: command.PlaceBuilding, Definition: uint16(role), GridX: x, GridY: y}
}

func rally(building nova.EntityID) command.Payload {
	return command.Payload{Kind: command.SetRallyPoint, Actors: one(building)}
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
