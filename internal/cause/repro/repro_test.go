package repro_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/cause/repro"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/replayfile"
	"github.com/novarec/novarec/pkg/verify"
)

var testdata = samples.Testdata()

func parse(data []byte) *recording.Recording {
	r, _ := recording.Parse(data)
	return r
}

func playing(t *testing.T, build string, rules ...string) player.Options {
	t.Helper()
	options, err := player.ParseOptions(build, rules)
	if err != nil {
		t.Fatal(err)
	}
	return options
}

// expectConverts checks that the game's playback takes the replay, and ends with the hash that ours has for the input.
func expectConverts(t *testing.T, input *recording.Recording, to nova.Tick) {
	t.Helper()
	p, _ := player.Options{}.Open(input)
	out, err := repro.Convert(t.Context(), input, &to, player.Options{})
	if err != nil || out.Data == nil || p.PlayTo(to) != nil {
		t.Fatalf("got %+v, %v", out, err)
	}
	report := verify.Check(parse(out.Data), verify.Options{Strict: true})
	if report.Format != recording.Replay || report.Status != verify.OK || *report.EndHash != p.Kernel.Hash() {
		t.Errorf("the replay is %s: %v", report.Status, report.Problem)
	}
}

func TestARecordingOfAnyBuildConverts(t *testing.T) {
	for _, build := range builds.All {
		m := samples.Network(19, 500)
		m.Start, m.Latency, m.Jitter, m.QuietUntil = build.Opening(19, [2]nova.Faction{}), 0, 0, 0
		r := parse(m.Play().Recording)
		for _, to := range []nova.Tick{0, r.LastTick / 3, r.LastTick} {
			expectConverts(t, r, to)
		}
	}
}

func TestAReplayConvertsToItsOwnBytes(t *testing.T) {
	out, _ := repro.Convert(t.Context(), parse(testdata["local.novaplay"]), nil, player.Options{})
	if !bytes.Equal(out.Data, testdata["local.novaplay"]) {
		t.Errorf("got %q, %v", out.Notes, out.Problem)
	}
}

func TestALoneDiagnosticConvertsLikeItsRecording(t *testing.T) {
	want, _ := repro.Convert(t.Context(), parse(testdata["desync/match.novarec"]), nil, player.Options{})
	for name, note := range map[string]string{
		"desync/slot0.novadiag": "own state", "desync/slot1.novadiag": "clean run",
	} {
		got, _ := repro.Convert(t.Context(), parse(testdata[name]), nil, player.Options{})
		if !bytes.Equal(got.Data, want.Data) || !strings.Contains(got.Notes[0], note) {
			t.Errorf("%s: got %q, %v", name, got.Notes, got.Problem)
		}
	}
}

func TestConvertHidesNoRefutation(t *testing.T) {
	match := parse(testdata["match.novarec"])
	match.Checkpoints[3].Hash++
	for _, to := range []nova.Tick{151, 199, 200, 1500} {
		out, _ := repro.Convert(t.Context(), match, &to, player.Options{})
		advisesACut := strings.Contains(fmt.Sprint(out.Notes), "--to")
		if out.Data != nil || out.Problem.Code != nova.CheckpointMismatch || advisesACut {
			t.Errorf("to %d: got %q, %v", to, out.Notes, out.Problem)
		}
	}
	out, _ := repro.Convert(t.Context(), match, new(nova.Tick(149)), player.Options{})
	if out.Data == nil || out.Problem != nil || !strings.Contains(fmt.Sprint(out.Notes), "later finding") {
		t.Errorf("got %q, %v", out.Notes, out.Problem)
	}
	_, err := repro.Convert(t.Context(), match, new(nova.Tick(1501)), player.Options{})
	if !errors.Is(err, player.ErrNoSuchTick) {
		t.Errorf("got %v", err)
	}
}

// outcome plays commands from a file's start under some rules, without the package's help.
// It returns the hash and results of each tick, and the throw that ends them.
func outcome(
	r *recording.Recording, options player.Options, commands []command.Record,
) (ticks []string, throw *sim.Throw) {
	p, _ := options.Open(r)
	for k := &p.Kernel; throw == nil && k.Tick() < r.LastTick; {
		throw = player.ThrowOf(player.Script(commands).Step(k, player.Hooks{}))
		if throw == nil {
			_, results := k.Executed()
			ticks = append(ticks, fmt.Sprint(k.Hash(), results))
		}
	}
	return ticks, throw
}

