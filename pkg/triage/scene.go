package triage

import (
	"context"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A Scene is the map over the ticks that lead up to the desync, for drawing.
type Scene struct {
	Width     int       `json:"width"`
	Height    int       `json:"height"`
	FirstTick nova.Tick `json:"first_tick"`
	// Fields are the cells of the Aetherium fields.
	Fields [][2]uint16 `json:"fields"`
	// Expected has the entities of the re-simulation for each tick from FirstTick on.
	Expected [][]Marker `json:"expected"`
	// Actual has the same for each client that differs, but only the entities that
	// do. A tick is nil if it is unknown, as all but the last are with no proven cause.
	Actual map[nova.Slot][][]Marker `json:"actual"`
}

// A Marker is an entity on the map.
type Marker struct {
	Index    int        `json:"index"`
	Owner    nova.Slot  `json:"owner"`
	Role     string     `json:"role"`
	X        nova.Fixed `json:"x"`
	Y        nova.Fixed `json:"y"`
	Health   int32      `json:"health"`
	Building bool       `json:"building,omitzero"`
	// Missing marks an entity that only the re-simulation has.
	Missing bool `json:"missing,omitzero"`
}

func marker(index int, e *state.Entity) Marker {
	return Marker{
		Index: index, Owner: e.Owner, Role: e.Role.String(), X: e.X, Y: e.Y, Health: e.Health,
		Building: e.Role.IsBuilding(),
	}
}

// markers lists the entities of s, or with a base only those that differ from it.
func markers(s, base *state.State) []Marker {
	list := []Marker{}
	for index := range s.Entities.Slots {
		var expected *state.Entity
		if base != nil {
			expected = base.Entities.At(index)
		}
		if e := s.Entities.At(index); e != nil && (expected == nil || *e != *expected) {
			list = append(list, marker(index, e))
		} else if e == nil && expected != nil {
			list = append(list, marker(index, expected))
			list[len(list)-1].Missing = true
		}
	}
	return list
}

func buildScene(ctx context.Context, r *analysis.Result) *Scene {
	w := r.Window
	if w == nil {
		return nil
	}
	scene := &Scene{
		Width: w.End().Size().Width, Height: w.End().Size().Height, FirstTick: w.First,
		Fields: [][2]uint16{}, Actual: map[nova.Slot][][]Marker{},
	}
	for _, field := range w.End().Economy.Fields {
		scene.Fields = append(scene.Fields, [2]uint16{field.Cell.X, field.Cell.Y})
	}
	for _, s := range w.States {
		scene.Expected = append(scene.Expected, markers(s, nil))
	}
	for _, c := range r.Clients {
		if !c.Differs() {
			continue
		}
		ticks := append(make([][]Marker, len(w.States)-1), markers(c.State, w.End()))
		for i, s := range r.ClientStates(ctx, c.Slot) {
			ticks[i] = markers(s, w.States[i])
		}
		scene.Actual[c.Slot] = ticks
	}
	return scene
}
