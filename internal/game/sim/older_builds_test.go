package sim_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// The builds that changed a rule, by what they brought.
const (
	grantsHarvester  = "f4335a1"
	grantsOnlyFirst  = "98fec23"
	spawnsAtBuilding = "e80ccf2"
	sitesHaveRoles   = "e4a4cb1"
	capsStorage      = "e1970a9"
	slowsRepair      = "8512e9f"
	needsSeveral     = "58edde3"
	checksPlacement  = "4cdcf07"
	stopClearsTarget = "75973d3"
	anchorsAnywhere  = "adff15f"
)

// eachBuild runs a test under every build. has reports whether that build is the named one or newer.
func eachBuild(t *testing.T, name string, capacity int, test func(s stage, has func(build string) bool)) {
	seen := map[string]bool{}
	for _, build := range builds.All {
		seen[build.Name] = true
		t.Run(name+"/"+build.Name, func(t *testing.T) {
			s := newStage(t, capacity)
			s.Load(sim.Host{Rules: build.Rules, Active: s.Active}, s.State().Clone())
			test(s, func(build string) bool { return seen[build] })
		})
	}
}

func either[T any](newer bool, ifNewer, ifOlder T) T {
	if newer {
		return ifNewer
	}
	return ifOlder
}

type buildCases map[string]func(s stage, has func(build string) bool)

func (c buildCases) run(t *testing.T) {
	for name, test := range c {
		eachBuild(t, name, 16, test)
	}
}

func TestWhatEachBuildChanged(t *testing.T) {
	buildCases{
		"a Radar as the only anchor": func(s stage, has func(string) bool) {
			s.put(0, rules.Radar, 4, 4)
			s.set(credits, 2500)
			s.wantResult(place(rules.HQ, 10, 4),
				either(has(anchorsAnywhere) || !has(checksPlacement), applied, invalid))
		},
		"Stop and the attack target": func(s stage, has func(string) bool) {
			unit, far := s.put(0, rules.BasicInfantry, 4, 4), s.put(1, rules.Builder, 90, 4)
			s.apply(aim(command.AttackTarget, far, unit), order(command.Stop, unit))
			s.want(target(unit), either[int64](has(stopClearsTarget), -1, 1))
		},
		"a building on a field, far from any other": func(s stage, has func(string) bool) {
			s.put(0, rules.HQ, 4, 4)
			s.wantResult(place(rules.Power, 99, 99), either(has(checksPlacement), invalid, applied))
		},
		"two builders on one repair": func(s stage, has func(string) bool) {
			building, first, second := damagedHQ(s)
			s.apply(aim(command.Repair, building, first, second))
			s.want(health(building), either[int64](has(checksPlacement), 1010, 1020))
			s.want(credits, either[int64](has(checksPlacement), 1997, 2000))
		},
		"a Barracks without a Power": func(s stage, has func(string) bool) {
			s.put(0, rules.HQ, 4, 4)
			s.tick()
			s.wantResult(place(rules.Barracks, 10, 4), either(has(needsSeveral), unmet, applied))
		},
		"repair in low power": func(s stage, has func(string) bool) {
			building, first, _ := damagedHQ(s)
			s.drainPower()
			s.apply(aim(command.Repair, building, first))
			s.want(health(building), either[int64](has(slowsRepair), 1005, 1010))
		},
		"a refund and decay with no storage": func(s stage, has func(string) bool) {
			s.apply(order(command.Sell, s.put(0, rules.Radar, 4, 4)))
			s.wait(9)
			s.want(credits, either[int64](has(capsStorage), 1500, 2200))
		},
		"a site with the role of an HQ": func(s stage, has func(string) bool) {
			_, site := powerSite(s)
			s.set(of(site, "player_id"), 1)
			s.set(of(site, "role"), int64(rules.HQ))
			s.tick()
			s.want("victory.slots[1].had_hq", either[int64](has(sitesHaveRoles), 0, 1))
		},
		"a site beside an enemy": func(s stage, has func(string) bool) {
			_, site := powerSite(s)
			victim := s.put(1, rules.Builder, 19, 5)
			s.tick()
			s.want(of(site, "role"), either[int64](has(sitesHaveRoles), 5, 0))
			s.want(health(victim), either[int64](has(sitesHaveRoles), 350, 350-11))
		},
		"where a unit appears": func(s stage, has func(string) bool) {
			building := poweredBarracks(s)
			s.apply(rallyAt(building, 70, 80), queue(building, rules.BasicInfantry, 1))
			s.wait(99)
			expect(s.t, "the cell", s.entity(born(2)).Cell(),
				either(has(spawnsAtBuilding), state.CellAt(9, 9), state.CellAt(70, 80)))
			s.want(of(born(2), "is_moving"), either[int64](has(spawnsAtBuilding), 1, 0))
		},
		"the first Refinery": func(s stage, has func(string) bool) {
			finishRefinery(s)
			s.want(living, either[int64](has(grantsHarvester), 4, 3))
			if has(grantsHarvester) {
				s.want(of(born(3), "harvest_field_id"), either[int64](has(grantsOnlyFirst), 1, 0))
			}
		},
		"a Refinery of a slot with a harvester": func(s stage, has func(string) bool) {
			s.put(0, rules.Harvester, 4, 4)
			finishRefinery(s)
			s.want(living, either[int64](has(grantsHarvester) && !has(grantsOnlyFirst), 5, 4))
		},
	}.run(t)
}

