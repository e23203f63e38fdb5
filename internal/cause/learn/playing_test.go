package learn

import (
	"testing"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sites"
)

func TestNoGuessHoldsWithMoreGeneratedChangesThanCanBeOn(t *testing.T) {
	var changes guess
	for _, p := range rules.Generated()[:sites.MostChanges+1] {
		changes = append(changes, rules.Change{Parameter: p, Value: 1})
	}
	l := &learner{base: builds.Newest.Derive("base", changes[2:]...)}
	if fits := changes[:1]; !l.keeps(nil, fits) || l.gain(nil, fits) < 0 {
		t.Error("the last change that there is room for is refused")
	}
	if tooMany := changes[:2]; l.keeps(nil, tooMany) || l.gain(nil, tooMany) >= 0 {
		t.Error("one change more holds")
	}
}
