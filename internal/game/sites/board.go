package sites

import "slices"

// A Program is what the generator says of its output.
type Program struct {
	// Sites is the number of ids.
	Sites int
	// Callers lists the functions that call each function.
	Callers [][]uint16
}

// A Board tells one kernel's generated code what to change. When it watches,
// it also notes where a change at any other site would have given another value.
type Board struct {
	// Rules is the kernel's rule set, for the written variants that take one.
	Rules any
	// Key is for caches of what generated code returns. It is new after each Set, so that
	// the work of a trial does not depend on the trials before it.
	Key uint64
	// Turns counts the turns of all loops, as a measure of work.
	Turns int64

	program *Program
	changes Changes
	// armed holds for each site the operator that is on in this step, with isOn, or those that are not yet noted.
	armed []Operators
	// reaches marks the functions with a change in or beneath them, and chosen the written variants that are on.
	reaches, chosen []bool

	watching bool
	step     int
	// unnoted is what armed is set to in each step, when watching.
	unnoted [][]Operators
	noted   []Change
	// A function is watched while its turns are below watchedTurns, which grows with each step.
	watchedTurns, turnsPerStep int64

	// turnsIn counts the turns of each function's loops.
	turnsIn    []int64
	mostInLoop int
	lastTurn   int64
	// leaving tells the loop that next begins a turn to end instead.
	leaving bool
}

const isOn = 1 << 31

// Set turns these sites on, and all else off.
func (b *Board) Set(program *Program, changes *Changes) {
	if b.program == nil {
		b.program, b.armed = program, make([]Operators, program.Sites)
		b.reaches, b.chosen = make([]bool, len(program.Callers)), make([]bool, len(program.Callers))
		b.turnsIn = make([]int64, len(program.Callers))
	}
	b.Key++
	clear(b.chosen)
	for _, change := range b.changes.On() {
		b.armed[change.Site] = 0
	}
	clear(b.reaches)
	b.changes = *changes
	for _, change := range changes.On() {
		b.reach(All()[change.Site].Function)
	}
}

// Choose turns on a written variant.
func (b *Board) Choose(function int) {
	b.chosen[function] = true
	b.reach(function)
}

func (b *Board) reach(function int) {
	if !b.reaches[function] {
		b.reaches[function] = true
		for _, caller := range b.program.Callers[function] {
			b.reach(int(caller))
		}
	}
}

// Reaches reports whether a function must run in its generated form.
func (b *Board) Reaches(function int) bool {
	return b.reaches[function] || b.turnsIn[function] < b.watchedTurns
}

// Chosen reports whether a written variant is on.
func (b *Board) Chosen(function int) bool { return b.chosen[function] }

// Watch starts to note, for each of so many steps, the changes that would matter. It forgets earlier notes.
// A function is watched for as long as its loops have taken no more than so many turns a step.
func (b *Board) Watch(steps int, turnsPerStep int64) {
	const headStart = 500 // steps
	b.watching, b.noted, b.unnoted = true, nil, nil
	b.turnsPerStep, b.watchedTurns = turnsPerStep, headStart*turnsPerStep
	clear(b.turnsIn)
	for id, site := range All() {
		b.armed[id] = site.Operators
	}
	for range steps {
		b.unnoted = append(b.unnoted, slices.Clone(b.armed))
	}
}

// Watching reports whether [Board.Watch] was called.
func (b *Board) Watching() bool { return b.watching }

// Noted lists in order the changes that would have given another value. Each is confined to the step that it was in.
func (b *Board) Noted() []Change { return b.noted }

// TurnsAbove returns the turns that were watched in a function and its callers.
// A change in the function makes just those run in their generated form.
func (b *Board) TurnsAbove(function int) (turns int64) {
	above := Board{program: b.program, reaches: make([]bool, len(b.reaches))}
	above.reach(function)
	for other, isAbove := range above.reaches {
		if isAbove {
			turns += b.turnsIn[other]
		}
	}
	return turns
}

// BeginStep is called before each step that runs in its generated form.
// One loop may take so many turns in it, and all loops together so many.
func (b *Board) BeginStep(step, mostInLoop int, mostInStep int64) {
	b.step, b.mostInLoop, b.lastTurn, b.leaving = step, mostInLoop, b.Turns+mostInStep, false
	if b.watching {
		b.armed, b.watchedTurns = b.unnoted[step], b.watchedTurns+b.turnsPerStep
	}
	for _, change := range b.changes.On() {
		b.armed[change.Site] = isOn | when(change.Steps == 0 || change.Steps == 1<<step, change.Operator)
	}
}

// pick takes the operators that would give another value at an armed site, and returns the one to apply, if any.
func (b *Board) pick(id int, differing Operators) Operators {
	differing &= b.armed[id]
	if differing == 0 || b.armed[id]&isOn != 0 {
		return differing
	}
	b.note(id, differing)
	return 0
}

func (b *Board) note(id int, operators Operators) {
	b.armed[id] &^= operators
	for operator := range operators.All {
		b.noted = append(b.noted, Change{uint16(id), operator, 1 << b.step})
	}
}

// Runaway is the value of the panic that ends a loop which takes too many turns.
type Runaway struct{}

// Loop is called before each loop, and returns its counter.
func (b *Board) Loop() int {
	b.leaving = false
	return 0
}

// Turn is called at the start of each turn of a loop, and reports whether the loop goes on.
func (b *Board) Turn(function int, counter *int) bool {
	b.turnsIn[function]++
	*counter++
	b.Turns++
	if *counter > b.mostInLoop || b.Turns > b.lastTurn {
		panic(Runaway{})
	}
	goesOn := !b.leaving
	b.leaving = false
	return goesOn
}
