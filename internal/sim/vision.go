package sim

import (
	"github.com/novarec/novarec/internal/bitgrid"
	"github.com/novarec/novarec/internal/fix"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A disc is what one entity sees. Nothing blocks sight.
type disc struct {
	centre state.Cell
	radius nova.Fixed
	team   nova.Slot
}

// stepVision recomputes the fog on even ticks. Combat in an odd tick uses the tick before.
func (k *Kernel) stepVision() {
	if k.Tick()%2 != 0 {
		return
	}
	k.enter(visionPhase)
	vision := &k.state.Vision
	k.sight.beginRound()
	for _, index := range k.counted().all {
		e := &k.state.Entities.Slots[index]
		if int(e.Owner) >= len(vision.Teams) {
			continue
		}
		if e.Sight < 0 {
			k.at.entity = int(index)
			panic(negativeSight)
		}
		k.sight.note(vision, index, disc{k.crowd.members[index].cell, e.Sight, e.Owner})
	}
	vision.LastRecompute, vision.Committed = k.Tick(), 1
}

// limit is the largest squared distance, in whole cells, that the disc covers.
func (d disc) limit() int64 { return int64(d.radius) * int64(d.radius) >> 32 }

func (d disc) covers(cell state.Cell) bool {
	dx, dy := int64(cell.X)-int64(d.centre.X), int64(cell.Y)-int64(d.centre.Y)
	return dx*dx+dy*dy <= d.limit()
}

func (d disc) draw(grid *bitgrid.Grid) {
	limit, x, y := d.limit(), int(d.centre.X), int(d.centre.Y)
	reach := int(fix.FloorSqrt(limit))
	for row := max(y-reach, 0); row <= min(y+reach, grid.Height-1); row++ {
		half := int(fix.FloorSqrt(limit - int64(row-y)*int64(row-y)))
		grid.AddSpan(row, max(x-half, 0), min(x+half, grid.Width-1))
	}
}
