package search

import (
	"math/bits"
	"slices"
	"time"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/novarec2"
)

// A generated change whose code adds more than this to a trial is costly. Such code walks the whole map.
const costlySite = Work(time.Millisecond)

// siteUses lists the generated changes that would have given another value in the window, the likeliest first.
func (s *searcher) siteUses() []SiteUse {
	if s.useOf == nil {
		uses, spent := s.watched()
		s.Spent += spent
		s.uses = slices.DeleteFunc(uses, func(use SiteUse) bool { return s.isSkipped(use.Parameter) })
		s.useOf = make(map[rules.Change]SiteUse, len(uses))
		points := make(map[rules.Change]int, len(uses))
		for _, use := range s.uses {
			s.useOf[use.Change], points[use.Change] = use, s.sitePoints(use)
		}
		slices.SortStableFunc(s.uses, func(a, b SiteUse) int { return points[a.Change] - points[b.Change] })
	}
	return s.uses
}

// sitePoints orders the trials of generated changes. They are fewer for one that is likelier to be the client's.
func (s *searcher) sitePoints(use SiteUse) (points int) {
	const leftNoTrace = 4
	if use.Since <= s.First {
		// One point for each doubling of the checkpoints that it would have had to get past.
		points = bits.Len32(uint32((s.First-use.Since)/novarec2.CheckpointInterval + 1))
	}
	if !s.mayHaveWritten(use) {
		points += leftNoTrace
	}
	return points + Unlikeliness(s.base, use.Change)
}

// mayHaveWritten reports whether the step that a change acts in writes a field that differs.
func (s *searcher) mayHaveWritten(use SiteUse) bool {
	system := use.Parameter.System
	if step, isConfined := use.Step(); isConfined {
		system = step
	}
	written := &s.scorer.written
	steers := system == rules.Numerics || system == rules.Pathfinding
	return s.target.State == nil || written[system] > 0 || steers && written[rules.Movement] > 0
}

// isNewSite reports whether a change is a generated one that first mattered in the window.
func (s *searcher) isNewSite(change rules.Change) bool { return s.useOf[change].Since > s.First }

// lastCleanState returns the last state of the window that a change is known to leave alone.
func (s *searcher) lastCleanState(change rules.Change) *state.State {
	if use, isWatched := s.useOf[change]; isWatched {
		return s.At(use.Tick - 1)
	}
	return s.States[0]
}

func (s *searcher) sitesWhere(wanted func(SiteUse) bool) (changes []rules.Change) {
	for _, use := range s.siteUses() {
		if wanted(use) {
			changes = append(changes, use.Change)
		}
	}
	return changes
}

// newSites lists the cheap changes that first mattered in the window. Most proofs are among them.
func (s *searcher) newSites() []rules.Change {
	return s.sitesWhere(func(use SiteUse) bool { return use.Since > s.First && use.Cost < costlySite })
}

// rivalSites lists the other changes in the system of the best fit, since one of them may fit as well.
// Beside a round number, which would rank first anyway, it leaves out the costly ones.
func (s *searcher) rivalSites() []rules.Change {
	proofs := s.proofs()
	if len(proofs) == 0 {
		return nil
	}
	system, isRound := proofs[0].change.Parameter.System, proofs[0].unlikeliness < changedCode
	return s.sitesWhere(func(use SiteUse) bool {
		return use.Parameter.System == system && (use.Cost < costlySite || use.Since > s.First && !isRound)
	})
}

// oldSites lists the cheap changes that mattered before the window too, where what they did may have healed.
func (s *searcher) oldSites() []rules.Change {
	return s.sitesWhere(func(use SiteUse) bool { return use.Cost < costlySite && s.mayHaveWritten(use) })
}

// costlySites lists the costly new changes. The fog follows the units, so it comes last if any of them is off.
func (s *searcher) costlySites() []rules.Change {
	hasMoved := slices.ContainsFunc(s.differences, isPosition)
	return s.sitesWhere(func(use SiteUse) bool {
		return use.Since > s.First && s.mayHaveWritten(use) && (use.Parameter.System != rules.Vision || !hasMoved)
	})
}

// otherSites lists all the rest, the cheap ones first.
func (s *searcher) otherSites() []rules.Change {
	return append(s.sitesWhere(func(use SiteUse) bool { return use.Cost < costlySite }),
		s.sitesWhere(s.mayHaveWritten)...)
}
