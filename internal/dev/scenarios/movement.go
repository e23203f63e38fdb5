package scenarios

import (
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// fillDirectory requests more destinations than the directory holds, while a unit follows the first.
func fillDirectory(m *match) {
	unit, radar := m.put(0, rules.Harvester, 4, 20), m.put(0, rules.Radar, 40, 40)
	request := func(x, y int) command.Payload { return towards(command.Move, x, y, radar) }
	orders := []command.Payload{towards(command.Move, 44, 20, unit)}
	for i := range 34 {
		orders = append(orders, request(33-i, 3-i/10))
	}
	m.tick(orders...)
	m.tick(request(20, 2), request(-5, 900))
	for i := range 12 {
		m.tick(request(i, 30), request(i, 31), request(30-i, 29))
	}
	m.tick(order(command.Stop, radar))
}

// walkIntoWalls sends units round, into and between buildings, with and without flow fields.
func walkIntoWalls(m *match) {
	for _, at := range [][2]int{{20, 20}, {23, 23}, {20, 17}, {0, 3}, {3, 0}, {3, 3}} {
		m.put(0, rules.Radar, at[0], at[1])
	}
	var orders []command.Payload
	for _, trip := range [][4]int{
		{17, 20, 26, 19}, {22, 24, 25, 20}, {16, 16, 21, 21}, {18, 24, 20, 22}, {26, 28, 24, 25}, {8, 8, 1, 1},
		{40, 8, 36, 8}, {40, 12, 40, 16}, {44, 20, 44, 16}, {34, 30, 38, 30}, {34, 40, 30, 44}, {10, 40, 10, 40},
		{2, 30, -9, 30}, {10, 30, 14, 30}, {14, 30, 10, 30},
	} {
		orders = append(orders, towards(command.Move, trip[2], trip[3], m.put(0, rules.ScoutVehicle, trip[0], trip[1])))
	}
	for _, trip := range [][4]int{
		{24, 18, 12, 12}, {21, 15, 23, 30}, {7, 4, 2, 2}, {46, 44, 60, 45}, {28, 24, 24, 24},
	} {
		m.steer(m.put(0, rules.Builder, trip[0], trip[1]), trip[2], trip[3])
	}
	// These stand on or beside each other, and are nudged.
	for i, offset := range []nova.Fixed{0, 0, 181, 182, fix.Half, fix.One - 400, fix.One - 1000, fix.One} {
		m.put(0, rules.Harvester, 4+5*i, 36)
		m.editEntity(m.put(nova.Slot(i%2), rules.Harvester, 4+5*i, 36), func(e *state.Entity) { e.X += offset })
	}
	m.put(0, rules.Harvester, 6, 4)
	m.put(0, rules.Harvester, 6, 4)
	m.editEntity(m.put(0, rules.Harvester, 2, 34), func(e *state.Entity) { e.Radius = 3 * fix.One })
	m.editEntity(m.put(0, rules.Radar, 30, 4), func(e *state.Entity) { e.Radius = 2 * fix.One })
	m.editEntity(m.put(0, rules.Builder, 32, 5), func(e *state.Entity) { e.X += fix.One - 1 })
	m.tick(orders...)
	m.wait(4)
	wall := m.put(0, rules.Radar, 21, 13)
	m.wait(8)
	m.tick(order(command.Sell, wall))
	m.wait(20)
}

// crowd moves the largest group that one order can, into a corner that is mostly built over.
func crowd(m *match) {
	for i := range 25 {
		m.put(0, rules.Power, 3*(i%5), 3*(i/5))
	}
	// This makes the order of the ids differ from that of the indexes.
	m.tick(order(command.Sell, m.put(0, rules.Radar, 100, 100)))
	var units []nova.EntityID
	for i := range command.MaxActors {
		units = append(units, m.put(0, unitRoles[i%len(unitRoles)], 18+i%10, 18+i/10))
	}
	m.tick(towards(command.Move, 0, 0, units...))
	m.wait(3)
	m.tick(towards(command.Move, 22, 22, units[:40]...), towards(command.Move, 16, 14, units[40:]...))
	m.wait(16)
	m.afford()
	m.put(0, rules.HQ, 120, 4)
	m.put(0, rules.Storage, 28, 12)
	m.tick(m.place(rules.Power, 20, 20), m.place(rules.Power, 126, 4))
	m.wait(4)
}
