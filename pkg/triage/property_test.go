package triage_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/novarec/novarec/internal/player"
	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/internal/testkit/bot"
	"github.com/novarec/novarec/internal/testkit/lockstep"
	"github.com/novarec/novarec/internal/testkit/samples"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/triage"
)

var surveyed = flag.Int("faults", 0, "measure the rate of proof over this many random faults")

func filesOf(match lockstep.Files) (files []triage.File) {
	for i, data := range [][]byte{match.Diagnostics[0], match.Diagnostics[1], match.Recording} {
		r, _ := recording.Parse(data)
		files = append(files, triage.File{Name: fmt.Sprint("file", i), Recording: r})
	}
	return files
}

// An injection is one random fault in one random match.
type injection struct {
	random *rand.Rand
	slot   nova.Slot
	// tick is the first to run with the fault, and label says what it was.
	tick  nova.Tick
	label string
	files []triage.File
}

// inject returns nil if the fault never reached a hash.
func inject(seed uint64) *injection {
	random := rand.New(rand.NewPCG(seed, 7))
	in := &injection{random: random, slot: nova.Slot(random.IntN(2)), tick: nova.Tick(1 + random.IntN(2000))}
	m := samples.Network(seed, 0)
	if seed%2 == 0 {
		m.Start, m.Folly, in.tick = bot.Skirmish(nova.Seed(seed), sim.StandardSize, 10+random.IntN(40)), 0.3, 1+in.tick/5
	}
	m.Ticks, m.Delay, m.Pace = (in.tick+49)/50*50, nova.Tick(1+random.IntN(5)), 4
	if random.IntN(2) == 0 { // with commands in flight at the desync
		m.QuietUntil = in.tick - 1
	}
	m.Tampers[in.slot] = []func() lockstep.Tamper{in.field, in.field, in.field, in.position, in.entity, in.command}[random.IntN(6)]()
	match := m.Play()
	if match.DesyncTick == 0 {
		return nil
	}
	in.files = filesOf(match)
	return in
}

// field picks evenly among the kinds of stored field, and then among those of the kind.
func (in *injection) field() lockstep.Tamper {
	return samples.Before(in.tick, func(s *state.State) {
		kinds := map[string][]state.Field{"fog": {s.Vision.CellField(in.random.IntN(2), in.random.IntN(128*128))}}
		for _, f := range s.Fields() {
			if f.Changeable() && !f.IsBookkeeping() && f.Path.String() != "kernel.tick" {
				kinds[f.Path.Pattern()] = append(kinds[f.Path.Pattern()], f)
			}
		}
		kind := kinds[slices.Sorted(maps.Keys(kinds))[in.random.IntN(len(kinds))]]
		f, sign := kind[in.random.IntN(len(kind))], int64(1-2*in.random.IntN(2))
		wrong := []int64{f.Raw + sign, f.Raw + sign, f.Raw + sign*(2+in.random.Int64N(99)), f.Raw ^ 1<<in.random.IntN(8*f.Size)}[in.random.IntN(4)]
		if f.Unit == state.Boolean {
			wrong = f.Raw ^ 1
		}
		new(state.Encoder).Change(s, &f, func(int64) int64 { return wrong })
		in.label = fmt.Sprintf("%s from %d to %d", f.Path, f.Raw, wrong)
	})
}

func (in *injection) someEntity(s *state.State, wanted func(*state.Entity) bool) *state.Entity {
	for _, index := range in.random.Perm(len(s.Entities.Slots)) {
		if e := s.Entities.At(index); e != nil && wanted(e) {
			return e
		}
	}
	return nil
}

// position is the fault that spreads, so it gets a share of its own.
func (in *injection) position() lockstep.Tamper {
	return samples.Before(in.tick, func(s *state.State) {
		if e := in.someEntity(s, func(e *state.Entity) bool { return e.Moving != 0 }); e != nil {
			*[]*nova.Fixed{&e.X, &e.Y}[in.random.IntN(2)] += nova.Fixed(1 - 2*in.random.IntN(2))
			in.label = fmt.Sprint("the position of moving #", e.Self.Index)
		}
	})
}

func (in *injection) entity() lockstep.Tamper {
	return samples.Before(in.tick, func(s *state.State) {
		if e := in.someEntity(s, func(*state.Entity) bool { return true }); in.random.IntN(2) == 0 {
			s.Entities.Despawn(int(e.Self.Index))
			in.label = fmt.Sprint("missing #", e.Self.Index)
		} else {
			at := state.CellAt(in.random.IntN(128), in.random.IntN(128))
			in.label = fmt.Sprint("extra #", s.Entities.Spawn(state.NewEntity(rules.Current, e.Owner, 12, at)))
		}
	})
}

// command takes the first command from the fault's tick on.
func (in *injection) command() lockstep.Tamper {
	way, lag := in.random.IntN(3), nova.Tick(1+in.random.IntN(5))
	var late []command.Record
	return func(k *sim.Kernel, batch []command.Record) []command.Record {
		if tick := k.Tick() + 1; in.label == "" && tick >= in.tick && len(batch) > 0 {
			in.tick, in.label = tick, fmt.Sprint([]string{"skipped ", "late ", "repeated "}[way], batch[0])
			late = [][]command.Record{nil, batch[:1], nil}[way]
			return [][]command.Record{batch[1:], batch[1:], slices.Concat(batch[:1], batch)}[way]
		} else if tick == in.tick+lag {
			return slices.Concat(late, batch)
		}
		return batch
	}
}

