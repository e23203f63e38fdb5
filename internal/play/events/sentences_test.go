package events_test

import (
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/events"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

func TestEventsInWords(t *testing.T) {
	hq := sim.Subject{Handle: state.Handle{Index: 2, Generation: 1}, Role: rules.HQ}
	tank := sim.Subject{Handle: state.Handle{Index: 17, Generation: 3}, Role: rules.LightTank}
	builder := rules.DefinitionOf(nova.Legion, rules.Builder)
	type values = [3]int64
	for want, event := range map[string]sim.Event{
		"LightTank #17.3 hit HQ #2 for 9, leaving 41.": {
			Kind: sim.HealthChanged, Reason: sim.Hit, Entity: hq, Other: tank, Amount: -9, Values: values{41},
		},
		"LightTank #17.3 destroyed HQ #2.": {Kind: sim.Removed, Reason: sim.Killed, Entity: hq, Other: tank},
		"Slot 1 paid 800 credits for Builder at HQ #2, and has 5.": {
			Kind: sim.CreditsChanged, Reason: sim.Bought, Slot: 1, Entity: hq, Definition: builder,
			Amount: -800, Values: values{5},
		},
		"Slot 0 got 20 of 175 credits (storage holds 2000) for selling HQ #2, and has 2000.": {
			Kind: sim.CreditsChanged, Reason: sim.Sold, Entity: hq, Amount: 20, Values: values{2000, 175, 2000},
		},
		"Slot 0 lost 250 credits to decay above its storage cap of 2000, and has 2750.": {
			Kind: sim.CreditsChanged, Reason: sim.Decayed, Amount: -250, Values: values{2750, 0, 2000},
		},
		"Slot 0 paid 1 credit to repair HQ #2, and has 120.": {
			Kind: sim.CreditsChanged, Reason: sim.Repaired, Entity: hq, Amount: -1, Values: values{120},
		},
		"Slot 0 is low on power: it needs 45 and has 30.": {Kind: sim.PowerLost, Values: values{30, 45}},
		"Work on HQ #2 waits: LightTank #17.3 is 4 cells away, and must be within 1.": {
			Kind: sim.Stalled, Reason: sim.BuilderOutOfReach, Entity: hq, Other: tank, Values: values{4, 1},
		},
		"Slot 1 won by elimination.": {Kind: sim.Decided, Slot: 1, Amount: int64(state.VictoryElimination)},
	} {
		if got := events.Sentence(&event, nil, nil); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestARefusalGivesTheFirstFailedCheck(t *testing.T) {
	stop := command.Payload{Kind: command.Stop, Actors: []nova.EntityID{1<<10 | 4}}
	commands := []command.Record{command.New(command.Header{Sequence: 40}, stop)}
	checks := []sim.CheckResult{
		{Check: rules.ActorsAlive, Passed: true}, {
			Check: rules.QueueRoom, Values: [2]int64{5, 5},
		}, {Check: rules.OnMap},
	}
	got := events.Sentence(&sim.Event{Amount: int64(command.RejectedPrerequisitesNotMet)}, commands, checks)
	if want := "Slot 0, order 40 (Stop #4) was refused: the queue is full (5 of 5)."; got != want {
		t.Errorf("got %s", got)
	}
}

func TestEveryCheckHasAllOfItsValuesFilledIn(t *testing.T) {
	for check := range rules.CheckCount {
		got := events.CheckValues(sim.CheckResult{Check: check, Values: [2]int64{1, 2}})
		if strings.ContainsAny(got, "{}") {
			t.Errorf("%s reads %q", check.Info().Name, got)
		}
	}
}
