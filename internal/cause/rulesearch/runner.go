package rulesearch

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A searcher is one search while it runs.
type searcher struct {
	Match
	ctx     context.Context
	options Options
	base    *rules.Set

	// isTarget reports whether a worker's kernel, at the end of the window, has what is sought.
	isTarget func(*worker) bool
	// client is nil if only its hash is known.
	client *state.State
	// logged, if set, must hold of every tick of a proof, and alsoRequired of its rules.
	logged       func(*state.State) bool
	alsoRequired func(*rules.Set) bool

	prices      prices
	cleanHash   nova.Hash
	differences differenceSet
	history     *history
	candidates  []*candidate
	byParameter map[*rules.Parameter]*candidate

	workers   []*worker
	spent     search.Work
	exhausted bool
}

// A worker runs trials on one core.
type worker struct {
	kernel  sim.Kernel
	rules   rules.Set
	encoder state.Encoder
	// hash is that of the kernel at the end of the last trial.
	hash            nova.Hash
	withBookkeeping state.State
}

func newSearcher(ctx context.Context, m Match, options Options) *searcher {
	const mostWorkers = 16 // each keeps its own flow fields
	options.Work = cmp.Or(options.Work, DefaultWork)
	s := &searcher{Match: m, ctx: ctx, options: options, base: m.Window.Host.Rules}
	s.prices = pricesOf(m.Window)
	s.cleanHash = new(state.Encoder).Hash(m.Window.End())
	for range min(runtime.GOMAXPROCS(0), mostWorkers) {
		s.workers = append(s.workers, &worker{})
	}
	return s
}

// load puts a kernel at a state of the clean run, under other rules.
func (m Match) load(k *sim.Kernel, set *rules.Set, from *state.State) {
	host := m.Window.Host
	host.Rules = set
	k.Load(host, from)
	if side := set.Construction.Footprint; from == m.Start && side != m.Window.Host.Rules.Construction.Footprint {
		k.Edit(func(s *state.State) { s.Construction.Restore(side) })
	}
}

// play runs the match's commands up to a tick, and reports whether it got there.
// It does not if the game throws, ctx ends, or goOn, which is asked after each tick, says no.
func (m Match) play(ctx context.Context, k *sim.Kernel, to nova.Tick, goOn func() bool) bool {
	for k.Tick() != to {
		for _, record := range search.CommandsOf(m.Commands, k.Tick()+1) {
			k.Admit(record)
		}
		throw := k.RunWith(k.Seal(k.Tick() + 1))
		if throw != nil || ctx.Err() != nil || goOn != nil && !goOn() {
			return false
		}
	}
	return true
}

// start puts the worker at a state of the clean run, under a change.
func (s *searcher) start(w *worker, change rules.Change, from *state.State) {
	w.rules = *s.base
	change.Parameter.Put(&w.rules, change.Value)
	s.load(&w.kernel, &w.rules, from)
}

// afford reports whether there is this much work left, and if so spends it.
func (s *searcher) afford(price, limit search.Work) bool {
	if s.spent+price > limit {
		s.exhausted = true
		return false
	}
	s.spent += price
	return true
}

// inParallel calls job for each index below count. What is to be done is decided before, so
// neither the number of cores nor their speed can change the answer.
func (s *searcher) inParallel(count int, job func(w *worker, i int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for _, w := range s.workers[:min(count, len(s.workers))] {
		group.Go(func() {
			for s.ctx.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= count {
					return
				}
				job(w, i)
			}
		})
	}
	group.Wait()
	if s.options.Progress != nil {
		s.options.Progress(min(s.spent, s.options.Work), s.options.Work)
	}
}

// untried keeps the changes that are legal and new.
func (s *searcher) untried(changes []rules.Change) []rules.Change {
	seen := map[rules.Change]bool{}
	return slices.DeleteFunc(changes, func(change rules.Change) bool {
		c, isRepeat := s.byParameter[change.Parameter], seen[change]
		seen[change] = true
		isLegal := change.Value >= c.Min && change.Value <= c.Max
		return isRepeat || !isLegal || change.Value == c.was || c.trialOf(change.Value) != nil
	})
}

// screen tries changes on the last window, in order, for as long as the work lasts.
func (s *searcher) screen(changes []rules.Change) {
	const batchSize = 128           // between two reports of progress
	limit := s.options.Work * 3 / 4 // the rest is kept for the ticks before the window
	for batch := range slices.Chunk(changes, batchSize) {
		var trials []*trial
		for _, change := range batch {
			from := s.screenFrom(change).Kernel.Tick
			affordable := s.afford(s.price(change, s.Window.Last-from), limit)
			if affordable {
				trials = append(trials, s.addTrial(change))
			}
		}
		s.inParallel(len(trials), func(w *worker, i int) { s.tryWindow(w, trials[i]) })
	}
}

func (s *searcher) addTrial(change rules.Change) *trial {
	t, c := &trial{change: change}, s.byParameter[change.Parameter]
	c.trials = append(c.trials, t)
	return t
}

// screenFrom is the start of the window, unless the rule acts on state that no checkpoint covers.
func (s *searcher) screenFrom(change rules.Change) *state.State {
	if change.Parameter.History {
		return s.Start
	}
	return s.Window.States[0]
}

func (s *searcher) tryWindow(w *worker, t *trial) {
	s.start(w, t.change, s.screenFrom(t.change))
	finished := s.play(s.ctx, &w.kernel, s.Window.Last, nil)
	if !finished {
		t.matters = true
		return
	}
	w.hash = w.kernel.Hash()
	t.matters = w.hash != s.cleanHash
	t.fits = t.matters && s.isTarget(w)
	switch {
	case t.fits:
		t.likeness = s.differences.perfect()
	case t.matters && s.client != nil:
		t.likeness = s.differences.compare(state.Compare(s.Window.End(), w.kernel.State()))
	}
}
