// Package places names the methods of the game's C# source, so that a finding can say which one to open.
//
// The names are those of the game's commit 31fdeba. They come from the //game:method marks in the simulation's
// source, which the generator in internal/dev/sitegen gathers into the table that this package embeds.
package places

import (
	"cmp"
	"slices"
	"strings"
)

// A Place is a method of the game, or a part of one.
type Place struct {
	// Method has the form Class.Method.
	// It may also name a constant, a table or an operator, as in "SimFixed.operator /".
	Method string
	// Part is set where one method does much, as in "where it fires".
	Part string
}

// Named returns the place of a whole method.
func Named(method string) Place { return Place{Method: method} }

func (p Place) String() string {
	if p.Part == "" {
		return p.Method
	}
	return p.Method + ", " + p.Part
}

// File returns the method's file below Assets/_Project/Scripts/, or "" if its class is unknown.
func (p Place) File() string {
	name, _, _ := strings.Cut(p.Method, ".")
	class, known := classNamed(name)
	if !known {
		return ""
	}
	return class.folder + cmp.Or(class.file, name) + ".cs"
}

// System returns the name of the system that owns the method, which need not be the one in whose step it runs.
func (p Place) System() string {
	if p.Method == "UnitState.SetTarget" || p.Method == "UnitState.Stop" {
		return "movement"
	}
	name, _, _ := strings.Cut(p.Method, ".")
	class, _ := classNamed(name)
	return class.system
}

// Methods lists the methods of some places in order, each once.
func Methods(list []Place) (methods []string) {
	for _, place := range list {
		if !slices.Contains(methods, place.Method) {
			methods = append(methods, place.Method)
		}
	}
	return methods
}

// LookAt is a sentence that sends the reader to the first few places. It is empty if there are none.
func LookAt(list []Place) string {
	const most = 3
	var shown []Place
	for _, place := range list {
		if len(shown) < most && !slices.Contains(Methods(shown), place.Method) {
			shown = append(shown, place)
		}
	}
	var text strings.Builder
	for i, place := range shown {
		if i == 0 {
			text.WriteString("Look at ")
		} else {
			text.WriteString(", or at ")
		}
		text.WriteString(place.String())
		isLast := i == len(shown)-1
		if isLast || shown[i+1].File() != place.File() {
			text.WriteString(" (" + place.File() + ")")
		}
		if isLast {
			text.WriteString(".")
		}
	}
	return text.String()
}

type class struct {
	system, folder string
	// file is set if the class is not in the file of its own name.
	file string
}

func classNamed(name string) (c class, known bool) {
	switch name {
	case "CommandIngress", "CommandDedupeState", "CommandBatch", "CommandPayloadValidation", "CommandExecutor":
		c = class{"execution", "Simulation/CommandsV1/", ""}
	case "SimulationKernel":
		c = class{"execution", "Simulation/", ""}
	case "UnitCommandStateView":
		c = class{"execution", "Simulation/State/", ""}
	case "MatchRunner":
		c = class{"execution", "Gameplay/Match/", ""}
	case "Tick":
		c = class{"execution", "Core/", ""}
	case "EconomySystem", "PlayerEconomyState", "AetheriumField":
		c = class{"economy", "Simulation/Economy/", ""}
	case "ConstructionSystem":
		c = class{"construction", "Simulation/Construction/", ""}
	case "ProductionSystem":
		c = class{"production", "Simulation/Production/", ""}
	case "EntityManager", "UnitState":
		c = class{"production", "Simulation/State/", ""}
	case "EntityId":
		c = class{"production", "Core/", ""}
	case "SimDefinitions":
		c = class{"production", "Simulation/Definitions/", ""}
	case "PathfindingSystem", "FlowFieldCache", "FlowField", "IntegrationField", "CostField", "GridPos2D":
		c = class{"pathfinding", "Simulation/Pathfinding/", ""}
	case "Direction2DUtility":
		c = class{"pathfinding", "Simulation/Pathfinding/", "Direction2D"}
	case "MovementSystem":
		c = class{"movement", "Simulation/Movement/", ""}
	case "Transform2D":
		c = class{"movement", "Simulation/State/", ""}
	case "SimClock":
		c = class{"movement", "Core/", ""}
	case "FogOfWarSystem", "TeamView":
		c = class{"vision", "Simulation/Vision/", ""}
	case "CombatSystem", "WeaponProfiles", "DamageMatrix":
		c = class{"combat", "Simulation/Combat/", ""}
	case "WeaponProfile":
		c = class{"combat", "Simulation/Combat/", "WeaponProfiles"}
	case "VictorySystem":
		c = class{"victory", "Simulation/Victory/", ""}
	case "SimFixed", "SimMath", "SimTrig":
		c = class{"numerics", "Core/", ""}
	}
	return c, c != class{}
}
