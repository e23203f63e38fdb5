package sim_test

import (
	"testing"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

const (
	applied = command.Applied
	invalid = command.RejectedInvalidTarget
	unmet   = command.RejectedPrerequisitesNotMet
	tooDear = command.RejectedInsufficientResources
)

// powerSite places a Power at 10,4 beside an HQ and a Builder in reach, and so runs one tick.
func powerSite(s stage) (builder, site nova.EntityID) {
	s.put(0, rules.HQ, 4, 4)
	builder = s.put(0, rules.Builder, 13, 7)
	s.apply(place(rules.Power, 10, 4))
	return builder, nova.EntityID(s.field("construction.sites[0].entity").Raw)
}

// finishRefinery completes a Refinery with its centre at 97,100, three cells from field 1.
func finishRefinery(s stage) {
	s.put(0, rules.HQ, 90, 99)
	s.put(0, rules.Builder, 95, 98)
	s.tick()
	s.apply(place(rules.Refinery, 96, 99))
	s.wait(199)
	s.want(sites, 0)
}

func TestWhereABuildingMayStand(t *testing.T) {
	// The HQ's origin is 90,96, and the field is at 100,100.
	for name, c := range map[string]struct {
		order command.Payload
		want  command.Result
	}{
		"origins 10 apart":              {place(rules.Power, 80, 86), applied},
		"origins 11 apart":              {place(rules.Power, 79, 96), invalid},
		"origins 4 apart":               {place(rules.Power, 86, 96), applied},
		"origins 3 apart":               {place(rules.Power, 87, 96), invalid},
		"on the HQ":                     {place(rules.Power, 91, 96), invalid},
		"centre 3 from the field":       {place(rules.Power, 96, 99), applied},
		"centre 2 from the field":       {place(rules.Power, 97, 99), invalid},
		"a Refinery 1 from the field":   {place(rules.Refinery, 98, 99), invalid},
		"a Refinery 2 from the field":   {place(rules.Refinery, 97, 99), applied},
		"a Refinery 4 from the field":   {place(rules.Refinery, 95, 99), applied},
		"a Refinery 5 from the field":   {place(rules.Refinery, 94, 99), invalid},
		"a unit's definition":           {place(rules.Builder, 86, 96), invalid},
		"the other faction's":           {legion(place(rules.Power, 86, 96)), invalid},
		"the cost comes before the map": {place(rules.HQ, 126, 126), tooDear},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, 8)
			s.put(0, rules.HQ, 90, 96)
			s.set(reserve, 0) // an exhausted field counts like any other
			s.tick()
			s.wantResult(c.order, c.want)
		})
	}
}

func TestEachBuildingsCostAndPrerequisites(t *testing.T) {
	for role, c := range map[rules.Role]struct {
		cost  int64
		needs []rules.Role
	}{
		rules.HQ:              {2500, nil},
		rules.Power:           {450, []rules.Role{rules.HQ}},
		rules.Storage:         {300, []rules.Role{rules.Refinery}},
		rules.Barracks:        {500, []rules.Role{rules.HQ, rules.Power}},
		rules.VehicleFactory:  {900, []rules.Role{rules.Refinery, rules.Barracks}},
		rules.ResearchLab:     {1000, []rules.Role{rules.VehicleFactory}},
		rules.Radar:           {400, []rules.Role{rules.Power, rules.Barracks}},
		rules.DefensePlatform: {400, []rules.Role{rules.Power}},
	} {
		t.Run(role.String(), func(t *testing.T) {
			// The last round leaves nothing out.
			for missing := range len(c.needs) + 1 {
				s := newStage(t, 8)
				s.put(0, rules.Storage, 4, 4)
				for i, needed := range c.needs {
					owner := nova.Slot(0)
					if i == missing {
						owner = 1
					}
					s.put(owner, needed, 40+4*i, 40)
				}
				s.set(credits, c.cost)
				s.set(provided, 100)
				if missing < len(c.needs) {
					s.wantResult(place(role, 10, 4), unmet)
					continue
				}
				s.apply(place(role, 10, 4))
				s.want(credits, 0)
			}
		})
	}
}

