package diff

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A mismatch is a tick at which two series differ.
type mismatch struct {
	rows    [2]hashtrace.Row
	columns hashtrace.Columns
	// agreedAt is the tick that was compared before it, or nil.
	agreedAt *nova.Tick
}

func (m *mismatch) tick() nova.Tick { return m.rows[sideA].Tick }

// A strength says how much the difference at one tick shows. A live client's state
// and b1 hashes cover its commands in flight, so they say less than the other blocks.
type strength int

const (
	none strength = iota
	// rounded is a cell of a log that is right but for its last digits.
	rounded
	// setAside is a difference that a run's whole states show to be commands in flight.
	setAside
	// inFlight is one that the recording's own commands in flight reproduce exactly.
	inFlight
	// doubtful is any other in state and b1 alone.
	doubtful
	// certain is one that no command in flight can explain.
	certain
)

// A scan is the comparison of two series, tick by tick.
type scan struct {
	sides [2]*series
	// firstOf has the first mismatch of each strength, and count their number.
	firstOf [certain + 1]*mismatch
	count   [certain + 1]int
	// agreeing counts the ticks that agree before the first certain mismatch, the last being agreedThrough.
	agreeing      int
	agreedThrough nova.Tick
	// healsAt is the first tick after that mismatch which has none, and lasting the one from which all ticks have.
	healsAt *nova.Tick
	lasting *mismatch

	compared    int
	first, last nova.Tick
	// columns are those that were compared at some tick, and everLacked those that were not at some tick.
	columns, everLacked hashtrace.Columns
}

// decisive returns the mismatch that counts, or nil.
func (f *scan) decisive() *mismatch {
	return cmp.Or(f.firstOf[certain], f.firstOf[doubtful], f.firstOf[inFlight])
}

func (f *scan) diverges() bool { return f.firstOf[certain] != nil || f.firstOf[doubtful] != nil }

// compareSeries goes through the ticks that both have: all of them, or only up to the first certain mismatch.
func compareSeries(sides [2]*series, all bool) *scan {
	f := &scan{sides: sides}
	listed, other := sides[sideA].rows.Rows, sides[sideB]
	if sides[sideA].playback != nil {
		listed, other = sides[sideB].rows.Rows, sides[sideA]
	}
	// The tick counter wraps, so the ticks below the first of a playback come last.
	start := 0
	if other.playback != nil {
		first := other.playback.player.Recording.FirstTick
		start = max(0, slices.IndexFunc(listed, func(row hashtrace.Row) bool { return row.Tick >= first }))
	}
	for i := 0; i < len(listed) && (all || f.firstOf[certain] == nil); i++ {
		tick := listed[(start+i)%len(listed)].Tick
		a, _ := sides[sideA].at(tick)
		b, _ := sides[sideB].at(tick)
		if a.Has&b.Has != 0 {
			f.add([2]hashtrace.Row{a, b})
		}
	}
	return f
}

func (f *scan) add(rows [2]hashtrace.Row) {
	tick, shared := rows[sideA].Tick, rows[sideA].Has&rows[sideB].Has
	strength, columns := f.judge(rows)
	if f.firstOf[strength] == nil || strength == certain && f.lasting == nil {
		m := &mismatch{rows: rows, columns: columns}
		if f.compared > 0 {
			m.agreedAt = new(f.last)
		}
		f.firstOf[strength] = cmp.Or(f.firstOf[strength], m)
		if strength == certain {
			f.lasting = m
		}
	}
	switch {
	case strength == certain:
	case f.firstOf[certain] == nil && strength != doubtful:
		f.agreeing, f.agreedThrough = f.agreeing+1, tick
	case f.lasting != nil && (shared&f.lasting.columns != 0 || strength != doubtful):
		f.healsAt, f.lasting = cmp.Or(f.healsAt, new(tick)), nil
	}
	if f.compared == 0 {
		f.first = tick
	}
	f.count[strength]++
	f.compared, f.last = f.compared+1, tick
	f.columns, f.everLacked = f.columns|shared, f.everLacked|^shared
}

// judge also returns the columns that count.
func (f *scan) judge(rows [2]hashtrace.Row) (strength, hashtrace.Columns) {
	a, b := f.sides[sideA], f.sides[sideB]
	shared, columns := rows[sideA].Has&rows[sideB].Has, rows[sideA].Differing(rows[sideB])
	if columns == 0 {
		return none, 0
	}
	if a.isLog || b.isLog {
		spoiled := rows[sideA].Rounded(rows[sideB])
		if columns &^= spoiled; columns == 0 {
			return rounded, spoiled
		}
	}
	if columns&hashtrace.Simulated != 0 {
		return certain, columns &^ hashtrace.Kernel // which may differ by chance here
	}
	if !a.mayBeLive && !b.mayBeLive {
		return certain, columns
	}
	if same, known := f.sameSimulation(rows[sideA].Tick); known && same {
		return setAside, columns
	} else if known {
		return certain, columns
	}
	// The state hash covers block 1. If only b1 differs, the client has left its commands in flight out of the first.
	if columns == hashtrace.Kernel && shared&hashtrace.State != 0 || a.gives(rows[sideB]) || b.gives(rows[sideA]) {
		return none, 0
	}
	return f.judgeLive(rows, shared), columns
}

// judgeLive takes rows that differ only in state and b1, where one input has only hashes.
func (f *scan) judgeLive(rows [2]hashtrace.Row, shared hashtrace.Columns) strength {
	for s, in := range f.sides {
		switch logged := rows[side(s).other()]; {
		case in.run != nil && shared&hashtrace.Simulated == hashtrace.Simulated:
			return setAside
		case f.firstOf[doubtful] == nil && in.played(logged.Tick) != nil && in.playback.explainsByFlight(logged):
			return inFlight
		}
	}
	return doubtful
}

// sameSimulation is known only if both inputs have the whole state of the tick.
func (f *scan) sameSimulation(tick nova.Tick) (same, known bool) {
	if f.sides[sideA].isLog || f.sides[sideB].isLog {
		return false, false
	}
	a, knownA := f.sides[sideA].hashIn(state.NothingInFlight, tick)
	b, knownB := f.sides[sideB].hashIn(state.NothingInFlight, tick)
	if !knownA || !knownB || a == b {
		return true, knownA && knownB
	}
	if f.lasting != nil {
		return false, true
	}
	// A diagnostic that lacks its ingress has another hash, and no other field.
	found := f.fieldsAt(tick)
	return found != nil && len(found.Simulated()) == 0, true
}

// fieldsAt returns nil unless both inputs have the whole state of the tick.
func (f *scan) fieldsAt(tick nova.Tick) *state.Comparison {
	return state.CompareSnapshots(f.sides[sideA].snapshot(tick), f.sides[sideB].snapshot(tick))
}
