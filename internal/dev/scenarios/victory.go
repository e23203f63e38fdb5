package scenarios

import (
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
)

// loseHQ has slot 0 lose its HQs while it has other buildings and the site of another, and plays on.
func loseHQ(m *match) {
	first, second := m.put(0, rules.HQ, 4, 4), m.put(0, rules.HQ, 4, 10)
	m.put(0, rules.Power, 4, 16)
	builder := m.put(0, rules.Builder, 20, 20)
	m.put(1, rules.HQ, 40, 40)
	m.afford()
	m.tick(m.place(rules.HQ, 10, 4))
	m.tick(order(command.Sell, first))
	m.tick(order(command.Sell, second))
	m.put(2, rules.Builder, 30, 4)
	m.tick(towards(command.Move, 24, 24, builder))
	m.wait(2)
}

// loseBothHQs has one HQ sold in the tick in which the other is destroyed.
func loseBothHQs(m *match) {
	hq := m.put(0, rules.HQ, 4, 4)
	m.put(0, rules.BattleTank, 36, 40)
	m.setHealth(m.put(1, rules.HQ, 40, 40), 1)
	m.tick()
	m.tick(order(command.Sell, hq))
	m.tick()
}

// loseLastUnits has slots without an HQ run their reveal hold to its end, and then be wiped out.
func loseLastUnits(m *match) {
	hq, victim := m.put(0, rules.HQ, 4, 4), m.put(0, rules.Builder, 20, 4)
	for i := range 3 {
		m.put(1, rules.Builder, 30+2*i, 40)
	}
	m.tick(order(command.Sell, hq))
	m.edit(func(s *state.State) { s.Victory.Slots[0].RevealHold = 598 })
	m.wait(3)
	tank := m.put(1, rules.BattleTank, 40, 4)
	power := m.put(0, rules.Power, 4, 10)
	m.afford()
	m.tick(m.place(rules.DefensePlatform, 4, 16), order(command.Sell, power))
	m.tick()
	m.tick(m.cancelSites()...)
	m.setHealth(victim, 1)
	m.editEntity(tank, func(e *state.Entity) { e.X = 26 << 16 })
	m.wait(3)
}

// reachTimeLimit has a slot that plays alone lose everything, and then time run out.
func reachTimeLimit(m *match) {
	hq := m.put(0, rules.HQ, 4, 4)
	m.tick()
	m.tick(order(command.Sell, hq))
	m.put(0, rules.HQ, 4, 4)
	m.put(1, rules.HQ, 40, 40)
	m.edit(func(s *state.State) { s.Kernel.Tick = 26997 })
	m.wait(5)
}
