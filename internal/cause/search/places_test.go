package search_test

import (
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

func TestTheWritersOfEveryFieldAreMethodsOfTheGame(t *testing.T) {
	var known []string
	for _, p := range slices.Concat(rules.Parameters(), rules.Generated()) {
		known = append(known, places.Methods(p.Places())...)
	}
	d := desyncOf(t, "victory.time_limit=400")
	for _, f := range d.End().Fields() {
		_, methods := search.PlacesOf([]state.Difference{{A: &f, B: &f}})
		if len(methods) == 0 && f.Block != nova.BlockKernel && f.Writers()[0] != rules.Outside {
			t.Errorf("%s has no writer", f.Path)
		}
		for _, place := range methods {
			if place.File() == "" || f.Block != nova.BlockKernel && !slices.Contains(known, place.Method) {
				t.Fatalf("%s is said to write %s, and no mark names it", place, f.Path)
			}
		}
	}
}
