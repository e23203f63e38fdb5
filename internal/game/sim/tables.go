package sim

import (
	"iter"
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
)

// The site, building and repair tables list their rows with no holes, by ascending
// position. A gap, which the tables of the older builds keep, is a position that no row has.

//game:method ConstructionSystem.FreeSiteIndex
func (k *Kernel) addSite(site state.Site) {
	addRow(k.Rules.Construction.Tables, &k.state.Construction.Sites, site)
	k.census.stale = true
	k.staleRows = true
}

//game:method ConstructionSystem.CompactSites
func (k *Kernel) removeSite(row int) {
	removeRow(k.Rules.Construction.Tables, &k.state.Construction.Sites, row)
	k.census.stale = true
}

//game:method ConstructionSystem.FreeBuildingIndex
func (k *Kernel) addBuilding(building state.Building) {
	addRow(k.Rules.Construction.Tables, &k.state.Construction.Buildings, building)
}

//game:method ConstructionSystem.CompactBuildings
func (k *Kernel) removeBuilding(row int) {
	removeRow(k.Rules.Construction.Tables, &k.state.Construction.Buildings, row)
}

//game:method ConstructionSystem.FreeRepairIndex
func (k *Kernel) addRepair(order state.Repair) {
	addRow(k.Rules.Construction.Tables, &k.state.Construction.Repairs, order)
}

//game:method ConstructionSystem.CompactRepairOrders
func (k *Kernel) removeRepair(row int) {
	removeRow(k.Rules.Construction.Tables, &k.state.Construction.Repairs, row)
}

// A tableRow is a site, a building or a repair order.
type tableRow[Row any] interface {
	*Row
	Place() *state.Position
}

//game:upkeep
func addRow[Row any, Pointer tableRow[Row]](tables rules.Tables, rows *[]Row, row Row) {
	at := len(*rows)
	if tables == rules.KeepGaps {
		at = 0
		for at < len(*rows) && int(*Pointer(&(*rows)[at]).Place()) == at {
			at++
		}
	}
	*rows = slices.Insert(*rows, at, row)
	*Pointer(&(*rows)[at]).Place() = state.Position(at)
}

//game:upkeep
func removeRow[Row any](tables rules.Tables, rows *[]Row, at int) {
	if last := len(*rows) - 1; tables == rules.FillWithLast {
		(*rows)[at], at = (*rows)[last], last
	}
	*rows = slices.Delete(*rows, at, at+1)
}

// inTurn yields the index of each row once, to a loop that may remove the row that it is at.
//
//game:upkeep
func inTurn[Row any](rows *[]Row) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; at < len(*rows); {
			before := len(*rows)
			if !yield(at) {
				return
			}
			if len(*rows) >= before {
				at++
			}
		}
	}
}
