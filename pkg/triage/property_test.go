package triage_test

import (
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/triage"
)

var surveyed = flag.Int("faults", 0, "measure the rate of proof over this many random faults")

// checkVerdict fails the test on a wrong verdict, and reports whether the fault changed the simulation.
func (in *injection) checkVerdict(t *testing.T, subset int, report *triage.Report) (faulty bool) {
	t.Helper()
	faulty = !replay{}.gives(t, in.files, in.slot)
	isRight := report.Verdict == triage.Timing
	if faulty {
		isRight = report.Verdict == triage.Diverged && slices.Equal(report.FaultySlots, []nova.Slot{in.slot})
	}
	if !isRight && (report.Verdict != triage.Undetermined || subset == allFiles) {
		t.Errorf("%s on slot %d at tick %d, files %03b: %s %v: %q",
			in.label, in.slot, in.tick, subset, report.Verdict, report.FaultySlots, report.Summary)
	}
	return faulty
}

// searchFaults gives a result's faulty client the causes that a short search for one-off faults finds.
// The search over rules would take most of the time, and has tests of its own.
func searchFaults(t *testing.T, r *analysis.Result, slot nova.Slot, only ...string) []search.Finding {
	c := r.Clients[slot]
	target := search.Target{Hash: *c.Hash, State: c.State}
	for record := range c.File.Recording.Commands() {
		if record.TargetTick() > r.Window.First {
			target.Commands = append(target.Commands, record)
		}
	}
	options := search.Options{Work: search.Work(200 * time.Millisecond), Only: only}
	if only != nil {
		options.Work *= 20
	}
	c.Causes = search.Faults(t.Context(), r.WholeMatch(), target, options).Findings
	return c.Causes
}

func TestRandomFaultsNeverGetAWrongVerdictOrAFalseProof(t *testing.T) {
	kinds := map[triage.CauseKind]int{}
	faults, proven := 0, 0
	for seed := range uint64(24) {
		in := inject(seed)
		if in == nil {
			continue
		}
		subset := 1 + int(seed%6)
		in.checkVerdict(t, subset, triageOne(t, pick(in.files, subset), noSearch))
		result := analyse(t, in.files, analysis.Options{Budget: noSearch.Budget})
		if !in.checkVerdict(t, allFiles, reportOf(result)) {
			continue
		}
		faults++
		if len(result.Clients[in.slot].Causes) > 0 || len(searchFaults(t, result, in.slot)) > 0 {
			proven++
		}
		checkProofs(t, in.files, result, kinds)
	}
	if proven < faults*3/4 || len(kinds) < 4 {
		t.Errorf("only %d of %d faults were proven, with these kinds of cause: %v", proven, faults, kinds)
	}
}

// TestRateOfProof gives the figures of docs/performance.md: go test ./pkg/triage -run RateOfProof -faults 150 -v
func TestRateOfProof(t *testing.T) {
	if *surveyed == 0 {
		t.Skip("this takes many minutes: set -faults")
	}
	var times []time.Duration
	var proven, inRange, ruleFirst, fromHashes, nothingInFlight int
	for seed := uint64(10000); len(times) < *surveyed; seed++ {
		in := inject(seed)
		if in == nil {
			continue
		}
		start := time.Now()
		result := analyse(t, in.files, analysis.Options{})
		took, report := time.Since(start), reportOf(result)
		if !in.checkVerdict(t, allFiles, report) {
			continue
		}
		times = append(times, took)
		checkProofs(t, in.files, result, map[triage.CauseKind]int{})
		first := report.Causes[0]
		hasTick := func(c triage.Cause) bool { return c.Proven && c.FirstTick <= in.tick && in.tick <= c.LastTick }
		count(&proven, first.Proven)
		count(&inRange, slices.ContainsFunc(report.Causes, hasTick))
		count(&ruleFirst, first.Rule != nil)
		count(&nothingInFlight, len(report.InFlight) == 0)
		if !hasTick(first) || first.Rule != nil {
			t.Logf("seed %d: %s at tick %d was taken for: %s", seed, in.label, in.tick, first.Description)
		}
		alone := triageOne(t, pick(in.files, recordingAlone), triage.Options{})
		in.checkVerdict(t, recordingAlone, alone)
		count(&fromHashes, alone.Verdict == triage.Diverged)
	}
	slices.Sort(times)
	t.Logf("%d faults: %d proven, %d with the true tick in range, %d with a rule or build first", len(times),
		proven, inRange, ruleFirst)
	t.Logf("median %v, 95th percentile %v", times[len(times)/2], times[len(times)*95/100])
	t.Logf("from the hashes alone: %d proven; %d had nothing in flight", fromHashes, nothingInFlight)
	if proven*100 < len(times)*95 {
		t.Error("fewer than 95% were proven")
	}
}

func count(total *int, counts bool) {
	if counts {
		*total++
	}
}
