package learn

import (
	"math"
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
)

// A figureHash is a hash in the files' fingerprint that covers figures. If a rule set gives it, all those are right.
type figureHash struct {
	name   string
	stated nova.Hash
	// inputs give the hashed bytes, in each way that the build may hash them.
	inputs []func(*rules.Set) []byte
	covers map[*rules.Parameter]bool
}

func (l *learner) figureHashes() []*figureHash {
	if l.stated == nil {
		return nil
	}
	hashing := l.base.Hashing()
	definitions := &figureHash{name: "definitions hash", stated: l.stated.DefinitionsHash}
	definitions.inputs = []func(*rules.Set) []byte{func(set *rules.Set) []byte { return set.DefinitionsInput(hashing) }}
	constants := &figureHash{name: "rules hash", stated: l.stated.RulesHash}
	// The game's team raises the revision when it changes one of the hashed rules.
	const mostRevisions = 3
	for raise := range uint16(mostRevisions) {
		revised := rules.Hashing{Revision: hashing.Revision + raise}
		constants.inputs = append(constants.inputs, func(set *rules.Set) []byte { return set.RulesInput(revised) })
	}
	hashes := []*figureHash{constants, definitions}
	for _, h := range hashes {
		h.covers = map[*rules.Parameter]bool{}
		for _, p := range rules.Parameters() {
			if p.Fingerprinted {
				least, most := rules.Change{Parameter: p, Value: p.Min}, rules.Change{Parameter: p, Value: p.Max}
				h.covers[p] = !slices.Equal(h.inputs[0](l.base.Rules.With(least)), h.inputs[0](l.base.Rules.With(most)))
			}
		}
	}
	return hashes
}

func (h *figureHash) isGivenBy(set *rules.Set) bool {
	return slices.ContainsFunc(h.inputs, func(input func(*rules.Set) []byte) bool {
		return wire.Finish(input(set)) == h.stated
	})
}

// pinnedByFingerprint returns a test of whether the fingerprint confirms a parameter's value in a rule set.
func (l *learner) pinnedByFingerprint(set *rules.Set) func(*rules.Parameter) bool {
	given := only(l.hashes, func(h *figureHash) bool { return h.isGivenBy(set) })
	return func(p *rules.Parameter) bool {
		return slices.ContainsFunc(given, func(h *figureHash) bool { return h.covers[p] })
	}
}

// matchFingerprint looks for figures that give a hash of the fingerprint, which takes no playing. It reports whether
// it has adopted any. It tries the values with less than some surprise.
func (l *learner) matchFingerprint(hashes []*figureHash, below float64) bool {
	const partLength = 256
	set := l.rulesOf(l.changes)
	for _, h := range hashes {
		if h.isGivenBy(set) {
			continue
		}
		edits := l.editsWithin(h, below)
		for i, input := range h.inputs {
			partsOf := func(set *rules.Set) [][]byte { return slices.Collect(slices.Chunk(input(set), partLength)) }
			before := partsOf(set)
			effects := search.Run(l.checks, len(edits), false, func(_ *search.Worker, i int) (*effect, bool) {
				e := effectOf(edits[i], before, partsOf(set.With(edits[i].changes...)))
				return e, e != nil
			})
			var adopted bool
			limit := l.trials.Limit
			l.trials.Limit = l.trials.Spent + (limit-l.trials.Spent)/search.Work(len(h.inputs)-i+1)
			newCombiner(before, []nova.Hash{h.stated}, effects, 0).search(l.trials, func(sums []edit) bool {
				adopted = slices.ContainsFunc(sums, func(e edit) bool { return l.adoptIfKept(l.apply(l.changes, e)) })
				return adopted
			})
			if l.trials.Limit = limit; adopted {
				return true
			}
		}
	}
	return false
}

// editsWithin lists the edits that might make the present guess give a hash, and how surprising each is.
func (l *learner) editsWithin(h *figureHash, below float64) (edits []weighedEdit) {
	const nearValues = 20
	l.dropRefutedRivals()
	for _, rival := range l.rivals {
		edits = append(edits, weighedEdit{rival, 2 + math.Log2(float64(len(l.rivals)))})
	}
	set := l.rulesOf(l.changes)
	for _, p := range rules.Parameters() {
		if l.isGiven(p) || !h.covers[p] {
			continue
		}
		present, values := rules.Change{Parameter: p, Value: p.Get(set)}, l.valuesToTry(p, below)
		if l.changes.has(p) && p.IsNumber() {
			low, high := l.rangeOf(present)
			values = append(l.valuesToTry(p, anyValue), neighboursOf(present, nearValues)...)
			values = slices.DeleteFunc(values, func(v rules.Value) bool { return v < low || v > high })
		}
		slices.Sort(values)
		values = slices.Compact(values)
		for _, change := range changesOf(p, values) {
			surprise := l.surprise(change)
			if l.changes.has(p) { // the matches have shown that it changed, and only the value is open
				surprise = max(1+math.Log2(float64(len(values))), surprise-figureSurprise)
			}
			edits = append(edits, weighedEdit{editOf(change), surprise})
		}
	}
	return edits
}

func (l *learner) adoptIfKept(g guess) bool {
	isKept := check(l, func(w *search.Worker) bool { return l.keeps(w, g) })
	if isKept {
		l.adopt(g)
	}
	return isKept
}
