package learn

import (
	"cmp"
	"maps"
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Result is a learned build, and how well the files bear it out.
type Result struct {
	// Build is its base with all that was learned. It has the files' fingerprint.
	Build *builds.Build
	// Changes are in the order in which they first mattered.
	Changes []Change
	// Played counts the matches that could be played at all, and Matches those that the build plays to their end.
	Played, Matches int
	// Hashes counts the recorded hashes that it meets.
	Hashes int
	// Confirmed and Unconfirmed name the hashes of the fingerprint that the build's figures give, and do not give.
	Confirmed, Unconfirmed []string
	// Terrain counts the cells that the opening has blocked, and that neither its buildings nor the base explain.
	Terrain int
	// Unexercised is nil unless [Options.Coverage] was set and a hash was met.
	Unexercised *Unexercised
	// IsExhausted reports that more work might have explained a miss.
	IsExhausted bool
	// Problems has one for each match that the build does not play to its end.
	Problems []*Problem
}

// IsComplete reports whether every match plays as it was recorded.
func (r *Result) IsComplete() bool { return len(r.Problems) == 0 && r.Matches > 0 }

// IsNew reports whether the build plays otherwise than its base, or has another fingerprint or opening.
func (r *Result) IsNew() bool {
	b := r.Build
	return *b.Rules != *b.Base.Rules || b.ExchangedHash != b.Base.ExchangedHash || !b.Setup.Equal(&b.Base.Setup)
}

// A Source says what shows a change.
type Source uint8

// The sources.
const (
	// FromPlay is for a change without which playback misses a hash.
	FromPlay Source = iota
	// FromState is for a figure that stored entities have, and that no playback made.
	FromState
	// FromFingerprint is for a figure that no match exercised.
	FromFingerprint
	// FromUser is for a change that was given.
	FromUser
)

// A Change is one rule in which the learned build differs from its base.
type Change struct {
	rules.Change
	Was    rules.Value
	Source Source
	// IsConfirmed reports that a hash of the fingerprint bears out the value. Nothing else then fits.
	IsConfirmed bool
	// IsOdd reports a value that nobody is likely to have chosen.
	IsOdd bool
	// FirstTick is when it first made a difference that a hash shows, in the match of File. Both are for FromPlay only.
	FirstTick nova.Tick
	File      string
	// Low and High span the values of a number that fit, and Others lists the other values of a decision that do.
	Low, High rules.Value
	Others    []rules.Value
	// Rivals are changes to other rules that fit as well in its place, one for each rule.
	Rivals []rules.Change
}

// A Problem is a match, or the rest of one, that learning could not explain.
type Problem struct {
	File  string
	Error *nova.Error
	// IsLeftOut reports that the match could not be played at all. The fields below are then zero.
	IsLeftOut bool
	// Since is the last tick at which playback is known to be right.
	Since nova.Tick
	// Heals reports that playback meets a later hash all the same, and FitsBase that the base plays the whole match.
	Heals, FitsBase bool
	// Suspects are the rules that first come into play after Since, the plainest first.
	Suspects []*rules.Parameter
	// AtWork lists the systems whose figures those ticks read. New code may be in any of them.
	AtWork []rules.System
	// Doubted, if set, would meet the hash. It was not learned, since all that speaks for it is one Command.
	Doubted *rules.Change
	Command *command.Record
	// Terrain is as in [Result].
	Terrain int
}

func (l *learner) describe() {
	r := l.result
	for _, m := range l.matches {
		l.judge(m)
	}
	r.Played = len(l.matches)
	r.Build = l.base.Derive(l.options.Name, l.changes...)
	r.Build.Setup = l.setup
	if !slices.Contains(l.forms, r.Build.ExchangedHash) {
		r.Build.ExchangedHash = l.forms[0]
	}
	if l.stated != nil {
		r.Build.Rules.Build = *l.stated
	}
	for _, h := range l.hashes {
		if h.isGivenBy(r.Build.Rules) {
			r.Confirmed = append(r.Confirmed, h.name)
		} else {
			r.Unconfirmed = append(r.Unconfirmed, h.name)
		}
	}
	l.dropRefutedRivals()
	for _, change := range l.changes {
		if change.Value != l.was(change.Parameter) {
			r.Changes = append(r.Changes, l.describeChange(change))
		}
	}
	slices.SortStableFunc(r.Changes, func(a, b Change) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.FirstTick, b.FirstTick))
	})
	r.Build.Change = r.Build.Summary()
	if l.options.Coverage && r.Hashes > 0 {
		r.Unexercised = l.unexercised()
	}
}

