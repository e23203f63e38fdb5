package diff

import (
	"slices"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/snapshot"
)

// compareStates takes two files that hold a single state each. It plays nothing, so it serves any build.
func (c *comparison) compareStates() {
	a, b := c.files[sideA], c.files[sideB]
	haveCommands := a.Format == recording.Diagnostic && b.Format == recording.Diagnostic
	if haveCommands && state.PRNGOf(a.Snapshot) == state.PRNGOf(b.Snapshot) {
		c.compareLists(min(a.LastTick, b.LastTick))
	}
	c.concludeStates(state.CompareSnapshots(a.Snapshot, b.Snapshot), [2]nova.Tick{a.LastTick, b.LastTick})
}

func (c *comparison) concludeStates(found *state.Comparison, ticks [2]nova.Tick) {
	c.listFields(found, ticks)
	switch {
	case c.Kind == Commands: // they diverged before
	case len(found.Differences) == 0:
		c.LastAgreeingTick = &ticks[sideA]
	default:
		if c.Kind != Playback {
			c.Kind = State
		}
		c.Blocks = found.Blocks()
		if ticks[sideA] == ticks[sideB] {
			c.FirstDivergingTick = &ticks[sideA]
		}
		if found.OnlyInFlight() {
			c.say("That is only the bookkeeping of commands in flight: the simulations agree.")
		}
	}
}

// compareWithState plays one file to the tick of the other's single state.
func (c *comparison) compareWithState(played side) {
	if c.compareSeeds() {
		return
	}
	stored := played.other()
	timeline, single, tick := c.files[played], c.files[stored], c.files[stored].LastTick
	if single.Format == recording.Diagnostic {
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
	var states [2]*snapshot.Snapshot
	states[played], states[stored] = timeline.Snapshot, single.Snapshot
	if tick != timeline.FirstTick {
		p := c.playTo(played, tick)
		if p == nil {
			c.say("The states cannot be compared, since playback does not get to tick %d.", tick)
			return
		}
		states[played] = p.Kernel.State().Snapshot()
	}
	found := state.CompareSnapshots(states[sideA], states[sideB])
	if c.Kind == "" && len(found.Differences) > 0 {
		c.blamePlayback(played, tick)
	}
	c.concludeStates(found, [2]nova.Tick{tick, tick})
	// A client that reported this state at the desync also reported every checkpoint.
	reported := func(form state.HashForm) bool {
		hash, known := form.HashOf(single.Snapshot)
		return known && slices.Contains(timeline.Desync.Hashes[:], hash)
	}
	if c.Kind == State && timeline.Desync != nil && slices.ContainsFunc(state.HashForms[:], reported) {
		c.LastAgreeingTick = new(max(timeline.Desync.Tick-novarec2.CheckpointInterval, timeline.FirstTick))
	}
}

// compareSeeds reports whether the inputs are known to be of different matches.
func (c *comparison) compareSeeds() (differ bool) {
	a, knownA := c.inputs[sideA].seed()
	b, knownB := c.inputs[sideB].seed()
	if !knownA || !knownB || a == b {
		return false
	}
	c.divergeAt(Fingerprint, 0)
	c.addDifference("fingerprint.start_seed", "", text(a), text(b))
	c.say("The files are of different matches: they differ in start_seed.")
	return true
}

// listFields adds the differences of two states, and says how many there are.
func (c *comparison) listFields(found *state.Comparison, ticks [2]nova.Tick) {
	listed := fieldDifferences(found, found.Differences)
	c.Differences = append(c.Differences, listed...)
	switch what := extentOf(found, listed); {
	case ticks[sideA] != ticks[sideB]:
		c.say("The states are of ticks %d and %d, and differ in %s.", ticks[sideA], ticks[sideB], what)
	case len(listed) == 0:
		c.say("The states at %s are equal.", words.Tick(ticks[sideA]))
	default:
		c.say("The states at %s differ in %s.", words.Tick(ticks[sideA]), what)
	}
	c.describeBytes(found)
}

func extentOf(found *state.Comparison, listed []Difference) string {
	return words.Extent(len(listed)-len(found.AsBytes), len(found.AsBytes))
}

func (c *comparison) describeBytes(found *state.Comparison) {
	for _, block := range found.AsBytes {
		c.say("%s", block.Sentence([2]string{"a", "b"}))
	}
}

// fieldDifferences gives one difference for each path. Rows of a table are paired by what they are about, so where
// the states have different rows in one place, that path comes twice. It becomes one, between the two values there.
func fieldDifferences(found *state.Comparison, differences []state.Difference) []Difference {
	count := map[state.Path]int{}
	for _, d := range differences {
		count[d.Field().Path]++
	}
	var inA, inB map[state.Path]*state.Field
	if len(count) < len(differences) {
		inA, inB = fieldsByPath(found.A), fieldsByPath(found.B)
	}
	listed := []Difference{}
	for _, d := range differences {
		path := d.Field().Path
		if count[path] > 1 {
			d = state.Difference{A: inA[path], B: inB[path]}
		}
		if a, b := d.Values(); count[path] == 1 || count[path] > 1 && a.String() != b.String() {
			listed = append(listed, Difference{path.String(), d.Subject(found.A, found.B), a, b})
		}
		count[path] = 0
	}
	return listed
}

func fieldsByPath(s *state.State) map[state.Path]*state.Field {
	byPath := map[state.Path]*state.Field{}
	for _, field := range s.Fields() {
		byPath[field.Path] = &field
	}
	return byPath
}
