// Package bot gives seeded orders and stages seeded matches, for tests, samples and benchmarks.
package bot

import (
	"math/rand/v2"
	"slices"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

var buildOrder = []rules.Role{
	rules.Refinery, rules.Power, rules.Barracks, rules.Storage, rules.DefensePlatform, rules.VehicleFactory,
	rules.ResearchLab, rules.Radar,
}

// A Bot builds a base, harvests, and sends what it produces at the enemy.
type Bot struct {
	Slot nova.Slot
	// Folly is the share of orders that are random, and mostly rejected.
	Folly float64

	random *rand.Rand
	kernel *sim.Kernel
	state  *state.State
}

// New returns a bot that always does the same with the same seed.
func New(slot nova.Slot, seed uint64, folly float64) *Bot {
	return &Bot{Slot: slot, Folly: folly, random: rand.New(rand.NewPCG(seed, uint64(slot)))}
}

// Decide returns an order, or nil if the bot has nothing to do.
func (b *Bot) Decide(k *sim.Kernel) *command.Payload {
	b.kernel, b.state = k, k.State()
	if b.random.Float64() < b.Folly {
		return b.randomOrder()
	}
	plans := []func() *command.Payload{b.tendSite, b.build, b.harvest, b.produce, b.march}
	for _, i := range b.random.Perm(len(plans)) {
		if order := plans[i](); order != nil {
			return order
		}
	}
	return nil
}

func (b *Bot) own(wanted func(*state.Entity) bool) (entities []*state.Entity) {
	for i := range b.state.Entities.Slots {
		if e := b.state.Entities.At(i); e != nil && e.Owner == b.Slot && e.ID() != 0 && wanted(e) {
			entities = append(entities, e)
		}
	}
	return entities
}

// some returns one of the bot's entities with this role, or nil.
func (b *Bot) some(role rules.Role) *state.Entity {
	return pick(b.random, b.own(func(e *state.Entity) bool { return e.Role == role }))
}

func pick[T any](random *rand.Rand, choices []T) (choice T) {
	if len(choices) > 0 {
		choice = choices[random.IntN(len(choices))]
	}
	return choice
}

func ids(entities ...*state.Entity) (list []nova.EntityID) {
	for _, e := range entities {
		list = append(list, e.ID())
	}
	slices.Sort(list)
	return list
}

func (b *Bot) near(cell state.Cell, radius int) state.Cell {
	return state.CellAt(int(cell.X)+b.random.IntN(2*radius+1)-radius, int(cell.Y)+b.random.IntN(2*radius+1)-radius)
}

func moveTo(cell state.Cell, entities ...*state.Entity) *command.Payload {
	return &command.Payload{
		Kind: command.Move, Actors: ids(entities...), X: nova.Fixed(cell.X)<<16 + fix.Half,
		Y: nova.Fixed(cell.Y)<<16 + fix.Half,
	}
}

func (b *Bot) definition(role rules.Role) rules.DefinitionID {
	return rules.DefinitionOf(b.state.Economy.Players[b.Slot].Faction, role)
}

func (b *Bot) ownSite() *state.Site {
	for i, site := range b.state.Construction.Sites {
		if e := b.state.Entities.ByID(site.Entity); e != nil && e.Owner == b.Slot {
			return &b.state.Construction.Sites[i]
		}
	}
	return nil
}

func (b *Bot) tendSite() *command.Payload {
	if site := b.ownSite(); site != nil {
		builder := b.state.Entities.ByID(site.Builder)
		centre := state.Cell{X: site.Origin.X + 1, Y: site.Origin.Y + 1}
		if builder != nil && builder.Moving == 0 && builder.Cell().Distance(centre) > 2 {
			return moveTo(b.near(centre, 2), builder)
		}
	}
	return nil
}

func (b *Bot) build() *command.Payload {
	hq := b.some(rules.HQ)
	next := slices.IndexFunc(buildOrder, func(role rules.Role) bool { return b.some(role) == nil })
	if hq == nil || next < 0 || b.ownSite() != nil {
		return nil
	}
	id := b.definition(buildOrder[next])
	for range 60 {
		origin := b.near(hq.Cell(), 11)
		if b.kernel.CheckPlacement(b.Slot, id, origin) == command.Applied {
			return &command.Payload{
				Kind: command.PlaceBuilding, Definition: uint16(id), GridX: origin.X, GridY: origin.Y,
			}
		}
	}
	return nil
}

func (b *Bot) harvest() *command.Payload {
	harvester, refinery := b.some(rules.Harvester), b.some(rules.Refinery)
	if harvester == nil || refinery == nil || harvester.Moving != 0 {
		return nil
	}
	switch field := b.state.Economy.Field(harvester.HarvestField); {
	case harvester.Returning != 0 && harvester.Cell().Distance(refinery.Cell()) > 2:
		return moveTo(b.near(refinery.Cell(), 2), harvester)
	case field == nil:
		return &command.Payload{
			Kind: command.Harvest, Actors: ids(harvester), Field: max(1, pick(b.random, b.state.Economy.Fields).ID),
		}
	case harvester.Returning == 0 && harvester.Cell().Distance(field.Cell) > 1:
		return moveTo(b.near(field.Cell, 1), harvester)
	}
	return nil
}

func (b *Bot) produce() *command.Payload {
	id := b.definition(pick(b.random, []rules.Role{
		rules.BasicInfantry, rules.BasicInfantry, rules.ScoutVehicle, rules.LightTank, rules.Artillery,
	}))
	d := b.kernel.Rules.Definition(id)
	producer := b.some(d.Producer)
	if producer == nil || b.state.Construction.BuildingRow(producer.ID()) < 0 ||
		b.state.Economy.Players[b.Slot].Credits < 2*d.Cost {
		return nil
	}
	if row := b.state.Production.Row(producer.ID()); row != nil && row.Length > 0 {
		return nil
	}
	return &command.Payload{Kind: command.QueueUnit, Actors: ids(producer), Definition: uint16(id), Count: 2}
}

func (b *Bot) march() *command.Payload {
	army := b.own(func(e *state.Entity) bool { return e.Role >= rules.BasicInfantry && b.random.IntN(4) > 0 })
	if len(army) == 0 || b.random.IntN(3) > 0 {
		return nil
	}
	first := b.random.IntN(max(1, len(army)-command.MaxActors))
	middle := state.Cell{X: b.state.Vision.Width / 2, Y: b.state.Vision.Height / 2}
	return moveTo(b.near(middle, int(middle.X)/3), army[first:min(len(army), first+command.MaxActors)]...)
}

// randomOrder returns a well-formed order of any kind, with little thought for whether it can be applied.
func (b *Bot) randomOrder() *command.Payload {
	kind := command.Move + command.Kind(b.random.IntN(int(command.InstallDefenseModule)))
	role := rules.Builder + rules.Role(b.random.IntN(int(rules.Artillery)))
	actors := b.own(func(e *state.Entity) bool {
		return e.Role == role || kind == command.Move && b.random.IntN(8) == 0
	})
	if len(actors) == 0 || kind == command.Sell && role == rules.HQ {
		return nil
	}
	if kind.HasEntityList() {
		actors = actors[:min(len(actors), command.MaxActors)]
	} else {
		actors = []*state.Entity{pick(b.random, actors)}
	}
	at := b.near(actors[0].Cell(), 12)
	order := moveTo(at, actors...)
	order.Kind, order.GridX, order.GridY = kind, at.X, at.Y
	order.Target = 1<<10 | nova.EntityID(b.random.IntN(min(len(b.state.Entities.Slots), 100)))
	order.Definition = uint16(b.definition(rules.Builder + rules.Role(b.random.IntN(int(rules.Artillery)))))
	order.Field = uint16(1 + b.random.IntN(5))
	order.Count = uint16(1 + b.random.IntN(3))
	order.QueueIndex = uint16(b.random.IntN(2))
	order.Module = 1
	return order
}