// No file of the game reaches the rules below.

// giveToSlot8 also sets a dead attack target, so that combat does not look the owner up in the next tick.
func (s stage) giveToSlot8(id nova.EntityID) {
	s.set(of(id, "player_id"), 8)
	s.set(target(id), 15)
}

func (s stage) throws(slot nova.Slot, orders ...command.Payload) bool {
	var batch []command.Record
	for _, payload := range orders {
		batch = append(batch, command.New(command.Header{Slot: slot}, payload))
	}
	return s.RunWith(batch) != nil
}

func TestAnOwnerAboveSevenInEachBuild(t *testing.T) {
	buildCases{
		"repair asks for the owner's power": func(s stage, has func(string) bool) {
			building, first, _ := damagedHQ(s)
			s.apply(aim(command.Repair, building, first))
			s.giveToSlot8(building)
			expect(s.t, "a throw", s.throws(0), has(slowsRepair))
		},
		"but not while the builder is out of reach": func(s stage, _ func(string) bool) {
			building, _, _ := damagedHQ(s)
			s.apply(aim(command.Repair, building, s.put(0, rules.Builder, 30, 30)))
			s.giveToSlot8(building)
			expect(s.t, "a throw", s.throws(0), false)
		},
		"only a capped refund checks the slot": func(s stage, has func(string) bool) {
			radar := s.put(0, rules.Radar, 4, 4)
			s.giveToSlot8(radar)
			expect(s.t, "a throw", s.throws(8, order(command.Sell, radar)), !has(capsStorage))
		},
		"combat looks up the weapon of an armed site": func(s stage, has func(string) bool) {
			_, site := powerSite(s)
			s.set(of(site, "player_id"), 8)
			expect(s.t, "a throw", s.throws(0), !has(sitesHaveRoles))
		},
	}.run(t)
}

func TestGapsInTheConstructionTables(t *testing.T) {
	// Each table gets the rows a and b, loses a, and then gets c.
	type script struct {
		firstRow string
		add      func(s stage, i int) nova.EntityID
		remove   command.Kind
	}
	for table, c := range map[string]script{
		"sites": {"construction.sites[0].entity", func(s stage, i int) nova.EntityID {
			id := s.nextID()
			s.apply(place(rules.Power, 10, uint16(4*i)))
			return id
		}, command.CancelConstruction},
		"buildings": {"construction.buildings[1].entity", func(s stage, i int) nova.EntityID {
			return s.put(0, rules.Power, 10, 4*i)
		}, command.Sell},
		"repairs": {"construction.repairs[0].builder", func(s stage, i int) nova.EntityID {
			builder := s.put(0, rules.Builder, 30, 4*i)
			s.apply(aim(command.Repair, born(0), builder))
			return builder
		}, command.Stop},
	} {
		eachBuild(t, table, 16, func(s stage, has func(string) bool) {
			s.set(health(s.put(0, rules.HQ, 4, 4)), 1)
			a, b := c.add(s, 0), c.add(s, 1)
			s.apply(order(c.remove, a))
			restored, fork := s.restored(), stage{new(sim.Kernel), s.t}
			fork.Fork(s.Kernel)
			expect(s.t, "the restored hash", restored.Hash(), s.Hash())

			added := c.add(s, 2)
			s.want(c.firstRow, int64(either(has(checksPlacement), b, added)))
			c.add(fork, 2)
			expect(s.t, "the fork's hash", fork.Hash(), s.Hash())
			c.add(restored, 2)
			restored.want(c.firstRow, int64(b))
		})
	}
}

