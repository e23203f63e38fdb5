package sim

import (
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// stepVision recomputes the fog on even ticks. Combat in an odd tick uses the tick before.
func (k *Kernel) stepVision() {
	r, vision := &k.Rules.Vision, &k.state.Vision
	if !k.isDue(r.Interval, r.Phase) {
		return
	}
	for _, mask := range vision.Teams {
		if r.ForgetsVisible.On() {
			clear(mask.Now.Words)
		}
		if !r.RemembersExplored.On() {
			copy(mask.Seen.Words, mask.Now.Words)
		}
	}
	for _, index := range k.counted().all {
		e := k.entity(index)
		if int(e.Owner) >= len(vision.Teams) || !k.reveals(index) {
			continue
		}
		k.requireSight(index)
		if r.SharesSight {
			k.reveal(e, vision.Teams)
		} else {
			k.reveal(e, vision.Teams[e.Owner:e.Owner+1])
		}
	}
	vision.Committed = 1
	if r.StampsUpdate.On() {
		vision.LastRecompute = k.Tick()
	}
}

func (k *Kernel) requireSight(index int32) {
	if k.entity(index).Sight < 0 {
		k.at.entity = int(index)
		panic(negativeSight)
	}
}

func (k *Kernel) reveals(index int32) bool {
	r, e := &k.Rules.Vision, k.entity(index)
	switch {
	case k.census.isSite[index] && !r.SitesSee.On():
		return false
	case e.Role.IsBuilding():
		return r.BuildingsSee.On() && (r.SeesOnLowPower.On() || !k.lowPower(e.Owner))
	}
	return r.UnitsSee.On()
}

// reveal makes visible the cells within an entity's sight. Nothing blocks sight.
func (k *Kernel) reveal(e *state.Entity, masks []state.Mask) {
	r, vision := &k.Rules.Vision, &k.state.Vision
	centre, radius := k.terrain.clamp(e.X, e.Y), max(0, int64(e.Sight)+int64(r.ExtraSight))
	if r.CentreRoundsToNearest {
		centre = k.terrain.nearest(e.X, e.Y)
	}
	if e.Role == rules.Radar {
		radius += int64(r.ExtraRadarSight)
	}
	// The square around the disc, less the edges that a changed rule leaves out.
	extent := func(edge rules.Edges) int {
		cells := int((radius + int64(fix.One) - 1) >> 16)
		if r.LostEdges&edge != 0 {
			return cells - 1
		}
		return cells
	}
	x0, y0 := int(centre.X), int(centre.Y)
	firstX, lastX := max(x0-extent(rules.LowX), 0), min(x0+extent(rules.HighX), int(vision.Width)-1)
	firstY, lastY := max(y0-extent(rules.LowY), 0), min(y0+extent(rules.HighY), int(vision.Height)-1)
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

// squaredSightDistance is in raw units. The game measures from cell to cell, in a straight line.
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

// isVisible reports whether a team saw a cell at the last update of the fog.
func (k *Kernel) isVisible(team nova.Slot, cell state.Cell) bool {
	vision := &k.state.Vision
	return int(team) < len(vision.Teams) && k.sight.visibleNow(vision, int(team)).Has(int(cell.X), int(cell.Y))
}