func TestPlacement(t *testing.T) {
	cases{
		"a site has its role, one health, the first builder and a tick of work": func(s stage) {
			builder, site := powerSite(s)
			s.want(credits, 2000-450)
			s.wantAt(site, 11*cell, 5*cell)
			s.want(of(site, "role"), 5)
			s.want(health(site), 1)
			s.want(of(site, "max_health"), 400)
			s.want("construction.sites[0].builder", int64(builder))
			s.want(siteWork, cell)
			s.want("pathfinding.epoch", 2*9)
		},
		"spare power is that of the tick before": func(s stage) {
			s.put(0, rules.HQ, 90, 99)
			s.wantResult(place(rules.Refinery, 96, 99), unmet)
			s.set(required, 11)
			s.wantResult(place(rules.Refinery, 96, 99), unmet)
			s.set(required, 10)
			s.wantResult(place(rules.Refinery, 96, 99), applied)
		},
		"a site keeps others away, and is no anchor": func(s stage) {
			powerSite(s)
			s.wantResult(place(rules.Power, 13, 4), invalid)
			s.wantResult(place(rules.Power, 16, 4), invalid)
		},
		"another's building keeps others away, and is no anchor": func(s stage) {
			s.put(0, rules.HQ, 4, 4)
			s.put(1, rules.HQ, 15, 4)
			s.wantResult(place(rules.Power, 12, 4), invalid)
			s.wantResult(place(rules.Power, 20, 4), invalid)
		},
		"the last origin is 125": func(s stage) {
			s.put(0, rules.HQ, 120, 4)
			s.wantResult(place(rules.Power, 126, 4), invalid)
			s.wantResult(place(rules.Power, 125, 4), applied)
		},
		"units are pushed to the corner of the first free cell": func(s stage) {
			first, second := s.put(1, rules.Harvester, 11, 5), s.put(1, rules.Harvester, 11, 5)
			s.set(of(first, "radius"), 0)
			s.set(of(second, "radius"), 0)
			powerSite(s)
			s.wantAt(first, 9*cell, 3*cell)
			s.wantAt(second, 10*cell, 3*cell)
		},
		"a pushed unit whose goal is built over stops where it lands": func(s stage) {
			s.put(0, rules.HQ, 4, 4)
			unit := s.put(0, rules.Harvester, 11, 5)
			s.apply(move(12, 6, unit), place(rules.Power, 10, 4))
			s.wantAt(unit, 9*cell, 3*cell)
			s.want(of(unit, "is_moving"), 0)
		},
	}.run(t)
}

func TestRefunds(t *testing.T) {
	cases{
		"cancelling returns 75%, rounded down": func(s stage) {
			_, site := powerSite(s)
			s.apply(order(command.CancelConstruction, site))
			s.want(credits, 2000-450+337)
			s.want(sites, 0)
			s.want(of(site, "active"), 0)
			s.want("pathfinding.epoch", 3*9)
		},
		"selling returns 50%, whatever the health": func(s stage) {
			s.put(0, rules.HQ, 4, 4)
			power := s.put(0, rules.Power, 10, 4)
			s.set(health(power), 1)
			s.set(credits, 100)
			s.apply(order(command.Sell, power))
			s.want(credits, 100+225)
			s.want(buildings, 1)
			s.want("entities.generations[1]", 2)
		},
		"a Storage holds its own refund, up to the cap": func(s stage) {
			s.set(credits, 1900)
			s.apply(order(command.Sell, s.put(0, rules.Storage, 4, 4)))
			s.want(credits, 2000)
		},
		"a finished building cannot be cancelled": func(s stage) {
			s.wantResult(order(command.CancelConstruction, s.put(0, rules.HQ, 4, 4)), invalid)
		},
	}.run(t)
}

func TestConstruction(t *testing.T) {
	cases{
		"a Power takes 150 ticks": func(s stage) {
			_, site := powerSite(s)
			s.wait(148)
			s.want(health(site), 1)
			s.tick()
			s.want(health(site), 400)
			s.want(sites, 0)
			s.want("construction.buildings[1].entity", int64(site))
		},
		"low power halves the work, from the tick in which it is computed": func(s stage) {
			powerSite(s)
			s.drainPower()
			s.tick()
			s.want(siteWork, cell+cell/2)
		},
		"needing just what is provided is not low power": func(s stage) {
			s.put(0, rules.ResearchLab, 60, 60)
			powerSite(s)
			s.want(siteWork, cell)
		},
		"a builder reaches one cell past the footprint": func(s stage) {
			builder, _ := powerSite(s)
			s.set(of(builder, "position_x"), 14*cell-1)
			s.tick()
			s.set(of(builder, "position_x"), 14*cell)
			s.tick()
			s.want(siteWork, 2*cell)
		},
		"the first builder is assigned however far away, and replaced only when it dies": func(s stage) {
			far, killer := s.put(0, rules.Builder, 60, 60), s.put(0, rules.BattleTank, 62, 60)
			near, _ := powerSite(s)
			s.set(health(far), 1)
			s.apply(aim(command.AttackTarget, far, killer))
			s.want(siteWork, 0)
			s.tick()
			s.want("construction.sites[0].builder", int64(near))
			s.want(siteWork, cell)
		},
		"a destroyed building keeps its row for one tick, and refunds nothing": func(s stage) {
			radar := s.put(0, rules.Radar, 4, 4)
			s.put(1, rules.BattleTank, 10, 5)
			s.set(health(radar), 1)
			s.wait(2)
			s.want(of(radar, "active"), 0)
			s.want(buildings, 1)
			s.tick()
			s.want(buildings, 0)
			s.want(credits, 2000)
			s.want("pathfinding.epoch", 2*9)
		},
		"a ResearchLab unlocks tier 2 for good": func(s stage) {
			s.put(0, rules.VehicleFactory, 4, 4)
			s.put(0, rules.Power, 4, 14)
			s.put(0, rules.Builder, 13, 7)
			s.tick()
			s.apply(place(rules.ResearchLab, 10, 4))
			s.wait(298)
			s.want("construction.t2_unlocked_mask", 0)
			s.tick()
			s.apply(order(command.Sell, born(3)))
			s.want("construction.t2_unlocked_mask", 1)
		},
		"a Refinery grants a harvester for the nearest field with a reserve": func(s stage) {
			s.set(reserve, 0)
			s.addField(9, 10, 10, 50)
			s.addField(7, 97, 110, 50)
			s.addField(3, 97, 90, 50)
			finishRefinery(s)
			s.want(of(born(3), "role"), 2)
			s.want(of(born(3), "harvest_field_id"), 7)
			s.want(of(born(3), "position_y"), 98*cell)
		},
		"an owner of a harvester is granted none": func(s stage) {
			s.put(0, rules.Harvester, 4, 4)
			finishRefinery(s)
			s.want(living, 4)
		},
	}.run(t)
}

