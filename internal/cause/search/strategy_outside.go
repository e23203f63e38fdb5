package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// Signatures lists the marks of interference from outside that a client's state bears.
// They are evidence even when none of them reproduces the client by itself.
func Signatures(w *Window, client *state.State, differences []state.Difference) (found []Interference) {
	if count := DrawsBetween(w.End().Kernel.PRNG, client.Kernel.PRNG); count > 0 {
		found = append(found, RandomDraws{count})
	}
	if client.Size() != w.End().Size() {
		return found
	}
	if order := ungivenOrder(w, client); len(order.Units) > 0 {
		found = append(found, order)
	}
	if requests := unorderedRequests(w, client); len(requests) > 0 {
		found = append(found, requests)
	}
	if cells := cellsBeyondSight(w, client, differences); len(cells) > 0 {
		found = append(found, cells)
	}
	if count := unexplainedCostWrites(w.End(), client); count > 0 {
		found = append(found, CostWrites{Count: count})
	}
	return found
}

// isEverListed reports whether the clean run has a flow field to the cell at some time in the window.
func (w *Window) isEverListed(cell state.Cell) bool {
	return slices.ContainsFunc(w.States, func(s *state.State) bool {
		return slices.ContainsFunc(s.Pathfinding.Directory, func(d state.Destination) bool { return d.Cell == cell })
	})
}

// isEverTarget reports whether the clean run sends an entity to the cell, or next to it, at some time in the window.
func (w *Window) isEverTarget(index int, cell state.Cell) bool {
	return slices.ContainsFunc(w.States, func(s *state.State) bool {
		e := s.Entities.At(index)
		return e != nil && e.Target.Valid() && e.Target.Distance(cell) <= 1
	})
}

// unorderedRequests lists the client's directory entries that the clean run lacks, in the order of their ticks,
// if one of them is for a cell that nobody was sent to.
func unorderedRequests(w *Window, client *state.State) (requests FlowRequests) {
	for _, entry := range client.Pathfinding.Directory {
		inWindow := entry.LastUsed >= w.First && entry.LastUsed <= w.Last
		isSame := func(d state.Destination) bool { return d.Cell == entry.Cell && d.LastUsed == entry.LastUsed }
		if inWindow && !slices.ContainsFunc(w.End().Pathfinding.Directory, isSame) {
			requests = append(requests, entry)
		}
	}
	isUnordered := func(d state.Destination) bool {
		return !w.isEverListed(d.Cell) &&
			!slices.ContainsFunc(client.Entities.Slots,
				func(e state.Entity) bool { return e.Active && e.Target == d.Cell })
	}
	// A shorter directory means other requests, not extra ones.
	if !slices.ContainsFunc(requests, isUnordered) ||
		len(client.Pathfinding.Directory) < len(w.End().Pathfinding.Directory) {
		return nil
	}
	// Within one tick only the latest request matters, since it is remembered.
	latest := map[state.Cell]int{client.Pathfinding.MRU: 1}
	slices.SortStableFunc(requests, func(a, b state.Destination) int {
		return cmp.Or(cmp.Compare(a.LastUsed, b.LastUsed), latest[a.Cell]-latest[b.Cell])
	})
	return requests
}

// ungivenOrder collects the units that are on their way to one cell to which the clean run sends nobody.
// Units that spawned in the window do not count: a rule sends those off.
func ungivenOrder(w *Window, client *state.State) (order UngivenOrder) {
	for index := range client.Entities.Slots {
		e := client.Entities.At(index)
		if e == nil || !e.Target.Valid() || w.States[0].Entities.ByHandle(e.Self) == nil ||
			w.isEverTarget(index, e.Target) {
			continue
		}
		isOrdered := w.isEverListed(e.Target) &&
			slices.ContainsFunc(w.Commands, func(r command.Record) bool { return isMoveOf(r, e.ID()) })
		if !isOrdered && (len(order.Units) == 0 || order.Units[0].Target == e.Target) {
			order.Units = append(order.Units, UnitOrder{index, e.Target, e.Goal})
		}
	}
	return order
}

func isMoveOf(record command.Record, id nova.EntityID) bool {
	var p command.Payload
	record.Decode(&p)
	return p.Kind == command.Move && slices.Contains(p.Actors, id)
}

// cellsBeyondSight lists the cells that the client has uncovered and the clean run has not, if some of them are far
// from everything that could have seen them.
func cellsBeyondSight(w *Window, client *state.State, differences []state.Difference) (cells RevealedCells) {
	const margin = 4 // cells, so that another shape or rounding of a sight circle does not count
	for _, d := range differences {
		if d.Field().Unit == state.FogName && d.B.Raw > d.A.Raw {
			cells = append(cells, d.B)
		}
	}
	width := int(client.Vision.Width)
	isOutOfSight := func(f *state.Field) bool {
		team, cell := nova.Slot(f.Path.Row), state.CellAt(f.Path.Item%width, f.Path.Item/width)
		couldSee := func(e state.Entity) bool {
			return e.Active && e.Owner == team && e.Cell().Distance(cell) <= e.Sight.Cell()+margin
		}
		return !slices.ContainsFunc([]*state.State{client, w.End(), w.States[len(w.States)/2], w.States[0]},
			func(s *state.State) bool { return slices.ContainsFunc(s.Entities.Slots, couldSee) })
	}
	if !slices.ContainsFunc(cells, isOutOfSight) {
		return nil
	}
	return cells
}

