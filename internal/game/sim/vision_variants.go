package sim

import (
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
)

//game:replaces Kernel.stepVision if r.Vision.Phase != 0
func (k *Kernel) stepVisionVariant() {
	if k.isDue(k.Rules.Vision.Interval, k.Rules.Vision.Phase) {
		k.recomputeFog()
	}
}

//game:replaces Kernel.fade if !r.Vision.RemembersExplored.On()
func (k *Kernel) fadeVariant(mask *state.Mask) {
	clear(mask.Now.Words)
	clear(mask.Seen.Words)
}

//game:replaces Kernel.lookAround if r.Vision.ViewerVariants != usual.Vision.ViewerVariants
func (k *Kernel) lookAroundVariant(e *state.Entity) {
	r := &k.Rules.Vision
	reveals := r.UnitsSee.On()
	if e.Role.IsBuilding() {
		reveals = r.BuildingsSee.On() && (r.SeesOnLowPower.On() || !k.isLowOnPower(e.Owner))
	}
	if reveals && (r.SitesSee.On() || !k.isSite(e)) {
		k.lookAround(e)
	}
}

//game:replaces Kernel.revealCircle if r.Vision.SightVariants != usual.Vision.SightVariants
func (k *Kernel) revealCircleVariant(e *state.Entity, centreX, centreY int) {
	requireSight(e)
	k.revealShape(e, state.CellAt(centreX, centreY))
}

func (k *Kernel) revealShape(e *state.Entity, centre state.Cell) {
	r, masks := &k.Rules.Vision, k.state.Vision.Teams
	radius := max(0, int64(e.Sight)+int64(r.ExtraSight))
	if r.CentreRoundsToNearest {
		centre = k.nearestCorner(positionOf(e))
	}
	if e.Role == rules.Radar {
		radius += int64(r.ExtraRadarSight)
	}
	if !r.SharesSight {
		masks = masks[e.Owner : e.Owner+1]
	}
	// extent is the distance to one side of the square around the disc.
	extent := func(edge rules.Edges) int {
		cells := int((radius + int64(fix.One) - 1) >> 16)
		if r.LostEdges&edge != 0 {
			return cells - 1
		}
		return cells
	}
	firstX, lastX := max(int(centre.X)-extent(rules.LowX), 0), min(int(centre.X)+extent(rules.HighX), k.width()-1)
	firstY, lastY := max(int(centre.Y)-extent(rules.LowY), 0), min(int(centre.Y)+extent(rules.HighY), k.height()-1)
	limit := radius*radius + int64(r.ExtraSquared)<<32
	for y := firstY; y <= lastY; y++ {
		// Every shape is convex, so what it covers of a row is one span.
		from, to := firstX, lastX
		for from <= to && squaredSightDistance(r.Shape, e, centre, from, y) > limit {
			from++
		}
		for from < to && squaredSightDistance(r.Shape, e, centre, to, y) > limit {
			to--
		}
		for i := 0; i < len(masks) && from <= to; i++ {
			masks[i].Now.AddSpan(y, from, to)
			masks[i].Seen.AddSpan(y, from, to)
		}
	}
}

// squaredSightDistance is in raw units. The default case is the game's.
func squaredSightDistance(shape rules.Shape, e *state.Entity, centre state.Cell, x, y int) int64 {
	dx, dy := int64(x-int(centre.X))<<16, int64(y-int(centre.Y))<<16
	switch shape {
	case rules.Square:
		return rules.Chebyshev.Squared(dx, dy)
	case rules.Diamond:
		return rules.Manhattan.Squared(dx, dy)
	case rules.DiscToMiddles:
		dx, dy = int64(x)<<16+int64(fix.Half)-int64(e.X), int64(y)<<16+int64(fix.Half)-int64(e.Y)
	case rules.DiscToCorners:
		dx, dy = int64(x)<<16-int64(e.X), int64(y)<<16-int64(e.Y)
	default:
	}
	return dx*dx + dy*dy
}