// replay plays the recording with a tamper, apart from triage's own machinery, and
// reports whether that gives the client's state but for the bookkeeping of commands.
func (in *injection) replay(tamper lockstep.Tamper) bool {
	p, _ := player.Open(in.files[2].Recording)
	k := &p.Kernel
	for frame := range p.Recording.Frames() {
		for _, record := range frame.Records {
			k.Admit(record)
		}
		if k.RunWith(tamper(k, slices.Clone(k.Seal(frame.Tick)))) != nil {
			return false
		}
	}
	tamper(k, nil)
	actual, _ := state.Decode(in.files[in.slot].Recording.Snapshot)
	return !slices.ContainsFunc(state.Compare(k.State(), actual), func(d state.Difference) bool { return !d.Field().IsBookkeeping() })
}

// reproduces tries a cause as the report states it, where it states enough.
func (in *injection) reproduces(cause triage.Cause) bool {
	switch {
	case cause.Amount != nil:
		return in.replay(samples.Before(*cause.AfterTick+1, func(s *state.State) {
			fields := s.Fields()
			var team, cell int
			if n, _ := fmt.Sscanf(*cause.Path, "vision.teams[%d].cells[%d]", &team, &cell); n == 2 {
				fields = append(fields, s.Vision.CellField(team, cell))
			}
			f := fields[slices.IndexFunc(fields, func(f state.Field) bool { return f.Path.String() == *cause.Path })]
			new(state.Encoder).Change(s, &f, func(raw int64) int64 { return raw + *cause.Amount })
		}))
	case cause.Kind == triage.EntityMissing:
		return slices.ContainsFunc([]nova.Tick{cause.FirstTick, cause.FirstTick + 1}, func(tick nova.Tick) bool {
			return in.replay(samples.Before(tick, func(s *state.State) {
				if s.Entities.At(*cause.Entity) != nil {
					s.Entities.Despawn(*cause.Entity)
				}
			}))
		})
	case cause.Kind == triage.CommandSkipped && cause.Checks != nil:
		return in.replay(func(_ *sim.Kernel, batch []command.Record) []command.Record {
			return slices.DeleteFunc(batch, func(r command.Record) bool {
				return r.Slot() == cause.Command.Slot && r.Sequence() == cause.Command.Sequence
			})
		})
	}
	return true
}

// judge triages a subset of the files. It fails the test on a wrong verdict or a false proof.
func (in *injection) judge(t *testing.T, subset int, options triage.Options) (report *triage.Report, faulty bool) {
	t.Helper()
	report = triageOne(t, pick(in.files, subset), options)
	faulty = !in.replay(func(_ *sim.Kernel, batch []command.Record) []command.Record { return batch })
	switch {
	case report.Verdict == triage.Undetermined && subset != 0b111:
	case faulty && (report.Verdict != triage.Diverged || !slices.Equal(report.FaultySlots, []nova.Slot{in.slot})), !faulty && report.Verdict != triage.Timing:
		t.Errorf("%s on slot %d at tick %d, files %03b: %s %v: %q", in.label, in.slot, in.tick, subset, report.Verdict, report.FaultySlots, report.Summary)
	}
	for _, cause := range slices.Concat(report.Causes, report.Leads) {
		if cause.Slot != in.slot || cause.Proven && !in.reproduces(cause) {
			t.Errorf("%s at tick %d: this does not reproduce it: %+v", in.label, in.tick, cause)
		}
	}
	return report, faulty
}

func TestRandomFaultsNeverGetAWrongVerdictOrAFalseProof(t *testing.T) {
	proofs := 0
	for seed := range uint64(70) {
		if in := inject(seed); in != nil {
			report, _ := in.judge(t, 0b111, triage.Options{Budget: new(3 * time.Second)})
			if len(report.Causes) > 0 && report.Causes[0].Proven {
				proofs++
			}
			in.judge(t, 1+int(seed%6), triage.Options{Budget: new(50 * time.Millisecond)})
		}
	}
	if proofs == 0 {
		t.Error("nothing was proven, so no proof was checked")
	}
}

// TestRateOfProof gives the figures of docs/triage.md: go test ./pkg/triage -run RateOfProof -faults 500 -v
func TestRateOfProof(t *testing.T) {
	if *surveyed == 0 {
		t.Skip("this takes many minutes: set -faults")
	}
	var times []time.Duration
	var proven, inRange, fromHashes, clearHashes int
	for seed := uint64(10000); len(times) < *surveyed; seed++ {
		in := inject(seed)
		if in == nil {
			continue
		}
		start := time.Now()
		report, faulty := in.judge(t, 0b111, triage.Options{})
		if !faulty {
			continue
		}
		times = append(times, time.Since(start))
		if !report.Causes[0].Proven {
			t.Logf("seed %d: unproven: %s at tick %d, with %d differences", seed, in.label, in.tick, len(report.Differences))
		} else if proven++; slices.ContainsFunc(report.Causes, func(c triage.Cause) bool { return c.FirstTick <= in.tick && in.tick <= c.LastTick }) {
			inRange++
		} else {
			t.Logf("seed %d: %s at tick %d was taken for: %s, from tick %d", seed, in.label, in.tick, report.Causes[0].Description, report.Causes[0].FirstTick)
		}
		if len(report.InFlight) == 0 {
			clearHashes++
		}
		if alone, _ := in.judge(t, 0b100, triage.Options{}); alone.Verdict == triage.Diverged {
			fromHashes++
		}
	}
	slices.Sort(times)
	t.Logf("%d faults: %d proven, %d of them with the true tick in range; median %v, 95th percentile %v", len(times), proven, inRange, times[len(times)/2], times[len(times)*95/100])
	t.Logf("from the hashes alone: %d proven; %d had nothing in flight", fromHashes, clearHashes)
	if proven*100 < len(times)*95 {
		t.Error("fewer than 95% were proven")
	}
}
