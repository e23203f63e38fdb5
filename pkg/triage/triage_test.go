package triage_test

import (
	"context"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/diagnostic"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/triage"
)

func TestNobodyIsBlamedWhenOurKernelIsTheOddOneOut(t *testing.T) {
	for name, match := range map[string]lockstep.Files{
		"since before a checkpoint":      playWith(richer(70, 4), both(richer(70, 4), richer(220, 3))),
		"since the last checkpoint":      playWith(richer(210, 4), both(richer(210, 4), richer(220, 3))),
		"in the field of the real fault": playWith(richer(210, 4), both(richer(210, 4), richer(220, 4))),
	} {
		for subset := 1; subset <= allFiles; subset++ {
			report := triageOne(t, pick(filesOf(match), subset), triage.Options{Budget: new(20 * time.Millisecond)})
			if report.Verdict != triage.Undetermined || report.FaultySlots != nil || len(report.Causes) > 0 {
				t.Errorf("%s, files %03b: %s %v", name, subset, report.Verdict, report.FaultySlots)
			}
			saysWhy := strings.Contains(report.Summary[1], "probably another build")
			if subset&bothDiagnostics == bothDiagnostics &&
				(!saysWhy || len(report.Differences) != 1 || !report.BetweenClients) {
				t.Errorf("%s, files %03b: %q with %v", name, subset, report.Summary, report.Differences)
			}
		}
	}
}

func TestAChangedGeneratorIsFoundWithNoRecording(t *testing.T) {
	for name, tamper := range map[string]lockstep.Tamper{
		"prng_s0": samples.Before(20, func(s *state.State) { s.Kernel.PRNG[0] ^= 1 << 40 }),
		"prng_s1": samples.Before(20, func(s *state.State) { s.Kernel.PRNG[1] ^= 1 << 40 }),
		"3 draws": interfere(search.RandomDraws{Count: 3}, 20),
	} {
		report := triageOne(t, pick(filesOf(playWith(tamper, nil)), bothDiagnostics), triage.Options{})
		if !slices.Equal(report.FaultySlots, []nova.Slot{0}) || !strings.Contains(report.Causes[0].Description, name) {
			t.Errorf("%s: %q with %+v", name, report.Summary, report.Causes)
		}
		if report.Systems[0] != "outside" {
			t.Errorf("%s: the systems are %v", name, report.Systems)
		}
	}
}

func TestAFaultThatOnlyOverwritesIsToldAsSuch(t *testing.T) {
	report := triageOne(t, pick(filesOf(playWith(nil, richer(20, 4))), recordingAlone), triage.Options{})
	const want = "the difference is confined to 1 field, which the economy rules write: remaining of Aetherium field 5"
	if len(report.Causes) == 0 || !strings.HasPrefix(report.Causes[0].Description, want) {
		t.Errorf("%q with %+v", report.Summary, report.Causes)
	}
}

