package state

// A Trait is something about a field that a diagnosis asks for. Traits combine with |.
type Trait uint8

// The traits.
const (
	// Presence says whether an entity index is in use.
	Presence Trait = 1 << iota
	// Coordinate is the x or y of an entity's position.
	Coordinate
	// Rotation is written by movement, and read by no rule.
	Rotation
	// Health is an entity's current health.
	Health
	// Cooldown is the number of ticks until an entity can fire again.
	Cooldown
	// Credits is a slot's balance.
	Credits
	// Figure is a copy of a figure of the rules, or a sum of such, and no outcome of play.
	Figure
)

// Is reports whether the field has one of these traits.
func (f *Field) Is(traits Trait) bool { return traitsOf(f.Path.Name)&traits != 0 }

func traitsOf(name string) Trait {
	switch name {
	case "active":
		return Presence
	case "position_x", "position_y":
		return Coordinate
	case "rotation":
		return Rotation
	case "current_health":
		return Health
	case "weapon_cooldown_ticks":
		return Cooldown
	case "credits":
		return Credits
	case "move_speed", "radius", "sight_radius", "max_health", "power_provided", "power_required":
		return Figure
	}
	return 0
}
