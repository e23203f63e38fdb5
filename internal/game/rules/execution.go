package rules

// ExecutionRules govern the orders to units. The checks that they pass are in [Check].
type ExecutionRules struct {
	StopClears     EntityFields `about:"what Stop clears"`
	FormationRings int          `max:"64" about:"the last ring of cells in a formation"`

	ExecutionVariants
}
