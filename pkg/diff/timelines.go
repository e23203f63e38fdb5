package diff

import (
	"slices"

	"github.com/novarec/novarec/internal/play/player"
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
	c.partAt(Fingerprint, 0)
	c.note(fingerprintsDiffer{differences[0].Field, a.Build == b.Build})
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
	switch {
	case c.files[shorter].Damage != nil || a.FrameCount == b.FrameCount && b.Damage != nil:
		c.note(soundPartsAgree{end})
	case a.FrameCount != b.FrameCount:
		c.partAt(Length, end+1)
		c.addDifference("last_tick", "", number(a.LastTick), number(b.LastTick))
		c.note(endsSooner{shorter, end})
	case a.Format != b.Format:
		relay := sideA
		if b.Format == recording.Relay {
			relay = sideB
		}
		c.note(timelinesEqual{a.RecordCount, end})
		c.note(formatsDiffer{relay, c.files[relay].Desync != nil})
	case reports.inEither():
		c.explainHashes(reports)
		c.listEndings()
	case a.Format == recording.Relay && *a.End != *b.End:
		c.Kind = Ending
		c.note(endingsDiffer{end})
		c.listEndings()
	case a.Format == recording.Replay && *a.FinalHash != *b.FinalHash:
		c.explainFinalHashes(end)
	default:
		c.note(timelinesEqual{a.RecordCount, end})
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
	// A replay has no hash between its first and its last, so the states may have parted at any tick.
	c.Kind, c.LastAgreeingTick = FinalHash, nil
	c.addDifference("final_state_hash", "", text(a), text(b))
	c.note(finalHashesDiffer{})
	p := c.playThrough(end)
	if p != nil {
		c.note(playbackAgrees{p.Kernel.Hash() == a, p.Kernel.Hash() == b})
	}
}

// playThrough plays file a through the tick at which the files disagree, to see
// which is right. So a refutation at that very tick is no cause for a warning.
func (c *comparison) playThrough(tick nova.Tick) *player.Player {
	p := c.playTo(sideA, tick)
	if refutation := c.refutations[sideA]; refutation != nil && *refutation.Tick == tick {
		c.refutations[sideA] = nil
	}
	return p
}

func (c *comparison) explainFrames(a, b command.Frame) {
	tick := min(a.Tick, b.Tick)
	switch {
	case a.Tick != b.Tick:
		c.partAt(Commands, tick)
		c.addDifference("tick", "the first frame", number(a.Tick), number(b.Tick))
		c.note(firstTicksDiffer{})
	case !sameCommands(a.Records, b.Records):
		c.listCommands(tick, a.Records, b.Records)
		c.showEffect(tick)
	default:
		c.listResults(a, b)
		p := c.playThrough(tick)
		if p != nil {
			_, results := p.Kernel.Executed()
			c.note(playbackAgrees{slices.Equal(results, a.Results), slices.Equal(results, b.Results)})
		}
	}
}

// showEffect plays the shared ticks once, and only the parted tick twice.
func (c *comparison) showEffect(tick nova.Tick) {
	first := c.playTo(sideA, tick-1)
	if first == nil {
		c.note(effectUnknown{})
		return
	}
	second := &player.Player{}
	second.Fork(first)
	second.SwitchTo(c.files[sideB])
	for s, p := range []*player.Player{first, second} {
		problem := p.Step()
		if problem != nil {
			c.addProblem(side(s), problem)
			c.note(effectUnknown{})
			return
		}
	}
	c.Blocks = blocksOf(c.listFields(first.Kernel.State(), second.Kernel.State()))
}
