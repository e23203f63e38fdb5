package analysis_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/pairing"
	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/diagnostic"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// The places of a match's files in a list.
const (
	slot0 = iota
	slot1
	relay
)

// A bugReport holds the diagnostics of slots 0 and 1, and the recording. Those that were not sent are nil.
type bugReport [3][]byte

func play(change func(*lockstep.Match)) bugReport {
	m := samples.Network(1, 400)
	change(&m)
	files := m.Play()
	return bugReport{files.Diagnostics[0], files.Diagnostics[1], files.Recording}
}

func tampered(first, second lockstep.Tamper) bugReport {
	return play(func(m *lockstep.Match) { m.Tampers = [2]lockstep.Tamper{first, second} })
}

// richer adds to an Aetherium field that nobody harvests.
func richer(tick nova.Tick, fields ...int) lockstep.Tamper {
	return samples.Before(tick, func(s *state.State) {
		for _, field := range fields {
			s.Economy.Fields[field].Remaining++
		}
	})
}

func (b bugReport) without(lost ...int) bugReport {
	for _, file := range lost {
		b[file] = nil
	}
	return b
}

func (b bugReport) cut(file, bytes int) bugReport {
	b[file] = b[file][:len(b[file])-bytes]
	return b
}

// judge runs the analysis with no search, on files that are taken to be one match.
func (b bugReport) judge(t *testing.T) *analysis.Result {
	t.Helper()
	var files [3]*pairing.File
	for i, data := range b {
		if data != nil {
			r, _ := recording.Parse(data)
			files[i] = pairing.InMemory(fmt.Sprint("file", i), r)
		}
	}
	match := &pairing.Match{Recording: files[relay], Diagnostics: [2]*pairing.File(files[:])}
	result, err := analysis.Run(t.Context(), match, analysis.Options{Budget: new(time.Duration(0))})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestVerdicts(t *testing.T) {
	healthy, fault := tampered(nil, nil), tampered(nil, richer(220, 4))
	for name, test := range map[string]struct {
		files           bugReport
		verdict, likely analysis.Verdict
		faulty          []nova.Slot
	}{
		"no desync":               {files: healthy, verdict: analysis.None},
		"one fault":               {fault, analysis.Diverged, "", []nova.Slot{1}},
		"no recording":            {fault.without(relay), analysis.Diverged, "", []nova.Slot{1}},
		"a cut recording":         {fault.cut(relay, 700), analysis.Diverged, "", []nova.Slot{1}},
		"a sound client's hash":   {fault.without(slot0), analysis.Diverged, "", []nova.Slot{1}},
		"a faulty client's hash":  {fault.without(slot1), analysis.Undetermined, analysis.Timing, nil},
		"the faulty client alone": {fault.without(slot0, relay), analysis.Undetermined, "", nil},
		"two faults":              {tampered(richer(220, 3), richer(220, 4)), analysis.Diverged, "", []nova.Slot{0, 1}},
	} {
		r := test.files.judge(t)
		var faulty []nova.Slot
		for _, c := range r.Faulty() {
			faulty = append(faulty, c.Slot)
		}
		if r.Verdict != test.verdict || r.Likely != test.likely || !slices.Equal(faulty, test.faulty) {
			t.Errorf("%s: %s, likely %q, with %v at fault", name, r.Verdict, r.Likely, faulty)
		}
	}
}

func TestObstaclesAndWhatWouldRemoveThem(t *testing.T) {
	fault, shared := tampered(nil, richer(220, 4)), tampered(richer(220, 4), richer(220, 3, 4))
	smallMap := play(func(m *lockstep.Match) {
		m.Start = bot.Skirmish(3, state.Size{Width: 20, Height: 20, Capacity: 32, Teams: 2}, 0)
		m.Tampers[1] = richer(20, 0)
	})
	relayFile := analysis.Needs{Recording: true}
	wholeFile := analysis.Needs{WholeRecording: true}
	for name, test := range map[string]struct {
		files    bugReport
		obstacle analysis.ObstacleKind
		needs    analysis.Needs
	}{
		"a cut match":         {tampered(nil, nil).cut(relay, 30), analysis.EndMissing, wholeFile},
		"no whole list":       {fault.without(relay).cut(slot0, 3).cut(slot1, 3), analysis.CommandsMissing, relayFile},
		"one whole list":      {fault.without(relay).cut(slot1, 3), analysis.CommandsUnconfirmed, relayFile},
		"another map":         {smallMap.without(relay), analysis.OtherOpening, relayFile},
		"a shared difference": {shared, analysis.SharedDifference, analysis.Needs{}},
		"a missed checkpoint": {play(func(m *lockstep.Match) {
			m.Tampers = [2]lockstep.Tamper{richer(20, 4), func(k *sim.Kernel, batch []command.Record) []command.Record {
				return richer(220, 3)(k, richer(20, 4)(k, batch))
			}}
		}), analysis.Unplayable, analysis.Needs{}},
	} {
		r := test.files.judge(t)
		if !r.HasObstacle(test.obstacle) || !reflect.DeepEqual(r.Needs(), test.needs) {
			t.Errorf("%s: the obstacle is %+v, and it needs %v", name, r.Obstacle, r.Needs())
		}
		if r.Verdict != analysis.Undetermined || r.Window != nil || r.CleanRunHolds() || r.Faulty() != nil {
			t.Errorf("%s: %s, with a clean run or blame", name, r.Verdict)
		}
	}
}

func TestTheWindowRunsFromTheLastAgreedCheckpoint(t *testing.T) {
	r := tampered(nil, richer(220, 4)).judge(t)
	if w := r.Window; w.First != 200 || w.Last != 250 || r.Verified != 4 || !r.CleanRunHolds() {
		t.Errorf("ticks %d to %d, after %d checkpoints", w.First, w.Last, r.Verified)
	}
}

func TestACommandInOneHashIsTiming(t *testing.T) {
	r := play(func(m *lockstep.Match) { m.QuietUntil, m.Pace, m.Folly, m.Latency = 0, 1, 0.9, 12 }).judge(t)
	at := slices.IndexFunc(r.Flights(), analysis.Flight.IsOneSided)
	if r.Verdict != analysis.Timing || at < 0 || len(r.SequenceGaps()) > 0 {
		t.Fatalf("%s, with %v and the gaps %v", r.Verdict, r.Flights(), r.SequenceGaps())
	}
	if f := r.Flights()[at]; f.Record.EnqueueTick() < *r.DesyncTick && !*f.Held[f.Record.Slot()] {
		t.Errorf("%s is not held by the client that gave it", f.Record)
	}
}

func TestAUsedUpSequenceIsARefusedOrder(t *testing.T) {
	r := tampered(nil, samples.Before(50, func(s *state.State) { s.Kernel.Ingress[1].NextSequence++ })).judge(t)
	gaps := r.SequenceGaps()
	if r.Verdict != analysis.Timing || len(gaps) != 1 || !gaps[0].IsRefusedOrder() || gaps[0].Client != 1 {
		t.Errorf("%s, with the gaps %v", r.Verdict, gaps)
	}
}

func TestACommandThatAClientLacksIsNamed(t *testing.T) {
	files := tampered(nil, richer(220, 4))
	own, _ := recording.Parse(files[slot1])
	commands := slices.Collect(own.Commands())
	files[slot1] = diagnostic.Encode(1, own.Snapshot, commands[1:])
	got := files.judge(t).CommandMismatches()
	if len(got) != 1 || got[0].Slot != 1 || got[0].OfClient != nil || !got[0].OfRelay.Equal(commands[0]) {
		t.Errorf("got %+v", got)
	}
}

func TestRenumberedEntitiesAreNoDifference(t *testing.T) {
	r := tampered(nil, richer(20, 4)).judge(t)
	// Both sides get a builder at cell 40,40, but the client first gets another, which takes the index.
	var states [2]*state.State
	for side, cells := range [][]int{{40}, {60, 40}} {
		k := sim.New(r.Host, r.Window.States[0])
		for _, at := range cells {
			k.Stage(0, rules.Builder, state.CellAt(at, at))
		}
		states[side] = k.State()
	}
	c := r.CompareAt(1, states[0], states[1])
	if c.Renumbering == nil || !slices.Equal(c.Renumbering.Moves, []analysis.IndexMove{{Clean: 4, Client: 5}}) {
		t.Fatalf("the renumbering is %+v", c.Renumbering)
	}
	for _, d := range c.Differences {
		if d.Field().Entity == 4 {
			t.Errorf("%s is listed, though that entity only has another index", d.Field().Path)
		}
	}
}
