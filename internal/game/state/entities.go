package state

import (
	"fmt"
	"math"
	"slices"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
)

// A Flag is a stored byte that the game keeps at 0 or 1.
type Flag uint8

// A Cell is a place on the map.
type Cell struct{ X, Y uint16 }

// NoCell stands in a move order that is not set.
var NoCell = Cell{math.MaxUint16, math.MaxUint16}

// CellAt clamps each coordinate into range.
//
//game:method GridPos2D.GridPos2D
func CellAt(x, y int) Cell {
	return Cell{X: uint16(min(max(x, 0), math.MaxUint16)), Y: uint16(min(max(y, 0), math.MaxUint16))}
}

// Valid reports whether the cell is set. It need not be on the map.
//
//game:method GridPos2D.IsValid
func (c Cell) Valid() bool { return c.X != math.MaxUint16 && c.Y != math.MaxUint16 }

// Distance counts king's moves.
//
//game:inline
func (c Cell) Distance(other Cell) int {
	dx, dy := int(c.X)-int(other.X), int(c.Y)-int(other.Y)
	return max(dx, -dx, dy, -dy)
}

// A Handle names an entity from inside another.
type Handle struct {
	Index      int32
	Generation uint16
}

// NoHandle is a cleared attack target.
var NoHandle = Handle{Index: -1}

// An Entity is a unit, a building or a construction site.
type Entity struct {
	X, Y          nova.Fixed
	Speed, Radius nova.Fixed
	// Target is where the flow field leads, and Goal where this entity stops.
	Target, Goal Cell
	Active       bool
	Moving       Flag
	Owner        nova.Slot
	Role         rules.Role

	Attack            Handle
	Cooldown          int32
	Health, MaxHealth int32
	Sight             nova.Fixed
	Self              Handle
	Cargo             int32
	HarvestField      uint16
	Rotation          fix.Angle
	Returning         Flag
}

// NewEntity returns a unit or building as it spawns on the corner of a cell.
//
//game:method UnitState.UnitState
func NewEntity(set *rules.Set, owner nova.Slot, id rules.DefinitionID, at Cell) Entity {
	d := set.Definition(id)
	e := Entity{
		Owner: owner, Role: id.Role(), X: nova.Fixed(at.X) << 16, Y: nova.Fixed(at.Y) << 16,
		Speed: d.Speed, Radius: set.Movement.UnitRadius, Sight: set.Vision.UnitSight,
		Health: d.MaxHealth, MaxHealth: d.MaxHealth, Target: NoCell, Goal: NoCell, Attack: NoHandle,
	}
	if id.IsBuilding() {
		e.Radius, e.Sight = set.Movement.BuildingRadius, set.Vision.BuildingSight
	}
	return e
}

// ID is the name of the entity in commands and in other blocks.
// Quirk: it is 0 from index 1024 up, and once the generation has wrapped to 0.
//
//game:method UnitCommandStateView.ToRawEntityId
func (e *Entity) ID() nova.EntityID {
	if uint32(e.Self.Index) > 1023 || e.Self.Generation == 0 {
		return 0
	}
	return nova.EntityID(e.Self.Generation)<<10 | nova.EntityID(e.Self.Index)
}

// Cell is the cell that the entity stands on, with negative coordinates taken as 0.
//
//game:inline
func (e *Entity) Cell() Cell {
	return Cell{X: uint16(max(e.X.Cell(), 0)), Y: uint16(max(e.Y.Cell(), 0))}
}

// Order sets the move order. An invalid target, such as NoCell, stops the entity.
//
//game:method UnitState.SetTarget
func (e *Entity) Order(target, goal Cell) {
	e.Target = target
	e.Goal = goal
	if target.Valid() {
		e.Moving = 1
	} else {
		e.Moving = 0
	}
}

// Stop clears the move order.
//
//game:method UnitState.Stop
func (e *Entity) Stop() {
	e.Target = NoCell
	e.Goal = NoCell
	e.Moving = 0
}

// Entities is block 100.
type Entities struct {
	Slots       []Entity
	Generations []uint16
	// Free is a stack whose last element is used next. It is stored in reverse.
	Free []int32
}

// At returns the entity at an index, or nil.
//
//game:upkeep
func (es *Entities) At(index int) *Entity {
	if uint(index) >= uint(len(es.Slots)) || !es.Slots[index].Active {
		return nil
	}
	return &es.Slots[index]
}

