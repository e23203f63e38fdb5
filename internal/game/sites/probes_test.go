package sites

import (
	"fmt"
	"slices"
	"testing"
)

const site = Unused

// boardWith returns a board in its first step, with one operator on at the site.
func boardWith(operator Operator) *Board {
	b := &Board{program: &Program{}, armed: make([]Operators, site+1), turnsIn: []int64{0}}
	b.changes.Put(Change{Site: site, Operator: operator})
	b.BeginStep(0, 10, 100)
	return b
}

func and(b *Board, x, y bool) bool { return And(b, site, Clause(b, site, x) && Clause(b, site, y)) }

func or(b *Board, x, y bool) bool { return Or(b, site, Clause(b, site, x) || Clause(b, site, y)) }

// turns runs a loop of three items that passes over the second.
func turns(b *Board) (done int) {
	counter := b.Loop()
	for i := 0; i < 3 && b.Turn(0, &counter); i++ {
		if i == 1 {
			PassOver(b, site)
			continue
		}
		done++
	}
	return done
}

func TestEachOperatorMakesItsEditAndIsNotedWhereThatMatters(t *testing.T) {
	pair := func(b *Board) any { return fmt.Sprint(Pair(b, site, 3, 4)) }
	number := func(b *Board) any { return Number(b, site, 5) }
	for _, c := range []struct {
		operator       Operator
		code           func(*Board) any
		usual, changed any
	}{
		{Skipped, func(b *Board) any { return Assign(b, site, 1, 2) }, 2, 1},
		{Skipped, func(b *Board) any { return Assign(b, site, 2, 2) }, 2, 2},
		{Never, func(b *Board) any { return Test(b, site, true) }, true, false},
		{Never, func(b *Board) any { return Test(b, site, false) }, false, false},
		{Always, func(b *Board) any { return Test(b, site, false) }, false, true},
		{Inverted, func(b *Board) any { return Test(b, site, true) }, true, false},
		{Edge, func(b *Board) any { return Less(b, site, 2, 2) }, false, true},
		{Edge, func(b *Board) any { return Less(b, site, 3, 2) }, false, false},
		{Edge, func(b *Board) any { return AtMost(b, site, 2, 2) }, true, false},
		{Edge, func(b *Board) any { return More(b, site, 2, 2) }, false, true},
		{Edge, func(b *Board) any { return AtLeast(b, site, 2, 2) }, true, false},
		{Logical, func(b *Board) any { return and(b, false, true) }, false, true},
		{Logical, func(b *Board) any { return and(b, true, true) }, true, true},
		{Logical, func(b *Board) any { return or(b, true, false) }, true, false},
		{Opposite, func(b *Board) any { return Plus(b, site, 5, 2) }, 7, 3},
		{Opposite, func(b *Board) any { return Times(b, site, 6, 2) }, 12, 3},
		{Opposite, func(b *Board) any { return Times(b, site, 6, 0) }, 0, 0},
		{Opposite, func(b *Board) any { return Down(b, site, 8, 1) }, 4, 16},
		{OtherExtreme, func(b *Board) any { return Min(b, site, 1, 2) }, 1, 2},
		{OtherAxis, func(b *Board) any { return Axis(b, site, 1, 2) }, 1, 2},
		{XFromY, pair, "3 4", "4 4"},
		{YFromX, pair, "3 4", "3 3"},
		{YZero, pair, "3 4", "3 0"},
		{EndsLoop, func(b *Board) any { return turns(b) }, 2, 1},
		{SkipsLast, func(b *Board) any { return len(Items(b, site, []int{1, 2})) }, 2, 1},
		{OneMore, number, 5, 6},
		{OneLess, number, 5, 4},
		{Zero, number, 5, 0},
		{Negated, number, 5, -5},
	} {
		watcher := boardWith(AsIs)
		watcher.watching, watcher.armed[site] = true, Of(c.operator)
		usual, changed, watched := c.code(boardWith(AsIs)), c.code(boardWith(c.operator)), c.code(watcher)
		if usual != c.usual || changed != c.changed || watched != c.usual {
			t.Errorf("%s gives %v for %v, and %v under watch; want %v for %v",
				c.operator, changed, usual, watched, c.changed, c.usual)
		}
		if isNoted := len(watcher.Noted()) > 0; isNoted != (usual != changed) {
			t.Errorf("%s gives %v for %v, and the notes are %v", c.operator, changed, usual, watcher.Noted())
		}
	}
}

func TestAConfinedChangeIsOnInItsStepAlone(t *testing.T) {
	b := boardWith(AsIs)
	b.changes.Put(Change{Site: site, Operator: Zero, Steps: 1 << 1})
	for step, want := range []int{5, 0, 5} {
		b.BeginStep(step, 10, 100)
		if got := Number(b, site, 5); got != want {
			t.Errorf("step %d gives %d, want %d", step, got, want)
		}
	}
}

func TestLoopsThatGoOnTooLongAreEnded(t *testing.T) {
	for _, c := range []struct{ loops, turnsEach, want int }{{1, 1000, 11}, {1000, 5, 101}} {
		b := boardWith(AsIs)
		func() {
			defer func() {
				if thrown := recover(); thrown != (Runaway{}) || b.Turns != int64(c.want) {
					t.Errorf("%+v ends with %v after %d turns", c, thrown, b.Turns)
				}
			}()
			for range c.loops {
				counter := b.Loop()
				for range c.turnsEach {
					b.Turn(0, &counter)
				}
			}
		}()
	}
}

func TestTheSameChangesAreEqualInAnyOrder(t *testing.T) {
	list := []Change{{Site: 300, Operator: Never}, {Site: 500, Operator: Edge}, {Site: 400, Operator: Zero}}
	var forwards, backwards Changes
	for i := range list {
		forwards.Put(list[i])
		backwards.Put(list[len(list)-1-i])
	}
	forwards.Put(Change{Site: 450, Operator: Always})
	forwards.Put(Change{Site: 450})
	if forwards != backwards || !slices.Equal(forwards.On(), []Change{list[1], list[2], list[0]}) {
		t.Errorf("got %v and %v", forwards, backwards)
	}
}
