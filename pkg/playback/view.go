package playback

import (
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
)

// An Entity is a unit, a building or a construction site.
type Entity struct {
	// Index is the 17 of "Harvester #17" and of "entities[17].position_x".
	Index int
	ID    nova.EntityID
	Owner nova.Slot
	// Role is the game's name, such as "Harvester".
	Role              string
	X, Y              nova.Fixed
	Health, MaxHealth int32
}

// Entities lists the living entities by index. [Player.EntityFields] has all that is stored of them.
func (p *Player) Entities() (entities []Entity) {
	for index, e := range p.inner.Kernel.State().Entities.Slots {
		if e.Active {
			entity := Entity{index, e.ID(), e.Owner, e.Role.String(), e.X, e.Y, e.Health, e.MaxHealth}
			entities = append(entities, entity)
		}
	}
	return entities
}

// Fields returns every stored field but the fog cells, by a path such as "economy.players[1].credits".
func (p *Player) Fields() map[string]nova.Value {
	values := map[string]nova.Value{}
	for _, field := range p.inner.Kernel.State().Fields() {
		values[field.Path.String()] = field.Value()
	}
	return values
}

// Field returns one of [Player.Fields], at a cost that suits a call in every tick.
// It reports false if the state has no such field now.
func (p *Player) Field(path string) (nova.Value, bool) {
	if p.lookups == nil {
		p.lookups = map[string]*state.Lookup{}
	}
	if p.lookups[path] == nil {
		p.lookups[path] = state.NewLookup(path)
	}
	field, found := p.lookups[path].In(p.inner.Kernel.State())
	if !found {
		return nova.Value{}, false
	}
	return field.Value(), true
}

// EntityFields returns all that is stored of the living entity at an index, by names such as
// "current_health", at a cost that suits a call in every tick. It is nil if the index is free.
func (p *Player) EntityFields(index int) map[string]nova.Value {
	entity := p.inner.Kernel.State().Entities.At(index)
	if entity == nil {
		return nil
	}
	const fieldsOfAnEntity = 24
	values := make(map[string]nova.Value, fieldsOfAnEntity)
	p.encoder.VisitEntity(entity, index, func(field *state.Field) { values[field.Path.Name] = field.Value() })
	return values
}

// A Summary says how the match stands.
type Summary struct {
	// Outcome is Undecided, VictoryElimination, DrawMutualAnnihilation or DrawTimeLimit.
	Outcome     string     `json:"outcome"`
	Winner      *nova.Slot `json:"winner"`
	DecidedTick *nova.Tick `json:"decided_tick"`
	// Slots lists those that play, or have owned anything.
	Slots []Holdings `json:"slots"`
}

// Holdings are what one Slot owns: its Faction, Credits, PowerProvided and
// PowerRequired, and its numbers of Units, finished Buildings and Sites.
type Holdings player.Holdings

// Summary returns the standing at the present tick.
func (p *Player) Summary() Summary {
	inner := p.inner.Summary()
	summary := Summary{inner.Outcome, inner.Winner, inner.DecidedTick, []Holdings{}}
	for _, own := range inner.Slots {
		summary.Slots = append(summary.Slots, Holdings(own))
	}
	return summary
}
