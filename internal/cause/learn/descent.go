package learn

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
)

// A hash only says whether a guess is right. A stored state also says whether it is getting closer,
// so changes that matter together can be found one after the other.

// distance counts the fields in which two states differ, and a little more for each that differs by much.
func distance(a, b *state.State) (sum int) {
	const perField, fixedPointNoise = 8, 10
	for _, d := range state.Compare(a, b) {
		f := d.Field()
		var off uint64
		if d.A != nil && d.B != nil {
			off = uint64(max(d.A.Raw-d.B.Raw, d.B.Raw-d.A.Raw))
		}
		switch {
		case f.IsBookkeeping():
		// Positions, rotations and fog follow from almost any change, and so count for little.
		case f.Is(state.Coordinate):
			sum += 1 + bits.Len64(off>>fixedPointNoise)/2
		case f.Is(state.Rotation) || f.Block == nova.BlockVision:
			sum++
		case f.Unit == state.Plain:
			sum += perField + bits.Len64(off*off)
		case f.Unit == state.FixedPoint:
			sum += perField + bits.Len64(off>>fixedPointNoise)
		default:
			sum += perField
		}
	}
	return sum
}

// A descent edits a guess step by step towards a stored state.
type descent struct {
	*puzzle
	goal    *mark
	targets []*state.State
	// made is the edit so far, and distance how far it leaves playback from the nearest target.
	made     edit
	distance int
	// measured has the distance after each further change.
	measured map[rules.Change]int
	// promising holds the numbers that have come closer at some step. They are tried before all the others are again.
	promising map[*rules.Parameter]bool
}

// tryDescent goes towards the next stored state, until the puzzle's own mark is met.
func (p *puzzle) tryDescent() {
	const mostSteps = 14
	ahead := only(p.match.marks[p.index:], func(m *mark) bool { return m.states != nil })
	if len(ahead) == 0 || !p.allowsNewChanges() {
		return
	}
	d := &descent{puzzle: p, goal: ahead[0], promising: map[*rules.Parameter]bool{}}
	if d.targets = d.goal.states(); len(d.targets) == 0 {
		return
	}
	p.addHints(d.targets...)
	// The figures that the targets store are taken as they are, and dropped at the end if they were not needed.
	allowed, inLast := p.parameters(isFigure), p.figuresIn(d.targets[len(d.targets)-1])
	d.made.changes = only(p.figuresIn(d.targets[0]), func(c rules.Change) bool {
		return slices.Contains(allowed, c.Parameter) && slices.Contains(inLast, c)
	})
	d.distance = check(p.learner, func(w *search.Worker) int { return d.distanceAfter(w, edit{}) })
	isMet := func(e edit) bool { return check(p.learner, func(w *search.Worker) bool { return p.play(w, e).isMet }) }
	isPromising := func(parameter *rules.Parameter) bool { return d.promising[parameter] }
	for range mostSteps {
		if !isMet(d.made) && !d.step(isPromising) && !d.step(isFigure) && !d.step(isLogic) {
			return
		}
		d.completeByFingerprint()
		if !isMet(d.made) {
			continue
		}
		for _, change := range d.made.changes {
			if fewer := editOf(d.made.changes.without(change.Parameter)...); isMet(fewer) {
				d.made = fewer
			}
		}
		p.hits = append(p.hits, p.apply(p.guess, d.made))
		return
	}
}

// completeByFingerprint adds the last one or two figures, if the fingerprint then gives them.
func (d *descent) completeByFingerprint() {
	limit, present := d.trials.Limit, d.changes
	d.changes = d.apply(d.guess, d.made)
	d.trials.Limit = min(limit, d.trials.Spent+d.options.Work/50)
	if d.matchFingerprint(d.hashes, oddSurprise) {
		d.made = d.between(d.guess, d.changes)
		d.distance = check(d.learner, func(w *search.Worker) int { return d.distanceAfter(w, edit{}) })
	}
	d.trials.Limit = limit
	d.adopt(present)
}

