package state_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/snapshot"
)

func TestRowsOfOneEntityArePairedInOrder(t *testing.T) {
	base, _ := snapshot.Parse(samples.Tiny()[recording.Snapshot])
	withTargets := func(targets ...nova.EntityID) *state.State {
		s := state.Of(base)
		s.Construction.Repairs = nil
		for _, target := range targets {
			s.Construction.Repairs = append(s.Construction.Repairs, state.Repair{Target: target})
		}
		return s
	}
	raw := func(f *state.Field) any {
		if f == nil {
			return "none"
		}
		return f.Raw
	}
	for _, c := range []struct {
		a, b []nova.EntityID
		want []string
	}{
		{[]nova.EntityID{1, 2}, []nova.EntityID{1, 3}, []string{"2 to 3"}},
		{[]nova.EntityID{1, 2}, []nova.EntityID{3, 2}, []string{"1 to 3"}},
		{[]nova.EntityID{1}, []nova.EntityID{1, 2, 3}, []string{"none to 2", "none to 3"}},
		{[]nova.EntityID{1, 2, 3}, []nova.EntityID{1, 2}, []string{"3 to none"}},
	} {
		var got []string
		for _, d := range state.Compare(withTargets(c.a...), withTargets(c.b...)) {
			if d.Field().Path.Name == "target" {
				got = append(got, fmt.Sprintf("%v to %v", raw(d.A), raw(d.B)))
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("the targets %v and %v differ by %q, want %q", c.a, c.b, got, c.want)
		}
	}
}
