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
	class, _, _ := strings.Cut(p.Method, ".")
	path := folderOf(class).path
	if path == "" {
		return ""
	}
	// Every other class is in the file of its own name.
	fileOf := map[string]string{"Direction2DUtility": "Direction2D", "WeaponProfile": "WeaponProfiles"}
	return path + cmp.Or(fileOf[class], class) + ".cs"
}

// System returns the name of the system that owns the method, which need not be the one in whose step it runs.
func (p Place) System() string {
	if p.Method == "UnitState.SetTarget" || p.Method == "UnitState.Stop" {
		return "movement"
	}
	class, _, _ := strings.Cut(p.Method, ".")
	return folderOf(class).system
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
	if shown == nil {
		return ""
	}
	names := make([]string, len(shown))
	for i, place := range shown {
		names[i] = place.String()
		if i == len(shown)-1 || shown[i+1].File() != place.File() {
			names[i] += " (" + place.File() + ")"
		}
	}
	return "Look at " + strings.Join(names, ", or at ") + "."
}

// A folder has the classes of one system that lie together in the game's source.
type folder struct{ system, path, classes string }

var folders = []folder{
	{"execution", "Simulation/CommandsV1/",
		"CommandIngress CommandDedupeState CommandBatch CommandPayloadValidation CommandExecutor"},
	{"execution", "Simulation/", "SimulationKernel"},
	{"execution", "Simulation/State/", "UnitCommandStateView"},
	{"execution", "Gameplay/Match/", "MatchRunner"},
	{"execution", "Core/", "Tick"},
	{"economy", "Simulation/Economy/", "EconomySystem PlayerEconomyState AetheriumField"},
	{"construction", "Simulation/Construction/", "ConstructionSystem"},
	{"production", "Simulation/Production/", "ProductionSystem"},
	{"production", "Simulation/State/", "EntityManager UnitState"},
	{"production", "Core/", "EntityId"},
	{"production", "Simulation/Definitions/", "SimDefinitions"},
	{"pathfinding", "Simulation/Pathfinding/",
		"PathfindingSystem FlowFieldCache FlowField IntegrationField CostField GridPos2D Direction2DUtility"},
	{"movement", "Simulation/Movement/", "MovementSystem"},
	{"movement", "Simulation/State/", "Transform2D"},
	{"movement", "Core/", "SimClock"},
	{"vision", "Simulation/Vision/", "FogOfWarSystem TeamView"},
	{"combat", "Simulation/Combat/", "CombatSystem WeaponProfiles WeaponProfile DamageMatrix"},
	{"victory", "Simulation/Victory/", "VictorySystem"},
	{"numerics", "Core/", "SimFixed SimMath SimTrig"},
}

// folderOf is the zero folder for an unknown class.
func folderOf(class string) folder {
	for _, f := range folders {
		if strings.Contains(" "+f.classes+" ", " "+class+" ") {
			return f
		}
	}
	return folder{}
}
