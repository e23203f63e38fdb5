package learn

import (
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/cause/snapshots"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/pkg/nova"
)

// readOpening takes the opening from the first file that stores one, and otherwise guesses it from diagnostics.
// It also notes the figures that the stored states show.
func (l *learner) readOpening(runs []*snapshots.Run) {
	var states []*state.State
	for _, m := range l.matches {
		if m.start != nil {
			states = append(states, m.start)
		}
		l.addHints(m.clients...)
	}
	for _, run := range runs {
		if n := len(run.Saved); n > 0 {
			states = append(states, state.Of(run.Saved[0].Snapshot()), state.Of(run.Saved[n-1].Snapshot()))
		}
	}
	states = slices.DeleteFunc(states, func(s *state.State) bool { return s == nil })
	l.addHints(states...)
	isStored := slices.ContainsFunc(states, l.takeOpening)
	if at := slices.IndexFunc(l.matches, func(m *match) bool { return m.start == nil }); at >= 0 && !isStored {
		l.guessOpening(l.matches[at])
	}
	if len(l.matches) == 0 && !isStored { // with nothing to play, the figures in the snapshots are all there is
		for _, hint := range l.hints {
			if !l.changes.has(hint.Parameter) {
				l.changes, l.given[hint.Parameter] = l.apply(l.changes, editOf(hint)), FromState
			}
		}
	}
}

// takeOpening reports whether a state is an opening like the game's: an HQ and a builder for each of two slots.
func (l *learner) takeOpening(s *state.State) bool {
	const entities, scenarioHealth = 4, 100
	if s.Kernel.Tick != 0 || s.Size() != sim.StandardSize || len(s.Entities.Slots)-len(s.Entities.Free) != entities ||
		len(s.Construction.Buildings) != 2 {
		return false
	}
	setup := sim.Setup{Credits: s.Economy.Players[0].Credits, Fields: slices.Clone(s.Economy.Fields)}
	for slot := range setup.HQs {
		hq, builder := s.Entities.At(2*slot), s.Entities.At(2*slot+1)
		// The game's determinism scenario gives its builders a health of its own.
		if hq == nil || builder == nil || hq.Role != rules.HQ || builder.Role != rules.Builder ||
			slot == 1 && builder.MaxHealth == scenarioHealth && s.Entities.At(1).MaxHealth == scenarioHealth {
			return false
		}
		setup.HQs[slot], setup.Builders[slot] = s.Construction.Buildings[slot].Origin, builder.Cell()
	}
	isPinned := l.pinnedByFingerprint(l.rulesOf(l.changes))
	shown := slices.DeleteFunc(l.figuresIn(s), func(c rules.Change) bool {
		return isPinned(c.Parameter) || l.changes.has(c.Parameter)
	})
	guess := l.apply(l.changes, editOf(shown...))
	opening := openingOf(&setup, l.rulesOf(guess), s)
	isStaged := slices.ContainsFunc(state.Compare(opening, s), func(d state.Difference) bool {
		// A changed footprint moves an HQ's centre, and the epoch also counts terrain.
		return d.Field().Block != nova.BlockPathfinding && !d.Field().Is(state.Coordinate) && !d.Field().IsBookkeeping()
	})
	if isStaged {
		return false
	}
	l.setup, l.changes = setup, guess
	for _, change := range shown {
		l.given[change.Parameter] = FromState
	}
	return true
}

// openingOf returns tick 0 of the match that some states on the standard map are of.
func openingOf(setup *sim.Setup, set *rules.Set, states ...*state.State) *state.State {
	return rewind.Openings(player.Options{Build: &builds.Build{Rules: set, Setup: *setup}}, states...)[0].Kernel.State()
}

// figuresIn lists the figures that a state's entities store, where they differ from the base's.
func (l *learner) figuresIn(s *state.State) (shown []rules.Change) {
	set := *l.base.Rules
	for i := range s.Entities.Slots {
		e := s.Entities.At(i)
		if e == nil || e.Owner >= nova.SlotCount {
			continue
		}
		switch id := rules.DefinitionOf(s.Economy.Players[e.Owner].Faction, e.Role); {
		case id.IsBuilding():
			set.Definitions[id].MaxHealth = e.MaxHealth
			set.Movement.BuildingRadius, set.Vision.BuildingSight = e.Radius, e.Sight
		case id.IsUnit():
			set.Definitions[id].MaxHealth, set.Definitions[id].Speed = e.MaxHealth, e.Speed
			set.Movement.UnitRadius, set.Vision.UnitSight = e.Radius, e.Sight
		}
	}
	return slices.DeleteFunc(l.base.Rules.ChangesTo(&set), func(c rules.Change) bool {
		return c.Value < c.Parameter.Min || c.Value > c.Parameter.Max
	})
}

func (l *learner) addHints(states ...*state.State) {
	for _, s := range states {
		for _, hint := range l.figuresIn(s) {
			if !slices.Contains(l.hints, hint) {
				l.hints = append(l.hints, hint)
			}
		}
	}
}

// guessOpening looks for the fields and credits with which playback ends in a diagnostic's state. The fields are where
// the diagnostic has them, with what is left in them and what playback took. Credits are tried in round steps.
func (l *learner) guessOpening(m *match) {
	const step, mostSteps = 100, 100
	if l.reachOf(m, l.changes) == len(m.marks) {
		return
	}
	set, last := l.rulesOf(l.changes), m.clients[0]
	credits := []int64{l.setup.Credits}
	for i := range int64(mostSteps) {
		credits = append(credits, step*(i+1))
	}
	found := search.Run(l.checks, len(credits), true, func(w *search.Worker, trial int) (*sim.Setup, bool) {
		setup := l.setup
		setup.Credits, setup.Fields = credits[trial], slices.Clone(last.Economy.Fields)
		for i := range setup.Fields {
			const plenty = 1 << 20
			setup.Fields[i].Remaining += plenty
		}
		if !m.begin(w, set, &setup) || !w.Play(m.script, last.Kernel.Tick, player.Hooks{}) {
			return nil, false
		}
		for i, left := range w.Kernel.Peek().Economy.Fields {
			setup.Fields[i].Remaining += last.Economy.Fields[i].Remaining - left.Remaining
		}
		return &setup, l.reach(w, m, set, &setup) == len(m.marks)
	})
	if len(found) > 0 && m.isOpeningOfBoth(found[0]) {
		l.setup = *found[0]
	}
}

// isOpeningOfBoth guards against taking one client's wrong field, or a changed rate of harvest, for the opening.
func (m *match) isOpeningOfBoth(setup *sim.Setup) bool {
	const round = 50
	isOdd := func(field state.Deposit) bool { return field.Remaining%round != 0 }
	return !slices.ContainsFunc(setup.Fields, isOdd) &&
		slices.Equal(m.clients[0].Economy.Fields, m.clients[len(m.clients)-1].Economy.Fields)
}

// unstoredTerrain counts the cells that a match's opening has blocked, and that no building or build file accounts for.
func (l *learner) unstoredTerrain(m *match) int {
	set := l.rulesOf(l.changes)
	if set.Construction.Footprint != rules.Current.Construction.Footprint {
		return 0
	}
	return max(0, m.terrain-len(set.Terrain.Cells()))
}