// expectMinimal checks that the event happens with a file's commands, and not without any one of them.
func expectMinimal(t *testing.T, r *recording.Recording, happens func([]command.Record) bool) {
	t.Helper()
	commands := slices.Collect(r.Commands())
	if r.Damage != nil || !happens(commands) {
		t.Fatal("the reduced file does not show the event:", r.Damage)
	}
	for i := range commands {
		if happens(slices.Delete(slices.Clone(commands), i, i+1)) {
			t.Errorf("%s can be dropped", commands[i])
		}
	}
}

func expectReducedCrash(t *testing.T, input *recording.Recording, most int) {
	t.Helper()
	_, want := outcome(input, player.Options{}, slices.Collect(input.Commands()))
	out, err := repro.Reduce(t.Context(), input, player.Options{})
	if err != nil || out.Data == nil || *out.Records > most || out.Format != input.Format {
		t.Fatalf("got %q, %v, %v", out.Notes, out.Problem, err)
	}
	small := parse(out.Data)
	if problem := verify.Check(small, verify.Options{Strict: true}).Problem; problem == nil ||
		problem.Code != nova.SimulationFault || *problem.Tick != small.LastTick {
		t.Errorf("the game's playback gives %v", problem)
	}
	expectMinimal(t, small, func(commands []command.Record) bool {
		_, throw := outcome(small, player.Options{}, commands)
		return throw != nil && throw.Condition == want.Condition
	})
}

func TestACrashReducesInEitherFormat(t *testing.T) {
	crash := parse(testdata["crash.novarec"])
	expectReducedCrash(t, crash, 1)

	p, _ := player.Options{}.Open(crash)
	writer := replayfile.NewWriter(crash.Fingerprint, crash.Snapshot)
	for frame := range crash.Frames() {
		frame.Results = slices.Repeat([]command.Result{command.Applied}, len(frame.Records))
		if p.Step() == nil {
			_, results := p.Kernel.Executed()
			copy(frame.Results, results)
		}
		writer.Frame(frame)
	}
	expectReducedCrash(t, parse(writer.Finish(0)), 1)
}

func TestTwoRuleSetsReduceToAReplayThatTellsThemApart(t *testing.T) {
	input, own := parse(testdata["local.novaplay"]), playing(t, builds.Newest.Name)
	for _, options := range []player.Options{
		playing(t, "", "economy.harvest_rate=3"), playing(t, "", "construction.grants_harvester=off"),
		playing(t, "e80ccf2"),
	} {
		out, err := repro.Reduce(t.Context(), input, options)
		if err != nil || out.Data == nil || *out.Records > 4 {
			t.Fatalf("got %q, %v, %v", out.Notes, out.Problem, err)
		}
		small, other := parse(out.Data), options
		other.Build = cmp.Or(other.Build, builds.Newest)
		changed, _ := other.Open(small)
		if verify.Check(small, verify.Options{Strict: true}).Status != verify.OK ||
			changed.PlayTo(small.LastTick) == nil {
			t.Errorf("the replay does not tell the rules apart: %q", out.Notes)
		}
		expectMinimal(t, small, func(commands []command.Record) bool {
			a, _ := outcome(small, own, commands)
			b, _ := outcome(small, other, commands)
			if last := len(a) - 1; len(commands) == *out.Records && !slices.Equal(a[:last], b[:last]) {
				t.Error("the rules part before the last tick")
			}
			return !slices.Equal(a, b)
		})
	}
}

func TestAHealthyMatchHasNothingToReduce(t *testing.T) {
	for _, options := range []player.Options{{}, playing(t, "", "economy.harvest_rate=2")} {
		out, _ := repro.Reduce(t.Context(), parse(samples.Local(200)), options)
		if out.Data != nil || out.Problem.Code != nova.NothingToReduce {
			t.Errorf("got %q, %v", out.Notes, out.Problem)
		}
	}
}

func TestAnInterruptedReductionKeepsWhatItHas(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	input, options := parse(testdata["local.novaplay"]), playing(t, "", "economy.harvest_rate=3")
	options.Progress = func(_, total int) {
		if total != input.FrameCount { // the search has begun
			interrupt()
		}
	}
	out, err := repro.Reduce(ctx, input, options)
	notes := strings.Join(out.Notes, " ")
	if err != nil || !strings.Contains(notes, "interrupted") || strings.Contains(notes, "No single") {
		t.Fatalf("got %q, %v", notes, err)
	}
	changed := verify.Options{Rules: []string{"economy.harvest_rate=3"}}
	if verify.Check(parse(out.Data), changed).Status != verify.Refuted {
		t.Error("the file no longer shows the rule")
	}
}
