package scenarios

import (
	"slices"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// plotOf is a free origin for each role, within reach of an anchor at 20,20.
// The Refinery's suits a field at 17,7.
func plotOf(role rules.Role) (x, y int) {
	i := slices.Index(buildingRoles, role)
	return 10 + 5*(i%5), 10 + 20*(i/5)
}

func (m *match) placeEveryBuilding() {
	var orders []command.Payload
	for _, role := range buildingRoles {
		x, y := plotOf(role)
		orders = append(orders, m.place(role, x, y))
	}
	m.afford()
	m.tick(orders...)
}

// buildEveryBuilding places, finishes, repairs and sells one building of each role.
func buildEveryBuilding(m *match) {
	m.addField(1, 17, 7, 100)
	m.put(0, rules.Power, 20, 20)
	for i, role := range []rules.Role{rules.HQ, rules.Refinery, rules.Barracks, rules.VehicleFactory, rules.Storage} {
		m.put(0, role, 4*i, 44)
	}
	m.placeEveryBuilding()
	sites, builders := m.sites(), map[nova.EntityID]nova.EntityID{}
	for i, site := range sites {
		x, y := plotOf(buildingRoles[i])
		builders[site] = m.put(0, rules.Builder, x+1, y+3)
	}
	m.edit(func(s *state.State) {
		for i := range s.Construction.Sites {
			s.Construction.Sites[i].Builder = builders[s.Construction.Sites[i].Entity]
		}
	})
	m.hurry(2 * fix.One)
	m.wait(4)
	var repairs, sales []command.Payload
	for _, site := range sites {
		repairs = append(repairs, aim(command.Repair, m.setHealth(site, 101), builders[site]))
		sales = append(sales, order(command.Sell, site))
	}
	m.setCredits(1000)
	m.tick(repairs...)
	m.wait(2)
	m.setCredits(0)
	m.tick(sales...)
	m.wait(2)
}

// tryPrerequisites tries every building while one role after another is missing.
func tryPrerequisites(m *match) {
	m.addField(1, 17, 7, 100)
	for _, missing := range append([]rules.Role{rules.GenericUnit}, buildingRoles...) {
		// An older build takes only some roles as anchors.
		anchor := rules.Storage
		if missing == anchor {
			anchor = rules.Power
		}
		sales := []command.Payload{order(command.Sell, m.put(0, anchor, 20, 20))}
		for i, role := range buildingRoles {
			if role != missing {
				sales = append(sales, order(command.Sell, m.put(0, role, 4*i, 44)))
			}
		}
		m.placeEveryBuilding()
		m.tick(append(m.cancelSites(), sales...)...)
	}
	// Neither a site nor another slot's building counts.
	m.put(0, rules.HQ, 20, 20)
	m.put(1, rules.Barracks, 40, 40)
	m.put(1, rules.Power, 44, 44)
	m.placeEveryBuilding()
}

// tryPlacements tries each side of every edge of the placement rules.
func tryPlacements(m *match) {
	m.addField(1, 30, 22, 100)
	m.addField(2, 12, 22, 0)
	m.addField(3, 32, 20, 100)
	m.put(0, rules.HQ, 20, 20)
	m.put(0, rules.Radar, 42, 42)
	m.put(1, rules.Power, 20, 32)
	m.setCredits(5000)
	m.tick(m.place(rules.Refinery, 26, 21))
	try := func(orders ...command.Payload) { m.tick(append(m.cancelSites(), orders...)...) }
	for _, at := range [][2]int{
		{10, 10}, {9, 12}, {20, 9}, {16, 20}, {17, 20}, {19, 19}, {20, 28}, {20, 29}, {20, 37},
		{26, 21}, {27, 21}, {27, 24}, {14, 21}, {13, 21}, {38, 42}, {45, 38}, {46, 38},
	} {
		m.afford()
		try(m.place(rules.Power, at[0], at[1]))
	}
	for _, at := range [][2]int{{24, 21}, {25, 21}, {27, 21}, {28, 21}, {25, 25}, {14, 21}, {30, 17}} {
		m.afford()
		try(m.place(rules.Refinery, at[0], at[1]))
	}
	m.afford()
	try(m.place(rules.Power, 10, 10), m.place(rules.Power, 13, 10), m.place(rules.Power, 14, 10),
		m.place(rules.Power, 5, 10))
	try()
	for _, credits := range []int64{449, 450} {
		m.setCredits(credits)
		m.tick(m.place(rules.Power, 126, 20), m.place(rules.Power, 10, 10))
	}
	for _, required := range []int32{11, 10} {
		m.afford()
		m.edit(func(s *state.State) {
			s.Economy.Players[0].PowerProvided, s.Economy.Players[0].PowerRequired = 30, required
		})
		try(m.place(rules.Refinery, 26, 21))
	}
	// A building that has just been destroyed still blocks its cells, and nothing else.
	m.put(1, rules.BattleTank, 26, 12)
	m.setHealth(m.put(0, rules.Power, 22, 10), 1)
	for range 4 {
		m.setCredits(5000)
		try(m.place(rules.Power, 22, 10), m.place(rules.Power, 19, 10), m.place(rules.Power, 28, 0))
	}
}

// tendSites has builders come and go, units pushed out, low power, and gaps in the tables.
func tendSites(m *match) {
	m.put(0, rules.HQ, 20, 20)
	first, second := m.put(0, rules.Builder, 9, 9), m.put(0, rules.Builder, 23, 13)
	m.put(1, rules.Builder, 21, 11)
	m.put(0, rules.Harvester, 21, 11)
	m.put(0, rules.Harvester, 22, 12)
	bound, passing := m.put(0, rules.Harvester, 20, 10), m.put(0, rules.Harvester, 20, 12)
	m.afford()
	m.tick(towards(command.Move, 22, 10, bound), towards(command.Move, 30, 4, passing),
		m.place(rules.Power, 10, 10), m.place(rules.Power, 20, 10), m.place(rules.HQ, 10, 28))
	m.editEntity(first, func(e *state.Entity) { e.X -= fix.Half })
	m.tick()
	m.tick(towards(command.Move, 13, 9, first))
	m.wait(4)
	m.tick(order(command.Stop, first))
	m.tick(aim(command.AttackTarget, m.setHealth(first, 1), m.put(0, rules.BattleTank, 6, 9)))
	m.wait(2)
	m.put(0, rules.ResearchLab, 40, 40)
	m.wait(2)
	radar := m.put(0, rules.Radar, 44, 40)
	m.wait(2)

	m.setCredits(1000)
	cancels := m.cancelSites()
	m.tick(append(cancels[:min(1, len(cancels))], m.place(rules.Power, 24, 14), m.place(rules.Power, 30, 30))...)
	m.tick(order(command.Sell, radar), order(command.Sell, m.lastSite()), order(command.CancelConstruction, second))
	m.put(0, rules.Storage, 2, 44)
	m.tick(order(command.Sell, m.put(0, rules.Storage, 6, 44)), order(command.Sell, 1024))
	m.hurry(fix.One)
	m.wait(4)
}

// grantHarvesters finishes Refineries with and without a harvester, among fields that tie.
func grantHarvesters(m *match) {
	m.addField(5, 17, 7, 0)
	m.addField(9, 40, 40, 100)
	m.addField(7, 18, 3, 100)
	m.addField(2, 16, 3, 100)
	m.addField(3, 28, 7, 0)
	m.put(0, rules.HQ, 20, 20)
	m.put(1, rules.Harvester, 44, 44)
	builder := m.put(0, rules.Builder, 18, 11)
	m.put(0, rules.Artillery, 14, 9)
	m.afford()
	m.tick(m.place(rules.Refinery, 15, 10), m.place(rules.Refinery, 19, 10))
	m.tick(order(command.ReturnCargo, m.loaded(1, 18, 13, 5)))
	m.hurry(fix.One)
	m.tick(aim(command.Repair, m.lastSite(), builder))
	m.wait(2)
	m.afford()
	m.tick(m.place(rules.Refinery, 27, 10))
	m.tick(order(command.ReturnCargo, m.loaded(0, 30, 11, 5)))
	m.tick()
}

// repair has several builders on one target, too few credits, low power, and orders that end in each way.
func repair(m *match) {
	hq, power := m.setHealth(m.put(0, rules.HQ, 4, 4), 1901), m.setHealth(m.put(0, rules.Power, 8, 4), 333)
	far, both := m.put(0, rules.Builder, 2, 5), m.put(0, rules.Builder, 7, 5)
	third, fourth := m.put(0, rules.Builder, 3, 3), m.put(0, rules.Builder, 11, 7)
	m.setCredits(500)
	m.tick(aim(command.Repair, hq, far, both, third), aim(command.Repair, power, fourth))
	for credits := range int64(9) {
		m.setCredits(credits)
		m.tick()
	}
	m.setCredits(500)
	m.tick(aim(command.Repair, power, both), order(command.Stop, far))
	m.tick(aim(command.Repair, m.setHealth(m.put(0, rules.Storage, 0, 8), 1), far))
	m.tick(aim(command.Repair, hq, far), towards(command.Move, 3, 4, third))
	m.wait(10)
	m.tick(aim(command.Repair, hq, both))
	m.tick(aim(command.Repair, m.setHealth(hq, 1980), both, third),
		aim(command.Repair, m.setHealth(power, -20), fourth))
	m.wait(3)
	for i := range 5 {
		m.put(0, rules.ResearchLab, 4*i, 40)
	}
	m.tick(aim(command.Repair, m.setHealth(hq, 100), both))
	m.tick(aim(command.AttackTarget, m.setHealth(both, 1), m.put(0, rules.BattleTank, 7, 12)))
	m.tick(order(command.Sell, power))
	m.wait(2)
}

// fillTables fills the tables of sites, repairs, producers and buildings, and then the entity store.
func fillTables(m *match) {
	var queues, sites []command.Payload
	var hqs, builders []nova.EntityID
	for i := range 255 {
		hqs = append(hqs, m.put(0, rules.HQ, 4*(i%32), 12*(i/32)))
	}
	for i := range 65 {
		builders = append(builders, m.put(0, rules.Builder, 3+i, 3+116*min(i, 1)))
		queues = append(queues, m.queue(hqs[i], rules.Builder, 1))
		sites = append(sites, m.place(rules.Power, 4*(i%32), 4+12*(i/32)))
	}
	damaged := m.setHealth(hqs[0], 100)
	m.afford()
	m.tick(append(sites, aim(command.Repair, damaged, builders...), aim(command.Repair, damaged, builders[1:]...))...)
	m.setCredits(60000)
	m.tick(append(queues, aim(command.Repair, damaged, builders[:1]...), aim(command.Repair, damaged, builders[1]))...)
	m.hurry(fix.One)
	m.wait(3)
	m.afford()
	m.tick(m.place(rules.Power, 0, 40))
	// The game throws at whichever of these it reaches.
	m.tick(towards(command.SetRallyPoint, 1, 1, hqs[100]))
}
