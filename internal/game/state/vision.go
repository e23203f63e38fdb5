package state

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"

	"github.com/novarec/novarec/internal/game/bitgrid"
	"github.com/novarec/novarec/pkg/nova"
)

const (
	teamsTable = "vision.teams"
	// maxListedCells bounds the fog differences of one team. It is the whole of the game's map.
	maxListedCells = 128 * 128
)

// Fog is what a team knows of one cell.
type Fog uint8

// The values of a cell.
const (
	Unexplored Fog = iota
	Explored
	Visible
)

func (f Fog) String() string {
	return [...]string{"Unexplored", "Explored", "Visible"}[min(f, Visible)]
}

// Vision is block 102. It also gives the size of the map.
type Vision struct {
	Width, Height uint16
	Committed     Flag
	LastRecompute nova.Tick
	Teams         []Mask
}

// A Mask is one team's fog. Seen holds every cell that Now does.
type Mask struct{ Seen, Now bitgrid.Grid }

// At returns the stored value of a cell.
//
//game:method TeamView.GetCellState
func (m *Mask) At(x, y int) Fog {
	switch {
	case m.Now.Has(x, y):
		return Visible
	case m.Seen.Has(x, y):
		return Explored
	}
	return Unexplored
}

// Set stores the value of a cell. It ignores one off the map.
//
//game:inline
func (m *Mask) Set(x, y int, fog Fog) {
	m.Seen.Set(x, y, fog >= Explored)
	m.Now.Set(x, y, fog == Visible)
}

func (v *Vision) describe(c *codec) {
	c.group("vision")
	c.constant("version", 1)
	width, height := v.Width, v.Height
	u16(c, "width", &width, Derived)
	u16(c, "height", &height, Derived)
	rows8(c, "team_count", &v.Teams)
	u8(c, "has_committed_view", &v.Committed, Boolean)
	u32(c, "last_recompute_tick", &v.LastRecompute, Plain)
	if c.reading {
		v.Width, v.Height = width, height
		v.readMasks(c)
		return
	}
	for i := range v.Teams {
		c.out = v.Teams[i].appendCells(c.out)
	}
}

func (v *Vision) readMasks(c *codec) {
	width, height := int(v.Width), int(v.Height)
	switch {
	case width == 0 || height == 0 || len(v.Teams) < 1 || len(v.Teams) > nova.SlotCount:
		c.refuse("the map has %d × %d cells and %d teams", width, height, len(v.Teams))
	case c.need(int64(width)*int64(height)*int64(len(v.Teams))) && max(width, height) > MaxMapSide:
		c.refuseAsTooLarge("the map has %d × %d cells, and novarec's limit is %d a side", width, height, MaxMapSide)
	}
	for team := 0; team < len(v.Teams) && c.need(0); team++ {
		mask := &v.Teams[team]
		mask.Seen.Reset(width, height)
		mask.Now.Reset(width, height)
		for i, cell := range c.in.Bytes(width * height) {
			if Fog(cell) > Visible {
				c.refuse("team %d has the fog value %d", team, cell)
				return
			} else if cell != 0 {
				mask.Set(i%width, i/width, Fog(cell))
			}
		}
	}
}

// spread turns each bit of its index into a byte.
var spread = func() (table [256]uint64) {
	for i := 1; i < len(table); i++ {
		table[i] = table[i>>1]<<8 | uint64(i&1)
	}
	return table
}()

func (m *Mask) appendCells(out []byte) []byte {
	width := m.Seen.Width
	// Whole words are written, so a row may run up to 63 bytes into the next.
	out = slices.Grow(out, width*m.Seen.Height+64)
	for y := range m.Seen.Height {
		now := m.Now.Row(y)
		for i, seen := range m.Seen.Row(y) {
			cells, visible := (*[64]byte)(out[len(out)+64*i:len(out)+64*i+64]), now[i]
			if seen == 0 { // as most of the map is, for most of a match
				*cells = [64]byte{}
				continue
			}
			for at := 0; at < 64; at += 8 {
				binary.LittleEndian.PutUint64(cells[at:at+8], spread[byte(seen)]+spread[byte(visible)])
				seen, visible = seen>>8, visible>>8
			}
		}
		out = out[:len(out)+width]
	}
	return out
}

// CellField returns the field of a team's cell n, counted row by row.
func (v *Vision) CellField(team, n int) Field {
	return Field{
		Block: nova.BlockVision, Path: Path{Table: teamsTable, Row: team, List: "cells", Item: n}, key: int64(team),
		Entity: noIndex, Raw: int64(v.Teams[team].At(n%int(v.Width), n/int(v.Width))), Unit: FogName, Size: 1,
	}
}

func (v *Vision) changeCell(path Path, change func(int64) int64) (Field, bool) {
	width := int(v.Width)
	if path.Row >= len(v.Teams) || path.Item >= width*int(v.Height) {
		return Field{}, false
	}
	before := v.CellField(path.Row, path.Item)
	if fog := before.With(change(before.Raw)).Raw; fog != before.Raw {
		v.Teams[path.Row].Set(path.Item%width, path.Item/width, Fog(fog))
	}
	return before, true
}

func compareCells(a, b *Vision) (differences []Difference) {
	if a.Width != b.Width || a.Height != b.Height {
		return nil
	}
	for team := range min(len(a.Teams), len(b.Teams)) {
		x, y, count := &a.Teams[team], &b.Teams[team], 0
		for i := range x.Seen.Words {
			differing := (x.Seen.Words[i] ^ y.Seen.Words[i]) | (x.Now.Words[i] ^ y.Now.Words[i])
			for word := differing; word != 0; word &= word - 1 {
				count++
				if count <= maxListedCells {
					n := i/x.Seen.Stride*int(a.Width) + i%x.Seen.Stride*64 + bits.TrailingZeros64(word)
					inA, inB := a.CellField(team, n), b.CellField(team, n)
					differences = append(differences, Difference{&inA, &inB})
				}
			}
		}
		if count > maxListedCells {
			path := Path{Table: teamsTable, Row: team, Name: "cells"}
			rest := Field{Block: nova.BlockVision, Path: path, Entity: noIndex, Unit: Text}
			rest.text = fmt.Sprintf("%d more differ", count-maxListedCells)
			differences = append(differences, Difference{&rest, &rest})
		}
	}
	return differences
}

func (v *Vision) flaw(host) string {
	if v.Committed > 1 {
		return fmt.Sprintf("has_committed_view is %d", v.Committed)
	}
	return ""
}

func (v *Vision) copyFrom(other *Vision) {
	teams := slices.Grow(v.Teams[:0], len(other.Teams))[:len(other.Teams)]
	*v = *other
	v.Teams = teams
	for i := range teams {
		teams[i].Seen.CopyFrom(&other.Teams[i].Seen)
		teams[i].Now.CopyFrom(&other.Teams[i].Now)
	}
}
