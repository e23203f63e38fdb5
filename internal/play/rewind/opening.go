package rewind

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// usualDelay is the input delay that the relay offers unless told otherwise.
const usualDelay nova.Tick = 3

// ScriptFrom is the old name of MatchFrom.
var ScriptFrom = MatchFrom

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

// buildsFor lists the builds whose opening has the state's Aetherium fields,
// newest first. If none has, a field may be what went wrong, and it lists all.
func buildsFor(s *state.State) []*builds.Build {
	candidates := slices.DeleteFunc(slices.Clone(builds.All), func(b *builds.Build) bool {
		return !slices.EqualFunc(b.Setup.Fields, s.Economy.Fields,
			func(a, b state.Deposit) bool { return a.Cell == b.Cell })
	})
	if len(candidates) == 0 {
		candidates = slices.Clone(builds.All)
	}
	slices.Reverse(candidates)
	return candidates
}

// Factions returns those of slots 0 and 1. One that the game lacks becomes one that it has.
func Factions(s *state.State) [2]nova.Faction {
	return [2]nova.Faction{s.Economy.Players[0].Faction % 2, s.Economy.Players[1].Faction % 2}
}

// LikeliestSeed inverts each PRNG word, and takes the seed whose words are nearest to all that are stored.
// Copying the words would hide a fault in one of them.
func LikeliestSeed(states ...*state.State) nova.Seed {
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
