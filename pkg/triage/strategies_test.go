package triage_test

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/diagnostic"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/triage"
)

// faultTick is when the faults of this file happen, in a skirmish that is busy from its first tick.
const faultTick nova.Tick = 70

func skirmishWith(tamper lockstep.Tamper) []triage.File {
	m := samples.Network(4, 100)
	m.Start, m.Pace, m.Folly = bot.Skirmish(4, sim.StandardSize, 6), 2, 0.4
	m.Tampers[1] = tamper
	return filesOf(m.Play())
}

func entityWhere(s *state.State, wanted func(e *state.Entity) bool) *state.Entity {
	at := slices.IndexFunc(s.Entities.Slots, func(e state.Entity) bool { return e.Active && wanted(&e) })
	return &s.Entities.Slots[at]
}

func isIdleBuilding(e *state.Entity) bool { return e.Role == rules.Power }

func isMovingUnit(e *state.Entity) bool {
	return e.Moving != 0 && !e.Role.IsBuilding() && e.Cell().Distance(e.Goal) > 15
}

// withFirstMove changes the batch of the first Move from faultTick on,
// and runs the Move again after a lag if that is set.
func withFirstMove(keep bool, lag nova.Tick) lockstep.Tamper {
	var move *command.Record
	return func(k *sim.Kernel, batch []command.Record) []command.Record {
		at := slices.IndexFunc(batch, func(r command.Record) bool { return r.Kind() == command.Move })
		if move == nil && at >= 0 && k.Tick()+1 >= faultTick {
			move = new(batch[at])
			if !keep {
				return slices.Delete(batch, at, at+1)
			}
		}
		if move != nil && lag > 0 && k.Tick()+1 == move.TargetTick()+lag {
			return append(batch, *move)
		}
		return batch
	}
}

// outside makes an interference from the client's state at the time.
func outside(of func(*state.State) search.Interference) lockstep.Tamper {
	tamper := both()
	return func(k *sim.Kernel, batch []command.Record) []command.Record {
		if k.Tick()+1 == faultTick {
			tamper = interfere(of(k.State()), k.Tick())
		}
		return tamper(k, batch)
	}
}

func TestEachStrategyFindsItsKindOfFaultAlone(t *testing.T) {
	edit := func(change func(*state.State)) lockstep.Tamper { return samples.Before(faultTick, change) }
	always := func(h search.Interference) lockstep.Tamper { return interfere(h, faultTick-1) }
	far := state.Cell{X: 3, Y: 120}
	for _, c := range []struct {
		strategy string
		kind     triage.CauseKind
		tamper   lockstep.Tamper
	}{
		{"wrong-command", triage.CommandSkipped, withFirstMove(false, 0)},
		{"wrong-command", triage.CommandLate, withFirstMove(false, 2)},
		{"wrong-command", triage.CommandRepeated, withFirstMove(true, 2)},
		{"very-late-command", triage.CommandLate, withFirstMove(false, 9)},
		{"entity", triage.EntityMissing, edit(func(s *state.State) {
			s.Entities.Despawn(int(entityWhere(s, isMovingUnit).Self.Index))
		})},
		{"entity", triage.EntityExtra, edit(func(s *state.State) {
			s.Entities.Spawn(state.NewEntity(rules.Current, 0, rules.DefinitionOf(nova.Alliance, rules.Builder), far))
		})},
		{
			"first-differences", triage.Field,
			edit(func(s *state.State) { entityWhere(s, isIdleBuilding).MaxHealth += 7 }),
		},
		{"off-by-one", triage.Field, edit(func(s *state.State) { entityWhere(s, isMovingUnit).X++ })},
		{"row-key", triage.Field, edit(func(s *state.State) {
			last := len(s.Pathfinding.Directory) - 1
			s.Pathfinding.Directory[last].Cell.Y++
		})},
		{"healed-field", triage.Field, edit(func(s *state.State) { entityWhere(s, isMovingUnit).Y += fix.Half })},
		{"whole-row", triage.Field, edit(func(s *state.State) {
			e := entityWhere(s, isIdleBuilding)
			e.Cargo, e.MaxHealth = 5, e.MaxHealth+9
		})},
		{"outside", triage.Outside, always(search.RandomDraws{Count: 17})},
		{"outside", triage.Outside, always(search.FlowRequests{{Cell: far, LastUsed: faultTick - 1}, {LastUsed: 90}})},
		{"outside", triage.Outside, always(search.RevealedMap{Slot: 1, As: state.Visible})},
		{"outside", triage.Outside, always(search.CostWrites{Count: 9})},
		{"outside", triage.Outside, outside(func(s *state.State) search.Interference {
			var cells search.RevealedCells
			for x := range 5 {
				cells = append(cells, new(s.Vision.CellField(0, 127*128+x).With(int64(state.Explored))))
			}
			return cells
		})},
		{"scaled-step", triage.Outside, always(search.ScaledStep{Tick: faultTick, Ticks: 1, Factor: 81234})},
		{"ended-order", triage.Outside, outside(func(s *state.State) search.Interference {
			e := entityWhere(s, func(e *state.Entity) bool { return e.Speed > 0 && e.Moving == 0 })
			near := state.Cell{X: e.Cell().X + 2, Y: e.Cell().Y}
			return search.UngivenOrder{Units: []search.UnitOrder{{Index: int(e.Self.Index), Target: near, Goal: near}}}
		})},
		{"ungiven-order", triage.Outside, outside(func(s *state.State) search.Interference {
			unit := search.UnitOrder{Index: int(entityWhere(s, isMovingUnit).Self.Index), Target: far, Goal: far}
			return search.UngivenOrder{Units: []search.UnitOrder{unit}, WithFlowField: true}
		})},
	} {
		t.Run(fmt.Sprint(c.strategy, "/", c.kind), func(t *testing.T) {
			expectCause(t, skirmishWith(c.tamper), c.strategy, c.kind)
		})
	}
}

