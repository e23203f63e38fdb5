package diff

import (
	"slices"

	"github.com/novarec/novarec/internal/player"
	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

func (c *comparison) compareTimelines() {
	a, b := c.files[0], c.files[1]
	if c.compareFingerprints(a.Fingerprint, b.Fingerprint) {
		return
	}
	frames, parted := firstPartedFrames(a, b)
	hashTick, hashesPart := firstPartedHash(a, b)
	// A command is in the clients' hashes from when it is given, before its own tick.
	if hashesPart && (!parted || hashTick < frames[0].Tick && frames[0].Tick-hashTick >= a.Fingerprint.InputDelayTicks) {
		c.explainHashes(hashTick)
		return
	}
	shorter := 0
	if b.FrameCount < a.FrameCount {
		shorter = 1
	}
	switch end := c.files[shorter].LastTick; {
	case parted:
		c.explainFrames(frames)
	case c.files[shorter].Damage != nil || a.FrameCount == b.FrameCount && b.Damage != nil:
		c.say("The files agree as far as both can be read, through %s.", words.Tick(end))
	case a.FrameCount != b.FrameCount:
		c.partAt(Length, end+1)
		c.differ("last_tick", "", number(a.LastTick), number(b.LastTick))
		c.say("The files agree through %s, where %s ends and %s goes on.", words.Tick(end), sideNames[shorter], sideNames[1-shorter])
	case a.FinalHash != nil && b.FinalHash != nil && *a.FinalHash != *b.FinalHash:
		c.Kind = FinalHash
		c.differ("final_state_hash", "", text(a.FinalHash), text(b.FinalHash))
		c.say("Every tick is equal, but the final state hashes differ.")
		if p := c.playTo(0, end); p != nil {
			c.sayWhoIsRight(p.Kernel.Hash() == *a.FinalHash, p.Kernel.Hash() == *b.FinalHash)
		}
	default:
		c.say("The files are equal: the same match, with the same %s through %s.", words.Count(a.RecordCount, "command"), words.Tick(end))
	}
}

func firstPartedFrames(a, b *recording.Recording) (frames [2]command.Frame, parted bool) {
	x, y := &frames[0], &frames[1]
	for first, second := a.Cursor(), b.Cursor(); first.Next(x) && second.Next(y); {
		if x.Tick != y.Tick || !sameCommands(x.Records, y.Records) || a.Format == b.Format && !slices.Equal(x.Results, y.Results) {
			return frames, true
		}
	}
	return frames, false
}

func sameCommands(a, b []command.Record) bool { return slices.EqualFunc(a, b, command.Record.Equal) }

// reportedHashes returns the clients' hashes at a file's nth hash tick.
func reportedHashes(r *recording.Recording, n int) (tick nova.Tick, hashes [2]nova.Hash, found bool) {
	switch {
	case n < len(r.Checkpoints):
		return r.Checkpoints[n].Tick, [2]nova.Hash{r.Checkpoints[n].Hash, r.Checkpoints[n].Hash}, true
	case n == len(r.Checkpoints) && r.Desync != nil:
		return r.Desync.Tick, r.Desync.Hashes, true
	}
	return 0, hashes, false
}

func firstPartedHash(a, b *recording.Recording) (nova.Tick, bool) {
	for n := 0; ; n++ {
		tick, x, inA := reportedHashes(a, n)
		if _, y, inB := reportedHashes(b, n); !inA || !inB || x != y {
			return tick, inA && inB
		}
	}
}

func (c *comparison) explainHashes(tick nova.Tick) {
	c.partAt(Checkpoint, tick)
	c.say("The files part at %s: the commands are the same, but the clients reported different hashes.", words.Tick(tick))
	var hashes [2][2]nova.Hash
	for side, r := range c.files {
		for n, at := 0, tick+1; at != tick; n++ {
			at, hashes[side], _ = reportedHashes(r, n)
		}
	}
	if a, b := hashes[0], hashes[1]; a[0] == a[1] && b[0] == b[1] {
		c.differ("checkpoint.state_hash", "", text(a[0]), text(b[0]))
	} else {
		c.differ("desync.slot0_hash", "slot 0", text(a[0]), text(b[0]))
		c.differ("desync.slot1_hash", "slot 1", text(a[1]), text(b[1]))
		c.Differences = slices.DeleteFunc(c.Differences, func(d Difference) bool { return d.A == d.B })
	}
	if p := c.playTo(0, tick); p != nil {
		live := p.Kernel.LiveHash(p.InFlight())
		c.sayWhoIsRight(hashes[0] == [2]nova.Hash{live, live}, hashes[1] == [2]nova.Hash{live, live})
	}
}

func (c *comparison) sayWhoIsRight(a, b bool) {
	switch {
	case a:
		c.say("Playback agrees with a.")
	case b:
		c.say("Playback agrees with b.")
	default:
		c.say("Playback agrees with neither.")
	}
}

func (c *comparison) explainFrames(frames [2]command.Frame) {
	a, b := frames[0], frames[1]
	tick := min(a.Tick, b.Tick)
	switch {
	case a.Tick != b.Tick:
		c.partAt(Commands, tick)
		c.differ("tick", "the first frame", number(a.Tick), number(b.Tick))
		c.say("The files begin at different ticks.")
	case !sameCommands(a.Records, b.Records):
		c.listCommands(tick, a.Records, b.Records)
		c.showEffect(tick)
	default:
		c.listResults(a, b)
		if p := c.playTo(0, tick); p != nil {
			_, results := p.Kernel.Executed()
			c.sayWhoIsRight(slices.Equal(results, a.Results), slices.Equal(results, b.Results))
		}
	}
}

// showEffect plays the shared ticks once, and only the parted tick twice.
func (c *comparison) showEffect(tick nova.Tick) {
	var second player.Player
	if first := c.playTo(0, tick-1); first != nil {
		second.Fork(first)
		second.SwitchTo(c.files[1])
		if !c.fail(0, first.Step()) && !c.fail(1, second.Step()) {
			c.listFields(first.Kernel.State(), second.Kernel.State())
			return
		}
	}
	c.say("What that did to the state is unknown, since playback does not get there.")
}
