package places

import (
	"testing"
)

func TestLookAtNamesEachFileOnce(t *testing.T) {
	fires, inRange := Place{"CombatSystem.ExecuteTick", "where it fires"}, Named("CombatSystem.IsInRange")
	for want, list := range map[string][]Place{
		"": nil,
		"Look at CombatSystem.ExecuteTick, where it fires (Simulation/Combat/CombatSystem.cs).": {
			fires, Named(fires.Method),
		},
		"Look at CombatSystem.IsInRange, or at CombatSystem.KillUnit (Simulation/Combat/CombatSystem.cs), " +
			"or at Direction2DUtility.OffsetX (Simulation/Pathfinding/Direction2D.cs).": {
			inRange, Named("CombatSystem.KillUnit"), Named("Direction2DUtility.OffsetX"), fires,
		},
	} {
		if got := LookAt(list); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAMethodBelongsToTheSystemThatOwnsIt(t *testing.T) {
	for method, want := range map[string]string{
		"EntityManager.DespawnUnit": "production", "UnitState.UnitState": "production", "UnitState.Stop": "movement",
		"SimFixed.operator /": "numerics", "Nothing.Known": "",
	} {
		if got := Named(method).System(); got != want {
			t.Errorf("%s belongs to %q, want %q", method, got, want)
		}
	}
}

func TestAFunctionIsFoundUnderEachNameThatTheRuntimeGivesIt(t *testing.T) {
	for _, name := range []string{
		"example.com/game/sim.(*Kernel).stepEconomy", "example.com/game/sim.(*Kernel).stepEconomy.func1",
		"example.com/game/sim.(*Kernel).stepEconomy-range2", "example.com/game/sim.varied_sim_Kernel_stepEconomy",
		"example.com/game/sim.varied_sim_Kernel_stepEconomy_body.func1",
	} {
		if got := functionPlaces(name); len(got) == 0 || got[0].Method != "EconomySystem.ExecuteTick" {
			t.Errorf("%s has the places %v", name, got)
		}
	}
	if got := functionPlaces("runtime.gopanic"); got != nil {
		t.Errorf("the runtime has the places %v", got)
	}
}
