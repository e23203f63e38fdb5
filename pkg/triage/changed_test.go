package triage_test

import (
	"slices"
	"testing"
	"time"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/triage"
)

// A changedCase is a desync in which one of the game's real clients ran changed code.
type changedCase struct {
	Case        string      `json:"case"`
	Class       string      `json:"class"`
	System      string      `json:"system"`
	FaultySlots []nova.Slot `json:"faulty_slots"`
	FaultTick   nova.Tick   `json:"fault_tick"`
	// Second is the change that only one client has, where both share another.
	Second *struct {
		Slot      nova.Slot `json:"slot"`
		System    string    `json:"system"`
		FaultTick nova.Tick `json:"fault_tick"`
	} `json:"second_fault"`
}

func TestChangedCodeIsTracedToItsSystem(t *testing.T) {
	for _, c := range corpus.Manifest[changedCase](t, "changed", "truth.json") {
		t.Run(c.Case, func(t *testing.T) {
			files := corpusFiles(t, "changed", c.Case)
			result := analyse(t, files, analysis.Options{})
			report := reportOf(result)
			if isShared := c.Class == "both"; isShared != (len(report.SharedRules) == 1) {
				t.Fatalf("the shared rules are %v", report.SharedRules)
			}
			switch {
			case c.Second != nil:
				c.FaultySlots, c.System, c.FaultTick = []nova.Slot{c.Second.Slot}, c.Second.System, c.Second.FaultTick
			case c.Class == "both" && report.Verdict == triage.Timing:
				return
			}
			if report.Verdict != triage.Diverged || !slices.Equal(report.FaultySlots, c.FaultySlots) {
				t.Fatalf("got %s %v: %q", report.Verdict, report.FaultySlots, report.Summary)
			}
			checkProofs(t, files, result, map[triage.CauseKind]int{})
			cause := report.Causes[0]
			if cause.System != c.System || report.Systems[0] != c.System {
				t.Errorf("the system is %s, and the cause %+v", c.System, cause)
			}
			if c.Class != "leak" && cause.Kind != triage.ChangedRule {
				t.Errorf("the first cause is no rule: %+v", cause)
			}
			// A rule that was changed further may have mattered earlier, and healed.
			if cause.LastTick < c.FaultTick {
				t.Errorf("the clients first differed at tick %d, and the cause is %+v", c.FaultTick, cause)
			}
		})
	}
}

func BenchmarkChangedCode(b *testing.B) {
	var times []time.Duration
	for b.Loop() {
		for _, c := range corpus.Manifest[changedCase](b, "changed", "truth.json") {
			began := time.Now()
			triageOne(b, corpusFiles(b, "changed", c.Case), triage.Options{})
			times = append(times, time.Since(began))
		}
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds(), "median-s")
	b.ReportMetric(times[len(times)-1].Seconds(), "longest-s")
}

// No one rule and no one fault changes every entity in two ways.
func BenchmarkSearchThatFindsNothing(b *testing.B) {
	for name, start := range map[string]*sim.Kernel{
		"opening": samples.Network(1, 0).Start, "100-units": bot.Armies(1, 50), "600-units": bot.Armies(1, 300),
	} {
		b.Run(name, func(b *testing.B) {
			m := samples.Network(1, 3000)
			m.Start = start
			m.Tampers[1] = samples.Before(610, func(s *state.State) {
				for i := range s.Entities.Slots {
					s.Entities.Slots[i].X += nova.Fixed(37 * i)
					s.Entities.Slots[i].Health += int32(i % 3)
				}
			})
			files := filesOf(m.Play())
			for b.Loop() {
				report := triageOne(b, files, triage.Options{})
				isProven := slices.ContainsFunc(report.Causes, func(c triage.Cause) bool { return c.Proven })
				if isProven || report.SearchComplete {
					b.Fatalf("the causes are %v, and search_complete is %t", report.Causes, report.SearchComplete)
				}
			}
		})
	}
}
