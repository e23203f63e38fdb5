package triage_test

import (
	"flag"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/triage"
)

var heldOut = flag.Bool("held-out", false,
	"triage the mutants whose number is a multiple of 3, which no tuning may look at, in place of the others")

// A mutant is a desync in which one of the game's real clients ran mechanically changed code.
type mutant struct {
	Case        string      `json:"case"`
	System      string      `json:"system"`
	Class       string      `json:"game_class"`
	Methods     string      `json:"game_method"`
	Operator    string      `json:"operator"`
	FaultySlots []nova.Slot `json:"faulty_slots"`
}

func (m mutant) isHeldOut() bool {
	number, _ := strconv.Atoi(strings.TrimPrefix(m.Case, "m"))
	return number%3 == 0
}

// isAt reports whether a place is that of one of the changes.
func (m mutant) isAt(place string) bool {
	class, method, _ := strings.Cut(place, ".")
	return class == m.Class && slices.Contains(strings.Split(m.Methods, ", "), method)
}

// misleads reports whether the first cause invents a fault, or blames the figures of a unit or building.
func (m mutant) misleads(report *triage.Report) bool {
	if len(report.Causes) == 0 || !report.Causes[0].Proven {
		return false
	}
	if report.Causes[0].Rule == nil {
		return true
	}
	p, err := rules.Find(report.Causes[0].Rule.Name)
	return err == nil && p.Definition != 0 && m.Class != "SimDefinitions"
}

func isProvenRule(c triage.Cause) bool { return c.Proven && c.Kind == triage.ChangedRule }

// With -v this prints a line for each case, and the rates.
func TestMutantsAreTracedToTheirMethod(t *testing.T) {
	var proven, rightSystem, placed, placedFirst, misled int
	var times []time.Duration
	for _, m := range corpus.Manifest[mutant](t, "mutants", "truth.json") {
		if m.isHeldOut() != *heldOut {
			continue
		}
		t.Run(m.Case, func(t *testing.T) {
			inputs := triage.Open([]string{corpus.Path(t, "mutants", m.Case+".tar.xz")}, triage.OpenOptions{})
			defer inputs.Close()
			began := time.Now()
			report, _, err := inputs.Matches[0].Examine(t.Context(), triage.Options{})
			if err != nil {
				t.Fatal(err)
			}
			times = append(times, time.Since(began))
			if !slices.Equal(report.FaultySlots, m.FaultySlots) {
				t.Errorf("got %s %v: %q", report.Verdict, report.FaultySlots, report.Summary)
			}
			mark := func(count *int, holds bool, word string) string {
				if !holds {
					return strings.Repeat("-", len(word))
				}
				*count++
				return word
			}
			at := slices.IndexFunc(report.Places, m.isAt)
			t.Log(m.Case, mark(&proven, slices.ContainsFunc(report.Causes, isProvenRule), "proven"),
				mark(&rightSystem, slices.Index(report.Systems, m.System) == 0, "system"),
				mark(&placed, at >= 0, "place"), mark(&placedFirst, at == 0, "first"),
				mark(&misled, m.misleads(report), "misleads"), time.Since(began).Round(10*time.Millisecond),
				m.Operator, m.Class+"."+m.Methods, "| got", report.Places[:min(3, len(report.Places))])
		})
	}
	count := len(times)
	if count == 0 {
		t.Skip("no case was picked")
	}
	slices.Sort(times)
	t.Logf("of %d: %d have a proven rule, %d the right system first, %d the method in places (%d first), "+
		"and %d a misleading first cause; the median took %.2f s, and the longest %.2f s",
		count, proven, rightSystem, placed, placedFirst, misled, times[count/2].Seconds(), times[count-1].Seconds())
	if 100*proven < 70*count || 100*rightSystem < 85*count || 100*placed < 70*count || 100*misled >= 5*count {
		t.Error("the rates should be at least 70%, 85% and 70%, and under 5%")
	}
}