// nextID is the id that the next entity will have.
func (s stage) nextID() nova.EntityID {
	entities := &s.State().Entities
	index := entities.Free[len(entities.Free)-1]
	return nova.EntityID(entities.Generations[index])<<10 | nova.EntityID(index)
}

func TestFullTablesInEachBuild(t *testing.T) {
	eachBuild(t, "sites", 140, func(s stage, has func(string) bool) {
		var orders []command.Payload
		for i := range 65 {
			s.put(0, rules.HQ, 4*(i%30), 12*(i/30))
			orders = append(orders, place(rules.Power, uint16(4*(i%30)), uint16(4+12*(i/30))))
		}
		s.set(credits, 100000)
		s.apply(orders[:64]...)
		s.wantResult(orders[64], unmet)
		// A dead site keeps its place until the sweep, which comes after the commands.
		s.Edit(func(st *state.State) { st.Entities.Despawn(65 + 7) })
		s.wantResult(orders[64], unmet)
		s.wantResult(orders[64], applied)
		s.want(fmt.Sprintf("construction.sites[%d].origin_y", either(has(checksPlacement), 63, 7)), 28)
	})
	eachBuild(t, "repairs", 70, func(s stage, has func(string) bool) {
		building := s.put(0, rules.HQ, 4, 4)
		s.set(health(building), 1)
		var builders []nova.EntityID
		for i := range 65 {
			builders = append(builders, s.put(0, rules.Builder, 2*(i%50), 60+2*(i/50)))
		}
		s.apply(aim(command.Repair, building, builders[:64]...))
		s.wantResult(aim(command.Repair, building, builders[63:]...), unmet)
		s.apply(order(command.Stop, builders[7]), aim(command.Repair, building, builders[63:]...))
		s.want(fmt.Sprintf("construction.repairs[%d].builder", either(has(checksPlacement), 63, 7)),
			int64(builders[64]))
	})
	eachBuild(t, "buildings", 260, func(s stage, _ func(string) bool) {
		for i := range 256 {
			s.put(0, rules.HQ, 3*(i%40), 3*(i/40))
		}
		s.put(0, rules.Builder, 9, 24)
		s.apply(place(rules.Power, 10, 24))
		s.set(siteWork, 149*cell)
		s.wait(2)
		s.want(buildings, 256)
		s.want(provided, 256*30+100)
		s.wantResult(order(command.Sell, born(257)), invalid)
		s.wantResult(place(rules.Power, 10, 24), invalid)
	})
}

func TestASiteWithIDZeroInEachBuild(t *testing.T) {
	eachBuild(t, "Power", 8, func(s stage, has func(string) bool) {
		s.put(0, rules.HQ, 4, 4)
		victim := s.put(1, rules.Builder, 19, 5)
		s.set("entities.generations[2]", math.MaxUint16)
		s.apply(order(command.Sell, s.put(0, rules.Radar, 40, 40)), place(rules.Power, 10, 4))
		s.want(sites, 0)
		s.tick()
		s.want("entities[2].current_health", 1)
		s.want(provided, either[int64](has(sitesHaveRoles), 130, 30))
		s.want(health(victim), either[int64](has(sitesHaveRoles), 350, 350-11))
		// Without its HQ the slot has only that entity: a building in newer builds, and a unit in older ones.
		s.set("victory.slots[0].had_hq", 0)
		s.apply(order(command.Sell, born(0)))
		s.want(hold, either[int64](has(sitesHaveRoles), 0, 1))
	})
}
