package scenarios

import (
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

func (m *match) loaded(owner nova.Slot, x, y int, cargo int32) nova.EntityID {
	id := m.put(owner, rules.Harvester, x, y)
	m.editEntity(id, func(e *state.Entity) { e.Cargo = cargo })
	return id
}

// harvest has harvesters of both factions on each side of the edges of reach, capacity and reserve.
func harvest(m *match) {
	for slot := range nova.Slot(2) {
		y, field := 6+24*int(slot), 1+3*uint16(slot)
		m.put(slot, rules.HQ, 2, y)
		m.put(slot, rules.Refinery, 10, y)
		m.addField(field, 14, y+1, 1000)
		m.addField(field+1, 24, y, 7)
		m.addField(field+2, 34, y, 4)
		full := m.usual(rules.DefinitionOf(nova.Faction(slot), rules.Harvester)).Cargo
		m.run(recordsOf(slot,
			gather(field, m.loaded(slot, 13, y, full-5), m.loaded(slot, 15, y+2, full-4), m.loaded(slot, 16, y, 0)),
			gather(field, m.loaded(slot, 13, y+2, full), m.loaded(slot, 20, y+4, full)),
			gather(field+1, m.loaded(slot, 25, y, 0), m.loaded(slot, 23, y, 0), m.loaded(slot, 40, y, 0)),
			gather(field+2, m.loaded(slot, 34, y, full-4)),
			order(command.ReturnCargo, m.loaded(slot, 8, y+1, 50), m.loaded(slot, 9, y+3, 7), m.loaded(slot, 44, y, 0)),
			// This one stands at the other slot's Refinery.
			order(command.ReturnCargo, m.loaded(slot, 11, 33-24*int(slot), 9)),
		))
	}
	m.wait(6)
	unit := m.loaded(0, 30, 14, 20)
	m.tick(gather(1, unit))
	m.tick(order(command.ReturnCargo, unit))
	m.tick(gather(1, unit), towards(command.Move, 36, 14, unit))
	m.tick(order(command.Stop, unit))
	m.tick(towards(command.Move, 36, 14, unit), order(command.ReturnCargo, unit))
	m.tick(towards(command.Move, 30, 14, unit))
	m.tick(aim(command.AttackTarget, unit, unit))
	m.tick(order(command.Stop, unit))
	m.tick(towards(command.Move, 20, 7, m.loaded(0, 14, 8, 0)), gather(1, m.loaded(0, 14, 6, 0)))
	m.wait(2)
	m.put(0, rules.ResearchLab, 40, 14)
	passing := m.loaded(0, 9, 7, 30)
	m.tick(towards(command.Move, 4, 14, passing))
	m.tick(order(command.ReturnCargo, passing))
	m.wait(2)
}

// anchorAndDeliverAtEveryRole tries a building of each role as the only anchor, and as the place of a delivery.
func anchorAndDeliverAtEveryRole(m *match) {
	m.put(0, rules.HQ, 44, 44)
	for _, role := range buildingRoles {
		building := m.put(0, role, 10, 10)
		m.afford()
		m.tick(m.place(rules.Power, 16, 10))
		m.setCredits(0)
		m.tick(append(m.cancelSites(), order(command.ReturnCargo, m.loaded(0, 9, 11, 10)))...)
		m.tick(order(command.Sell, building))
	}
}

// fillStorage lets credits decay, and deposits them at the cap, with different sets of buildings.
func fillStorage(m *match) {
	m.edit(func(s *state.State) {
		for slot, credits := range []int64{4403, 2403, 2000, 2002, 3, 3000} {
			s.Economy.Players[slot].Credits = credits
		}
	})
	m.put(0, rules.HQ, 2, 2)
	m.put(0, rules.Refinery, 2, 10)
	storage := m.put(0, rules.Storage, 8, 2)
	m.put(1, rules.HQ, 30, 2)
	m.put(1, rules.HQ, 36, 2)
	m.put(2, rules.HQ, 30, 20)
	m.put(3, rules.Storage, 30, 30)
	m.tick(order(command.ReturnCargo, m.loaded(0, 5, 10, 50)))
	m.tick(m.place(rules.Storage, 8, 8))
	m.setCredits(4403)
	m.wait(7)
	m.tick(order(command.ReturnCargo, m.loaded(0, 5, 12, 50)))
	m.wait(9)
	m.setCredits(3990)
	m.tick(order(command.ReturnCargo, m.loaded(0, 1, 10, 50)))
	m.setCredits(3900)
	m.tick(order(command.Sell, storage))
	m.setCredits(1900)
	m.tick(m.cancelSites()...)
	m.put(0, rules.Storage, 14, 2)
	m.put(0, rules.Storage, 20, 2)
	m.setCredits(7001)
	m.wait(9)
}