func (d *descent) distanceAfter(w *search.Worker, more edit) int {
	least := 1 << 30 // if the goal is not reached
	if d.load(w, d.made.and(more)) && w.Play(d.match.script, d.goal.tick, player.Hooks{}) {
		for _, target := range d.targets {
			least = min(least, distance(w.Kernel.State(), target))
		}
	}
	return least
}

func (d *descent) measure(changes []rules.Change) {
	const comparison = search.Work(100_000)
	changes = slices.DeleteFunc(changes, func(c rules.Change) bool { _, isOld := d.measured[c]; return isOld })
	distances := search.Run(d.trials, len(changes), false, func(w *search.Worker, i int) (int, bool) {
		return d.distanceAfter(w, editOf(changes[i])), true
	})
	d.trials.Spent += comparison * search.Work(len(distances))
	for i, distance := range distances {
		d.measured[changes[i]] = distance
	}
}

// closest lists the best value of each parameter that has made any difference, the closest first.
func (d *descent) closest() []rules.Change {
	var changes []rules.Change
	for change, distance := range d.measured {
		if distance != d.distance {
			changes = append(changes, change)
		}
	}
	slices.SortFunc(changes, func(a, b rules.Change) int {
		if d.measured[a] != d.measured[b] {
			return d.measured[a] - d.measured[b]
		}
		return cmp.Or(cmp.Compare(d.surprise(a), d.surprise(b)), cmp.Compare(a.String(), b.String()))
	})
	return firstOfEach(changes, 1, func(c rules.Change) *rules.Parameter { return c.Parameter })
}

// step adds the change that comes closest, and reports whether any came closer at all.
func (d *descent) step(isWanted func(*rules.Parameter) bool) bool {
	const mostSwept, mostRefined, refineReach, leastGain = 4, 1, 8, 25
	set := d.set.With(d.made.changes...)
	d.measured = map[rules.Change]int{}
	var changes []rules.Change
	for _, p := range d.parameters(isWanted) {
		values := d.valuesToTry(p, oddSurprise)
		if p.IsNumber() {
			values = d.nudgesOf(p, p.Get(set))
		}
		changes = append(changes, changesOf(p, values)...)
	}
	d.measure(changes)
	refine := func(most int, values func(rules.Change) []rules.Value) {
		var changes []rules.Change
		closest := slices.DeleteFunc(d.closest(), func(c rules.Change) bool { return !c.Parameter.IsNumber() })
		for _, c := range closest[:min(most, len(closest))] {
			changes = append(changes, changesOf(c.Parameter, values(c))...)
		}
		d.measure(changes)
	}
	for _, c := range d.closest() {
		if d.measured[c] < d.distance && c.Parameter.IsNumber() {
			d.promising[c.Parameter] = true
		}
	}
	refine(mostSwept, func(c rules.Change) []rules.Value { return d.valuesToTry(c.Parameter, oddSurprise) })
	refine(mostRefined, func(c rules.Change) []rules.Value { return neighboursOf(c, refineReach) })
	for _, change := range d.closest() {
		made := editOf(append(d.made.changes.without(change.Parameter), change)...)
		// A match is chaotic, so almost any change comes a little closer by chance.
		if d.measured[change] > d.distance-d.distance/leastGain {
			break
		}
		if check(d.learner, func(w *search.Worker) bool { return d.keeps(w, d.apply(d.guess, made)) }) {
			d.made, d.distance = made, d.measured[change]
			return true
		}
	}
	return false
}

// nudgesOf returns a value a little above a number and one a little below, and those that stored states show.
func (d *descent) nudgesOf(p *rules.Parameter, value rules.Value) []rules.Value {
	nudge := max(1, value/8)
	if p.Kind == rules.Fractional {
		nudge = max(nudge, 1<<13)
	}
	return append(d.hintsFor(p), value+nudge, value-nudge)
}
