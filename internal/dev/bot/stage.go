package bot

import (
	"math/rand/v2"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// Skirmish stages two rich bases, with this many units each, on a map of the given size.
func Skirmish(seed nova.Seed, size state.Size, units int) *sim.Kernel {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	s := state.Empty(size, seed)
	s.Economy.Players[0].Credits, s.Economy.Players[1] = 6000, state.Account{Credits: 6000, Faction: nova.Legion}
	// Each side keeps to its own corner, and the two overlap in the middle.
	place := func(slot nova.Slot) state.Cell {
		x := random.IntN(size.Width*3/5) + int(slot)*size.Width*2/5
		y := random.IntN(size.Height*3/5) + int(slot)*size.Height*2/5
		return state.CellAt(x, y)
	}
	for id := range uint16(4) {
		s.Economy.Fields = append(s.Economy.Fields, state.Deposit{
			ID: id + 1, Cell: place(nova.Slot(id % 2)), Remaining: 100 + random.Int64N(4000),
		})
	}
	k := sim.New(sim.StandardHost, s)
	for slot := range nova.Slot(2) {
		roles := []rules.Role{rules.HQ, rules.Power, rules.Storage, rules.Builder, rules.Harvester}
		roles = append(roles, buildOrder[:3+random.IntN(len(buildOrder)-2)]...)
		for range units {
			roles = append(roles, rules.Builder+rules.Role(random.IntN(int(rules.Artillery))),
				rules.BasicInfantry+rules.Role(random.IntN(6)))
		}
		for _, role := range roles[:min(len(roles), 8+units)] {
			for range 20 {
				if staged := k.Stage(slot, role, place(slot)); staged != 0 {
					break
				}
			}
		}
	}
	return k
}

// Armies stages the standard opening with an army of this size for each side.
func Armies(seed nova.Seed, units int) *sim.Kernel {
	k := builds.Newest.Opening(seed, [2]nova.Faction{nova.Alliance, nova.Legion})
	for i := range units {
		role, x, y := rules.BasicInfantry+rules.Role(i%6), 14+i%25, 14+i/25
		k.Stage(0, role, state.CellAt(x, y))
		k.Stage(1, role, state.CellAt(124-x, 124-y))
	}
	return k
}
