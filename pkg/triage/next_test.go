package triage_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/triage"
)

// A nextCase is a desync of a build that came after the newest built-in one.
type nextCase struct {
	Path        string      `json:"path"`
	Build       string      `json:"build"`
	Kind        string      `json:"kind"`
	FaultySlots []nova.Slot `json:"faulty_slots"`
	FaultTick   nova.Tick   `json:"fault_tick"`
	DesyncTick  nova.Tick   `json:"desync_tick"`
	folder      string
}

func nextCases(t *testing.T) (cases []nextCase) {
	for _, folder := range []string{"n1", "n2", "n3", "n4", "n5", "n6"} {
		var truth struct{ Files []nextCase }
		if err := json.Unmarshal(corpus.Bytes(t, "next", folder, "truth.json"), &truth); err != nil {
			t.Fatal(err)
		}
		for _, c := range truth.Files {
			if c.folder = folder; c.Kind != "healthy" {
				cases = append(cases, c)
			}
		}
	}
	return cases
}

func (c nextCase) files(t *testing.T) []triage.File { return corpusFiles(t, "next", c.folder, c.Path) }

// isPlayable reports whether the build can be played with no build file.
func (c nextCase) isPlayable() bool {
	return slices.Contains([]string{"n1", "n2", "n3", "n4", "n4-canonical"}, c.Build)
}

// hasNewerRule marks the case that nothing tells from a client with a wrong rule, until a build file does.
func (c nextCase) hasNewerRule() bool { return c.Build == "n2" && c.Kind == "old-vs-new" }

func (c nextCase) expectProof(t *testing.T, report *triage.Report) {
	t.Helper()
	if !slices.Equal(report.FaultySlots, c.FaultySlots) || len(report.Causes) == 0 {
		t.Fatalf("%s %v: %q", report.Verdict, report.FaultySlots, report.Summary)
	}
	cause := report.Causes[0]
	if !cause.Proven || c.FaultTick != 0 && (c.FaultTick < cause.FirstTick || c.FaultTick > cause.LastTick) {
		t.Errorf("the fault is at tick %d, and the cause is %+v", c.FaultTick, cause)
	}
}

func TestDesyncsOfTheNextBuilds(t *testing.T) {
	for _, c := range nextCases(t) {
		t.Run(c.folder+"/"+c.Path, func(t *testing.T) {
			report := triageOne(t, c.files(t), triage.Options{})
			summary := strings.Join(report.Summary, " ")
			switch {
			case *report.DesyncTick != c.DesyncTick || c.Kind == "timing" != (report.Verdict == triage.Timing):
				t.Errorf("%s: %q", report.Verdict, summary)
			case c.Kind == "timing":
			case c.hasNewerRule():
				if !strings.Contains(summary, "slot 1 is the outdated one") {
					t.Error(summary)
				}
			case c.isPlayable():
				c.expectProof(t, report)
			case report.FaultySlots != nil || !report.BetweenClients || len(report.Differences) == 0:
				t.Errorf("%v are blamed, with %v: %q", report.FaultySlots, report.Differences, summary)
			}
			if c.Build == "n3-terrain" && !strings.Contains(summary, "144 blocked cells") {
				t.Error(summary)
			}
		})
	}
}

func TestNoSubsetOfANextBuildsDesyncBlamesTheInnocent(t *testing.T) {
	for _, c := range nextCases(t) {
		for subset := 1; subset < allFiles && !c.hasNewerRule(); subset++ {
			report := triageOne(t, pick(c.files(t), subset), triage.Options{Budget: new(50 * time.Millisecond)})
			// Only the recording shows that two clients with one state hashed it in different forms.
			looksLikeTiming := c.FaultTick == 0 && (c.Kind == "timing" || subset == bothDiagnostics)
			if len(report.FaultySlots) > 0 && !slices.Equal(report.FaultySlots, c.FaultySlots) ||
				report.Verdict == triage.Timing && !looksLikeTiming {
				t.Errorf("%s/%s, files %03b: %q", c.folder, c.Path, subset, report.Summary)
			}
		}
	}
}

// walledCentre lists the cells of a square wall that is two cells thick, and has four gaps.
func walledCentre() (cells string) {
	for x := range 128 {
		for y := range 128 {
			dx, dy := max(x-62, 62-x), max(y-62, 62-y)
			if far := max(dx, dy); (far == 11 || far == 12) && min(dx, dy) > 2 {
				cells += fmt.Sprintf("[%d, %d], ", x, y)
			}
		}
	}
	return cells
}

func TestABuildFileGivesTheTrueClient(t *testing.T) {
	texts := map[string]string{
		"n2": "[rules]\neconomy.harvest_rate = 3\ncombat.kinetic_against_light_percent = 60\n" +
			"construction.sell_refund_percent = 60\n",
		"n4":         `exchanged_hash = "no_ingress"`,
		"n3-terrain": "[terrain]\nblocked = [" + walledCentre() + "]",
	}
	for _, c := range nextCases(t) {
		if text, has := texts[c.Build]; has && c.Kind != "timing" {
			report := triageOne(t, c.files(t), triage.Options{Builds: buildFile(t, text)})
			c.expectProof(t, report)
			if sound := report.ClientBuilds[1-c.FaultySlots[0]]; !slices.Equal(sound, []string{"next"}) {
				t.Errorf("%s/%s: the sound client ran %v", c.folder, c.Path, sound)
			}
		}
	}
}
