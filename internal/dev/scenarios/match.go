package scenarios

import (
	"slices"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A match is what a script acts on. Once it has ended, no more ticks run.
type match struct {
	kernel  *sim.Kernel
	faction nova.Faction
	yield   func(*sim.Kernel, *sim.Throw) bool
	ended   bool
}

// usual gives a figure of the newest build, so that a script does not adapt to the rules under test.
func (m *match) usual(id rules.DefinitionID) *rules.Definition {
	return sim.StandardHost.Rules.Definition(id)
}

// tick runs one tick with orders of slot 0.
func (m *match) tick(orders ...command.Payload) { m.run(recordsOf(0, orders...)) }

func recordsOf(slot nova.Slot, orders ...command.Payload) (records []command.Record) {
	for i, order := range orders {
		records = append(records, command.New(command.Header{Slot: slot, Sequence: nova.Sequence(i + 1)}, order))
	}
	return records
}

func (m *match) run(records []command.Record) {
	if !m.ended {
		thrown := m.kernel.RunWith(records)
		m.ended = !m.yield(m.kernel, thrown) || thrown != nil
	}
}

func (m *match) wait(ticks int) {
	for range ticks {
		m.tick()
	}
}

// put stages a unit on a cell, or a finished building on an origin.
func (m *match) put(owner nova.Slot, role rules.Role, x, y int) nova.EntityID {
	if m.ended {
		return 0
	}
	return m.kernel.Stage(owner, role, state.CellAt(x, y))
}

func (m *match) edit(change func(*state.State)) {
	if !m.ended {
		m.kernel.Edit(change)
	}
}

// editEntity changes an entity, if it lives.
func (m *match) editEntity(id nova.EntityID, change func(*state.Entity)) {
	m.edit(func(s *state.State) {
		if e := s.Entities.ByID(id); e != nil {
			change(e)
		}
	})
}

func (m *match) setHealth(id nova.EntityID, health int32) nova.EntityID {
	m.editEntity(id, func(e *state.Entity) { e.Health = health })
	return id
}

// steer gives a move order without a flow field, as a rally point does.
func (m *match) steer(id nova.EntityID, x, y int) {
	m.editEntity(id, func(e *state.Entity) { e.Order(state.CellAt(x, y), state.CellAt(x, y)) })
}

func (m *match) setCredits(credits int64) {
	m.edit(func(s *state.State) { s.Economy.Players[0].Credits = credits })
}

// afford gives slot 0 the credits and the spare power for any orders of the next tick.
func (m *match) afford() {
	m.edit(func(s *state.State) {
		account := &s.Economy.Players[0]
		account.Credits, account.PowerProvided, account.PowerRequired = 50000, 1000, 0
	})
}

func (m *match) addField(id uint16, x, y int, remaining int64) {
	m.edit(func(s *state.State) {
		field := state.Deposit{ID: id, Cell: state.CellAt(x, y), Remaining: remaining}
		s.Economy.Fields = append(s.Economy.Fields, field)
	})
}

// hurry leaves every site and the head of every queue this much work, in Q16.16 ticks.
func (m *match) hurry(left nova.Fixed) {
	m.edit(func(s *state.State) {
		for i := range s.Construction.Sites {
			site := &s.Construction.Sites[i]
			site.Progress = m.usual(site.Definition).Work() - left
		}
		for _, row := range s.Production.Rows() {
			if row.Length > 0 {
				row.Entries[0].Progress = m.usual(row.Entries[0].Definition).Work() - left
			}
		}
	})
}

// sites returns the entities of the sites, in table order.
func (m *match) sites() (ids []nova.EntityID) {
	m.edit(func(s *state.State) {
		for _, site := range s.Construction.Sites {
			ids = append(ids, site.Entity)
		}
	})
	return ids
}

// lastSite returns the entity of the last site in the table, or 0.
func (m *match) lastSite() (id nova.EntityID) {
	if sites := m.sites(); len(sites) > 0 {
		id = sites[len(sites)-1]
	}
	return id
}

func (m *match) cancelSites() (orders []command.Payload) {
	for _, site := range m.sites() {
		orders = append(orders, order(command.CancelConstruction, site))
	}
	return orders
}

func order(kind command.Kind, actors ...nova.EntityID) command.Payload {
	return command.Payload{Kind: kind, Actors: slices.Sorted(slices.Values(actors))}
}

func aim(kind command.Kind, target nova.EntityID, actors ...nova.EntityID) command.Payload {
	payload := order(kind, actors...)
	payload.Target = target
	return payload
}

// towards is a Move or SetRallyPoint to a point that lies three quarters into its cell.
func towards(kind command.Kind, x, y int, actors ...nova.EntityID) command.Payload {
	payload := order(kind, actors...)
	payload.X, payload.Y = fix.FromInt(x)+3*fix.One/4, fix.FromInt(y)+3*fix.One/4
	return payload
}

func gather(field uint16, actors ...nova.EntityID) command.Payload {
	payload := order(command.Harvest, actors...)
	payload.Field = field
	return payload
}

func cancelEntry(building nova.EntityID, index uint16) command.Payload {
	payload := order(command.CancelProduction, building)
	payload.QueueIndex = index
	return payload
}

func (m *match) place(role rules.Role, x, y int) command.Payload {
	id := rules.DefinitionOf(m.faction, role)
	return command.Payload{Kind: command.PlaceBuilding, Definition: uint16(id), GridX: uint16(x), GridY: uint16(y)}
}

func (m *match) queue(building nova.EntityID, role rules.Role, count uint16) command.Payload {
	payload := order(command.QueueUnit, building)
	payload.Definition, payload.Count = uint16(rules.DefinitionOf(m.faction, role)), count
	return payload
}

var (
	buildingRoles = []rules.Role{
		rules.HQ, rules.Refinery, rules.Power, rules.Storage, rules.Barracks, rules.VehicleFactory, rules.ResearchLab,
		rules.Radar, rules.DefensePlatform,
	}
	unitRoles = []rules.Role{
		rules.Builder, rules.Harvester, rules.BasicInfantry, rules.AntiArmorInfantry, rules.ScoutVehicle,
		rules.LightTank, rules.BattleTank, rules.Artillery,
	}
)
