package diff

import (
	"context"
	"slices"

	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/recording"
)

// decode returns nil if the file's state cannot be read.
func (c *comparison) decode(s side) *state.State {
	decoded, problem := state.Decode(c.files[s].Snapshot)
	c.addProblem(s, problem)
	return decoded
}

// compareStates takes two files that hold a single state each.
func (c *comparison) compareStates() {
	a, b := c.decode(sideA), c.decode(sideB)
	if a == nil || b == nil {
		c.compareStoredHashes()
		return
	}
	haveCommands := c.files[sideA].Format == recording.Diagnostic && c.files[sideB].Format == recording.Diagnostic
	if haveCommands && a.Kernel.PRNG == b.Kernel.PRNG {
		c.compareLists(min(a.Kernel.Tick, b.Kernel.Tick))
	}
	c.concludeStates(a, b)
}

// compareStoredHashes serves states of a layout that we do not know.
func (c *comparison) compareStoredHashes() {
	a, b := c.files[sideA].Snapshot, c.files[sideB].Snapshot
	if a.StateHash == b.StateHash {
		c.say("The state hashes are equal, but the fields cannot be compared.")
	} else {
		c.say("The states differ, but their fields cannot be compared.")
		c.Kind = State
		c.Blocks = hashtrace.RowOf(a).Differing(hashtrace.RowOf(b)).Blocks()
		c.addDifference("state_hash", "", text(a.StateHash), text(b.StateHash))
	}
}

func (c *comparison) concludeStates(a, b *state.State) {
	differences := c.listFields(a, b)
	switch {
	case c.Kind != "": // the commands diverged before
	case len(differences) == 0:
		c.LastAgreeingTick = new(a.Kernel.Tick)
	default:
		c.Kind = State
		c.Blocks = blocksOf(differences)
		if a.Kernel.Tick == b.Kernel.Tick {
			c.divergeAt(State, a.Kernel.Tick)
		}
		if !slices.ContainsFunc(differences, func(d state.Difference) bool { return !isBookkeeping(d) }) {
			c.say("That is only the bookkeeping of commands in flight: the simulations agree.")
		}
	}
}

// compareWithState plays one file to the tick of the other's single state.
func (c *comparison) compareWithState(played side) {
	stored := played.other()
	timeline, tick := c.files[played], c.files[stored].LastTick
	var states [2]*state.State
	states[stored] = c.decode(stored)
	if states[stored] == nil {
		c.cannotCompare("")
		return
	}
	states[played], _ = state.Decode(timeline.Snapshot) // playback reports a failure
	if states[played] != nil && c.compareSeeds(states[sideA], states[sideB]) {
		return
	}
	if c.files[stored].Format == recording.Diagnostic {
		c.compareLists(min(tick, timeline.LastTick))
	}
	if !timeline.Covers(tick) {
		if c.Kind == "" && timeline.Damage == nil {
			c.divergeAt(Length, min(tick, timeline.LastTick+1))
			c.addDifference("last_tick", "", number(c.files[sideA].LastTick), number(c.files[sideB].LastTick))
		}
		c.say("File %s holds the state at %s, and %s covers only ticks %d to %d.",
			stored, words.Tick(tick), played, timeline.FirstTick, timeline.LastTick)
		return
	}
	p := c.playTo(played, tick)
	if p == nil {
		c.say("The states cannot be compared, since playback does not get to tick %d.", tick)
		return
	}
	states[played] = p.Kernel.State()
	c.concludeStates(states[sideA], states[sideB])
	c.refutations[played] = p.Vouch(context.Background()).Refutation
	if c.Kind == State && c.refutations[played] == nil {
		c.agreeAtLastCheckpoint(timeline, c.files[stored])
	}
}

// compareSeeds reports whether the states are of different matches. Two PRNG
// words that lead back to one seed vouch for it.
func (c *comparison) compareSeeds(first, second *state.State) (differ bool) {
	a, b := first.Kernel.Seeds(), second.Kernel.Seeds()
	if a[0] != a[1] || b[0] != b[1] || a == b {
		return false
	}
	c.divergeAt(Fingerprint, 0)
	c.addDifference("fingerprint.start_seed", "", text(a[0]), text(b[0]))
	c.say("The files are of different matches: they differ in start_seed.")
	return true
}

// agreeAtLastCheckpoint applies if the single state is one that a client of this
// very recording reported. That client then also reported every checkpoint.
func (c *comparison) agreeAtLastCheckpoint(timeline, single *recording.Recording) {
	if timeline.Desync == nil || !slices.Contains(timeline.Desync.Hashes[:], single.Snapshot.StateHash) {
		return
	}
	c.LastAgreeingTick = new(hashTickBefore(timeline, len(timeline.Checkpoints)))
}
