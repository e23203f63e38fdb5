// Package learn works out a build that novarec does not know from the files that it wrote.
//
// It plays each match under the nearest known build up to the first hash that playback misses. All that came before
// is then known to be right, so a change can be tried on the few ticks since the last hash that was met. It adopts
// the change that meets the missed hash, keeps all earlier ones and carries playback furthest, and goes on from there.
// The changes that would have done as well are kept as rivals, and take over if a later hash refutes the choice.
//
// The work is counted and not timed, so the result is the same on every machine.
package learn

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/cause/snapshots"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/recording"
)

// DefaultWork is what one missed hash may take, which is about ten seconds on two cores. Most take a twentieth of it.
const DefaultWork = search.Work(20 * time.Second)

// Evidence is what one build wrote.
type Evidence struct {
	Matches []Match
	// Runs are joined to their matches. One that has none is played by the commands in flight that it stores.
	Runs []*snapshots.Run
}

// A Match has a relay recording or a replay, diagnostics, or both.
type Match struct {
	Name        string
	Recording   *recording.Recording
	Diagnostics [2]*recording.Recording
}

// Options adjust learning. The zero Options are the usual ones.
type Options struct {
	// Name is that of the learned build.
	Name string
	// Playing has the builds that may be the base, or forces one. Its changed rules are taken as given.
	// Its Progress is told how far learning has come, from several goroutines.
	Playing player.Options
	// Work is the allowance for each missed hash, and DefaultWork if it is 0.
	Work search.Work
	// Coverage also finds out what the matches never exercised.
	Coverage bool
}

// A learner is one call of [Learn] while it runs.
type learner struct {
	ctx     context.Context
	options Options
	result  *Result
	// trials runs what the allowance bounds, and checks what must be played whatever it costs.
	trials, checks *search.Runner
	meter          meter

	base *builds.Build
	// stated is the files' fingerprint, or nil. hashes are then its rules hash and its definitions hash.
	stated            *fingerprint.Build
	hashes            []*figureHash
	hasTriedRulesHash bool
	setup             sim.Setup
	// forms are the forms of the exchanged hash that the checkpoints so far allow.
	forms []state.HashForm

	matches []*match
	// changes is the present guess. Those in given come from the user or the opening, and stay.
	changes guess
	given   map[*rules.Parameter]Source
	// rivals are edits that would have met an earlier hash as well as the edit that was adopted.
	rivals []edit
	// reconsidered holds the changes for which all rivals have been sought.
	reconsidered map[rules.Change]bool
	// hints are figures that some stored state shows.
	hints []rules.Change
	// values caches [learner.valuesOf].
	values map[*rules.Parameter]*valueList
}

// Learn finds the fewest and plainest changes to a known build under which the matches play as they were recorded.
// If ctx ends, it returns what it has by then, with a problem for the rest.
func Learn(ctx context.Context, evidence Evidence, options Options) *Result {
	options.Work = cmp.Or(options.Work, DefaultWork)
	l := &learner{
		ctx: ctx, options: options, result: &Result{}, forms: state.HashForms[:],
		given: map[*rules.Parameter]Source{}, values: map[*rules.Parameter]*valueList{},
		reconsidered: map[rules.Change]bool{}, meter: meter{report: options.Playing.Progress},
	}
	l.trials = search.NewRunner(ctx, search.Options{Work: unlimited, Progress: l.meter.show})
	l.checks = search.NewRunner(ctx, search.Options{Work: unlimited})
	l.gather(evidence)
	l.chooseBase()
	l.readOpening(evidence.Runs)
	l.explainMisses()
	l.review()
	l.describe()
	return l.result
}

const unlimited = search.Work(1 << 60)

// chooseBase takes the known build that plays the matches furthest, and of those the newest.
func (l *learner) chooseBase() {
	candidates := l.possibleBases()
	l.changes = slices.Clone(l.options.Playing.Rules)
	for _, change := range l.changes {
		l.given[change.Parameter] = FromUser
	}
	const mostMatches = 4
	sample := l.matches[:min(len(l.matches), mostMatches)]
	reached := search.Run(l.checks, len(candidates), false, func(w *search.Worker, i int) (marks int, _ bool) {
		set := candidates[i].Rules.With(l.changes...)
		for _, m := range sample {
			marks += l.reach(w, m, set, &candidates[i].Setup)
		}
		return marks, true
	})
	best := len(candidates) - 1
	for i, marks := range slices.Backward(reached) {
		if best >= len(reached) || marks > reached[best] {
			best = i
		}
	}
	l.base, l.setup = candidates[best], candidates[best].Setup
	l.hashes = l.figureHashes()
}