// unexplainedCostWrites counts the client's extra writes to the cost grid, if it has just the clean run's buildings.
func unexplainedCostWrites(clean, client *state.State) uint32 {
	const maxWrites = state.GridSide * state.GridSide
	sameSite := func(a, b state.Site) bool { return a.Building == b.Building }
	extra := client.Pathfinding.Epoch - clean.Pathfinding.Epoch
	if extra > maxWrites || !slices.Equal(clean.Construction.Buildings, client.Construction.Buildings) ||
		!slices.EqualFunc(clean.Construction.Sites, client.Construction.Sites, sameSite) {
		return 0
	}
	return extra
}

// outsideTrials put in each signature that the client's state bears.
func (s *searcher) outsideTrials() (trials []trial) {
	for _, signature := range Signatures(s.Window, s.target.State, s.differences) {
		switch h := signature.(type) {
		case FlowRequests:
			trials = append(trials, s.trying(h, min(h[0].LastUsed, s.latest)))
		case UngivenOrder: // that comes later, since one wrong field of an order can look the same
		case RevealedCells:
			// One cell is no more than a wrong field, and so is one write below.
			if len(h) > 1 {
				for _, fog := range []state.Fog{state.Explored, state.Visible} {
					trials = append(trials, s.trying(RevealedMap{h[0].Path.Row, fog}, s.everyTick()...))
				}
				trials = append(trials, s.trying(h, s.everyTick()...))
			}
		case CostWrites:
			if h.Count > 1 {
				trials = append(trials, s.trying(h, s.everyTick()...))
			}
		default:
			trials = append(trials, s.trying(h, s.everyTick()...))
		}
	}
	return trials
}

// randomDrawTrials serve a bare hash, which does not show how many numbers were drawn.
func (s *searcher) randomDrawTrials() (trials []trial) {
	const maxDraws = 300
	for count := 1; count <= maxDraws; count++ {
		trials = append(trials, s.trying(RandomDraws{count}, s.latest))
	}
	return trials
}

// ungivenOrderTrials give the order that some units are still carrying out. Once a unit has arrived, only the
// flow field of its destination shows the order.
func (s *searcher) ungivenOrderTrials() (trials []trial) {
	if s.target.State.Size() != s.End().Size() {
		return nil
	}
	if units := ungivenOrder(s.Window, s.target.State).Units; len(units) > 0 {
		for _, withFlowField := range []bool{false, true} {
			trials = append(trials, s.trying(UngivenOrder{units, withFlowField}, s.everyTick()...))
		}
	}
	requests := unorderedRequests(s.Window, s.target.State)
	for _, request := range between(requests, 0, fewDifferences) {
		for _, index := range between(s.movedEntities(), 0, fewDifferences) {
			order := UngivenOrder{[]UnitOrder{{index, request.Cell, request.Cell}}, true}
			trials = append(trials, s.trying(order, request.LastUsed))
		}
	}
	return trials
}

// movedEntities lists the entities that the client has somewhere else, the farthest off first.
func (s *searcher) movedEntities() (indices []int) {
	offset := func(index int) int64 {
		clean, actual := s.End().Entities.At(index), s.target.State.Entities.At(index)
		if clean == nil || actual == nil {
			return 0
		}
		dx, dy := int64(clean.X)-int64(actual.X), int64(clean.Y)-int64(actual.Y)
		return max(dx, -dx, dy, -dy)
	}
	indices = slices.DeleteFunc(slices.Clone(s.entities()), func(index int) bool { return offset(index) == 0 })
	slices.SortStableFunc(indices, func(a, b int) int { return cmp.Compare(offset(b), offset(a)) })
	return indices
}

// blockedCellTrials look for the square that extra writes to the cost grid blocked, along the clean path of the
// units that went another way.
func (s *searcher) blockedCellTrials() (trials []trial) {
	const maxSide, maxOrigins, stride = 5, 200, 5
	count := unexplainedCostWrites(s.End(), s.target.State)
	side := int(math.Sqrt(float64(count)))
	if count == 0 || side*side != int(count) || side > maxSide {
		return nil
	}
	var origins []state.Cell
	for _, index := range between(s.movedEntities(), 0, fewDifferences) {
		for _, at := range s.States {
			e := at.Entities.At(index)
			for i := 0; e != nil && i < (side+2)*(side+2); i++ {
				origin := state.CellAt(e.X.Cell()-side+i%(side+2), e.Y.Cell()-side+i/(side+2))
				if !slices.Contains(origins, origin) {
					origins = append(origins, origin)
				}
			}
		}
	}
	for offset := range stride {
		for _, origin := range between(origins, 0, maxOrigins) {
			trials = append(trials, s.trying(CostWrites{count, side, origin}, s.ticks(offset, stride)...))
		}
	}
	return trials
}
