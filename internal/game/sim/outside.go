package sim

import "github.com/novarec/novarec/internal/game/state"

// RequestFlowField asks for the flow field to a cell between two ticks. No rule does, but the game's interface can.
func (k *Kernel) RequestFlowField(cell state.Cell) {
	if k.terrain.open.Contains(int(cell.X), int(cell.Y)) {
		k.Edit(func(*state.State) { k.requestDestination(cell) })
	}
}
