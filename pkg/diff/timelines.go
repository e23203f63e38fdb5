package diff

import (
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// compareTimelines takes two files that are each a relay recording or a replay.
func (c *comparison) compareTimelines() {
	a, b := c.files[sideA], c.files[sideB]
	if c.compareFingerprints(a.Fingerprint, b.Fingerprint) {
		return
	}
	frames, framesDiffer := firstUnequalFrames(a, b)
	reports := firstUnequalReports(a, b)
	switch {
	case reports.inBoth() && (!framesDiffer || c.givenAfter(frames[sideA].Tick, reports.of[sideA].tick)):
		c.explainHashes(reports)
	case framesDiffer:
		c.explainFrames(frames[sideA], frames[sideB])
	default:
		c.compareEnds(reports)
	}
}

// givenAfter reports whether the commands that run at one tick were given too late
// for a hash. A command is in the clients' hashes from when it is given.
func (c *comparison) givenAfter(runs, hashed nova.Tick) bool {
	return hashed < runs && runs-hashed >= c.files[sideA].Fingerprint.InputDelayTicks
}

func (c *comparison) compareFingerprints(a, b *fingerprint.Fingerprint) (differ bool) {
	differences := fingerprint.Compare(a, b)
	if len(differences) == 0 {
		return false
	}
	for _, d := range differences {
		c.addDifference("fingerprint."+d.Field, "", d.A, d.B)
	}
	c.divergeAt(Fingerprint, 0)
	origin := "are of different matches"
	if a.Build != b.Build {
		origin = "come from different builds of the game"
	}
	c.say("The files %s: their fingerprints differ in %s.", origin, differences[0].Field)
	return true
}

func firstUnequalFrames(a, b *recording.Recording) (frames [2]command.Frame, found bool) {
	x, y := &frames[sideA], &frames[sideB]
	for first, second := a.Cursor(), b.Cursor(); first.Next(x) && second.Next(y); {
		resultsDiffer := a.Format == b.Format && !slices.Equal(x.Results, y.Results)
		if x.Tick != y.Tick || !sameCommands(x.Records, y.Records) || resultsDiffer {
			return frames, true
		}
	}
	return frames, false
}

// compareEnds takes files that agree in every frame and hash that both have.
func (c *comparison) compareEnds(reports unequalReports) {
	a, b := c.files[sideA], c.files[sideB]
	shorter := sideA
	if b.FrameCount < a.FrameCount {
		shorter = sideB
	}
	end := c.files[shorter].LastTick
	c.LastAgreeingTick = &end
	equal := fmt.Sprintf("The files are equal: the same match, with the same %s through %s.",
		words.Count(a.RecordCount, "command"), words.Tick(end))
	switch {
	case c.files[shorter].Damage != nil || a.FrameCount == b.FrameCount && b.Damage != nil:
		c.say("The files agree as far as both can be read, through %s.", words.Tick(end))
	case a.FrameCount != b.FrameCount:
		c.endsSooner(shorter, [2]nova.Tick{a.LastTick, b.LastTick})
	case a.Format != b.Format:
		c.say("%s", equal)
		if s := slices.IndexFunc(c.files[:], func(r *recording.Recording) bool { return r.Desync != nil }); s >= 0 {
			c.say("File %s ends in a desync, which a replay has no way to store.", side(s))
		} else {
			c.say("A relay recording and a replay store different hashes, so only their commands were compared.")
		}
	case reports.inEither():
		c.explainHashes(reports)
		c.listEndings()
	case a.Format == recording.Relay && *a.End != *b.End:
		c.Kind = Ending
		c.say("Every command and hash is equal through %s, but the files end differently.", words.Tick(end))
		c.listEndings()
	case a.Format == recording.Replay && *a.FinalHash != *b.FinalHash:
		c.explainFinalHashes(end)
	default:
		c.say("%s", equal)
	}
}

func (c *comparison) listEndings() {
	a, b := c.files[sideA].End, c.files[sideB].End
	if a.Reason != b.Reason {
		c.addDifference("end.reason", "", text(a.Reason), text(b.Reason))
	}
	if a.TerminalTick != b.TerminalTick {
		c.addDifference("end.terminal_tick", "", number(a.TerminalTick), number(b.TerminalTick))
	}
}

func (c *comparison) explainFinalHashes(end nova.Tick) {
	a, b := *c.files[sideA].FinalHash, *c.files[sideB].FinalHash
	// A replay has no hash between its first and its last, so the states may have diverged at any tick.
	c.Kind, c.LastAgreeingTick = FinalHash, nil
	c.addDifference("final_state_hash", "", text(a), text(b))
	c.say("Every tick is equal, but the final state hashes differ.")
	p := c.playThrough(end)
	if p != nil {
		c.playbackAgrees(p.Kernel.Hash() == a, p.Kernel.Hash() == b)
	}
}

// playThrough plays file a through the tick at which the files disagree, to see
// which is right. So a refutation from that tick on is no cause for a warning.
func (c *comparison) playThrough(tick nova.Tick) *player.Player {
	p := c.playTo(sideA, tick)
	if refutation := c.trust[sideA].Refutation; refutation != nil && *refutation.Tick >= tick {
		c.trust[sideA] = player.Trust{}
	}
	return p
}

func (c *comparison) playbackAgrees(withA, withB bool) {
	which := "neither"
	if withA {
		which = "a"
	} else if withB {
		which = "b"
	}
	c.say("Playback agrees with %s.", which)
}

func (c *comparison) explainFrames(a, b command.Frame) {
	tick := min(a.Tick, b.Tick)
	switch {
	case a.Tick != b.Tick:
		c.divergeAt(Commands, tick)
		c.addDifference("tick", "the first frame", number(a.Tick), number(b.Tick))
		c.say("The files begin at different ticks.")
	case !sameCommands(a.Records, b.Records):
		c.listCommands(tick, a.Records, b.Records)
		c.showEffect(tick)
	default:
		c.listResults(a, b)
		p := c.playThrough(tick)
		if p != nil {
			_, results := p.Kernel.Executed()
			c.playbackAgrees(slices.Equal(results, a.Results), slices.Equal(results, b.Results))
		}
	}
}

// showEffect plays the shared ticks once, and only the first that differs twice.
func (c *comparison) showEffect(tick nova.Tick) {
	const unknown = "What that did to the state is unknown, since playback does not get there."
	first := c.playTo(sideA, tick-1)
	if first == nil {
		c.say(unknown)
		return
	}
	// A hash of either file can vouch for the ticks that they share.
	if trust := c.trust[sideA]; trust.Refutation != nil && !trust.Covers(tick-1) && !c.forced {
		if c.playTo(sideB, tick-1); c.trust[sideB].Refutation != nil || !c.trust[sideB].Covers(tick-1) {
			c.say("What that did to the state is unknown.")
			return
		}
		c.trust[sideA] = player.Trust{}
	}
	second := &player.Player{}
	second.Fork(first)
	second.SwitchTo(c.files[sideB])
	for s, p := range []*player.Player{first, second} {
		problem := p.Step()
		if problem != nil {
			c.addProblem(side(s), problem)
			c.say(unknown)
			return
		}
	}
	effect := state.CompareSnapshots(first.Kernel.State().Snapshot(), second.Kernel.State().Snapshot())
	c.Blocks = effect.Blocks()
	c.listFields(effect, [2]nova.Tick{tick, tick})
}
