package sim_test

import (
	"math"
	"testing"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

func TestCreditsAboveTheCapDecay(t *testing.T) {
	s := newStage(t, 8)
	s.put(0, rules.HQ, 4, 4)
	s.set(credits, 3000)
	s.set("economy.players[7].credits", 3000)
	s.set("economy.players[6].credits", math.MaxInt64)
	s.wait(10)
	s.want("economy.players[6].credits", math.MaxInt64-math.MaxInt64/4)
	for _, c := range []struct {
		tick            nova.Tick
		withHQ, without int64
	}{
		{10, 2750, 2250}, {19, 2750, 2250}, {20, 2563, 1688}, {30, 2423, 1266}, {50, 2239, 713},
		{100, 2058, 171}, {200, 2005, 11}, {250, 2000, 4}, {290, 2000, 0},
	} {
		s.wait(int(c.tick - s.Tick()))
		s.want(credits, c.withHQ)
		s.want("economy.players[7].credits", c.without)
	}
}

// The game's own figures cannot show that nothing keeps a balance from going below 0.
func TestALargerLeastDecayOverdraws(t *testing.T) {
	s, set := newStage(t, 8), rules.Current.With()
	set.Economy.LeastDecay = 5
	s.SetRules(set)
	s.set(credits, 3)
	s.wait(20)
	s.want(credits, -2)
}

func TestTheStorageCap(t *testing.T) {
	for name, c := range map[string]struct {
		roles []rules.Role
		limit int64
	}{
		"nothing":          {nil, 0},
		"an HQ":            {[]rules.Role{rules.HQ}, 2000},
		"two HQs":          {[]rules.Role{rules.HQ, rules.HQ}, 2000},
		"a Storage alone":  {[]rules.Role{rules.Storage}, 2000},
		"HQ, two Storages": {[]rules.Role{rules.HQ, rules.Storage, rules.Storage}, 6000},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, 8)
			for i, role := range c.roles {
				s.put(0, role, 4*i, 4)
			}
			s.set(credits, c.limit+400)
			s.wait(10)
			s.want(credits, c.limit+300)
		})
	}
}

func TestPower(t *testing.T) {
	cases{
		"every finished building counts, by its owner's faction": func(s stage) {
			s.setFaction(1, nova.Legion)
			for role := rules.HQ; role <= rules.DefensePlatform; role++ {
				s.put(0, role, 4*int(role), 4)
				s.put(1, role, 4*int(role), 60)
			}
			s.want(provided, 0)
			s.tick()
			s.want(provided, 30+100)
			s.want(required, 20+5+15+25+30+20+10)
			s.want("economy.players[1].power_provided", 30+80)
			s.want("economy.players[1].power_required", 15+5+10+20+25+15+8)
		},
		"a site counts from the tick after its completion": func(s stage) {
			powerSite(s)
			s.wait(149)
			s.want(sites, 0)
			s.want(provided, 30)
			s.tick()
			s.want(provided, 130)
		},
		"a sold building is gone in the same tick": func(s stage) {
			power := s.put(0, rules.Power, 4, 4)
			s.tick()
			s.apply(order(command.Sell, power))
			s.want(provided, 0)
		},
	}.run(t)
}

func TestGathering(t *testing.T) {
	for name, c := range map[string]struct {
		faction                      nova.Faction
		x                            int
		cargo, reserve               int64
		gains, returning, keepsField int64
	}{
		"two a tick from the next cell":   {x: 99, reserve: 100, gains: 2, keepsField: 1},
		"nothing from two cells away":     {x: 98, reserve: 100, keepsField: 1},
		"the last of a field":             {x: 100, reserve: 1, gains: 1},
		"an exhausted field, from afar":   {x: 10},
		"the Alliance is full at 330":     {x: 100, cargo: 329, reserve: 100, gains: 1, returning: 1, keepsField: 1},
		"the Alliance goes on at 300":     {x: 100, cargo: 298, reserve: 100, gains: 2, keepsField: 1},
		"full just as the field runs out": {x: 100, cargo: 328, reserve: 2, gains: 2, returning: 1, keepsField: 1},
		"full already":                    {x: 100, cargo: 330, reserve: 100, returning: 1, keepsField: 1},
		"full already, but out of reach":  {x: 98, cargo: 330, reserve: 100, keepsField: 1},
		"the Legion is full at 300": {
			faction: nova.Legion, x: 100, cargo: 298, reserve: 100, gains: 2, returning: 1, keepsField: 1,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, 8)
			s.setFaction(0, c.faction)
			unit := s.put(0, rules.Harvester, c.x, 101)
			s.set(of(unit, "cargo_ae"), c.cargo)
			s.set(reserve, c.reserve)
			s.apply(harvest(1, unit))
			s.want(of(unit, "cargo_ae"), c.cargo+c.gains)
			s.want(reserve, c.reserve-c.gains)
			s.want(of(unit, "is_returning_cargo"), c.returning)
			s.want(of(unit, "harvest_field_id"), c.keepsField)
		})
	}
}

