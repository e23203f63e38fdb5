package sim

import "github.com/novarec/novarec/pkg/command"

// RunPlainly runs a tick with every index built anew for each command and system.
// plainSystems stands in for movement, vision and combat.
func (k *Kernel) RunPlainly(batch []command.Record, plainSystems func()) {
	afresh := func(step func()) {
		k.terrain.gridChanged()
		k.reindex()
		step()
	}
	k.state.Kernel.Tick++
	for _, record := range batch {
		afresh(func() { k.execute(record) })
	}
	afresh(k.stepEconomy)
	afresh(k.stepConstruction)
	afresh(k.stepProduction)
	k.state.Pathfinding.Clock = k.Tick()
	plainSystems()
	afresh(k.stepVictory)
}