// damagedHQ has 1000 of its 2000 health, and two builders in reach.
func damagedHQ(s stage) (building, first, second nova.EntityID) {
	building = s.put(0, rules.HQ, 4, 4)
	s.set(health(building), 1000)
	return building, s.put(0, rules.Builder, 7, 7), s.put(0, rules.Builder, 3, 3)
}

func TestRepair(t *testing.T) {
	// A whole repair of the HQ costs 30% of 2500, so health h has cost 750h/2000, rounded down.
	cases{
		"one builder of several works, 10 a tick": func(s stage) {
			building, first, second := damagedHQ(s)
			s.apply(aim(command.Repair, building, first, second))
			s.want(health(building), 1010)
			s.want(credits, 2000-(378-375))
			s.tick()
			s.want(credits, 2000-(382-375))
		},
		"low power repairs 5 a tick": func(s stage) {
			building, first, _ := damagedHQ(s)
			s.drainPower()
			s.apply(aim(command.Repair, building, first))
			s.want(health(building), 1005)
			s.want(credits, 2000-(376-375))
		},
		"without the price nothing happens, and the order stays": func(s stage) {
			building, first, _ := damagedHQ(s)
			s.set(credits, 2)
			s.apply(aim(command.Repair, building, first))
			s.want(health(building), 1000)
			s.set(credits, 3)
			s.tick()
			s.want(health(building), 1010)
			s.want(credits, 0)
		},
		"the finishing order goes at once, and the others a tick later": func(s stage) {
			building, first, second := damagedHQ(s)
			s.set(health(building), 1996)
			s.apply(aim(command.Repair, building, first, second))
			s.want(health(building), 2000)
			s.want(credits, 2000-(750-748))
			s.want("construction.repairs[0].builder", int64(second))
			s.tick()
			s.want(repairs, 0)
		},
		"out of reach the order waits, outlives a Move and ends with a Stop": func(s stage) {
			building, _, _ := damagedHQ(s)
			far := s.put(0, rules.Builder, 8, 5)
			s.apply(aim(command.Repair, building, far), move(20, 5, far))
			s.want(health(building), 1000)
			s.want(repairs, 1)
			s.apply(order(command.Stop, far))
			s.want(repairs, 0)
		},
		"a new target takes the old order's place": func(s stage) {
			building, first, second := damagedHQ(s)
			radar := s.put(0, rules.Radar, 40, 40)
			s.set(health(radar), 1)
			s.apply(aim(command.Repair, building, first, second), aim(command.Repair, radar, first))
			s.want(repairs, 2)
			s.want("construction.repairs[0].target", int64(radar))
		},
		"only a builder repairs, and only its owner's damaged building": func(s stage) {
			building, first, second := damagedHQ(s)
			foreign := s.put(1, rules.Radar, 40, 40)
			s.set(health(foreign), 1)
			s.set(health(second), 1)
			s.wantResult(aim(command.Repair, building, s.put(0, rules.Harvester, 7, 4)), invalid)
			s.wantResult(aim(command.Repair, foreign, first), invalid)
			s.wantResult(aim(command.Repair, second, first), invalid)
			s.wantResult(aim(command.Repair, s.put(0, rules.Power, 20, 20), first), invalid)
		},
	}.run(t)
}
