package player_test

import (
	"errors"
	"testing"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

func stopOrder(tick nova.Tick, sequence nova.Sequence) command.Record {
	return command.New(command.Header{TargetTick: tick, Sequence: sequence},
		command.Payload{Kind: command.Stop, Actors: []nova.EntityID{1025}})
}

func opening() *sim.Kernel { return builds.Newest.Opening(1, [2]nova.Faction{}) }

func TestAScriptEndsAtACommandThatTheIngressRefuses(t *testing.T) {
	k := opening()
	err := player.Script{stopOrder(2, 1), stopOrder(4, 1)}.Play(t.Context(), k, 9, player.Hooks{})
	if problem := wire.Located(err); problem == nil || problem.Code != nova.RecordRejected || *problem.Tick != 4 ||
		k.Tick() != 3 || player.ThrowOf(err) != nil {
		t.Errorf("it ends at tick %d: %v", k.Tick(), err)
	}
}

func TestHooksDisturbWhatIsReceivedAndWhatRuns(t *testing.T) {
	script := player.Script{stopOrder(1, 1), stopOrder(1, 2), stopOrder(1, 3)}
	dropFirst := func(_ *sim.Kernel, records []command.Record) []command.Record { return records[1:] }
	k, steps := opening(), 0
	err := script.Play(t.Context(), k, 9, player.Hooks{
		Receive: dropFirst, Execute: dropFirst, AfterStep: func(rules.System) { steps++ },
		AfterTick: func(*sim.Kernel) error { return player.ErrStop },
	})
	executed, _ := k.Executed()
	if !errors.Is(err, player.ErrStop) || k.Tick() != 1 || steps != int(rules.StepCount) ||
		len(executed) != 1 || executed[0].Sequence() != 3 {
		t.Errorf("after tick %d and %d steps, %v ran: %v", k.Tick(), steps, executed, err)
	}
}

func TestAThrowIsBothAThrowAndAProblem(t *testing.T) {
	k := opening()
	k.Edit(func(s *state.State) { s.Entities.Slots[0].Owner = 8 })
	err := player.Script{}.Step(k, player.Hooks{})
	if throw := player.ThrowOf(err); throw == nil || throw.Tick != 1 || wire.Located(err).Code != nova.SimulationFault {
		t.Errorf("got %v", err)
	}
}
