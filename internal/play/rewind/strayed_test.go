package rewind_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

func TestOnlyAnotherOpeningRefutesARewinding(t *testing.T) {
	for opening, want := range map[string]string{
		"":                          "",
		"[opening]\ncredits = 1500": "credits",
		"[opening]\nfields = [{ id = 1, x = 7, y = 7, reserve = 9000 }]": "other Aetherium fields",
		"[terrain]\nblocked = [" + wall(30) + "]":                        "terrain",
	} {
		list, err := builds.All.Parse("next.toml", []byte(opening))
		if err != nil {
			t.Fatal(err)
		}
		m := samples.Network(1, 300)
		m.Start = list[len(list)-1].Opening(1, [2]nova.Faction{nova.Alliance, nova.Legion})
		m.Tampers[1] = samples.Before(220, func(s *state.State) { s.Economy.Players[1].Credits += 8 })
		r, _ := recording.Parse(m.Play().Diagnostics[1])
		timeline, err := rewind.Diagnostic(t.Context(), r, player.Options{})
		if err != nil {
			t.Fatal(err)
		}
		got := timeline.Refutation
		if (got == nil) != (want == "") || got != nil && !strings.Contains(got.Message, want) {
			t.Errorf("%q gives %v, want %q", opening, got, want)
		}
		// With the build file, only the fault is left.
		timeline, err = rewind.Diagnostic(t.Context(), r, player.Options{Builds: list})
		if err != nil || timeline.Refutation != nil || timeline.Differences != 1 || timeline.Options.Rewound.Covers(1) {
			t.Errorf("%q with its build file gives %+v: %v", opening, timeline, err)
		}
	}
}

func wall(length int) (cells string) {
	for x := range length {
		cells += fmt.Sprintf("[%d, 100],", x)
	}
	return cells
}
