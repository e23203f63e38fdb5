package state

import (
	"strings"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
)

// Writers lists the systems that write the field, the most usual first. It is
// [rules.Outside] alone for a field that no step of a tick writes.
func (f *Field) Writers() []rules.System {
	name, _, _ := strings.Cut(f.Path.Name, ".")
	switch f.Block {
	case nova.BlockEntities:
		return entityWriters(name)
	case nova.BlockEconomy:
		return economyWriters(name)
	case nova.BlockPathfinding:
		if name == "epoch" {
			return []rules.System{rules.Construction, rules.Pathfinding}
		}
		return []rules.System{rules.Pathfinding, rules.Execution}
	case nova.BlockVision:
		return []rules.System{rules.Vision}
	case nova.BlockConstruction:
		if name == "repair_count" || f.Path.Table == "construction.repairs" {
			return []rules.System{rules.Construction, rules.Execution}
		}
		return []rules.System{rules.Construction}
	case nova.BlockProduction:
		return []rules.System{rules.Production}
	case nova.BlockVictory:
		return []rules.System{rules.Victory}
	default:
		if strings.HasPrefix(name, "prng") {
			return []rules.System{rules.Outside}
		}
		return []rules.System{rules.Execution}
	}
}

func entityWriters(name string) []rules.System {
	switch name {
	case "position_x", "position_y":
		return []rules.System{rules.Movement, rules.Numerics, rules.Production, rules.Construction}
	case "rotation":
		return []rules.System{rules.Movement, rules.Numerics}
	case "target_cell", "goal_cell", "is_moving":
		return []rules.System{rules.Execution, rules.Movement, rules.Production, rules.Construction}
	case "current_health":
		return []rules.System{rules.Combat, rules.Construction}
	case "attack_target":
		return []rules.System{rules.Combat, rules.Execution}
	case "weapon_cooldown_ticks":
		return []rules.System{rules.Combat}
	case "cargo_ae":
		return []rules.System{rules.Economy}
	case "harvest_field_id":
		return []rules.System{rules.Economy, rules.Execution, rules.Construction}
	case "is_returning_cargo":
		return []rules.System{rules.Economy, rules.Execution}
	// These three are written at the spawn, with a figure of the system that reads them.
	case "sight_radius":
		return []rules.System{rules.Vision, rules.Production, rules.Construction}
	case "radius", "move_speed":
		return []rules.System{rules.Movement, rules.Production, rules.Construction}
	case "player_id", "role", "max_health", "id":
		return []rules.System{rules.Production, rules.Construction}
	}
	// The other fields change on a spawn or removal.
	return []rules.System{rules.Production, rules.Construction, rules.Combat}
}

func economyWriters(name string) []rules.System {
	switch name {
	case "credits":
		return []rules.System{rules.Economy, rules.Construction, rules.Production}
	case "power_provided", "power_required", "remaining":
		return []rules.System{rules.Economy}
	}
	return []rules.System{rules.Outside}
}
