package viewer

import "github.com/novarec/novarec/pkg/nova"

// A client is a run that the page compares with the match's own.
type client struct {
	Slot nova.Slot `json:"slot"`
	// Proven reports that the run is a re-simulation, which had no difference before its first tick.
	Proven bool `json:"proven"`
	Run    *run `json:"run"`
}

// A focus is where and when the page opens.
type focus struct {
	Tick nova.Tick `json:"tick"`
	// Entity is the index of the entity to zoom on.
	Entity *int `json:"entity"`
}
