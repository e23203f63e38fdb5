package sim

import (
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// stepVision recomputes the fog on even ticks. Combat in an odd tick uses that of the tick before.
//
//game:method FogOfWarSystem.ExecuteTick
func (k *Kernel) stepVision() {
	if k.Tick()%k.Rules.Vision.Interval != 0 {
		return
	}
	k.recomputeFog()
}

//game:method FogOfWarSystem.Recompute
func (k *Kernel) recomputeFog() {
	vision := &k.state.Vision
	for team := range vision.Teams {
		//game:rule vision.forgets_visible a cell that nobody sees any more stops being visible
		k.fade(&vision.Teams[team])
	}
	for _, index := range k.visit(everyone, k.Plain) {
		e := k.turnOf(index)
		if !e.Active || int(e.Owner) >= len(vision.Teams) {
			continue
		}
		//game:rule vision.reveals an entity reveals the cells around it
		k.lookAround(e)
	}
	//game:rule vision.stamps_update an update of the fog stores its tick
	vision.LastRecompute = k.Tick()
	vision.Committed = 1
}

// fade turns what is visible into what is explored.
//
//game:method FogOfWarSystem.Recompute where visible cells fade
func (k *Kernel) fade(mask *state.Mask) {
	if !k.Plain {
		clear(mask.Now.Words)
		return
	}
	for y := range k.height() {
		for x := range k.width() {
			if mask.At(x, y) == state.Visible {
				mask.Set(x, y, state.Explored)
			}
		}
	}
}

//game:method FogOfWarSystem.Recompute
func (k *Kernel) lookAround(e *state.Entity) {
	k.revealCircle(e, k.columnOf(positionOf(e)), k.rowOf(positionOf(e)))
}

//game:method FogOfWarSystem.GridXOf
func (k *Kernel) columnOf(position vector) int { return max(0, min(k.width()-1, position.x.Cell())) }

//game:method FogOfWarSystem.GridYOf
func (k *Kernel) rowOf(position vector) int { return max(0, min(k.height()-1, position.y.Cell())) }

// revealCircle shows an entity's owner the cells within its sight of a centre. Nothing blocks sight.
//
//game:method FogOfWarSystem.RevealCircle
func (k *Kernel) revealCircle(e *state.Entity, centreX, centreY int) {
	requireSight(e)
	mask := &k.state.Vision.Teams[e.Owner]
	if !k.Plain && mask.Now.Contains(centreX, centreY) {
		k.sight.reveal(disc{centre: state.CellAt(centreX, centreY), radius: e.Sight}, mask)
		return
	}
	extent := int((int64(e.Sight) + int64(fix.One) - 1) >> 16)
	firstX, lastX := max(0, centreX-extent), min(k.width()-1, centreX+extent)
	firstY, lastY := max(0, centreY-extent), min(k.height()-1, centreY+extent)
	for y := firstY; y <= lastY; y++ {
		for x := firstX; x <= lastX; x++ {
			if isInCircle(x-centreX, y-centreY, e.Sight) {
				mask.Set(x, y, state.Visible)
			}
		}
	}
}

// isInCircle measures from cell to cell, so the position within the cell plays no part.
//
//game:method FogOfWarSystem.CellCenterWithinRadius
func isInCircle(dx, dy int, radius nova.Fixed) bool {
	return int64(dx*dx+dy*dy)<<32 <= int64(radius)*int64(radius)
}

// isVisible reports whether a team saw a cell at the last update of the fog.
//
//game:method TeamView.IsVisible
//game:method FogOfWarSystem.GetTeamView
func (k *Kernel) isVisible(team nova.Slot, cell state.Cell) bool {
	now := k.sight.visibleNow(&k.state.Vision, int(team))
	return now.Has(int(cell.X), int(cell.Y))
}
