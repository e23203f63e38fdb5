package sim

import "github.com/novarec/novarec/pkg/command"

// Checks lists, in the order of execution, what a command must pass to be applied.
func Checks(kind command.Kind) []string {
	const (
		actors   = "every actor is alive and belongs to the issuer"
		building = "the building is alive and belongs to the issuer"
		target   = "the target is alive"
	)
	return map[command.Kind][]string{
		command.Move:         {actors},
		command.Stop:         {actors},
		command.AttackTarget: {actors, target},
		command.Harvest:      {actors, "the field exists", "every actor is a Harvester"},
		command.ReturnCargo:  {actors},
		command.PlaceBuilding: {
			"the issuer can pay for it", "it is a building of the issuer's faction", "its 3 × 3 cells are on the map and free",
			"a finished building of the issuer's is within the build radius", "no building or site is too close",
			"it keeps clear of Aetherium fields, and a Refinery is near one", "the issuer has the buildings that it requires",
			"the issuer has the power that it needs", "there are fewer than 64 sites",
		},
		command.CancelConstruction: {building, "it is still a site"},
		command.Repair: {
			actors, target, "every actor is a Builder", "the target is a finished building of the issuer's",
			"the target is damaged", "the 64 repair orders have room",
		},
		command.Sell: {building, "it is finished"},
		command.QueueUnit: {
			building, "the unit is of the issuer's faction", "the building is finished and makes this unit",
			"a tier 2 unit is unlocked", "the queue and the 64 producer rows have room", "the issuer can pay for all of the units",
		},
		command.CancelProduction:     {building, "its queue has that entry"},
		command.SetRallyPoint:        {building, "it is a finished producer", "the point lies in cells 0 to 127"},
		command.InstallDefenseModule: {building, "modules are available, which they never are"},
	}[kind]
}
