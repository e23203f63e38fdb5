package sim

import (
	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
)

const startingCredits = 3000

// StandardSize is the host of every match of the shipped game.
var StandardSize = state.Size{Width: 128, Height: 128, Capacity: 1024, Teams: 2}

// StandardHost plays the current rules with slots 0 and 1.
var StandardHost = Host{Rules: rules.Current, Active: 0b11}

// Opening returns the shipped game's match at tick 0.
func Opening(seed nova.Seed, factions [2]nova.Faction) *Kernel {
	s := state.Empty(StandardSize, seed)
	for slot := range s.Economy.Players {
		s.Economy.Players[slot].Credits = startingCredits
	}
	s.Economy.Players[0].Faction, s.Economy.Players[1].Faction = factions[0], factions[1]
	for i, field := range [][3]uint16{{7, 7, 9000}, {117, 117, 9000}, {24, 40, 9000}, {100, 84, 9000}, {62, 62, 15000}} {
		s.Economy.Fields = append(s.Economy.Fields, state.Deposit{ID: uint16(i + 1), Cell: state.Cell{X: field[0], Y: field[1]}, Remaining: int64(field[2])})
	}
	k := New(StandardHost, s)
	k.Stage(0, rules.HQ, state.Cell{X: 4, Y: 4})
	k.Stage(0, rules.Builder, state.Cell{X: 13, Y: 7})
	k.Stage(1, rules.HQ, state.Cell{X: 118, Y: 118})
	k.Stage(1, rules.Builder, state.Cell{X: 111, Y: 117})
	return k
}

// Stage puts a unit on a cell, or a finished building on an origin, free of
// charge, as match setup does. It returns 0 if there is no room.
func (k *Kernel) Stage(owner nova.Slot, role rules.Role, at state.Cell) nova.EntityID {
	id := rules.DefinitionOf(k.player(owner).Faction, role)
	switch {
	case k.state.Entities.Full():
		return 0
	case !role.IsBuilding():
		return k.spawn(state.NewEntity(owner, role, k.Rules.Definition(id), at)).ID()
	case !k.footprintIsOpen(at) || len(k.state.Construction.Buildings) >= state.MaxBuildings:
		return 0
	}
	row, _ := k.erect(owner, id, at)
	k.register(row, owner)
	return row.Entity
}

// Fingerprint describes a match of human players that starts at the kernel's state.
func (k *Kernel) Fingerprint(delay nova.Tick) *fingerprint.Fingerprint {
	f := &fingerprint.Fingerprint{Build: k.Rules.Build, StartSeed: k.state.Kernel.Seeds()[0], InitialStateHash: k.Hash(), InputDelayTicks: delay}
	for slot := range nova.Slot(nova.SlotCount) {
		if k.Active.Has(slot) {
			f.SlotOccupancy[slot], f.SlotFaction[slot] = fingerprint.Human, k.player(slot).Faction
		}
	}
	return f
}
