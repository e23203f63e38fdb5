package triage

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// resimulate plays the clean run to the desync and sets the window. If it cannot,
// it returns where the game throws in the recording, or else the obstacle in words.
func (q *inquiry) resimulate(ctx context.Context, agreed, desync nova.Tick) (fault *sim.Fault, obstacle string) {
	if obstacle = q.settleCommands(desync); obstacle != "" {
		q.Needs = append(q.Needs, relayRecording)
		return nil, obstacle
	}
	if q.timeline == nil {
		return nil, q.resimulateFromOpening(ctx, agreed, desync)
	}
	p, problem := q.playRecording(ctx, agreed)
	if problem == nil {
		if q.window, problem = q.playWindow(ctx, &p.Kernel, agreed, desync); problem == nil {
			return nil, ""
		}
		// The player can say more, if the recording goes that far.
		if replayed, cause := q.playRecording(ctx, desync); cause != nil {
			p, problem = replayed, cause
		}
	}
	if p != nil && p.Fault != nil {
		return p.Fault, ""
	}
	return nil, explainFailure(problem)
}

// settleCommands takes the relay's list as far as it goes, and the rest from the diagnostics.
func (q *inquiry) settleCommands(desync nova.Tick) (obstacle string) {
	known := nova.Tick(0)
	if q.timeline != nil {
		if q.commands, known = commandsThrough(q.timeline.Recording, desync), q.timeline.Recording.LastTick; known >= desync {
			return ""
		}
	}
	var lists [][]command.Record
	for _, f := range q.diagnostics {
		if f != nil && f.Recording.Damage == nil {
			lists = append(lists, slices.DeleteFunc(commandsThrough(f.Recording, desync), func(r command.Record) bool { return r.TargetTick() <= known }))
		}
	}
	switch {
	case len(lists) == 0:
		return "No file holds all of the commands, so the match cannot be re-simulated."
	case len(lists) == 2 && !slices.EqualFunc(lists[0], lists[1], command.Record.Equal):
		return "The clients applied different commands, and only the relay knows which list is right."
	}
	q.commands = append(q.commands, lists[0]...)
	return ""
}

func (q *inquiry) playWindow(ctx context.Context, k *sim.Kernel, agreed, desync nova.Tick) (*window, *nova.Error) {
	for k.Tick() < agreed {
		if ctx.Err() != nil {
			return nil, interruption()
		} else if problem := playTick(k, commandsOf(q.commands, k.Tick()+1)); problem != nil {
			return nil, problem
		} else if q.options.Progress != nil && k.Tick()%64 == 0 {
			q.options.Progress(int(k.Tick()/64), int(desync/64))
		}
	}
	return newWindow(k, q.commands, desync)
}

// resimulateFromOpening guesses that the match began as the shipped game's do. A
// wrong guess can blame nobody, since that takes a client that matches the result.
func (q *inquiry) resimulateFromOpening(ctx context.Context, agreed, desync nova.Tick) (obstacle string) {
	var states []*state.State
	var factions [][2]nova.Faction
	for _, c := range q.clients {
		if s := c.state; s != nil && s.Size() == sim.StandardSize {
			states, factions = append(states, s), append(factions, [2]nova.Faction{s.Economy.Players[0].Faction % 2, s.Economy.Players[1].Faction % 2})
		}
	}
	obstacle = "The match did not begin with the game's standard opening, so it cannot be re-simulated."
	fewest := -1
	for _, pair := range slices.Compact(factions) {
		w, problem := q.playWindow(ctx, sim.Opening(likeliestSeed(states), pair), agreed, desync)
		if problem != nil {
			obstacle = "Starting from the game's standard opening, which is a guess: " + lowerFirst(explainFailure(problem))
			continue
		}
		count := len(state.Compare(w.end(), states[0]))
		if len(states) == 2 {
			count = min(count, len(state.Compare(w.end(), states[1])))
		}
		if fewest < 0 || count < fewest {
			q.window, fewest = w, count
		}
	}
	if q.window != nil {
		return ""
	}
	q.Needs = append(q.Needs, relayRecording)
	return obstacle
}

// likeliestSeed inverts each PRNG word, and takes the seed whose words are nearest
// to all that are stored. Copying the words would hide a fault in one of them.
func likeliestSeed(states []*state.State) nova.Seed {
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

func lowerFirst(sentence string) string { return fmt.Sprintf("%c%s", sentence[0]|0x20, sentence[1:]) }
