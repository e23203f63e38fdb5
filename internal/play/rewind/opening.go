package rewind

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// usualDelay is the input delay that the relay offers unless told otherwise.
const usualDelay nova.Tick = 3

// MatchFrom returns the match that these commands give from a kernel at its
// start. It makes up the fingerprint, for when no file has one.
func MatchFrom(start *sim.Kernel, commands []command.Record) *Match {
	delay := usualDelay
	if len(commands) > 0 {
		delay = commands[0].TargetTick() - commands[0].EnqueueTick()
	}
	return &Match{
		Fingerprint: start.Fingerprint(delay), Initial: start.State().Snapshot(), Start: start, Commands: commands,
	}
}

// An Opening is a guess at how a match began.
type Opening struct {
	Build *builds.Build
	// Kernel is at tick 0, under the build's rules with the user's changes.
	Kernel *sim.Kernel
}

// Openings guesses how the match began that led to these states, newest build first. It gives the opening of
// each build that best matches their fields and HQs, for each pair of factions in them. States on another
// map than the standard one tell nothing.
func Openings(options player.Options, states ...*state.State) (openings []Opening) {
	states = slices.DeleteFunc(slices.Clone(states), func(s *state.State) bool {
		return s == nil || s.Size() != sim.StandardSize
	})
	if len(states) == 0 {
		return nil
	}
	var factions [][2]nova.Faction
	for _, s := range states {
		factions = append(factions, factionsOf(s))
	}
	factions = slices.Compact(factions)
	possible, seed := []*builds.Build{options.Build}, likeliestSeed(states...)
	if options.Build == nil {
		possible = likeliestBuilds(options.Builds.Every(), states)
	}
	for _, build := range slices.Backward(possible) {
		set := build.Rules
		if len(options.Rules) > 0 {
			set = set.With(options.Rules...)
		}
		for _, pair := range factions {
			openings = append(openings, Opening{build, build.Setup.Open(set, seed, pair)})
		}
	}
	return openings
}

// likeliestBuilds keeps the builds whose opening is most like one of the states. An HQ may
// be destroyed, and a field may be the very fault, so no single likeness is required.
func likeliestBuilds(all []*builds.Build, states []*state.State) (likeliest []*builds.Build) {
	best := 0
	for _, build := range all {
		score := 0
		for _, s := range states {
			score = max(score, likeness(&build.Setup, s))
		}
		if score > best {
			best, likeliest = score, nil
		}
		if score == best {
			likeliest = append(likeliest, build)
		}
	}
	return likeliest
}

// likeness weighs the number of fields above their cells, and those above the place of slot 1's HQ.
func likeness(setup *sim.Setup, s *state.State) (score int) {
	if len(s.Economy.Fields) == len(setup.Fields) {
		score += 4
	}
	if slices.EqualFunc(s.Economy.Fields, setup.Fields, func(a, b state.Deposit) bool { return a.Cell == b.Cell }) {
		score += 2
	}
	isHQ := func(b state.Building) bool { return b.Origin == setup.HQs[1] && b.Definition.Role() == rules.HQ }
	if slices.ContainsFunc(s.Construction.Buildings, isHQ) {
		score++
	}
	return score
}

// factionsOf returns the factions of slots 0 and 1. A corrupted value becomes one of the two that exist.
func factionsOf(s *state.State) [2]nova.Faction {
	return [2]nova.Faction{s.Economy.Players[0].Faction % 2, s.Economy.Players[1].Faction % 2}
}

// likeliestSeed works out a seed from each stored PRNG word, and takes the one that best explains them all.
// Copying the words instead would hide a fault in one of them.
func likeliestSeed(states ...*state.State) nova.Seed {
	var seeds []nova.Seed
	for _, s := range states {
		seeds = append(seeds, s.Kernel.Seeds()[0], s.Kernel.Seeds()[1])
	}
	wrongBits := func(seed nova.Seed) (count int) {
		for _, s := range states {
			for i, word := range state.PRNGWords(seed) {
				if wrong := bits.OnesCount64(word ^ s.Kernel.PRNG[i]); wrong > 0 {
					count += 256 + wrong // a word that fits outweighs any number of bits
				}
			}
		}
		return count
	}
	return slices.MinFunc(seeds, func(a, b nova.Seed) int { return cmp.Compare(wrongBits(a), wrongBits(b)) })
}
