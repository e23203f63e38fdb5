package player

// UnstoredTerrain counts the cells that were blocked at the opening, and that neither its buildings nor
// the build's terrain explain. The pathfinding epoch rises with each blocked cell, but no file says which they are.
func (p *Player) UnstoredTerrain() int {
	opening, set := p.initial, p.Kernel.Rules
	if opening.Kernel.Tick != 0 {
		return 0
	}
	side, c := set.Construction.Footprint, &opening.Construction
	explained := side*side*(len(c.Buildings)+len(c.Sites)) + len(set.Terrain.Cells())
	return max(0, int(opening.Pathfinding.Epoch)-explained)
}