// ByHandle returns the living entity that h names, or nil.
//
//game:method EntityManager.IsValid
//game:method EntityManager.TryGetUnit
func (es *Entities) ByHandle(h Handle) *Entity {
	if e := es.At(int(h.Index)); e != nil && es.Generations[h.Index] == h.Generation {
		return e
	}
	return nil
}

// ByID returns the living entity that id names, or nil.
//
//game:method UnitCommandStateView.ToEntityId
//game:method EntityManager.TryGetUnit
func (es *Entities) ByID(id nova.EntityID) *Entity {
	e := es.At(id.Index())
	if e != nil && id.Generation() != 0 && uint32(es.Generations[id.Index()]) == id.Generation() {
		return e
	}
	return nil
}

// Full reports whether a spawn would fail.
//
//game:inline
func (es *Entities) Full() bool { return len(es.Free) == 0 }

// Spawn puts e into the slot that was freed last, and returns its index. The store must not be full.
//
//game:method EntityManager.SpawnUnit
func (es *Entities) Spawn(e Entity) int {
	index := es.Free[len(es.Free)-1]
	es.Free = es.Free[:len(es.Free)-1]
	e.Active = true
	e.Self = Handle{Index: index, Generation: es.Generations[index]}
	es.Slots[index] = e
	return int(index)
}

// Despawn frees an active slot. Quirk: the generation wraps to 0 and stays there.
//
//game:method EntityManager.DespawnUnit
func (es *Entities) Despawn(index int) {
	es.Slots[index].Active = false
	es.Generations[index]++
	es.Free = append(es.Free, int32(index))
}

func (es *Entities) describe(c *codec) {
	c.group("entities")
	c.constant("version", 5)
	capacity, active := uint32(len(es.Slots)), uint32(len(es.Slots)-len(es.Free))
	u32(c, "capacity", &capacity, Derived)
	u32(c, "active_count", &active, Derived)
	if c.reading && !es.allocate(c, capacity) {
		return
	}
	es.describeGenerations(c)
	c.group("entities")
	es.describeFreeList(c)
	for i := range es.Slots {
		if !es.Slots[i].Active && c.onlyWrites(i) {
			c.out = append(c.out, 0)
			continue
		}
		c.row("entities", i)
		c.field.Entity = i
		es.Slots[i].describe(c)
	}
	if c.reading && c.need(0) {
		es.checkFreeList(c, active)
	}
}

func (es *Entities) allocate(c *codec, capacity uint32) bool {
	switch {
	case capacity == 0:
		c.refuse("the entity capacity is 0")
	case c.need(7*int64(capacity)) && capacity > MaxCapacity:
		c.refuseAsTooLarge("the entity capacity is %d, and novarec's limit is %d", capacity, MaxCapacity)
	}
	if c.need(0) {
		es.Slots, es.Generations = make([]Entity, capacity), make([]uint16, capacity)
	}
	return c.need(0)
}

func (es *Entities) describeGenerations(c *codec) {
	out := c.out
	for i, generation := range es.Generations {
		if c.onlyWrites(i) {
			out = wire.AppendU16(out, generation)
			continue
		}
		c.row("entities.generations", i)
		c.out, c.field.Entity = out, i
		u16(c, "", &es.Generations[i], Plain)
		out = c.out
	}
	c.out = out
}

func (es *Entities) describeFreeList(c *codec) {
	if c.reading {
		count := c.in.U32()
		if c.need(4 * int64(count)) {
			es.Free = make([]int32, count, max(int(count), len(es.Slots)))
		}
		for i := range slices.Backward(es.Free) {
			es.Free[i] = int32(c.in.U32())
		}
		return
	}
	start := len(c.out)
	out := wire.AppendU32(c.out, len(es.Free))
	for i := len(es.Free) - 1; i >= 0; i-- {
		out = wire.AppendU32(out, es.Free[i])
	}
	c.out = out
	if c.visit != nil {
		c.showText(freeListName, fmt.Sprintf("%d free (%.4s)", len(es.Free), wire.Finish(out[start:])))
	}
}

// checkFreeList belongs to decoding, because the kernel cannot run on a broken free list.
func (es *Entities) checkFreeList(c *codec, active uint32) {
	listed := make([]bool, len(es.Slots))
	for _, index := range es.Free {
		if uint(index) >= uint(len(listed)) || listed[index] {
			c.refuse("free-list entry %d is repeated or out of range", index)
			return
		}
		listed[index] = true
	}
	for i := range es.Slots {
		if es.Slots[i].Active == listed[i] {
			c.refuse("the free list and the active flag disagree about entity %d", i)
		}
	}
	if found := len(es.Slots) - len(es.Free); int64(active) != int64(found) {
		c.refuse("active_count is %d, but %d entities are active", active, found)
	}
}

