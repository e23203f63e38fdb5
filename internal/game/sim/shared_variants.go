package sim

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// The files that end in _variants hold code that the game might have, and that only a search tries. Each
// variant replaces one plain function while its condition holds, and only the generated form calls it.
// Where it names the function that it replaces, it gets the plain one. This file has what they share.

// usual is what the conditions compare with.
var usual = rules.Current

// isDue reports whether something that happens once in each interval does so in this tick.
func (k *Kernel) isDue(interval, phase nova.Tick) bool { return k.Tick()%interval == phase%interval }

func squaredDistance(metric rules.Metric, a, b state.Cell) int64 {
	return metric.Squared(int64(a.X)-int64(b.X), int64(a.Y)-int64(b.Y))
}

func isWithin(metric rules.Metric, a, b state.Cell, reach int) bool {
	return squaredDistance(metric, a, b) <= int64(reach)*int64(reach)
}

// nearestCorner is cellOnMap with the position rounded to the nearest corner of a cell.
func (k *Kernel) nearestCorner(position vector) state.Cell {
	const most = math.MaxInt32 - fix.Half
	return k.grid.nearestCell((min(position.x, most) + fix.Half).Cell(), (min(position.y, most) + fix.Half).Cell())
}

// scannedRings is rings, from another first ring and in another order.
func scannedRings(centre state.Cell, first, last int, scan rules.Scan) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for dx, dy := range rings(state.Cell{}, last) {
			if scan&rules.ByColumns != 0 {
				dx, dy = dy, dx
			}
			if scan&rules.XDescending != 0 {
				dx = -dx
			}
			if scan&rules.YDescending != 0 {
				dy = -dy
			}
			if max(dx, -dx, dy, -dy) >= first && !yield(int(centre.X)+dx, int(centre.Y)+dy) {
				return
			}
		}
	}
}

// inOrder returns ascending entity indices in another order. The list is valid until the next call.
func (k *Kernel) inOrder(order rules.Order, ascending []int32) []int32 {
	if order == rules.ByIndex {
		return ascending
	}
	k.sorted = append(k.sorted[:0], ascending...)
	slices.SortStableFunc(k.sorted, func(a, b int32) int {
		switch order {
		case rules.ByID:
			return cmp.Compare(k.state.Entities.Generations[a], k.state.Entities.Generations[b])
		case rules.ByOwner:
			return cmp.Compare(k.entity(a).Owner, k.entity(b).Owner)
		case rules.ByOwnerReversed:
			return cmp.Compare(k.entity(b).Owner, k.entity(a).Owner)
		default:
			return cmp.Compare(b, a)
		}
	})
	return k.sorted
}

// clearFields puts parts of an entity back as they are when it spawns.
func (k *Kernel) clearFields(index int32, parts rules.EntityFields) {
	if parts.Has(rules.Rotation) {
		k.grid.settle(k.state.Entities.Slots, []int32{index})
	}
	copyFields(k.entity(index), &state.Entity{Target: state.NoCell, Goal: state.NoCell, Attack: state.NoHandle}, parts)
	k.grid.wake(index)
	if parts.Has(rules.RepairOrder) {
		k.dropRepair(k.idAt(index))
	}
}

func copyFields(to, from *state.Entity, parts rules.EntityFields) {
	for ; parts != 0; parts &= parts - 1 {
		switch parts & -parts { // the lowest member
		case rules.Moving:
			to.Moving = from.Moving
		case rules.TargetCell:
			to.Target = from.Target
		case rules.GoalCell:
			to.Goal = from.Goal
		case rules.AttackTarget:
			to.Attack = from.Attack
		case rules.HarvestField:
			to.HarvestField = from.HarvestField
		case rules.Returning:
			to.Returning = from.Returning
		case rules.Cargo:
			to.Cargo = from.Cargo
		case rules.Cooldown:
			to.Cooldown = from.Cooldown
		case rules.Rotation:
			to.Rotation = from.Rotation
		default:
		}
	}
}

// depositCappedIf is deposit if the switch is on, and otherwise adds the whole amount.
func (k *Kernel) depositCappedIf(capped rules.Switch, slot nova.Slot, amount int64, why cause) {
	if capped.On() {
		k.deposit(slot, amount, why)
	} else if amount > 0 {
		k.changeCredits(slot, amount, why.noting(amount, 0))
	}
}