// possibleBases lists the builds with the files' fingerprint. Failing those, it lists the builds that share one of
// its hashes, and failing those all. A build file may always be the base, since it may be yesterday's build.
func (l *learner) possibleBases() []*builds.Build {
	playing := l.options.Playing
	known := playing.Builds.Every()
	if playing.Build != nil {
		return []*builds.Build{playing.Build}
	}
	if l.stated == nil {
		return known
	}
	if family, problem := known.Family(*l.stated, playing.Rules...); problem == nil {
		return family
	}
	return only(known, func(b *builds.Build) bool {
		return !b.IsBuiltIn() || b == builds.Newest || b.Rules.Build.RulesHash == l.stated.RulesHash
	})
}

// explainMisses goes from one missed hash to the next, until none is left that it can explain.
func (l *learner) explainMisses() {
	const mostFailures, mostChanges = 4, 30
	for failures := 0; failures < mostFailures && len(l.changes) < mostChanges && l.ctx.Err() == nil; {
		puzzles := l.nextPuzzles()
		if len(puzzles) == 0 {
			break
		}
		// Two changes that first matter together in one match may do so apart in another.
		solved := slices.ContainsFunc(puzzles, (*puzzle).solveQuickly) ||
			failures == 0 && puzzles[0].solveThoroughly()
		if solved {
			continue
		}
		if !puzzles[0].mark.isOptional {
			failures++
		}
		puzzles[0].giveUp()
	}
}

// nextPuzzles returns a few matches at their first missed hash. It takes up more matches only as it needs them,
// since every change has to be played on all that were taken up.
func (l *learner) nextPuzzles() (puzzles []*puzzle) {
	const most = 3
	var optional *match
	for _, m := range l.matches {
		if len(puzzles) == most {
			break
		}
		if !m.isActive && !m.fitsBase {
			l.takeUp(m)
		}
		switch {
		case !m.isActive || m.isDone() || m.isGivenUp:
		case !m.marks[m.reached].isOptional:
			puzzles = append(puzzles, l.newPuzzle(m, m.reached, l.changes))
		case optional == nil:
			optional = m
		}
	}
	if len(puzzles) == 0 && optional != nil {
		return []*puzzle{l.newPuzzle(optional, optional.reached, l.changes)}
	}
	return puzzles
}

// takeUp makes a match one that every later change must keep. A match that the base plays to its
// end is left out: it may be the base's own, and would then forbid every change that it exercises.
func (l *learner) takeUp(m *match) {
	if l.reachOf(m, l.options.Playing.Rules) == len(m.marks) {
		m.fitsBase = true
		return
	}
	m.isActive = true
	l.advance(m)
}

// adopt makes a guess the present one.
func (l *learner) adopt(g guess) {
	l.changes = g
	l.rivals = slices.DeleteFunc(l.rivals, func(e edit) bool { return !e.suits(g) })
	for _, m := range l.matches {
		if m.isActive {
			l.advance(m)
		}
	}
}

// A meter turns work into progress. Each missed hash moves it towards the end, without ever getting there.
type meter struct {
	report           func(done, total int)
	left             float64
	began, allowance search.Work
}

func (m *meter) begin(spent, allowance search.Work) {
	m.left, m.began, m.allowance = m.leftAt(spent), spent, allowance
}

func (m *meter) leftAt(spent search.Work) float64 {
	if m.allowance == 0 {
		return 1
	}
	const pace = 8 // a miss that takes all of its allowance leaves a ninth of the way
	return m.left / (1 + pace*float64(spent-m.began)/float64(m.allowance))
}

func (m *meter) show(spent, _ search.Work) {
	const steps = 1000
	if m.report != nil {
		m.report(int(steps*(1-m.leftAt(spent))), steps)
	}
}
