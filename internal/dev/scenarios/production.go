package scenarios

import (
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// produceEveryUnit orders each unit before and after tier 2, and lets it walk to its rally point.
func produceEveryUnit(m *match) {
	m.addField(1, 44, 44, 100)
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
	for i := range 25 {
		if i != 12 {
			m.put(0, rules.Power, 30+3*(i%5), 10+3*(i/5))
		}
	}
	m.put(0, rules.Builder, 37, 17)
	fourth := m.put(0, rules.Barracks, 36, 16)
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
