package state

import (
	"fmt"
	"slices"

	"github.com/novarec/novarec/pkg/nova"
)

const (
	maxFields    = 64
	playersTable = "economy.players"
	fieldsTable  = "economy.fields"
)

// Economy is block 104.
type Economy struct {
	Players [nova.SlotCount]Account
	Fields  []Deposit
}

// An Account is a slot's credits and power. The power figures are those of the last economy step.
type Account struct {
	Credits                      int64
	PowerProvided, PowerRequired int32
	Faction                      nova.Faction
}

// LowPower reports whether the slot requires more power than it has.
//
//game:method PlayerEconomyState.IsLowPower
func (p *Account) LowPower() bool { return p.PowerRequired > p.PowerProvided }

// A Deposit is what the game calls an Aetherium field.
type Deposit struct {
	ID        uint16
	Cell      Cell
	Remaining int64
}

// Field returns the deposit with this id, or nil.
//
//game:method EconomySystem.IndexOfField
//game:method EconomySystem.TryGetField
func (e *Economy) Field(id uint16) *Deposit {
	for i := range e.Fields {
		if e.Fields[i].ID == id {
			return &e.Fields[i]
		}
	}
	return nil
}

func (e *Economy) describe(c *codec) {
	c.constant("version", 2)
	for slot := range e.Players {
		player := &e.Players[slot]
		c.row(playersTable, slot)
		u64(c, "credits", &player.Credits, Plain)
		u32(c, "power_provided", &player.PowerProvided, Plain)
		u32(c, "power_required", &player.PowerRequired, Plain)
		u8(c, "faction", &player.Faction, FactionName)
	}
	c.group("economy")
	rows16(c, "field_count", &e.Fields)
	for i := range e.Fields {
		field := &e.Fields[i]
		c.row(fieldsTable, i)
		u16(c, "field_id", &field.ID, Plain)
		u16(c, "x", &field.Cell.X, Plain)
		u16(c, "y", &field.Cell.Y, Plain)
		u64(c, "remaining", &field.Remaining, Plain)
	}
}

func (e *Economy) flaw(host) string {
	for slot, p := range e.Players {
		if p.Credits < 0 || min(p.PowerProvided, p.PowerRequired) < 0 || p.Faction > nova.Legion {
			return fmt.Sprintf("slot %d has negative credits or power, or an unknown faction", slot)
		}
	}
	if len(e.Fields) > maxFields {
		return fmt.Sprintf("there are %d Aetherium fields, the limit is %d", len(e.Fields), maxFields)
	}
	for i, field := range e.Fields {
		repeated := slices.ContainsFunc(e.Fields[:i], func(other Deposit) bool { return other.ID == field.ID })
		if field.ID == 0 || repeated || !field.Cell.Valid() || field.Remaining < 0 {
			return fmt.Sprintf("Aetherium field %d has an id that is 0 or repeated, no cell, or a negative reserve",
				field.ID)
		}
	}
	return ""
}

func (e *Economy) copyFrom(other *Economy) {
	e.Players = other.Players
	overwrite(&e.Fields, other.Fields)
}
