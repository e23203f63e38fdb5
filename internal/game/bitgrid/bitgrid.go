// Package bitgrid stores one bit for each cell of a map, in rows of whole words.
package bitgrid

import "slices"

// A Grid is a set of cells. Bits beyond the width stay 0.
type Grid struct {
	Width, Height int
	// Stride is the number of words in a row.
	Stride int
	Words  []uint64
}

// Reset empties the grid and gives it a size, reusing its memory.
func (g *Grid) Reset(width, height int) {
	g.Width, g.Height, g.Stride = width, height, (width+63)/64
	g.Words = slices.Grow(g.Words[:0], g.Stride*height)[:g.Stride*height]
	clear(g.Words)
}

// CopyFrom makes g equal to other, reusing its memory.
func (g *Grid) CopyFrom(other *Grid) {
	words := g.Words[:0]
	*g = *other
	g.Words = append(words, other.Words...) //nolint:gocritic // words is g's own memory
}

// Contains reports whether the cell lies inside the grid's bounds.
func (g *Grid) Contains(x, y int) bool { return uint(x) < uint(g.Width) && uint(y) < uint(g.Height) }

// Has reports whether the cell is in the set. No cell outside the bounds is.
func (g *Grid) Has(x, y int) bool {
	return g.Contains(x, y) && g.Words[y*g.Stride+x>>6]>>(x&63)&1 != 0
}

// Set adds or removes a cell, and ignores one outside the bounds.
func (g *Grid) Set(x, y int, value bool) {
	if !g.Contains(x, y) {
		return
	}
	word := &g.Words[y*g.Stride+x>>6]
	*word &^= 1 << (x & 63)
	if value {
		*word |= 1 << (x & 63)
	}
}

// AddSpan adds the cells first to last of row y, which must all lie inside the bounds.
func (g *Grid) AddSpan(y, first, last int) {
	at, end := y*g.Stride+first>>6, y*g.Stride+last>>6
	mask := ^uint64(0) << (first & 63)
	for ; at < end; at++ {
		g.Words[at] |= mask
		mask = ^uint64(0)
	}
	g.Words[end] |= mask & (^uint64(0) >> (^last & 63))
}

// AddRows adds a shape whose rows are masks, with bit 0 of the first at (x, y).
// The shape must reach into the grid, and what lies outside is left out.
func (g *Grid) AddRows(x, y int, rows []uint64) {
	rows = rows[max(0, -y):min(len(rows), g.Height-y)]
	cut := uint(max(0, -x)) & 63
	x, y = max(x, 0), max(y, 0)
	inside, shift := ^uint64(0)>>max(0, 64-(g.Width-x)), uint(x)&63
	// A row spills into the next word, if there is one. If not, nothing spills, and any word will do.
	at, spill := y*g.Stride+x>>6, min(1, g.Stride-1-x>>6)
	for _, row := range rows {
		row = row >> cut & inside
		g.Words[at] |= row << shift
		g.Words[at+spill] |= row >> 1 >> (63 - shift)
		at += g.Stride
	}
}

// Row returns the words of row y.
func (g *Grid) Row(y int) []uint64 { return g.Words[y*g.Stride : (y+1)*g.Stride] }

// Checksum tells grids apart by their size and cells.
func (g *Grid) Checksum() uint64 {
	const oddMultiplier = 0x9E3779B97F4A7C15
	sum := uint64(g.Width)
	for _, word := range g.Words {
		sum = (sum ^ word) * oddMultiplier
		sum ^= sum >> 32
	}
	return sum
}