func TestDelivery(t *testing.T) {
	for name, c := range map[string]struct {
		owner                  nova.Slot
		x                      int
		cargo, before          int64
		after, left, returning int64
	}{
		"two cells from the centre":   {x: 23, cargo: 50, before: 100, after: 150},
		"three cells from the centre": {x: 24, cargo: 50, before: 100, after: 100, left: 50, returning: 1},
		"to another's Refinery":       {owner: 1, x: 23, cargo: 50, before: 100, after: 100, left: 50, returning: 1},
		"what does not fit is lost":   {x: 23, cargo: 50, before: 1990, after: 2000},
		"above the cap nothing fits":  {x: 23, cargo: 50, before: 2500, after: 2500},
		"no cargo ends the order":     {x: 50, before: 100, after: 100},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, 8)
			s.put(0, rules.HQ, 4, 4)
			s.put(c.owner, rules.Refinery, 20, 20)
			unit := s.put(0, rules.Harvester, c.x, 21)
			s.set(of(unit, "cargo_ae"), c.cargo)
			s.set(credits, c.before)
			s.apply(order(command.ReturnCargo, unit))
			s.want(credits, c.after)
			s.want(of(unit, "cargo_ae"), c.left)
			s.want(of(unit, "is_returning_cargo"), c.returning)
		})
	}
}

func TestHarvesting(t *testing.T) {
	cases{
		"in reach of field and Refinery a harvester cycles in 166 ticks": func(s stage) {
			s.put(0, rules.HQ, 4, 4)
			s.put(0, rules.Refinery, 96, 99)
			unit := s.put(0, rules.Harvester, 99, 100)
			s.set(reserve, 1000)
			s.set(credits, 0)
			s.apply(harvest(1, unit))
			s.wait(164)
			s.want(credits, 0)
			s.tick()
			s.want(credits, 330)
			s.tick()
			s.want(of(unit, "cargo_ae"), 2)
		},
		"the lower index gathers first": func(s stage) {
			first, second := s.put(0, rules.Harvester, 101, 101), s.put(0, rules.Harvester, 99, 99)
			s.set(reserve, 3)
			s.apply(harvest(1, first, second))
			s.want(of(first, "cargo_ae"), 2)
			s.want(of(second, "cargo_ae"), 1)
		},
		"ReturnCargo and Harvest end each other": func(s stage) {
			unit := s.put(0, rules.Harvester, 10, 10)
			s.set(of(unit, "cargo_ae"), 10)
			s.apply(harvest(1, unit), order(command.ReturnCargo, unit))
			s.want(of(unit, "harvest_field_id"), 0)
			s.apply(harvest(1, unit))
			s.want(of(unit, "is_returning_cargo"), 0)
		},
		"another role keeps the returning flag until a Stop": func(s stage) {
			unit := s.put(0, rules.Builder, 10, 10)
			s.apply(order(command.ReturnCargo, unit))
			s.want(of(unit, "is_returning_cargo"), 1)
			s.apply(order(command.Stop, unit))
			s.want(of(unit, "is_returning_cargo"), 0)
		},
		"an unknown field is refused": func(s stage) {
			s.wantResult(harvest(2, s.put(0, rules.Harvester, 10, 10)), command.RejectedInvalidTarget)
		},
	}.run(t)
}
