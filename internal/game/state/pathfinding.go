package state

import (
	"cmp"
	"fmt"

	"github.com/novarec/novarec/internal/game/bitgrid"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
)

// Pathfinding is block 101. Its directory is state and no mere cache: only a
// destination that is listed in it has a flow field.
type Pathfinding struct {
	// Epoch counts the writes to the cost grid.
	Epoch  uint32
	Clock  nova.Tick
	HasMRU Flag
	// MRU is the destination that was requested last.
	MRU Cell
	// Directory is in the order of CompareCells.
	Directory []Destination
	// Cleared lists the cells of the terrain that were opened with a footprint. It is not stored.
	// Only match setup can put a building on terrain.
	Cleared []Cell
}

// A Destination is an entry of the directory.
type Destination struct {
	Cell     Cell
	LastUsed nova.Tick
	// StaleGrid is nil, unless a changed rule has left the flow field as it was on
	// these open cells. It is not stored, and nothing writes to it.
	StaleGrid *bitgrid.Grid
}

// CompareCells orders cells row by row.
//
//game:upkeep
func CompareCells(a, b Cell) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

// DirectorySize is the most destinations that a map of this size keeps.
//
//game:method FlowFieldCache.DeriveCapacity
func (v *Vision) DirectorySize(set *rules.Set) int {
	const cellBudget = 1 << 23
	return min(set.Pathfinding.DirectorySize, max(1, cellBudget/(int(v.Width)*int(v.Height))))
}

func (p *Pathfinding) describe(c *codec) {
	c.group("pathfinding")
	c.constant("version", 2)
	u32(c, "epoch", &p.Epoch, Plain)
	u32(c, "clock", &p.Clock, Plain)
	u8(c, "has_mru", &p.HasMRU, Boolean)
	u16(c, "mru.x", &p.MRU.X, Plain)
	u16(c, "mru.y", &p.MRU.Y, Plain)
	rows8(c, "entry_count", &p.Directory)
	for i := range p.Directory {
		entry := &p.Directory[i]
		c.row("pathfinding.entries", i)
		c.field.key = int64(entry.Cell.Y)<<16 | int64(entry.Cell.X)
		u16(c, "x", &entry.Cell.X, Plain)
		u16(c, "y", &entry.Cell.Y, Plain)
		u32(c, "last_used_tick", &entry.LastUsed, Plain)
	}
}

func (p *Pathfinding) flaw(h host) string {
	if limit := h.vision.DirectorySize(h.rules); len(p.Directory) > limit {
		return fmt.Sprintf("the directory has %d entries, the limit is %d", len(p.Directory), limit)
	}
	listsMRU := false
	for i, entry := range p.Directory {
		offMap := entry.Cell.X >= h.vision.Width || entry.Cell.Y >= h.vision.Height
		if offMap || i > 0 && CompareCells(p.Directory[i-1].Cell, entry.Cell) >= 0 {
			return fmt.Sprintf("directory entry %d is off the map or out of order", i)
		}
		listsMRU = listsMRU || entry.Cell == p.MRU
	}
	if p.HasMRU == 1 && listsMRU || p.HasMRU == 0 && len(p.Directory) == 0 && p.MRU == NoCell {
		return ""
	}
	return "has_mru and mru do not fit the directory"
}

func (p *Pathfinding) copyFrom(other *Pathfinding) {
	p.Epoch, p.Clock, p.HasMRU, p.MRU = other.Epoch, other.Clock, other.HasMRU, other.MRU
	overwrite(&p.Directory, other.Directory)
	overwrite(&p.Cleared, other.Cleared)
}
