package sim_test

import (
	"fmt"
	"testing"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// Nothing is visible before tick 2, so that is when the first shots fall.

func TestDamageByTypeAndArmor(t *testing.T) {
	// These have Infantry, Light, Medium, Heavy and Building armor.
	victims := []rules.Role{rules.BasicInfantry, rules.Harvester, rules.LightTank, rules.BattleTank, rules.Radar}
	for attacker, dealt := range map[rules.Role][]int64{
		rules.LightTank:  {35, 26, 17, 8, 10},    // 35 Kinetic
		rules.BattleTank: {60, 45, 30, 15, 18},   // 60 Kinetic
		rules.Artillery:  {82, 82, 110, 110, 82}, // 110 Explosive
	} {
		for i, role := range victims {
			t.Run(fmt.Sprint(attacker, " against ", role), func(t *testing.T) {
				s := newStage(t, 8)
				s.put(0, attacker, 10, 10)
				victim := s.put(1, role, 14, 10)
				s.set(health(victim), 1000)
				s.wait(2)
				s.want(health(victim), 1000-dealt[i])
			})
		}
	}
}

func TestEachWeapon(t *testing.T) {
	// The damage is that against Medium armor: half of a Kinetic weapon's, and all of an Explosive one's.
	type weapon struct{ damage, reach, cooldown int64 }
	for role, weapons := range map[rules.Role][2]weapon{
		rules.GenericUnit:       {{7, 8, 5}, {7, 8, 5}},
		rules.DefensePlatform:   {{10, 10, 10}, {10, 10, 10}},
		rules.BasicInfantry:     {{5, 7, 9}, {4, 6, 10}},
		rules.AntiArmorInfantry: {{50, 10, 25}, {40, 9, 25}},
		rules.ScoutVehicle:      {{6, 8, 10}, {5, 7, 10}},
		rules.LightTank:         {{17, 9, 20}, {14, 8, 20}},
		rules.BattleTank:        {{30, 10, 25}, {50, 8, 25}},
		rules.Artillery:         {{110, 20, 70}, {60, 18, 70}},
	} {
		for faction, w := range weapons {
			t.Run(fmt.Sprint(nova.Faction(faction), " ", role), func(t *testing.T) {
				s := newStage(t, 8)
				s.setFaction(0, nova.Faction(faction))
				attacker, victim := s.put(0, role, 10, 10), s.put(1, rules.LightTank, 40, 10)
				s.set(of(attacker, "sight_radius"), 30*cell)
				s.set(of(victim, "weapon_cooldown_ticks"), -1) // so it never fires back
				edge := s.field(of(attacker, "position_x")).Raw + w.reach*cell + cell/2
				s.set(of(victim, "position_y"), s.field(of(attacker, "position_y")).Raw)
				s.set(of(victim, "position_x"), edge+1)
				s.wait(2)
				s.want(target(attacker), -1)
				s.set(of(victim, "position_x"), edge)
				s.wait(int(w.cooldown))
				s.want(health(victim), 550-w.damage)
				s.tick()
				s.want(health(victim), 550-2*w.damage)
			})
		}
	}
}

func TestCombat(t *testing.T) {
	cases{
		"the nearest foe is chosen, and of two the lower index": func(s stage) {
			attacker := s.put(0, rules.BasicInfantry, 10, 10)
			s.put(0, rules.Builder, 12, 12)
			s.put(1, rules.Builder, 15, 10)
			s.put(1, rules.Builder, 10, 14)
			s.put(1, rules.Builder, 6, 10)
			s.wait(2)
			s.want(target(attacker), 3)
		},
		"a foe in range must be seen, by anyone of the team": func(s stage) {
			attacker := s.put(0, rules.Artillery, 10, 10)
			s.put(1, rules.Builder, 25, 10)
			s.wait(2)
			s.want(target(attacker), -1)
			s.put(0, rules.Builder, 25, 20)
			s.wait(2)
			s.want(target(attacker), 1)
		},
		"the lower index wins an even duel": func(s stage) {
			first, second := s.put(1, rules.BasicInfantry, 10, 10), s.put(0, rules.BasicInfantry, 14, 10)
			s.set(health(first), 10)
			s.set(health(second), 10)
			s.wait(2)
			s.want(health(first), 10)
			s.want(of(second, "active"), 0)
			s.want(target(first), -1)
		},
		"a second attacker wastes no shot on the dead": func(s stage) {
			s.put(0, rules.BasicInfantry, 10, 10)
			second := s.put(0, rules.BasicInfantry, 10, 12)
			s.set(health(s.put(1, rules.Builder, 14, 10)), 1)
			s.wait(2)
			s.want(of(second, "weapon_cooldown_ticks"), 0)
			s.want(target(second), -1)
		},
		"a target out of range is held through a Move, until a Stop": func(s stage) {
			attacker := s.put(0, rules.BasicInfantry, 10, 10)
			near, far := s.put(1, rules.Builder, 14, 10), s.put(1, rules.Builder, 90, 10)
			s.apply(aim(command.AttackTarget, far, attacker))
			s.apply(move(10, 11, attacker))
			s.want(health(near), 350)
			s.apply(order(command.Stop, attacker))
			s.want(health(near), 350-7)
		},
		"an ordered attack hits a friend": func(s stage) {
			attacker, friend := s.put(0, rules.BasicInfantry, 10, 10), s.put(0, rules.Builder, 14, 10)
			s.tick()
			s.apply(aim(command.AttackTarget, friend, attacker))
			s.want(health(friend), 350-7)
		},
		"a sold target costs the attacker a tick": func(s stage) {
			radar, attacker := s.put(0, rules.Radar, 11, 9), s.put(1, rules.BasicInfantry, 10, 10)
			s.put(0, rules.Builder, 10, 15)
			s.wait(2)
			s.apply(order(command.Sell, radar))
			s.want(target(attacker), -1)
			s.tick()
			s.want(target(attacker), 2)
		},
		"a site is no target, and does not fire": func(s stage) {
			s.put(0, rules.Power, 4, 4)
			attacker, friend := s.put(1, rules.BasicInfantry, 20, 5), s.put(0, rules.LightTank, 15, 13)
			s.tick()
			s.apply(place(rules.DefensePlatform, 14, 4))
			s.set(of(friend, "weapon_cooldown_ticks"), 0)
			s.apply(aim(command.AttackTarget, born(3), friend))
			s.want(target(friend), -1)
			s.want(target(born(3)), -1)
			s.want(target(attacker), -1)
			s.want(health(born(3)), 1)
		},
		"low power does not stop a DefensePlatform": func(s stage) {
			s.put(0, rules.DefensePlatform, 10, 10)
			victim := s.put(1, rules.Builder, 15, 10)
			s.wait(2)
			s.want(health(victim), 350-15)
		},
		"the index that was freed last is used first": func(s stage) {
			s.put(0, rules.BasicInfantry, 10, 10)
			s.put(0, rules.BasicInfantry, 10, 40)
			s.set(health(s.put(1, rules.Builder, 14, 40)), 1)
			s.set(health(s.put(1, rules.Builder, 14, 10)), 1)
			s.wait(2)
			expect(s.t, "the next id", s.put(0, rules.Builder, 60, 60), 2*1024+2)
		},
	}.run(t)
}
