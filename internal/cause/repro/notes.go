package repro

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/play/check"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/recording"
)

// This file has the English of convert and reduce.

const (
	otherRulesNote  = "Under these rules playback disagrees with the input, so nobody played this very match."
	refutedNote     = "A replay of those ticks would verify, and so hide this."
	throwNote       = "To keep the throw in a small file, use novarec reduce."
	interruptedNote = "The search was interrupted, so more commands may be needless. Reduce the new file to go on."
)

// rulesName gives "build adff15f" or "build adff15f with NAME=VALUE".
func rulesName(build *builds.Build, changes []rules.Change) string {
	if len(changes) == 0 {
		return "build " + build.Name
	}
	return fmt.Sprintf("build %s with %s", build, strings.Join(words.Names(changes), ", "))
}

// convertedNotes say what a replay through the player's tick is, and which findings of the input it cannot hold.
func convertedNotes(p *player.Player, input *recording.Recording, options player.Options) []string {
	notes := []string{originNote(p, input, options)}
	if tick := check.Describe(input).DesyncTick; tick != nil {
		notes = append(notes, "It drops the desync at "+words.Tick(*tick)+
			", since a replay holds only one run. Keep the input for triage.")
	}
	if warning := words.MayHaveGoneOn(input.End, input.LastTick); warning != "" && p.Done() {
		notes = append(notes, warning)
	}
	return notes
}

func originNote(p *player.Player, input *recording.Recording, options player.Options) string {
	ours := "Its results and final hash come"
	if input.Format == recording.Replay && p.Refutation == nil {
		if input.FinalHash != nil && p.Done() {
			return "Playback bears out every result and the final hash, so this is a copy."
		}
		ours = "Its final hash comes"
	}
	return fmt.Sprintf("%s from novarec's playback of %s: that is no evidence about the game.",
		ours, rulesName(p.Build, options.Rules))
}

func (w *reduction) otherName() string {
	return rulesName(cmp.Or(w.options.Build, w.build), w.options.Rules)
}

func (w *reduction) nothingHappens() string {
	if w.other == nil {
		return "the game does not throw in this match. To keep a desync, name its cause with --rule or --build"
	}
	return fmt.Sprintf("the file is played as build %s, and %s plays every tick of it alike", w.build, w.otherName())
}

// reducedNotes must follow a trial of the commands that were kept.
func (w *reduction) reducedNotes(minimal bool) []string {
	kept := fmt.Sprintf("It keeps %d of %s.", len(w.commands), words.Count(w.input.RecordCount, "command"))
	if minimal && len(w.commands) > 0 {
		kept += " No single one of them can be dropped."
	}
	own, other, tick := w.trials.thrown[0], w.trials.thrown[1], words.Tick(w.tick)
	if own != nil && needsBuildNamed(w.input.Fingerprint, w.build) {
		kept += fmt.Sprintf(" Play it with --build %s. Any hashes in it are novarec's.", w.build)
	}
	switch {
	case len(w.trials.kernels) == 1:
		return []string{fmt.Sprintf("At %s the game throws in %s: %s.", tick, own.Place, own.Condition), kept}
	case own != nil:
		event := fmt.Sprintf("At %s, build %s throws in %s, and %s does not.", tick, w.build, own.Place, w.otherName())
		return []string{event, kept}
	}
	event := fmt.Sprintf("At %s, %s diverges from build %s.", tick, w.otherName(), w.build)
	if other != nil {
		event = fmt.Sprintf("At %s, %s throws in %s, and build %s does not.", tick, w.otherName(), other.Place, w.build)
	}
	return []string{event, kept, fmt.Sprintf(
		"Its results and final hash come from novarec's playback of build %s: "+
			"it should pass in that build, and fail under the other rules.", w.build)}
}
