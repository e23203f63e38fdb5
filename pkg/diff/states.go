package diff

import (
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/recording"
)

// decode returns nil if the file's state cannot be read.
func (c *comparison) decode(side int) *state.State {
	s, problem := state.Decode(c.files[side].Snapshot)
	c.fail(side, problem)
	return s
}

func (c *comparison) compareStates() {
	a, b := c.decode(0), c.decode(1)
	if a == nil || b == nil {
		c.compareBlocks()
		return
	}
	if c.files[0].Format == recording.Diagnostic && c.files[1].Format == recording.Diagnostic && a.Kernel.PRNG == b.Kernel.PRNG {
		c.compareLists(min(a.Kernel.Tick, b.Kernel.Tick))
	}
	c.concludeStates(a, b)
}

// compareBlocks serves states of a layout that we do not know.
func (c *comparison) compareBlocks() {
	if a, b := c.files[0].Snapshot, c.files[1].Snapshot; a.StateHash != b.StateHash {
		c.Kind = State
		c.differ("state_hash", "", text(a.StateHash), text(b.StateHash))
		c.say("The states differ, but their fields cannot be compared.")
	} else {
		c.say("The state hashes are equal, but the fields cannot be compared.")
	}
}

func (c *comparison) concludeStates(a, b *state.State) {
	if c.listFields(a, b) > 0 && c.Kind == "" {
		if c.Kind = State; a.Kernel.Tick == b.Kernel.Tick {
			c.partAt(State, a.Kernel.Tick)
		}
	}
}

// compareWithState plays one file to the tick of the other's single state.
func (c *comparison) compareWithState(played, stored int) {
	timeline, tick := c.files[played], c.files[stored].LastTick
	var states [2]*state.State
	if states[stored] = c.decode(stored); states[stored] == nil {
		c.say("The files cannot be compared.")
		return
	}
	// Two PRNG words that lead back to one seed vouch for it.
	if start, _ := state.Decode(timeline.Snapshot); start != nil {
		states[played] = start
		if a, b := states[0].Kernel.Seeds(), states[1].Kernel.Seeds(); a[0] == a[1] && b[0] == b[1] && a != b {
			c.partAt(Fingerprint, 0)
			c.differ("fingerprint.start_seed", "", text(a[0]), text(b[0]))
			c.say("The files are of different matches: they differ in start_seed.")
			return
		}
	}
	if c.files[stored].Format == recording.Diagnostic {
		c.compareLists(min(tick, timeline.LastTick))
	}
	if !timeline.Covers(tick) {
		if c.Kind == "" && timeline.Damage == nil {
			c.partAt(Length, min(tick, timeline.LastTick+1))
			c.differ("last_tick", "", number(c.files[0].LastTick), number(c.files[1].LastTick))
		}
		c.say("File %s holds the state at %s, and %s covers only ticks %d to %d.",
			sideNames[stored], words.Tick(tick), sideNames[played], timeline.FirstTick, timeline.LastTick)
	} else if p := c.playTo(played, tick); p != nil {
		states[played] = p.Kernel.State()
		c.concludeStates(states[0], states[1])
	} else {
		c.say("The states cannot be compared, since playback does not get to tick %d.", tick)
	}
}
