package scenarios

import (
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// busy stages a unit that has every kind of standing order, and a value in every field that an order might clear.
func (m *match) busy(role rules.Role, x, y int, enemy, damaged nova.EntityID) nova.EntityID {
	id := m.put(0, role, x, y)
	m.edit(func(s *state.State) {
		if e, target := s.Entities.ByID(id), s.Entities.ByID(enemy); e != nil && target != nil {
			e.Order(state.CellAt(x, y+1), state.CellAt(x, y+1))
			e.Attack, e.Cooldown, e.Rotation = target.Self, 30, 77
			e.Cargo, e.HarvestField, e.Returning = 9, 1, 1
			s.Construction.Repairs = append(s.Construction.Repairs, state.Repair{Builder: id, Target: damaged})
		}
	})
	return id
}

// interruptBusyUnits shows what each order, an arrival, a delivery and the reuse of an index keep of a unit.
func interruptBusyUnits(m *match) {
	m.addField(1, 44, 44, 100)
	hq, enemy := m.setHealth(m.put(0, rules.HQ, 2, 2), 100), m.put(1, rules.HQ, 40, 2)
	m.put(0, rules.Refinery, 20, 30)
	builder := func(x int) nova.EntityID { return m.busy(rules.Builder, x, 20, enemy, hq) }
	victim := m.setHealth(builder(44), 1)
	m.busy(rules.Harvester, 19, 30, enemy, hq)
	m.tick(towards(command.Move, 9, 40, builder(2)), order(command.Stop, builder(6)),
		aim(command.AttackTarget, hq, builder(10)), order(command.ReturnCargo, builder(14)),
		aim(command.Repair, hq, builder(18)), gather(1, m.busy(rules.Harvester, 22, 20, enemy, hq)),
		m.queue(hq, rules.Builder, 1))
	m.put(1, rules.BattleTank, 46, 28)
	m.editEntity(victim, func(e *state.Entity) { e.Speed = 0 })
	m.wait(2)
	m.put(0, rules.Harvester, 30, 44)
	m.wait(4)
}

// competeInOneTick has orders of both slots whose results depend on the order in which they run.
func competeInOneTick(m *match) {
	m.put(0, rules.HQ, 4, 4)
	m.put(1, rules.HQ, 16, 4)
	m.edit(func(s *state.State) { s.Economy.Players[0].Credits, s.Economy.Players[1].Credits = 2000, 2000 })
	theirs := func(y int) command.Payload {
		payload := m.place(rules.Power, 10, y)
		payload.Definition += uint16(rules.Artillery)
		return payload
	}
	m.run(slices.Concat(
		recordsOf(0, m.place(rules.Power, 10, 0), m.place(rules.Power, 10, 6), m.place(rules.Power, 10, 12)),
		recordsOf(1, theirs(6), theirs(1), theirs(12))))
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
