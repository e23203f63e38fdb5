package scenarios

import (
	"github.com/novarec/novarec/internal/fix"
	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// produceEveryUnit orders each unit before and after tier 2, and lets it walk to its rally point.
func produceEveryUnit(m *match) {
	var orders []command.Payload
	for i, role := range unitRoles {
		producer := m.usual(rules.DefinitionOf(m.faction, role)).Producer
		orders = append(orders, m.queue(m.put(0, producer, 4+10*(i%4), 4+10*(i/4)), role, 2))
	}
	m.put(0, rules.Power, 4, 40)
	m.put(0, rules.Power, 8, 40)
	m.afford()
	m.tick(orders...)
	m.put(0, rules.ResearchLab, 12, 40)
	m.tick(orders...)
	m.hurry(2 * fix.One)
	m.wait(6)
}

// manageQueues fills, cancels and reorders queues, at full and low power, with spawn cells taken.
func manageQueues(m *match) {
	hq := m.put(0, rules.HQ, 40, 40)
	first, second := m.put(0, rules.Barracks, 10, 10), m.put(0, rules.Barracks, 0, 0)
	infantry := func(building nova.EntityID, count uint16) command.Payload {
		return m.queue(building, rules.BasicInfantry, count)
	}
	m.put(1, rules.Builder, 9, 9)
	m.setCredits(2000)
	m.tick(infantry(first, 3), infantry(first, 1), infantry(first, 2), infantry(first, 4), infantry(first, 1),
		infantry(first, 1), infantry(second, 2))
	m.setCredits(239)
	m.tick(infantry(second, 2))
	m.setCredits(240)
	m.tick(infantry(second, 2), cancelEntry(first, 5), cancelEntry(first, 2), cancelEntry(hq, 0))
	m.tick(towards(command.SetRallyPoint, 10, 9, first), towards(command.SetRallyPoint, 128, 0, second),
		towards(command.SetRallyPoint, 0, -1, second), towards(command.SetRallyPoint, 127, 0, hq))
	m.hurry(fix.Half)
	m.wait(2)
	m.tick(cancelEntry(first, 0), towards(command.Move, 20, 30, hq), towards(command.SetRallyPoint, 20, 30, first))
	m.hurry(fix.Half)
	m.wait(3)

	third := m.put(0, rules.Barracks, 20, 10)
	m.tick(order(command.Sell, first))
	m.setCredits(1990)
	m.tick(infantry(third, 1), order(command.Stop, second))
	m.put(0, rules.Radar, 30, 40)
	m.wait(2)
	m.setCredits(1990)
	m.tick(cancelEntry(second, 0))
	m.hurry(fix.One)
	m.wait(3)

	// Every cell within seven of the Barracks is built over, and then the store fills up.
	fourth := m.put(0, rules.Barracks, 36, 16)
	for i := range 25 {
		m.put(0, rules.Power, 30+3*(i%5), 10+3*(i/5))
	}
	m.afford()
	m.tick(infantry(fourth, 3))
	m.hurry(fix.One)
	m.wait(2)
	for i := range 64 {
		m.put(0, rules.Harvester, 2*(i%16), 44+2*(i/16%2))
	}
	m.hurry(fix.One)
	m.wait(3)
	m.tick(order(command.Sell, third))
	m.tick()
}

// giveWrongOrders gives every kind of order to every kind of actor, with every kind of target.
func giveWrongOrders(m *match) {
	m.addField(1, 30, 30, 100)
	m.addField(2, 34, 30, 0)
	hq, foreign := m.put(0, rules.HQ, 4, 4), m.setHealth(m.put(1, rules.HQ, 40, 40), 100)
	power, builder := m.setHealth(m.put(0, rules.Power, 4, 10), 100), m.setHealth(m.put(0, rules.Builder, 7, 9), 100)
	harvester, dead := m.put(0, rules.Harvester, 30, 30), hq+1024
	m.afford()
	m.tick(m.place(rules.Barracks, 10, 4))
	site := m.lastSite()
	var orders []command.Payload
	for _, actor := range []nova.EntityID{foreign, dead, builder, harvester, site, power} {
		for _, target := range []nova.EntityID{dead, foreign, hq, site, builder, power} {
			orders = append(orders, aim(command.Repair, target, actor), aim(command.AttackTarget, target, actor))
		}
		orders = append(orders,
			towards(command.Move, 20, 20, actor), towards(command.SetRallyPoint, 20, 20, actor), cancelEntry(actor, 0),
			gather(2, actor), gather(3, actor), order(command.ReturnCargo, actor), order(command.Stop, actor),
			order(command.InstallDefenseModule, actor), m.queue(actor, rules.BasicInfantry, 1))
	}
	otherFaction, otherBuilding := m.queue(hq, rules.Builder, 1), m.place(rules.Power, 12, 12)
	otherFaction.Definition += uint16(rules.Artillery)
	otherBuilding.Definition += uint16(rules.Artillery)
	m.tick(append(orders, otherFaction, otherBuilding, m.place(rules.Builder, 12, 12), m.queue(hq, rules.Power, 1),
		m.queue(hq, rules.Harvester, 1), gather(1, builder, harvester), order(command.Stop, foreign, dead),
		aim(command.Repair, power, builder, harvester), towards(command.Move, 9, 9, builder, dead))...)
	for _, actor := range []nova.EntityID{foreign, dead, builder, site, power} {
		m.tick(order(command.Sell, actor))
		m.tick(order(command.CancelConstruction, actor))
	}
	m.setCredits(0)
	m.tick(m.queue(hq, rules.Artillery, 1), otherFaction, otherBuilding, m.place(rules.ResearchLab, 12, 12))
}
