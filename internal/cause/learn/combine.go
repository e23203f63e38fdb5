package learn

import (
	"bytes"
	"math"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// Several changes may first matter between the same two hashes, and there are too many pairs to play them all.
// But most changes do not touch each other: a price alters the credits, and a speed some positions. So each is played
// once, and its effect on the hashed bytes is kept. Adding effects up and hashing takes from a fiftieth to
// a thousandth of the time of playing. A sum that gives the hash is then played like any other hit.

// A weighedEdit has its surprise worked out beforehand, since trials run on several goroutines.
type weighedEdit struct {
	edit
	surprise float64
}

// An effect is what an edit does to the input of a hash, which is cut into at most 64 parts.
type effect struct {
	weighedEdit
	// steps are added to bytes of the parts whose length stays. The other parts are replaced.
	steps    []step
	replaced map[int][]byte
	// touched and resized have a bit for each part. first is the lowest that is touched.
	touched, resized uint64
	first            int
}

type step struct {
	part   uint8
	amount int16
	offset int32
}

// effectOf returns nil if the parts are equal.
func effectOf(e weighedEdit, before, after [][]byte) *effect {
	found := &effect{weighedEdit: e}
	for i, part := range slices.Backward(after) {
		if bytes.Equal(part, before[i]) {
			continue
		}
		found.touched, found.first = found.touched|1<<i, i
		if len(part) != len(before[i]) {
			if found.replaced == nil {
				found.replaced = map[int][]byte{}
			}
			found.resized, found.replaced[i] = found.resized|1<<i, slices.Clone(part)
			continue
		}
		for offset, now := range part {
			if was := before[i][offset]; now != was {
				found.steps = append(found.steps, step{uint8(i), int16(now) - int16(was), int32(offset)})
			}
		}
	}
	if found.touched == 0 {
		return nil
	}
	return found
}

// A sum is the input of a hash with some effects added.
type sum struct {
	original, parts [][]byte
	// digests[i] has had the parts before i. Those up to valid are up to date.
	digests []xxhash.Digest
	valid   int
	effects []*effect
	work    search.Work
}

func newSum(parts [][]byte) *sum {
	s := &sum{digests: make([]xxhash.Digest, len(parts)+1)}
	for _, part := range parts {
		s.original = append(s.original, slices.Clone(part))
	}
	s.parts = slices.Clone(s.original)
	s.digests[0].Reset()
	return s
}

// restart readies a sum without effects for another trial. The trial is charged the same on whichever core it runs.
func (s *sum) restart() {
	s.valid, s.work = 0, 0
	for _, part := range s.parts {
		s.work += search.Work(100 + len(part)/2)
	}
}

func (s *sum) takes(e *effect) bool {
	for _, other := range s.effects {
		if e.resized&other.touched != 0 || e.touched&other.resized != 0 || e.clashes(other.edit) {
			return false
		}
	}
	return true
}

// add adds an effect if sign is 1, and takes the last one away again if it is -1.
// The game's numbers are little-endian, so a carry goes to the next byte.
func (s *sum) add(e *effect, sign int) {
	for _, step := range e.steps {
		part := s.parts[step.part]
		for at, carry := int(step.offset), sign*int(step.amount); carry != 0 && at < len(part); at++ {
			carry += int(part[at])
			part[at], carry = byte(carry), carry>>8
		}
	}
	if e.resized != 0 {
		for i, part := range e.replaced {
			if s.parts[i] = part; sign < 0 {
				s.parts[i] = s.original[i]
			}
		}
	}
	if sign > 0 {
		s.effects = append(s.effects, e)
	} else {
		s.effects = s.effects[:len(s.effects)-1]
	}
	s.valid = min(s.valid, e.first)
	s.work += search.Work(30 + 4*len(e.steps) + 100*len(e.replaced))
}

func (s *sum) hash() nova.Hash {
	const bytesPerWork, perPart = 8, 20
	for ; s.valid < len(s.parts); s.valid++ {
		s.digests[s.valid+1] = s.digests[s.valid]
		_, _ = s.digests[s.valid+1].Write(s.parts[s.valid]) // a digest's writes cannot fail
		s.work += search.Work(perPart + len(s.parts[s.valid])/bytesPerWork)
	}
	return nova.Hash(s.digests[s.valid].Sum64())
}

// A combiner looks for the sums of effects that give a hash.
type combiner struct {
	// sums holds those that no trial is using.
	sums   sync.Pool
	wanted []nova.Hash
	// effects are first the dear ones and then, from cheapFrom, those that leave little to hash again.
	// Each group ascends by surprise.
	effects   []*effect
	cheapFrom int
	// least is the surprise of the plainest effect.
	least float64
	// from and to bound the surprise of the sums that are being tried.
	from, to float64
}

// cheapBonus is how much more surprising a sum may be, if it ends in a cheap effect.
const cheapBonus = 5

// newCombiner takes an effect as cheap if it touches no part before cheapPart.
func newCombiner(parts [][]byte, wanted []nova.Hash, effects []*effect, cheapPart int) *combiner {
	c := &combiner{wanted: wanted, effects: effects, least: math.Inf(1)}
	c.sums.New = func() any { return newSum(parts) }
	sortBy(effects, func(e *effect) float64 {
		c.least = min(c.least, e.surprise)
		if e.first >= cheapPart {
			return 1000 + e.surprise
		}
		c.cheapFrom++
		return e.surprise
	})
	return c
}

// search tries ever more surprising sums while the work lasts, until accept takes those that gave the hash.
func (c *combiner) search(r *search.Runner, accept func([]edit) bool) {
	const growth, mostSurprise = 2, 64
	type found struct {
		edits []edit
		work  search.Work
	}
	for last := search.Work(0); c.to < mostSurprise && r.Spent+growth*last < r.Limit && !r.IsOver(); {
		c.from, c.to, last = c.to, c.to+1, 0
		var edits []edit
		for _, f := range search.Run(r, len(c.effects), false, func(_ *search.Worker, i int) (f found, _ bool) {
			if c.effects[i].surprise > c.to+cheapBonus {
				return f, false
			}
			s := c.sums.Get().(*sum)
			defer c.sums.Put(s)
			s.restart()
			c.extend(s, i, 0, &f.edits)
			f.work = s.work
			return f, true
		}) {
			edits, last = append(edits, f.edits...), last+f.work
		}
		if r.Spent += last; len(edits) > 0 && accept(edits) {
			return
		}
	}
}

// extend adds effect i to a sum, and then each later one. It reports false if the effect is too surprising.
func (c *combiner) extend(s *sum, i int, surprise float64, found *[]edit) bool {
	e := c.effects[i]
	surprise += e.surprise
	rank := surprise
	if i >= c.cheapFrom {
		rank -= cheapBonus
	}
	if rank > c.to {
		return false
	}
	isNew := rank > c.from || c.from == 0
	if s.work += 10; !isNew && surprise+c.least > c.to+cheapBonus || !s.takes(e) {
		return true
	}
	s.add(e, 1)
	if isNew && slices.Contains(c.wanted, s.hash()) {
		var all edit
		for _, part := range s.effects {
			all = all.and(part.edit)
		}
		*found = append(*found, all)
	}
	for next := i + 1; next < len(c.effects); next++ {
		if !c.extend(s, next, surprise, found) {
			if next >= c.cheapFrom {
				break
			}
			next = c.cheapFrom - 1
		}
	}
	s.add(e, -1)
	return true
}

// tryCombinations adds up the effects of the edits that are newly at work in the window.
func (p *puzzle) tryCombinations() {
	form, edits := p.formsOf(p.mark)[0], p.weighedSuspects()
	partsOf := func(w *search.Worker, e edit) [][]byte {
		if p.play(w, e).hash == 0 {
			return nil
		}
		end := w.Kernel.State().Clone()
		sim.HoldInFlight(&end.Kernel, p.mark.inFlight)
		return blocksOf(form, end)
	}
	before := check(p.learner, func(w *search.Worker) [][]byte { return partsOf(w, edit{}) })
	if before == nil || !p.allowsNewChanges() {
		return
	}
	effects := search.Run(p.trials, len(edits), false, func(w *search.Worker, i int) (*effect, bool) {
		e := effectOf(edits[i], before, partsOf(w, edits[i].edit))
		return e, e != nil
	})
	afterFog := slices.Index(state.Blocks[:], nova.BlockVision) + 1
	newCombiner(before, p.mark.hashes, effects, afterFog).search(p.trials, func(sums []edit) bool {
		for _, e := range sums {
			p.hits = append(p.hits, p.apply(p.guess, e))
		}
		return len(p.checkHits()) > 0
	})
}

// blocksOf returns the input of a state's hash, cut after each block.
func blocksOf(form state.HashForm, s *state.State) [][]byte {
	const idAndLength = 2 + 4
	var encoder state.Encoder
	input, parts := encoder.EncodeIn(form, s), make([][]byte, len(state.Blocks))
	for i := len(parts) - 1; i > 0; i-- {
		start := len(input) - len(encoder.Content(i)) - idAndLength
		input, parts[i] = input[:start], input[start:]
	}
	parts[0] = input
	return parts
}