func TestACutRecordingStillServes(t *testing.T) {
	match := playWith(nil, richer(220, 4))
	for _, lost := range []int{5, 30, 700} {
		files := filesOf(match)
		files[2].Recording, _ = recording.Parse(match.Recording[:len(match.Recording)-lost])
		report := triageOne(t, files, noSearch)
		if !slices.Equal(report.FaultySlots, []nova.Slot{1}) || len(report.Problems) != 1 {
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
	report := matches[0].Triage(ctx, triage.Options{Progress: func(_, total int) {
		if total > 1000 { // more than the match has ticks, so the search has begun
			interrupt()
		}
	}})
	if report.Verdict != triage.Diverged || len(report.Differences) != 1 || report.SearchComplete {
		t.Errorf("%s with %+v", report.Verdict, report.Causes)
	}
}

func TestAnInterruptCoversPlayback(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	for _, subset := range []int{allFiles, bothDiagnostics} {
		matches, _ := triage.Gather(pick(filesOf(playWith(nil, richer(220, 4))), subset))
		report := matches[0].Triage(ctx, triage.Options{})
		if report.Verdict != triage.Undetermined || report.SearchComplete ||
			!strings.Contains(report.Summary[1], "interrupted") {
			t.Errorf("files %03b: %s: %q", subset, report.Verdict, report.Summary)
		}
	}
}

func TestATickThatNoMatchReachesIsNotPlayedTo(t *testing.T) {
	s := samples.Network(1, 0).Start.State().Clone()
	s.Kernel.Tick = math.MaxUint32 / 50 * 50
	report := triageOne(t, []triage.File{parsed("late", diagnostic.Encode(0, s.Snapshot(), nil))}, triage.Options{})
	if report.Verdict != triage.Undetermined || !strings.HasPrefix(report.Summary[1], "No match can reach") {
		t.Errorf("%s: %q", report.Verdict, report.Summary)
	}
}

func TestARefusedOrderIsNotCalledNetworkTiming(t *testing.T) {
	refuse := samples.Before(50, func(s *state.State) { s.Kernel.Ingress[1].NextSequence++ })
	report := triageOne(t, filesOf(playWith(nil, refuse)), noSearch)
	text := strings.Join(report.Summary, " ")
	if report.Verdict != triage.Timing || strings.Contains(text, "network") || !strings.Contains(text, "refused") {
		t.Errorf("%s: %q", report.Verdict, report.Summary)
	}
}

func TestZeroValuesAndBadOptionsGetAnAnswer(t *testing.T) {
	if report := new(triage.Match).Triage(t.Context(), triage.Options{}); report.Verdict != triage.Undetermined {
		t.Errorf("the zero Match is %s", report.Verdict)
	}
	matches, strays := triage.Gather([]triage.File{{}, {Recording: &recording.Recording{}}})
	if matches != nil || len(strays) != 2 {
		t.Errorf("zero files give %v and %v", matches, strays)
	}
	report := triageOne(t, filesOf(playWith(nil, richer(20, 4))), triage.Options{Rules: []string{"gravity=2"}})
	if report.Verdict != triage.Undetermined || !strings.Contains(report.Summary[0], `no rule "gravity"`) {
		t.Errorf("%s: %q", report.Verdict, report.Summary)
	}
}

func TestARuleReadsBackFromItsJSON(t *testing.T) {
	rules := []triage.Rule{{Name: "a", Was: "75", Now: "0.5"}, {Name: "b", Was: "on", Now: "HQ+Power"}}
	data, _ := json.Marshal(rules)
	var back []triage.Rule
	if err := json.Unmarshal(data, &back); err != nil || !reflect.DeepEqual(back, rules) ||
		!strings.Contains(string(data), `"was":75`) {
		t.Errorf("%s reads back as %v: %v", data, back, err)
	}
}

func TestDiagnosticsOfAnyTickGetAnAnswer(t *testing.T) {
	for _, tick := range []nova.Tick{0, 1, 51} {
		var files []triage.File
		for slot := range nova.Slot(2) {
			k := samples.Network(1, 0).Start
			for k.Tick() < tick {
				k.Run()
			}
			k.Edit(func(s *state.State) { s.Economy.Fields[4].Remaining += int64(slot) })
			files = append(files, parsed("diagnostic", diagnostic.Encode(slot, k.State().Snapshot(), nil)))
		}
		report := triageOne(t, files, triage.Options{})
		if !slices.Equal(report.FaultySlots, []nova.Slot{1}) || report.Causes[0].FirstTick > report.Causes[0].LastTick {
			t.Errorf("tick %d: %q with %+v", tick, report.Summary, report.Causes)
		}
	}
}

func TestOrdersAreShownOnlyFromACleanRunThatHolds(t *testing.T) {
	displace := func(by nova.Fixed) lockstep.Tamper {
		return samples.Before(390, func(s *state.State) { s.Entities.Slots[1].X += by })
	}
	if report := triageOne(t, filesOf(playWith(nil, displace(1))), noSearch); len(report.Orders) == 0 {
		t.Fatalf("the builder has no orders to show: %q", report.Summary)
	}
	if report := triageOne(t, filesOf(playWith(displace(1), displace(2))), noSearch); len(report.Orders) > 0 {
		t.Errorf("neither client has the clean run's state, and the orders are %v", report.Orders)
	}
}

func TestAWrongGuessAtTheOpeningIsNoLikelyFault(t *testing.T) {
	m := samples.Network(1, 50)
	m.Start.Edit(func(s *state.State) { s.Economy.Fields[4].Remaining++ })
	m.Tampers[1] = richer(20, 3)
	if report := triageOne(t, filesOf(m.Play())[:1], triage.Options{}); report.Likely != nil {
		t.Errorf("the sound client's diagnostic gives %q", report.Summary)
	}
}

func TestAReplayIsNeverDropped(t *testing.T) {
	replay, _ := recording.Parse(samples.Local(100))
	refuted := *replay
	refuted.FinalHash = new(*replay.FinalHash + 1)
	files := []triage.File{parsed("relay", playWith(nil, nil).Recording), {Name: "replay", Recording: &refuted}}
	matches, strays := triage.Gather(files)
	if len(matches) != 2 || len(strays) != 0 {
		t.Fatalf("%d matches, and the strays %v", len(matches), strays)
	}
	report := matches[1].Triage(t.Context(), noSearch)
	if report.Verdict != triage.Undetermined || !strings.Contains(report.Summary[0], "refutes") {
		t.Errorf("%s: %q", report.Verdict, report.Summary)
	}
}
