package sim

import (
	"math/bits"

	"github.com/novarec/novarec/internal/game/bitgrid"
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// stepVisionFast only notes what each entity sees.
//
//game:method FogOfWarSystem.Recompute
func (k *Kernel) stepVisionFast() {
	r, vision := &k.Rules.Vision, &k.state.Vision
	if k.Tick()%r.Interval != 0 {
		return
	}
	if c := k.counted(); !c.isSightNoted {
		c.isSightNoted = true
		k.sight.beginRound()
		copy(k.grid.hasMoved, c.alive)
	}
	// While the census stands, only the discs of those who changed cell are new.
	for word, moved := range k.grid.hasMoved {
		for ; moved != 0; moved &= moved - 1 {
			k.noteSight(int32(word<<6 + bits.TrailingZeros64(moved)))
		}
	}
	clear(k.grid.hasMoved)
	k.sight.stale = state.AllSlots
	vision.LastRecompute, vision.Committed = k.Tick(), 1
}

func (k *Kernel) noteSight(index int32) {
	e, n, vision := k.entity(index), &k.sight.notes[index], &k.state.Vision
	if int(e.Owner) >= len(vision.Teams) {
		return
	}
	cell := k.grid.members[index].cell
	if n.centre != cell || n.radius != e.Sight || n.team != e.Owner || n.round == 0 {
		requireSight(k.turnOf(index))
		n.centre, n.radius, n.team = cell, e.Sight, e.Owner
		k.sight.explore(vision, n.disc)
	}
	n.round, k.sight.highest = k.sight.round, max(k.sight.highest, index)
}

// A disc is what one entity sees.
type disc struct {
	centre state.Cell
	radius nova.Fixed
	team   nova.Slot
}

// limit is the largest squared distance, in whole cells, that the disc covers.
func (d disc) limit() int64 { return int64(d.radius) * int64(d.radius) >> 32 }

func (d disc) covers(cell state.Cell) bool {
	dx, dy := int64(cell.X)-int64(d.centre.X), int64(cell.Y)-int64(d.centre.Y)
	return dx*dx+dy*dy <= d.limit()
}

// appendRows adds a mask for each row of a disc that is at most 63 cells wide. Bit 0 is its leftmost column.
func (d disc) appendRows(rows []uint64) []uint64 {
	reach := fix.FloorSqrt(d.limit())
	for dy := -reach; dy <= reach && reach < 32; dy++ {
		half := fix.FloorSqrt(d.limit() - dy*dy)
		rows = append(rows, (uint64(1)<<(2*half+1)-1)<<(reach-half))
	}
	return rows
}

func (s *sight) draw(d disc, grid *bitgrid.Grid) {
	x, y := int(d.centre.X), int(d.centre.Y)
	if reach := len(s.usualRows) / 2; d.radius == s.usualRadius && len(s.usualRows) > 0 {
		grid.AddRows(x-reach, y-reach, s.usualRows)
		return
	}
	limit := d.limit()
	reach := int(fix.FloorSqrt(limit))
	for row := max(y-reach, 0); row <= min(y+reach, grid.Height-1); row++ {
		half := int(fix.FloorSqrt(limit - int64(row-y)*int64(row-y)))
		grid.AddSpan(row, max(x-half, 0), min(x+half, grid.Width-1))
	}
}

// reveal draws a disc at once, for the plain form.
func (s *sight) reveal(d disc, mask *state.Mask) {
	s.draw(d, &mask.Now)
	s.draw(d, &mask.Seen)
}

// sight keeps the fog lazily. A recompute only notes each entity's disc. "Ever
// seen" never shrinks, so a disc is drawn into it once. "Seen now" is the union
// of the last round's discs, and is drawn only when someone looks.
type sight struct {
	// notes has one element for each entity index, and keeps those who died since.
	notes []note
	// A round lasts for as long as the same entities live.
	round uint32
	// highest is the largest index in this round.
	highest int32
	// drawn holds, for each team, the centres of the discs of the usual radius in its Seen.
	drawn       [nova.SlotCount]bitgrid.Grid
	usualRadius nova.Fixed
	// usualRows is such a disc, ready to be drawn.
	usualRows []uint64
	// stale has the teams whose Now is older than the notes.
	stale state.SlotSet
}

type note struct {
	disc
	round uint32
}

// reset leaves the stored masks as the only truth, since they need not fit the stored positions.
func (s *sight) reset(st *state.State, usualRadius nova.Fixed) {
	s.usualRadius, s.usualRows = usualRadius, disc{radius: usualRadius}.appendRows(s.usualRows[:0])
	s.notes = resized(s.notes, len(st.Entities.Slots))
	clear(s.notes)
	s.round, s.highest, s.stale = 1, -1, 0
	for team := range st.Vision.Teams {
		s.drawn[team].Reset(int(st.Vision.Width), int(st.Vision.Height))
	}
}

func (s *sight) beginRound() { s.round, s.highest = s.round+1, -1 }

func (s *sight) explore(vision *state.Vision, d disc) {
	if drawn, x, y := &s.drawn[d.team], int(d.centre.X), int(d.centre.Y); d.radius == s.usualRadius {
		if drawn.Has(x, y) {
			return
		}
		drawn.Set(x, y, true)
	}
	s.draw(d, &vision.Teams[d.team].Seen)
}

func (s *sight) visibleNow(vision *state.Vision, team int) *bitgrid.Grid {
	now := &vision.Teams[team].Now
	if s.stale.Has(nova.Slot(team)) {
		s.stale &^= 1 << team
		s.redraw(now, nova.Slot(team))
	}
	return now
}

func (s *sight) redraw(now *bitgrid.Grid, team nova.Slot) {
	clear(now.Words)
	// On the game's map, the usual discs whose centres share a row are drawn together.
	var centres [state.GridSide][2]uint64
	byRows := now.Width == state.GridSide && now.Height == state.GridSide && len(s.usualRows) > 0
	for i := range s.highest + 1 {
		switch n := &s.notes[i]; {
		case n.round != s.round || n.team != team:
		case byRows && n.radius == s.usualRadius:
			centres[n.centre.Y][n.centre.X/64] |= 1 << (n.centre.X % 64)
		default:
			s.draw(n.disc, now)
		}
	}
	for y, row := range &centres {
		if row != [2]uint64{} {
			s.drawRow(row[0], row[1], y, (*[2 * state.GridSide]uint64)(now.Words))
		}
	}
}

// drawRow draws the usual disc around each of some cells of row y. It goes from the
// top and bottom of the discs to their middle, and widens the cells as the discs do.
func (s *sight) drawRow(low, high uint64, y int, words *[2 * state.GridSide]uint64) {
	reach, width := len(s.usualRows)/2, 1
	for i, row := range s.usualRows[:reach+1] {
		for wanted := bits.OnesCount64(row); width < wanted; width += 2 {
			low, high = low|low<<1|low>>1|high<<63, high|high<<1|high>>1|low>>63
		}
		if at := uint(y - reach + i); at < state.GridSide {
			words[2*at], words[2*at+1] = words[2*at]|low, words[2*at+1]|high
		}
		if at := uint(y + reach - i); at < state.GridSide {
			words[2*at], words[2*at+1] = words[2*at]|low, words[2*at+1]|high
		}
	}
}

// sees reports whether a cell is visible to a team. Most targets lie in the disc
// that was noted for the attacker itself, and need no mask.
func (s *sight) sees(vision *state.Vision, team nova.Slot, attacker int32, cell state.Cell) bool {
	if n := &s.notes[attacker]; n.round == s.round && n.team == team && n.covers(cell) {
		return true
	}
	return int(team) < len(vision.Teams) && s.visibleNow(vision, int(team)).Has(int(cell.X), int(cell.Y))
}
