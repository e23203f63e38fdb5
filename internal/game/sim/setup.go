package sim

import (
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
)

// StandardSize is the host of every match of the shipped game.
var StandardSize = state.Size{Width: 128, Height: 128, Capacity: 1024, Teams: 2}

// StandardHost plays the current rules with slots 0 and 1.
var StandardHost = Host{Rules: rules.Current, Active: 0b11}

// A Setup is what is on the map at tick 0. It is no rule: a recording stores its opening.
type Setup struct {
	Credits int64
	Fields  []state.Deposit
	// HQs holds the origin of each slot's HQ, and Builders the cell of its builder.
	HQs, Builders [2]state.Cell
}

// Equal reports whether two setups give the same opening.
func (setup *Setup) Equal(other *Setup) bool {
	return setup.Credits == other.Credits && slices.Equal(setup.Fields, other.Fields) &&
		setup.HQs == other.HQs && setup.Builders == other.Builders
}

// StandardSetup is the opening of the newest build.
var StandardSetup = Setup{
	Credits: 3000,
	Fields: []state.Deposit{
		{ID: 1, Cell: state.Cell{X: 7, Y: 7}, Remaining: 9000},
		{ID: 2, Cell: state.Cell{X: 117, Y: 117}, Remaining: 9000},
		{ID: 3, Cell: state.Cell{X: 24, Y: 40}, Remaining: 9000},
		{ID: 4, Cell: state.Cell{X: 100, Y: 84}, Remaining: 9000},
		{ID: 5, Cell: state.Cell{X: 62, Y: 62}, Remaining: 15000},
	},
	HQs:      [2]state.Cell{{X: 4, Y: 4}, {X: 118, Y: 118}},
	Builders: [2]state.Cell{{X: 13, Y: 7}, {X: 111, Y: 117}},
}

// Open returns a match of slots 0 and 1 at tick 0.
func (setup *Setup) Open(set *rules.Set, seed nova.Seed, factions [2]nova.Faction) *Kernel {
	s := state.Empty(StandardSize, seed)
	for slot := range s.Economy.Players {
		s.Economy.Players[slot].Credits = setup.Credits
	}
	s.Economy.Players[0].Faction, s.Economy.Players[1].Faction = factions[0], factions[1]
	s.Economy.Fields = slices.Clone(setup.Fields)
	s.Pathfinding.Epoch = uint32(len(set.Terrain.Cells())) // the game counts each cell that it blocks
	k := New(Host{Rules: set, Active: StandardHost.Active}, s)
	for slot := range nova.Slot(len(factions)) {
		k.Stage(slot, rules.HQ, setup.HQs[slot])
		k.Stage(slot, rules.Builder, setup.Builders[slot])
	}
	return k
}

// Stage puts a unit on a cell, or a finished building on an origin, free of
// charge, as match setup does. It returns 0 if there is no room.
func (k *Kernel) Stage(owner nova.Slot, role rules.Role, at state.Cell) nova.EntityID {
	id := rules.DefinitionOf(k.account(owner).Faction, role)
	if k.state.Entities.Full() {
		return 0
	}
	if !role.IsBuilding() {
		index := k.spawn(state.NewEntity(k.Rules, owner, id, at), because(NoReason, nobody, nobody))
		return k.entity(index).ID()
	}
	k.result = command.Applied
	k.checkGround(at)
	if k.refused() || len(k.state.Construction.Buildings) >= k.Rules.Construction.MaxBuildings {
		return 0
	}
	row, _ := k.erect(state.NewEntity(k.Rules, owner, id, k.centre(at)), id, at)
	k.register(row, owner)
	return row.Entity
}

// Fingerprint describes a match of human players that starts at the kernel's state.
func (k *Kernel) Fingerprint(delay nova.Tick) *fingerprint.Fingerprint {
	f := &fingerprint.Fingerprint{
		Build: k.Rules.Build, StartSeed: k.state.Kernel.Seeds()[0], InitialStateHash: k.Hash(), InputDelayTicks: delay,
	}
	for slot := range nova.Slot(nova.SlotCount) {
		if k.Active.Has(slot) {
			f.SlotOccupancy[slot], f.SlotFaction[slot] = fingerprint.Human, k.account(slot).Faction
		}
	}
	return f
}
