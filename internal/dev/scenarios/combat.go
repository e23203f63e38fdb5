package scenarios

import (
	"slices"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// dummy is an entity of slot 1 that stands still, never fires and outlasts any scenario.
func (m *match) dummy(role rules.Role, x, y int) nova.EntityID {
	id := m.put(1, role, x, y)
	m.editEntity(id, func(e *state.Entity) { e.Health, e.Cooldown, e.Speed = 100000, -1, 0 })
	return id
}

// fireEveryWeapon has each role fire at the edge of its range, and then at a victim of each role.
func fireEveryWeapon(m *match) {
	roles := slices.Concat([]rules.Role{rules.GenericUnit}, buildingRoles, unitRoles)
	var attackers, victims []nova.EntityID
	for i, role := range roles {
		attackers = append(attackers, m.put(0, role, 3*(i%6), 3*(i/6)))
		victims = append(victims, m.dummy(role, 3*(i%6), 30+3*(i/6)))
	}
	// Attacker i stands this far beyond its range from victim i+shift.
	volley := func(shift int, beyond nova.Fixed) {
		var orders []command.Payload
		m.edit(func(s *state.State) {
			for i, id := range attackers {
				attacker, victim := s.Entities.ByID(id), s.Entities.ByID(victims[(i+shift)%len(victims)])
				if attacker == nil || victim == nil {
					continue
				}
				reach := fix.FromInt(int(m.usual(rules.DefinitionOf(m.faction, roles[i])).Weapon.Range)) + fix.Half
				attacker.X, attacker.Y = victim.X, victim.Y-reach-beyond
				attacker.Speed, attacker.Sight, attacker.Cooldown = 0, 40*fix.One, 0
				orders = append(orders, aim(command.AttackTarget, victim.ID(), id))
			}
		})
		m.tick(orders...)
	}
	volley(0, 1)
	volley(0, 1)
	for shift := range victims {
		volley(shift, 0)
	}
	m.wait(11)
}

// chooseTargets has ties, duels, fog, kills in one tick, held targets, sites and low power.
func chooseTargets(m *match) {
	m.put(0, rules.HQ, 20, 20)
	rifle := m.put(0, rules.BasicInfantry, 6, 6)
	m.put(0, rules.BasicInfantry, 6, 8)
	for i, at := range [][2]int{{11, 6}, {6, 2}, {2, 6}, {9, 9}} {
		m.setHealth(m.put(1, rules.Builder, at[0], at[1]), 14-2*int32(i))
	}
	m.setHealth(m.put(1, rules.BasicInfantry, 40, 4), 10)
	m.setHealth(m.put(0, rules.BasicInfantry, 44, 4), 8)
	m.setHealth(m.put(0, rules.BasicInfantry, 30, 0), 8)
	m.setHealth(m.put(1, rules.BasicInfantry, 26, 0), 11)
	gun, hidden := m.put(0, rules.Artillery, 2, 44), m.dummy(rules.Harvester, 13, 44)
	m.put(0, rules.DefensePlatform, 40, 40)
	m.put(0, rules.ResearchLab, 44, 44)
	m.dummy(rules.LightTank, 36, 44)
	m.tick(aim(command.AttackTarget, hidden, gun))
	m.wait(3)
	scout := m.put(0, rules.ScoutVehicle, 13, 33)
	m.tick(towards(command.Move, 13, 35, scout))
	m.wait(6)
	m.tick(towards(command.Move, 13, 24, scout), order(command.Stop, gun))
	m.wait(8)
	m.editEntity(gun, func(e *state.Entity) { e.Cooldown = 0 })
	m.tick(order(command.Stop, gun), aim(command.AttackTarget, hidden, rifle))
	m.wait(2)
	m.tick(towards(command.Move, 6, 7, rifle))
	m.tick(order(command.Stop, rifle))
	m.tick(aim(command.AttackTarget, rifle, rifle))

	power := m.put(0, rules.Power, 28, 20)
	m.put(1, rules.LightTank, 32, 26)
	m.put(0, rules.Harvester, 38, 22)
	m.wait(2)
	m.afford()
	m.tick(m.place(rules.DefensePlatform, 28, 28), m.place(rules.Power, 24, 28), order(command.Sell, power))
	m.tick(aim(command.AttackTarget, m.lastSite(), scout), aim(command.AttackTarget, hidden, m.lastSite()))
	m.put(0, rules.Builder, 27, 29)
	m.wait(2)
	m.hurry(fix.One)
	m.wait(22)
}

// skirmish lets two bots fight from staged bases.
func skirmish(seed uint64) func(*match) {
	return func(m *match) {
		m.kernel.Load(m.kernel.Host, bot.Skirmish(nova.Seed(seed), small, 18).State())
		bots := bot.Plan{Seed: seed, Folly: 0.3}.Bots()
		for tick := 0; tick < 150 && !m.ended; tick++ {
			var records []command.Record
			player := bots[tick%2]
			if decision := player.Decide(m.kernel); decision != nil {
				records = recordsOf(player.Slot, *decision)
			}
			m.run(records)
			if tick%50 == 25 {
				m.hurry(10 * fix.One)
			}
		}
	}
}
