package triage_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/internal/testkit/lockstep"
	"github.com/novarec/novarec/internal/testkit/samples"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/triage"
)

func both(tampers ...lockstep.Tamper) lockstep.Tamper {
	return func(k *sim.Kernel, batch []command.Record) []command.Record {
		for _, tamper := range tampers {
			batch = tamper(k, batch)
		}
		return batch
	}
}

func richer(tick nova.Tick, field int) lockstep.Tamper {
	return samples.Before(tick, func(s *state.State) { s.Economy.Fields[field].Remaining++ })
}

func playWith(first, second lockstep.Tamper) lockstep.Files {
	m := samples.Network(1, 400)
	m.Tampers = [2]lockstep.Tamper{first, second}
	return m.Play()
}

func TestNobodyIsBlamedWhenOurKernelIsTheOddOneOut(t *testing.T) {
	for name, match := range map[string]lockstep.Files{
		"since before a checkpoint":      playWith(richer(70, 4), both(richer(70, 4), richer(220, 3))),
		"since the last checkpoint":      playWith(richer(210, 4), both(richer(210, 4), richer(220, 3))),
		"in the field of the real fault": playWith(richer(210, 4), both(richer(210, 4), richer(220, 4))),
	} {
		for subset := 1; subset <= 7; subset++ {
			report := triageOne(t, pick(filesOf(match), subset), triage.Options{Budget: new(200 * time.Millisecond)})
			if report.Verdict != triage.Undetermined || report.FaultySlots != nil || len(report.Causes) > 0 {
				t.Errorf("%s, files %03b: %s %v", name, subset, report.Verdict, report.FaultySlots)
			}
			if subset&3 == 3 && (!strings.Contains(strings.Join(report.Summary, " "), "probably another build") || len(report.Differences) != 1 || !report.BetweenClients) {
				t.Errorf("%s, files %03b: %q with %v", name, subset, report.Summary, report.Differences)
			}
		}
	}
}

func TestAChangedPRNGWordIsFoundWithNoRecording(t *testing.T) {
	for word := range 2 {
		match := playWith(samples.Before(120, func(s *state.State) { s.Kernel.PRNG[word] ^= 1 << 40 }), nil)
		if report := triageOne(t, pick(filesOf(match), 0b011), generous); !slices.Equal(report.FaultySlots, []nova.Slot{0}) {
			t.Errorf("word %d, from both diagnostics: %q", word, report.Summary)
		}
		report := triageOne(t, pick(filesOf(match), 0b001), generous)
		if len(report.Leads) == 0 || *report.Leads[0].Path != []string{"kernel.prng_s0", "kernel.prng_s1"}[word] {
			t.Errorf("word %d, from one diagnostic: %q", word, report.Summary)
		}
	}
}

func TestACutRecordingStillServes(t *testing.T) {
	match := playWith(nil, richer(220, 4))
	for _, lost := range []int{5, 30, 700} {
		files := filesOf(match)
		files[2].Recording, _ = recording.Parse(match.Recording[:len(match.Recording)-lost])
		if report := triageOne(t, files, generous); !slices.Equal(report.FaultySlots, []nova.Slot{1}) || !report.Causes[0].Proven || len(report.Problems) != 1 {
			t.Errorf("less %d bytes: %q", lost, report.Summary)
		}
	}
}

func TestCopiesAreListedAndNotTriagedTwice(t *testing.T) {
	files := filesOf(playWith(nil, richer(220, 4)))
	if matches, strays := triage.Gather(slices.Concat(files, files)); len(matches) != 1 || len(strays) != 3 {
		t.Errorf("%d matches, and the strays %v", len(matches), strays)
	}
}

func TestAnInterruptedSearchKeepsTheVerdict(t *testing.T) {
	matches, _ := triage.Gather(filesOf(playWith(nil, richer(220, 4))))
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	budget := time.Hour
	report := matches[0].Triage(ctx, triage.Options{Budget: &budget, Progress: func(_, total int) {
		if total > 1e5 { // the search has begun
			interrupt()
		}
	}})
	if report.Verdict != triage.Diverged || len(report.Differences) != 1 || report.Causes[0].Proven {
		t.Errorf("%s with %+v", report.Verdict, report.Causes)
	}
}
