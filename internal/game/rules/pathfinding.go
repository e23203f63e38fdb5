package rules

// PathfindingRules govern the directory of destinations, and the flow fields to them.
type PathfindingRules struct {
	DirectorySize int `min:"1" max:"255" about:"the number of destinations that have a flow field"`

	PathfindingVariants
}