const freeListName = "free_list"

// shortenFreeLists shows, for two lists that differ, the place where they begin to.
func shortenFreeLists(differences []Difference, a, b *Entities) {
	for _, d := range differences {
		if d.A.Path.Name != freeListName {
			continue
		}
		same := 0
		for same < min(len(a.Free), len(b.Free)) && a.Free[len(a.Free)-1-same] == b.Free[len(b.Free)-1-same] {
			same++
		}
		d.A.text, d.B.text = a.freeListFrom(same), b.freeListFrom(same)
	}
}

func (es *Entities) freeListFrom(position int) string {
	text := ""
	if position > 0 {
		text = "... "
	}
	for i := len(es.Free) - 1 - position; i >= max(0, len(es.Free)-3-position); i-- {
		text += fmt.Sprint(es.Free[i], " ")
	}
	return text + "..."
}

func (e *Entity) describe(c *codec) {
	var active Flag
	if e.Active {
		active = 1
	}
	u8(c, "active", &active, Derived)
	if c.reading {
		e.Active = active == 1
		if active > 1 {
			c.refuse("an entity's active flag is %d", active)
		}
	}
	if !e.Active {
		return
	}
	u32(c, "id.index", &e.Self.Index, Plain)
	u16(c, "id.generation", &e.Self.Generation, Plain)
	u8(c, "player_id", &e.Owner, Plain)
	u8(c, "role", &e.Role, RoleName)
	u32(c, "position_x", &e.X, FixedPoint)
	u32(c, "position_y", &e.Y, FixedPoint)
	u16(c, "rotation", &e.Rotation, Plain)
	u32(c, "move_speed", &e.Speed, FixedPoint)
	u32(c, "radius", &e.Radius, FixedPoint)
	u32(c, "sight_radius", &e.Sight, FixedPoint)
	u16(c, "target_cell.x", &e.Target.X, Plain)
	u16(c, "target_cell.y", &e.Target.Y, Plain)
	u16(c, "goal_cell.x", &e.Goal.X, Plain)
	u16(c, "goal_cell.y", &e.Goal.Y, Plain)
	u32(c, "current_health", &e.Health, Plain)
	u32(c, "max_health", &e.MaxHealth, Plain)
	u32(c, "attack_target.index", &e.Attack.Index, Plain)
	u16(c, "attack_target.generation", &e.Attack.Generation, Plain)
	u32(c, "weapon_cooldown_ticks", &e.Cooldown, Plain)
	u32(c, "cargo_ae", &e.Cargo, Plain)
	u16(c, "harvest_field_id", &e.HarvestField, Plain)
	u8(c, "is_returning_cargo", &e.Returning, Boolean)
	u8(c, "is_moving", &e.Moving, Boolean)
}

func (es *Entities) flaw(h host) string {
	// Quirk: the Alliance's capacity is the limit for every role and faction.
	maxStoredCargo := h.rules.Definition(rules.DefinitionOf(nova.Alliance, rules.Harvester)).Cargo
	for i := range es.Slots {
		switch e := &es.Slots[i]; {
		case !e.Active:
		case e.Self != Handle{int32(i), es.Generations[i]} || e.Self.Generation == 0:
			return fmt.Sprintf("entity %d has the id (%d, generation %d)", i, e.Self.Index, e.Self.Generation)
		case e.Role > rules.Artillery:
			return fmt.Sprintf("entity %d has the unknown role %d", i, e.Role)
		case min(e.Speed, e.Radius, e.Sight) < 0:
			return fmt.Sprintf("entity %d has a negative speed or radius", i)
		case e.Cargo < 0 || e.Cargo > maxStoredCargo:
			return fmt.Sprintf("entity %d carries %d AE, not 0 to %d", i, e.Cargo, maxStoredCargo)
		case max(e.Returning, e.Moving) > 1:
			return fmt.Sprintf("entity %d has a flag above 1", i)
		}
	}
	return ""
}

func (es *Entities) copyFrom(other *Entities) {
	overwrite(&es.Slots, other.Slots)
	overwrite(&es.Generations, other.Generations)
	overwrite(&es.Free, other.Free)
}
