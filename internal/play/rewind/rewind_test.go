package rewind_test

import (
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

func parse(data []byte) *recording.Recording {
	r, _ := recording.Parse(data)
	return r
}

func TestADiagnosticOfEachBuildRewindsToItsRecording(t *testing.T) {
	for _, build := range builds.All {
		m := samples.Network(2, 700)
		m.Start = build.Opening(2, [2]nova.Faction{nova.Legion, nova.Alliance})
		m.Tampers[1] = samples.Before(620, func(s *state.State) { s.Entities.Slots[2].Health-- })
		files := m.Play()
		truth, _ := player.Options{Build: build}.Open(parse(files.Recording))
		if problem := truth.PlayTo(600); problem != nil {
			t.Fatal(problem)
		}
		for slot, data := range files.Diagnostics {
			timeline, err := rewind.Diagnostic(t.Context(), parse(data), player.Options{})
			if err != nil {
				t.Fatal(build, err)
			}
			p, _ := timeline.Options.Open(timeline.Replay)
			if problem := p.PlayTo(600); problem != nil || p.Kernel.Hash() != truth.Kernel.Hash() {
				t.Errorf("%s, slot %d: played as %s, tick 600 differs (%v)", build, slot, p.Build, problem)
			}
			if timeline.EndsInState() != (slot == 0) || strings.Contains(timeline.Note(), "clean run") != (slot == 1) {
				t.Errorf("%s, slot %d: %s", build, slot, timeline.Note())
			}
		}
	}
}

func TestWhatCannotBeRewoundSaysWhy(t *testing.T) {
	tiny := samples.Tiny()
	for why, data := range map[string][]byte{
		"no commands":  tiny[recording.Snapshot],
		"standard map": tiny[recording.Diagnostic],
		"damaged":      tiny[recording.Diagnostic][:len(tiny[recording.Diagnostic])-3],
	} {
		_, err := rewind.Diagnostic(t.Context(), parse(data), player.Options{})
		if problem := wire.Located(err); problem == nil || !strings.Contains(problem.Message, why) {
			t.Errorf("want %q, got %v", why, err)
		}
	}
}