// expectCause checks that one strategy alone proves a cause of a kind for slot 1.
func expectCause(t *testing.T, files []triage.File, strategy string, kind triage.CauseKind) triage.Cause {
	t.Helper()
	result := analyse(t, files, analysis.Options{Budget: noSearch.Budget})
	if result.Verdict != analysis.Diverged {
		t.Fatalf("the verdict is %s", result.Verdict)
	}
	searchFaults(t, result, 1, strategy)
	checkProofs(t, files, result, map[triage.CauseKind]int{})
	causes := reportOf(result).Causes
	at := slices.IndexFunc(causes, func(c triage.Cause) bool { return c.Kind == kind })
	if at < 0 {
		t.Fatalf("the causes are %+v", causes)
	}
	return causes[at]
}

// alteredDiagnostic plays a match in which slot 1 runs, and lists, one Move with another destination.
func alteredDiagnostic(t *testing.T) []triage.File {
	t.Helper()
	var original, altered command.Record
	files := skirmishWith(func(k *sim.Kernel, batch []command.Record) []command.Record {
		at := slices.IndexFunc(batch, func(r command.Record) bool { return r.Kind() == command.Move })
		if original.Bytes() == nil && at >= 0 && k.Tick()+1 >= faultTick {
			var p command.Payload
			original = batch[at]
			original.Decode(&p)
			p.X += 5 * fix.One
			altered = command.New(command.Header{
				EnqueueTick: original.EnqueueTick(), TargetTick: original.TargetTick(),
				Slot: original.Slot(), Sequence: original.Sequence(),
			}, p)
			batch[at] = altered
		}
		return batch
	})
	listed := slices.Collect(files[1].Recording.Commands())
	listed[slices.IndexFunc(listed, original.Equal)] = altered
	files[1] = parsed("altered", diagnostic.Encode(1, files[1].Recording.Snapshot, listed))
	return files
}

func TestACommandThatTheClientListsOtherwiseIsFound(t *testing.T) {
	expectCause(t, alteredDiagnostic(t), "own-commands", triage.CommandAltered)
}

func TestARejectedCommandThatWasAppliedIsFoundWithItsChecks(t *testing.T) {
	m := samples.Network(4, 600)
	m.Start, m.Pace, m.Folly = bot.Skirmish(4, sim.StandardSize, 6), 2, 0.6
	m.Rules[1] = samples.Changed("construction.checks.near_anchor=off")
	cause := expectCause(t, filesOf(m.Play()), "accepted-command", triage.CommandAccepted)
	failed := slices.DeleteFunc(cause.Checks, func(check string) bool { return !strings.HasPrefix(check, "FAILS") })
	if len(failed) != 1 || !strings.Contains(failed[0], "cells away, at most 8") {
		t.Errorf("the failed checks are %q", failed)
	}
}

func TestBlockedCellsAreFoundWhereAUnitWentAround(t *testing.T) {
	files := skirmishWith(outside(func(s *state.State) search.Interference {
		e := entityWhere(s, isMovingUnit)
		ahead := func(from, to uint16) int { return int(from) + 3*cmp.Compare(to, from) }
		origin := state.CellAt(ahead(e.Cell().X, e.Goal.X)-1, ahead(e.Cell().Y, e.Goal.Y)-1)
		return search.CostWrites{Count: 9, Side: 3, Origin: origin}
	}))
	cause := expectCause(t, files, "blocked-cells", triage.Outside)
	if !strings.Contains(cause.Description, "9 cells were blocked at") {
		t.Errorf("got %q", cause.Description)
	}
}

func TestTheWorkBoundGivesOneAnswerOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	files := skirmishWith(samples.Before(faultTick, func(s *state.State) { entityWhere(s, isMovingUnit).X++ }))
	r := analyse(t, files, analysis.Options{Budget: noSearch.Budget})
	answers := map[bool]bool{}
	for work := search.Work(time.Millisecond); work < search.Work(time.Second); work *= 3 {
		var found [2]string
		for i, cores := range []int{1, 5} {
			runtime.GOMAXPROCS(cores)
			target := search.Target{Hash: *r.Clients[1].Hash, State: r.Clients[1].State}
			for _, f := range search.Faults(t.Context(), r.WholeMatch(), target, search.Options{Work: work}).Findings {
				found[i] += fmt.Sprintln(f.Proof, f.FirstTick, f.LastTick)
			}
		}
		if found[0] != found[1] {
			t.Errorf("with the work %d, one core finds %q and five find %q", work, found[0], found[1])
		}
		answers[found[0] != ""] = true
	}
	if len(answers) != 2 {
		t.Errorf("the bound never made a difference: %v", answers)
	}
}
