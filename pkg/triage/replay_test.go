package triage_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/triage"
)

// This file replays causes from tick 0 with none of the search's code, so that a false proof cannot vouch for itself.

// A replay is the recording as one client would have played it.
type replay struct {
	build string
	rules []string
	// receive gives the commands that reach the client, and tamper runs before each tick. Either may be nil.
	receive func(tick nova.Tick, sent []command.Record) []command.Record
	tamper  lockstep.Tamper
}

// gives reports whether the replay ends in a client's state, but for the bookkeeping of commands.
func (r replay) gives(tb testing.TB, files []triage.File, slot nova.Slot) bool {
	options, err := player.ParseOptions(r.build, r.rules)
	if err != nil {
		tb.Fatal(err)
	}
	p, _ := options.Open(files[2].Recording)
	k := &p.Kernel
	if r.tamper == nil {
		r.tamper = both()
	}
	for frame := range p.Recording.Frames() {
		records := slices.Clone(frame.Records)
		if r.receive != nil {
			records = r.receive(frame.Tick, records)
		}
		for _, record := range records {
			k.Admit(record)
		}
		if k.RunWith(r.tamper(k, slices.Clone(k.Seal(frame.Tick)))) != nil {
			return false
		}
	}
	r.tamper(k, nil)
	actual, _ := state.Decode(files[slot].Recording.Snapshot)
	isReal := func(d state.Difference) bool { return !d.Field().IsBookkeeping() }
	return !slices.ContainsFunc(state.Compare(k.State(), actual), isReal)
}

// checkProofs fails the test for each proven cause that does not reproduce its client. It counts them by kind.
func checkProofs(tb testing.TB, files []triage.File, r *analysis.Result, kinds map[triage.CauseKind]int) {
	tb.Helper()
	report := reportOf(r)
	var findings []search.Finding
	for _, c := range r.Suspects() {
		findings = append(findings, c.Causes...)
	}
	proven := slices.DeleteFunc(slices.Concat(report.Causes, report.Leads),
		func(c triage.Cause) bool { return !c.Proven })
	for i, cause := range proven {
		kinds[cause.Kind]++
		replay := replayOf(tb, files, report, cause, findings[i].Proof)
		for _, shared := range report.SharedRules {
			replay.rules = append(replay.rules, shared.Name+"="+string(shared.Now))
		}
		if after := findings[i].After; after+1 < cause.FirstTick && cause.Command == nil || after > cause.LastTick {
			tb.Errorf("%s is outside ticks %d to %d", findings[i].Proof, cause.FirstTick, cause.LastTick)
		}
		if !replay.gives(tb, files, cause.Slot) {
			tb.Errorf("this does not reproduce slot %d: %s", cause.Slot, findings[i].Proof)
		}
	}
}

// replayOf goes by the report where that states enough, and else by the values in the hypothesis.
func replayOf(tb testing.TB, files []triage.File, report *triage.Report, cause triage.Cause,
	proof search.Proof) replay {
	edit := func(change func(*state.State)) replay { return replay{tamper: samples.Before(proof.After+1, change)} }
	switch h := proof.Hypothesis.(type) {
	case search.OtherBuild:
		return replay{build: report.ClientBuilds[cause.Slot][0]}
	case search.ChangedRule:
		return replay{rules: []string{cause.Rule.Name + "=" + string(cause.Rule.Now)}}
	case search.WrongField:
		return replay{tamper: samples.Before(*cause.AfterTick+1, func(s *state.State) {
			changeField(s, *cause.Path, func(raw int64) int64 { return raw + *cause.Amount })
		})}
	case search.WrongRow:
		return edit(func(s *state.State) {
			for _, f := range h {
				changeField(s, f.Field.Path.String(), f.Edit.Apply)
			}
		})
	case search.MissingEntity:
		return edit(func(s *state.State) { s.Entities.Despawn(*cause.Entity) })
	case search.ExtraEntity:
		return edit(func(s *state.State) {
			if h.CopyOf != nil {
				h.Entity = s.Entities.Slots[*h.CopyOf]
			}
			s.Entities.Spawn(h.Entity)
		})
	case search.WrongCommand:
		return wrongCommandReplay(cause, h)
	case search.AcceptedCommand:
		var waived []string
		for _, change := range h.Waived {
			waived = append(waived, change.String())
		}
		return replay{tamper: rulesInTick(cause.Command.Tick, waived...)}
	case search.OwnCommands:
		own := slices.Collect(files[cause.Slot].Recording.Commands())
		return replay{receive: func(tick nova.Tick, _ []command.Record) []command.Record {
			return slices.DeleteFunc(slices.Clone(own), func(r command.Record) bool { return r.TargetTick() != tick })
		}}
	case search.Interference:
		return replay{tamper: interfere(h, proof.After)}
	}
	tb.Fatalf("there is no independent replay of %s", proof)
	return replay{}
}

