package analysis

import (
	"slices"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/pkg/nova"
)

// playFromOpenings guesses that the match began as the shipped game's do, under any build whose opening the clients'
// states allow. A wrong guess can blame nobody, since that takes a client that matches the result.
func (a *analysis) playFromOpenings() (candidates []*candidate) {
	var states []*state.State
	var factions [][2]nova.Faction
	for _, c := range a.Clients {
		if s := c.State; s != nil && s.Size() == sim.StandardSize {
			states = append(states, s)
			factions = append(factions, rewind.Factions(s))
		}
	}
	if len(states) == 0 {
		a.Obstacle = &Obstacle{Kind: OtherOpening}
		return nil
	}
	possible := buildsByOpening(states)
	if a.playing.Build != nil {
		possible = []*builds.Build{a.playing.Build}
	}
	factions = slices.Compact(factions)
	for _, build := range slices.Backward(possible) {
		for _, pair := range factions {
			k := build.Setup.Open(build.Rules.With(a.playing.Rules...), rewind.LikeliestSeed(states...), pair)
			candidates = append(candidates, a.playCandidate(build, k.State().Clone(), k))
		}
	}
	return candidates
}

// buildsByOpening lists the builds whose opening leaves the most marks that the states bear, oldest first.
// A mark may be gone or be the fault itself, so none is required.
func buildsByOpening(states []*state.State) []*builds.Build {
	marks := func(build *builds.Build) (most int) {
		isHQ := func(b state.Building) bool { return b.Origin == build.Setup.HQs[1] && b.Definition.Role() == rules.HQ }
		for _, s := range states {
			count := 0
			if len(s.Economy.Fields) == len(build.Setup.Fields) {
				count += 2
			}
			if slices.ContainsFunc(s.Construction.Buildings, isHQ) {
				count++
			}
			most = max(most, count)
		}
		return most
	}
	best := slices.MaxFunc(builds.All, func(a, b *builds.Build) int { return marks(a) - marks(b) })
	return slices.DeleteFunc(slices.Clone(builds.All), func(b *builds.Build) bool { return marks(b) < marks(best) })
}
