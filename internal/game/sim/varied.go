package sim

import (
	"fmt"
	"runtime"
	"strconv"

	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sites"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
)

//go:generate go run ../../dev/sitegen

// This file runs the generated form of the steps, which is in varied_generated.go. A step
// takes that form only if a site or a written variant is on in the code that it can reach.

// A variedStep is the generated copy of a step's plain form.
type variedStep struct {
	function int
	run      func(*sites.Board, *Kernel)
}

type variedForms struct {
	board sites.Board
	// isUsed marks the steps that take the generated form. The others take the usual one.
	isUsed [rules.StepCount]bool
	usual  [rules.StepCount]func(*Kernel)
	// isGuarded is set while a site is on, when any step may meet a state or an index that makes no sense.
	isGuarded bool
}

// What a changed line of code can lead to. In the game it would hang, run out of memory or throw.
const (
	neverEnds   exception = "under the changed code a loop does not end"
	brokenTable exception = "under the changed code a table is overfull or broken"
)

// chooseVaried puts the generated forms in place of the usual ones, where the rules need them.
func (k *Kernel) chooseVaried() {
	v, changes := &k.varied, k.Rules.Sites.On()
	v.isUsed, v.isGuarded = [rules.StepCount]bool{}, len(changes) > 0
	written := writtenVariants(k.Rules)
	if !v.isGuarded && written == nil && !v.board.Watching() {
		return
	}
	v.usual, v.board.Rules = k.forms, k.Rules
	v.board.Set(&variedProgram, &sites.Changes{})
	v.chooseWritten(written)
	v.markReached(0)
	for _, change := range changes {
		v.board.Set(&variedProgram, &sites.Changes{change})
		v.markReached(change.Steps)
	}
	v.board.Set(&variedProgram, &k.Rules.Sites)
	v.chooseWritten(written)
	for system := range k.forms {
		if v.isUsed[system] || v.isGuarded {
			k.forms[system] = (*Kernel).stepVaried
		}
	}
}

func (v *variedForms) chooseWritten(functions []int) {
	for _, function := range functions {
		v.board.Choose(function)
	}
}

// markReached marks the steps that reach a change on the board. If only is not 0, it marks no others than those.
func (v *variedForms) markReached(only uint16) {
	for system, step := range variedSteps {
		isReached := v.board.Reaches(step.function) && (only == 0 || only>>system&1 != 0)
		v.isUsed[system] = v.isUsed[system] || step.run != nil && (isReached || v.board.Watching())
	}
}

func (k *Kernel) stepVaried() {
	v, system := &k.varied, k.at.system
	if v.isGuarded {
		defer throwIfBroken()
	}
	if !v.isUsed[system] {
		v.usual[system](k)
		return
	}
	// The longest loop of the game visits each cell once. Its costliest step searches
	// the map for every flow field, or tests every pair of entities.
	s := &k.state
	cells, capacity := int(s.Vision.Width)*int(s.Vision.Height), len(s.Entities.Slots)
	mostInLoop, mostInStep := cells+cells/4+4*capacity+1<<10, int64(1)<<62
	if v.isGuarded {
		population := int64(max(0, k.Population()))
		mostInStep = 32*int64(cells)*int64(len(s.Pathfinding.Directory)+2) + 8*population*(population+1<<10) + 1<<18
	} else {
		mostInLoop = 1 << 30
	}
	v.board.BeginStep(int(system), mostInLoop, mostInStep)
	free := len(s.Entities.Free)
	variedSteps[system].run(&v.board, k)
	if v.isGuarded && !hasSoundTables(s, free) {
		panic(brokenTable)
	}
}

// hasSoundTables reports whether a state can still be copied, hashed and loaded, and has not grown out of bounds.
// The first so many entries of its free list are known to be in range.
func hasSoundTables(s *state.State, soundFree int) bool {
	for _, index := range s.Entities.Free[min(soundFree, len(s.Entities.Free)):] {
		if uint(index) >= uint(len(s.Entities.Slots)) {
			return false
		}
	}
	for _, row := range s.Production.Rows() {
		if int(row.Length) > len(row.Entries) {
			return false
		}
	}
	c, capacity := &s.Construction, len(s.Entities.Slots)
	rows := len(c.Sites) + len(c.Buildings) + len(c.Repairs) + len(s.Pathfinding.Directory)
	return rows <= 4*capacity+1<<12 && len(s.Entities.Free) <= 2*capacity
}

// throwIfBroken turns the panics that changed code can cause into throws.
func throwIfBroken() {
	switch thrown := recover().(type) {
	case nil:
	case sites.Runaway:
		panic(neverEnds)
	case runtime.Error:
		panic(exception(fmt.Sprintf("the changed code fails (%v)", thrown)))
	default:
		panic(thrown)
	}
}

// variant is for the key of a cache of what plain functions return. In generated code it names the changes.
//
//game:upkeep
func (*Kernel) variant() uint64 { return 0 }

// Watch makes a loaded kernel note the generated changes that would matter from now on. It plays much more slowly.
func (k *Kernel) Watch() { k.watch(1 << 32) }

// Glance is a quicker [Kernel.Watch], which looks into long loops only now and then, and so misses some changes.
func (k *Kernel) Glance() { k.watch(8) }

func (k *Kernel) watch(turnsPerStep int64) {
	k.varied.board.Set(&variedProgram, &sites.Changes{})
	k.varied.board.Watch(int(rules.StepCount), turnsPerStep)
	k.SetRules(k.Rules)
}

// Mattered lists in order the generated changes that would have given another value since the last call of
// [Kernel.Watch]. A change is listed once for each step in which it would have, and is confined to that step.
func (k *Kernel) Mattered() []sites.Change { return k.varied.board.Noted() }

// VariedTurns counts the turns that loops have taken in generated code, which is what its cost grows with.
func (k *Kernel) VariedTurns() int64 { return k.varied.board.Turns }

// WatchedTurns estimates how many of the turns since [Kernel.Watch] a trial of a change would take in generated code.
func (k *Kernel) WatchedTurns(change sites.Change) int64 {
	return k.varied.board.TurnsAbove(sites.All()[change.Site].Function)
}

// PlacesOf returns the methods of the game that check and apply a kind of command.
func PlacesOf(kind command.Kind) []places.Place {
	return places.Of(places.Command, strconv.Itoa(int(kind)))
}
