package sim_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// The entities of base, by the order in which it makes them.
const (
	hq nova.EntityID = 1024 + iota
	barracks
	harvester
	foe
	firstBuilder
	site = firstBuilder + 64 + 1
	dead = 2048
)

func base(t *testing.T) stage {
	s := newStage(t, 100)
	s.put(0, rules.HQ, 4, 4)
	s.put(0, rules.Barracks, 4, 12)
	s.put(0, rules.Harvester, 30, 4)
	s.put(1, rules.HQ, 100, 4)
	for i := range rules.Current.Construction.MaxRepairs + 1 {
		s.put(0, rules.Builder, 2*i%100, 60+2*i/100)
	}
	s.edit(hq, func(e *state.Entity) { e.Health-- })
	s.tick(place(rules.Power, 12, 4), queue(barracks, rules.BasicInfantry, 1))
	return s
}

// reachable lists what the game can answer to each kind, beyond the common checks of its actors.
var reachable = map[command.Kind][]command.Result{
	command.PlaceBuilding: {command.RejectedInsufficientResources, command.RejectedPrerequisitesNotMet},
	command.Repair:        {command.RejectedPrerequisitesNotMet},
	command.QueueUnit:     {command.RejectedInsufficientResources, command.RejectedPrerequisitesNotMet},
}

func TestEveryResultOfEveryKind(t *testing.T) {
	type example struct {
		command.Payload
		want command.Result
	}
	var builders []nova.EntityID
	for id := firstBuilder; id < site; id++ {
		builders = append(builders, id)
	}
	examples := []example{
		{command.Payload{Kind: command.Move, Actors: one(harvester)}, command.Applied},
		{command.Payload{Kind: command.Stop, Actors: one(harvester)}, command.Applied},
		{command.Payload{Kind: command.AttackTarget, Actors: one(harvester), Target: foe}, command.Applied},
		{command.Payload{Kind: command.Harvest, Actors: one(harvester), Field: 1}, command.Applied},
		{command.Payload{Kind: command.ReturnCargo, Actors: one(hq)}, command.Applied},
		{command.Payload{Kind: command.CancelConstruction, Actors: one(site)}, command.Applied},
		{command.Payload{Kind: command.Repair, Actors: builders[1:], Target: hq}, command.Applied},
		{command.Payload{Kind: command.Sell, Actors: one(barracks)}, command.Applied},
		{command.Payload{Kind: command.CancelProduction, Actors: one(barracks)}, command.Applied},
		{order(command.InstallDefenseModule, hq), command.RejectedPrerequisitesNotMet},
		{queue(barracks, rules.BasicInfantry, 1), command.Applied},
		{rally(barracks), command.Applied},
	}
	for _, e := range slices.Clone(examples) {
		foreign, missing := e, e
		foreign.Actors, foreign.want = []nova.EntityID{foe, dead}, command.RejectedNotOwned
		missing.Actors, missing.want = one(dead), command.RejectedInvalidTarget
		examples = append(examples, foreign, missing)
	}
	examples = append(examples,
		example{place(rules.Power, 12, 12), command.Applied},
		example{place(rules.HQ, 500, 500), command.RejectedInsufficientResources},
		example{place(rules.Power, 15, 4), command.RejectedInvalidTarget},
		example{place(rules.Storage, 12, 12), command.RejectedPrerequisitesNotMet},
		example{queue(barracks, rules.BasicInfantry, 100), command.RejectedInsufficientResources},
		example{queue(barracks, rules.AntiArmorInfantry, 1), command.RejectedPrerequisitesNotMet},
		example{aim(command.Repair, hq, builders...), command.RejectedPrerequisitesNotMet},
		example{harvest(1, harvester, firstBuilder), command.RejectedInvalidTarget},
		example{command.Payload{Kind: command.Sell, Actors: one(site)}, command.RejectedInvalidTarget},
	)

	idle := base(t)
	idle.tick()
	for _, e := range examples {
		t.Run(fmt.Sprint(e.Kind, "/", e.want), func(t *testing.T) {
			s := base(t)
			expect(t, "the result", s.tick(e.Payload)[0], e.want)
			if e.want != command.Applied {
				expect(t, "the hash after a rejection", s.Hash(), idle.Hash())
			} else if e.Kind != command.Stop && s.Hash() == idle.Hash() {
				t.Error("an applied command changed nothing")
			}
		})
	}
	for kind := command.Move; !kind.IsSessionAction(); kind++ {
		wanted := append([]command.Result{
			command.Applied, command.RejectedInvalidTarget, command.RejectedNotOwned,
		}, reachable[kind]...)
		switch kind {
		case command.PlaceBuilding:
			wanted = slices.Delete(wanted, 2, 3)
		case command.InstallDefenseModule:
			wanted[0] = command.RejectedPrerequisitesNotMet
		default:
		}
		for _, result := range wanted {
			if !slices.ContainsFunc(examples, func(e example) bool { return e.Kind == kind && e.want == result }) {
				t.Errorf("%s has no case for %s", kind, result)
			}
		}
	}
}
