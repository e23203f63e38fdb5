package state

import (
	"fmt"
	"iter"
	"slices"

	"github.com/novarec/novarec/internal/game/bitgrid"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
)

// GridSide is the side of the construction grid, whatever the size of the map.
const GridSide = 128

// Construction is block 105.
type Construction struct {
	Tier2     SlotSet
	Sites     []Site
	Buildings []Building
	Repairs   []Repair
	// Occupied is not stored. Quirk: a restore rebuilds it from the rows, and so
	// loses the cells of a building that was finished while the table was full.
	Occupied bitgrid.Grid
}

// A Building is a row of a finished building, or the first part of a site's.
type Building struct {
	Definition rules.DefinitionID
	Origin     Cell
	Entity     nova.EntityID
	Position
}

// A Position is a row's place in a table that keeps gaps, as those of older builds
// do. Quirk: it is not stored, so a restore closes the gaps.
type Position uint16

// Place gives access to the position of any kind of row.
func (p *Position) Place() *Position { return p }

// A Site is a building under construction.
type Site struct {
	Building
	Builder  nova.EntityID
	Progress nova.Fixed
}

// A Repair is a builder's standing order.
type Repair struct {
	Builder, Target nova.EntityID
	Position
}

// Footprint yields the cells of a building with this origin and side.
//
//game:inline
func Footprint(origin Cell, side int) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		originX, originY := int(origin.X), int(origin.Y)
		for y := originY; y < originY+side; y++ {
			for x := originX; x < originX+side; x++ {
				//game:upkeep
				if !yield(x, y) {
					return
				}
			}
		}
	}
}

// SiteRow returns the index of the entity's site, or -1.
//
//game:method ConstructionSystem.IndexOfSite
//game:method ConstructionSystem.IsActiveSite
func (c *Construction) SiteRow(id nova.EntityID) int {
	for row := range c.Sites {
		if c.Sites[row].Entity == id {
			return row
		}
	}
	return -1
}

// BuildingRow returns the index of the entity's finished building, or -1.
//
//game:method ConstructionSystem.IndexOfBuilding
//game:method ConstructionSystem.IsCompletedPlacement
func (c *Construction) BuildingRow(id nova.EntityID) int {
	for row := range c.Buildings {
		if c.Buildings[row].Entity == id {
			return row
		}
	}
	return -1
}

// RepairRow returns the index of the builder's repair order, or -1.
//
//game:method ConstructionSystem.IndexOfRepairByBuilder
func (c *Construction) RepairRow(builder nova.EntityID) int {
	for row := range c.Repairs {
		if c.Repairs[row].Builder == builder {
			return row
		}
	}
	return -1
}

func (c *Construction) rows() []Building {
	rows := slices.Clone(c.Buildings)
	for _, site := range c.Sites {
		rows = append(rows, site.Building)
	}
	return rows
}

// Restore derives what is not stored, as the game does after it has read the block.
func (c *Construction) Restore(footprint int) {
	for i := range c.Sites {
		c.Sites[i].Position = Position(i)
	}
	for i := range c.Buildings {
		c.Buildings[i].Position = Position(i)
	}
	for i := range c.Repairs {
		c.Repairs[i].Position = Position(i)
	}
	c.Occupied.Reset(GridSide, GridSide)
	for _, row := range c.rows() {
		for x, y := range Footprint(row.Origin, footprint) {
			c.Occupied.Set(x, y, true)
		}
	}
}

func (c *Construction) describe(co *codec) {
	co.group("construction")
	co.constant("version", 1)
	u8(co, "t2_unlocked_mask", &c.Tier2, Plain)
	rows16(co, "site_count", &c.Sites)
	for i := range c.Sites {
		site := &c.Sites[i]
		site.describe(co, "construction.sites", i)
		u32(co, "builder", &site.Builder, PackedID)
		u32(co, "progress", &site.Progress, FixedPoint)
	}
	co.group("construction")
	rows16(co, "building_count", &c.Buildings)
	for i := range c.Buildings {
		c.Buildings[i].describe(co, "construction.buildings", i)
	}
	co.group("construction")
	rows16(co, "repair_count", &c.Repairs)
	for i := range c.Repairs {
		repair := &c.Repairs[i]
		co.entityRow("construction.repairs", i, repair.Builder)
		u32(co, "builder", &repair.Builder, PackedID)
		u32(co, "target", &repair.Target, PackedID)
	}
}

func (b *Building) describe(c *codec, table string, index int) {
	c.entityRow(table, index, b.Entity)
	u16(c, "definition_id", &b.Definition, DefinitionName)
	u16(c, "origin_x", &b.Origin.X, Plain)
	u16(c, "origin_y", &b.Origin.Y, Plain)
	u32(c, "entity", &b.Entity, PackedID)
}

func (c *Construction) flaw(h host) string {
	r := &h.rules.Construction
	if len(c.Sites) > r.MaxSites || len(c.Buildings) > r.MaxBuildings || len(c.Repairs) > r.MaxRepairs {
		return fmt.Sprintf("%d sites, %d buildings and %d repair orders are more than the tables hold",
			len(c.Sites), len(c.Buildings), len(c.Repairs))
	}
	rows := c.rows()
	for i, row := range rows {
		onGrid := int(max(row.Origin.X, row.Origin.Y))+r.Footprint <= GridSide
		if !row.Definition.IsBuilding() || row.Entity.Generation() == 0 || !onGrid {
			return fmt.Sprintf("the row of entity %d has an invalid definition, id or origin", row.Entity.Index())
		}
		for _, other := range rows[:i] {
			if other.Origin.Distance(row.Origin) < r.Footprint || other.Entity.Index() == row.Entity.Index() {
				return fmt.Sprintf("the rows of entities %d and %d share a cell or an entity",
					other.Entity.Index(), row.Entity.Index())
			}
		}
	}
	for i, site := range c.Sites {
		work := h.rules.Definition(site.Definition).Work()
		if site.Builder != 0 && site.Builder.Generation() == 0 || site.Progress < 0 || site.Progress > work {
			return fmt.Sprintf("site %d has an invalid builder or progress", i)
		}
	}
	for i, repair := range c.Repairs {
		if repair.Builder.Generation() == 0 || repair.Target.Generation() == 0 || c.RepairRow(repair.Builder) != i {
			return fmt.Sprintf("repair order %d has an invalid id or a repeated builder", i)
		}
	}
	return ""
}

func (c *Construction) copyFrom(other *Construction) {
	c.Tier2 = other.Tier2
	overwrite(&c.Sites, other.Sites)
	overwrite(&c.Buildings, other.Buildings)
	overwrite(&c.Repairs, other.Repairs)
	c.Occupied.CopyFrom(&other.Occupied)
}