func changeField(s *state.State, path string, change func(int64) int64) {
	var team, cell int
	if n, _ := fmt.Sscanf(path, "vision.teams[%d].cells[%d]", &team, &cell); n == 2 {
		new(state.Encoder).Change(s, new(s.Vision.CellField(team, cell)), change)
		return
	}
	new(state.Encoder).Encode(s, func(f *state.Field) {
		if f.Path.String() == path {
			f.Raw = change(f.Raw)
		}
	})
}

func wrongCommandReplay(cause triage.Cause, h search.WrongCommand) replay {
	isIt := func(r command.Record) bool {
		return r.Slot() == cause.Command.Slot && r.Sequence() == cause.Command.Sequence
	}
	if h.Mishap == search.Unreceived {
		return replay{receive: func(_ nova.Tick, sent []command.Record) []command.Record {
			return slices.DeleteFunc(sent, isIt)
		}}
	}
	return replay{tamper: func(k *sim.Kernel, batch []command.Record) []command.Record {
		if cause.Kind != triage.CommandRepeated {
			batch = slices.DeleteFunc(batch, isIt)
		}
		switch {
		case cause.Kind == triage.CommandSkipped || k.Tick()+1 != cause.Command.Tick+h.Lag:
			return batch
		case h.RanLast:
			return append(batch, h.Record)
		}
		return slices.Insert(batch, max(slices.IndexFunc(batch, isIt), 0), h.Record)
	}}
}

// rulesInTick plays one tick by changed rules.
func rulesInTick(tick nova.Tick, changes ...string) lockstep.Tamper {
	return func(k *sim.Kernel, batch []command.Record) []command.Record {
		switch k.Tick() + 1 {
		case tick:
			k.SetRules(samples.Changed(changes...))
		case tick + 1:
			k.SetRules(samples.Changed())
		}
		return batch
	}
}

// interfere does after a tick what code outside the simulation might.
func interfere(h search.Interference, after nova.Tick) lockstep.Tamper {
	request := func(after nova.Tick, cell state.Cell) lockstep.Tamper {
		return func(k *sim.Kernel, batch []command.Record) []command.Record {
			if k.Tick() == after {
				k.RequestFlowField(cell)
			}
			return batch
		}
	}
	var tampers []lockstep.Tamper
	edit := func(change func(*state.State)) { tampers = append(tampers, samples.Before(after+1, change)) }
	switch h := h.(type) {
	case search.RandomDraws:
		for range h.Count {
			edit(func(s *state.State) {
				first, second := s.Kernel.PRNG[0]^s.Kernel.PRNG[0]<<23, s.Kernel.PRNG[1]
				s.Kernel.PRNG = [2]uint64{second, first ^ second ^ first>>17 ^ second>>26}
			})
		}
	case search.FlowRequests:
		for _, d := range h {
			tampers = append(tampers, request(d.LastUsed, d.Cell))
		}
	case search.RevealedCells:
		for _, cell := range h {
			edit(func(s *state.State) {
				changeField(s, cell.Path.String(), func(fog int64) int64 { return max(fog, cell.Raw) })
			})
		}
	case search.RevealedMap:
		edit(func(s *state.State) {
			for i := range int(s.Vision.Width) * int(s.Vision.Height) {
				cell := s.Vision.CellField(h.Slot, i)
				new(state.Encoder).Change(s, &cell, func(fog int64) int64 { return max(fog, int64(h.As)) })
			}
		})
	case search.ScaledStep:
		speeds := map[int]nova.Fixed{}
		tampers = append(tampers, samples.Before(h.Tick, func(s *state.State) {
			for i, e := range s.Entities.Slots {
				if e.Speed > 0 {
					speeds[i] = e.Speed
					s.Entities.Slots[i].Speed = max(nova.Fixed(int64(e.Speed)*int64(h.Factor)>>16), 1)
				}
			}
		}), samples.Before(h.Tick+h.Ticks, func(s *state.State) {
			for i, speed := range speeds {
				s.Entities.Slots[i].Speed = speed
			}
		}))
	case search.UngivenOrder:
		for _, unit := range h.Units {
			edit(func(s *state.State) { s.Entities.Slots[unit.Index].Order(unit.Target, unit.Goal) })
		}
		if h.WithFlowField {
			tampers = append(tampers, request(after, h.Units[0].Target))
		}
	case search.CostWrites:
		edit(func(s *state.State) {
			s.Pathfinding.Epoch += h.Count
			for y := range h.Side {
				for x := range h.Side {
					s.Construction.Occupied.Set(int(h.Origin.X)+x, int(h.Origin.Y)+y, true)
				}
			}
		})
	}
	return both(tampers...)
}
