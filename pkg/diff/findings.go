package diff

import (
	"fmt"

	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A finding is one conclusion of a comparison. This file has all of them, and all the package's English.
type finding interface{ sentence() string }

type incomparable struct{}

func (incomparable) sentence() string { return "The files cannot be compared." }

type fingerprintsDiffer struct {
	field     string
	sameBuild bool
}

func (f fingerprintsDiffer) sentence() string {
	if f.sameBuild {
		return fmt.Sprintf("The files are of different matches: their fingerprints differ in %s.", f.field)
	}
	return fmt.Sprintf("The files come from different builds of the game: their fingerprints differ in %s.", f.field)
}

type seedsDiffer struct{}

func (seedsDiffer) sentence() string {
	return "The files are of different matches: they differ in start_seed."
}

type firstTicksDiffer struct{}

func (firstTicksDiffer) sentence() string { return "The files begin at different ticks." }

// commandDiffers is the first command of a tick that is not the same in both files.
type commandDiffers struct {
	record command.Record
	// onlyIn is nil if both files have a command of this slot and sequence.
	onlyIn *side
}

func (f commandDiffers) sentence() string {
	tick := words.Tick(f.record.TargetTick())
	if f.onlyIn != nil {
		return fmt.Sprintf("The files part at %s: only %s has %s.", tick, f.onlyIn, f.record)
	}
	return fmt.Sprintf("The files part at %s: %s differs.", tick, f.record)
}

type resultDiffers struct{ record command.Record }

func (f resultDiffers) sentence() string {
	return fmt.Sprintf("The files part at %s: %s has different results.", words.Tick(f.record.TargetTick()), f.record)
}

type hashesDiffer struct{ tick nova.Tick }

func (f hashesDiffer) sentence() string {
	return fmt.Sprintf("The files part at %s: the commands are the same, but the clients reported different hashes.",
		words.Tick(f.tick))
}

// hashMissing is a checkpoint or desync that only one file has, though both have its tick.
type hashMissing struct {
	tick     nova.Tick
	onlyIn   side
	isDesync bool
}

func (f hashMissing) sentence() string {
	entry := "checkpoint"
	if f.isDesync {
		entry = "desync"
	}
	return fmt.Sprintf("The files part at %s: the commands are the same, but only %s has the %s there.",
		words.Tick(f.tick), f.onlyIn, entry)
}

type finalHashesDiffer struct{}

func (finalHashesDiffer) sentence() string {
	return "Every tick is equal, but the final state hashes differ."
}

type endingsDiffer struct{ tick nova.Tick }

func (f endingsDiffer) sentence() string {
	return fmt.Sprintf("Every command and hash is equal through %s, but the files end differently.", words.Tick(f.tick))
}

type endsSooner struct {
	shorter side
	tick    nova.Tick
}

func (f endsSooner) sentence() string {
	return fmt.Sprintf("The files agree through %s, where %s ends and %s goes on.",
		words.Tick(f.tick), f.shorter, f.shorter.other())
}

type soundPartsAgree struct{ tick nova.Tick }

func (f soundPartsAgree) sentence() string {
	return fmt.Sprintf("The files agree as far as both can be read, through %s.", words.Tick(f.tick))
}

type timelinesEqual struct {
	commands int
	tick     nova.Tick
}

func (f timelinesEqual) sentence() string {
	return fmt.Sprintf("The files are equal: the same match, with the same %s through %s.",
		words.Count(f.commands, "command"), words.Tick(f.tick))
}

// formatsDiffer limits what equal means between a relay recording and a replay.
type formatsDiffer struct {
	relay     side
	hasDesync bool
}

func (f formatsDiffer) sentence() string {
	if f.hasDesync {
		return fmt.Sprintf("File %s ends in a desync, which a replay has no way to store.", f.relay)
	}
	return "A relay recording and a replay store different hashes, so only their commands were compared."
}

// playbackAgrees says for each file whether our playback gives what it has.
type playbackAgrees [2]bool

func (f playbackAgrees) sentence() string {
	switch {
	case f[sideA]:
		return "Playback agrees with a."
	case f[sideB]:
		return "Playback agrees with b."
	}
	return "Playback agrees with neither."
}

type playbackRefuted struct {
	file    side
	problem *nova.Error
}

func (f playbackRefuted) sentence() string { return words.RefutedPlayback(f.file.String(), f.problem) }

type effectUnknown struct{}

func (effectUnknown) sentence() string {
	return "What that did to the state is unknown, since playback does not get there."
}

type statesCompared struct {
	ticks  [2]nova.Tick
	fields int
}

func (f statesCompared) sentence() string {
	fields := words.Count(f.fields, "field")
	switch tick := f.ticks[sideA]; {
	case tick != f.ticks[sideB]:
		return fmt.Sprintf("The states are of ticks %d and %d, and differ in %s.", tick, f.ticks[sideB], fields)
	case f.fields == 0:
		return fmt.Sprintf("The states at %s are equal.", words.Tick(tick))
	default:
		return fmt.Sprintf("The states at %s differ in %s.", words.Tick(tick), fields)
	}
}

type onlyBookkeeping struct{}

func (onlyBookkeeping) sentence() string {
	return "That is only the bookkeeping of commands in flight: the simulations agree."
}

// layoutUnknown is a state whose blocks do not decode.
type layoutUnknown struct{ hashesEqual bool }

func (f layoutUnknown) sentence() string {
	if f.hashesEqual {
		return "The state hashes are equal, but the fields cannot be compared."
	}
	return "The states differ, but their fields cannot be compared."
}

type tickNotCovered struct {
	stored            side
	tick, first, last nova.Tick
}

func (f tickNotCovered) sentence() string {
	return fmt.Sprintf("File %s holds the state at %s, and %s covers only ticks %d to %d.",
		f.stored, words.Tick(f.tick), f.stored.other(), f.first, f.last)
}

type tickNotReached struct{ tick nova.Tick }

func (f tickNotReached) sentence() string {
	return fmt.Sprintf("The states cannot be compared, since playback does not get to tick %d.", f.tick)
}