// judge plays a match under the final guess, and adds it to the result.
func (l *learner) judge(m *match) {
	if !m.isActive {
		m.isActive = true
		l.advance(m)
	}
	for !m.isDone() && m.marks[m.reached].isOptional && l.ctx.Err() == nil {
		m.marks[m.reached].isSkipped = true
		l.advance(m)
	}
	if m.problem == nil && !m.isDone() {
		m.problem = l.problemAt(m, m.reached)
		m.problem.FitsBase = m.fitsBase
	}
	r := l.result
	met := len(only(m.marks[:m.reached], func(at *mark) bool { return !at.isSkipped }))
	r.Hashes, r.Terrain = r.Hashes+met, max(r.Terrain, l.unstoredTerrain(m))
	if m.problem != nil {
		r.Problems = append(r.Problems, m.problem)
	} else {
		r.Matches++
	}
}

func (l *learner) problemAt(m *match, index int) *Problem {
	at := m.marks[index]
	problem := &Problem{File: m.name, Terrain: l.unstoredTerrain(m), Error: &nova.Error{
		Code: nova.CheckpointMismatch, Tick: new(at.tick), Message: "playback misses the checkpoint",
	}}
	switch {
	case at.states != nil:
		problem.Error.Code, problem.Error.Message = nova.FinalStateMismatch, "playback misses the stored state"
	case !at.isExchanged:
		problem.Error.Code, problem.Error.Message = nova.FinalStateMismatch, "playback misses the replay's final hash"
	}
	if m.start != nil {
		problem.Since = m.start.Kernel.Tick
	}
	for _, earlier := range m.marks[:index] {
		if !earlier.isSkipped {
			problem.Since = earlier.tick
		}
	}
	return problem
}

func (p *puzzle) problem(heals bool) *Problem {
	problem := p.problemAt(p.match, p.index)
	problem.Heals = heals
	if p.missed.hash == 0 && len(p.match.results) > 0 {
		problem.Error = &nova.Error{Code: nova.ResultMismatch, Tick: new(p.missed.tick),
			Message: "a command has another result in playback than in the replay"}
	}
	if heals || p.index == 0 && p.isLong() {
		return problem // every rule would be a suspect, or none
	}
	for parameter, isRead := range p.readParameters() {
		if isRead && isFigure(parameter) && !slices.Contains(problem.AtWork, parameter.System) {
			problem.AtWork = append(problem.AtWork, parameter.System)
		}
	}
	slices.Sort(problem.AtWork)
	p.left = max(p.left, p.options.Work/10)
	p.spend(1, func() {
		for _, e := range firstOfEach(p.newlyAtWork(), 1, edit.first) {
			problem.Suspects = append(problem.Suspects, e.first())
		}
	})
	return problem
}

func (l *learner) describeChange(change rules.Change) Change {
	p := change.Parameter
	c := Change{Change: change, Was: l.was(p), Source: l.given[p], Low: change.Value, High: change.Value}
	c.IsConfirmed = l.pinnedByFingerprint(l.rulesOf(l.changes))(p)
	if c.Source != FromPlay {
		return c
	}
	if missed := l.puzzleOf(change); missed != nil {
		c.File, c.FirstTick = missed.match.name, missed.firstEffect(editOf(change))
	} else {
		c.Source = FromFingerprint
	}
	if c.IsConfirmed {
		return c
	}
	if c.IsOdd = l.isOdd(change); p.IsNumber() {
		c.Low, c.High = l.rangeOf(change)
	} else {
		others := changesOf(p, p.Alternatives(change.Value))
		c.Others = search.Run(l.checks, len(others), false, func(w *search.Worker, i int) (rules.Value, bool) {
			return others[i].Value, l.keeps(w, l.apply(l.changes, editOf(others[i])))
		})
	}
	for _, rival := range l.rivals {
		isSwap := len(rival.changes) == 2 && slices.Equal(rival.replaces, []*rules.Parameter{p})
		if other := rival.changes[0]; isSwap && l.isOpen(other) && !guess(c.Rivals).has(other.Parameter) {
			c.Rivals = append(c.Rivals, other)
		}
	}
	sortBy(c.Rivals, l.surprise)
	return c
}

// SuspectedSystems lists the systems of the suspects, that with the most first.
func (p *Problem) SuspectedSystems() []rules.System {
	counts := map[rules.System]int{}
	for _, suspect := range p.Suspects {
		counts[suspect.System]++
	}
	return slices.SortedFunc(maps.Keys(counts), func(a, b rules.System) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
}
