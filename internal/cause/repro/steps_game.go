package repro

import (
	"fmt"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// This file has the steps that are taken in the game's own code. The names are those of its commit 31fdeba.

const (
	playReplay    = "ReplayFile.TryParse, then ReplayPlayer.TryPlay"
	playRecording = "RelayRecordStream.TryRead, then RelayRecordPlayback.TryPlay"
	// saveSnapshot names each file at random, since novarec reads the tick from its content.
	saveSnapshot = `File.WriteAllBytes($"actual/{Guid.NewGuid()}.novasnap", kernel.SaveSnapshot());`
)

func hostStep(r *analysis.Result) Step {
	var slots []string
	for slot := range nova.Slot(nova.SlotCount) {
		if r.Host.Active.Has(slot) {
			slots = append(slots, fmt.Sprint(slot))
		}
	}
	size := r.Start.Size()
	return Step{Text: fmt.Sprintf("No program of the game plays a file, so add a test to tools/Nova.SimRunner.Tests/. "+
		"Copy its host from BuildReferenceHost in CanonicalMatchSetupTests.cs, "+
		"since the other test hosts lack systems. "+
		"It needs a map of %d by %d cells, an entity capacity of %d, %s and the active slots %s. "+
		"The names in these steps are those of commit 31fdeba, and we could not run them.",
		size.Width, size.Height, size.Capacity, words.Count(size.Teams, "team"), words.And(slots))}
}

func replayStep(r *analysis.Result, s *span) Step {
	text := fmt.Sprintf("Play %s on that host with %s. It has the match's commands through tick %d. "+
		"Its results and final hash come from novarec's playback of %s. "+
		"They are expected values, and no evidence about the game.",
		replayFile, playReplay, s.last, cleanRules(r))
	if r.Recording == nil {
		text += " With no recording, its start is the game's standard opening."
	}
	return Step{Text: text}
}

func throwStep(r *analysis.Result) Step {
	calls := playRecording
	if r.Recording.Recording.Format == recording.Replay {
		calls = playReplay
	}
	throw := r.Crash.Throw
	return Step{Text: fmt.Sprintf("Play %s on that host with %s. It throws in tick %d. %s "+
		"The replay %s stops one tick earlier, and passes. Any hashes and results in the two are novarec's.",
		throwFile(r), calls, throw.Tick, places.LookAt(throw.Places), replayFile)}
}

func breakStep(s *span, folder *Folder) Step {
	text := fmt.Sprintf("Break in SimulationKernel.StepTick at the start of tick %d. "+
		"The state just before, at tick %d, is in %s, for SimulationKernel.TryRestoreSnapshot.",
		s.before+1, s.before, snapshotFile)
	if folder != nil && folder.Warning() != "" {
		text += " " + folder.Warning()
	}
	return Step{Text: text}
}

func snapshotSteps(r *analysis.Result, s *span) []Step {
	return []Step{
		{
			"Make an empty folder named actual, and save the state of every tick there. " +
				"Add this line to ReplayPlayer.TryPlay, after its call of StepTick.",
			[]string{saveSnapshot},
		},
		{
			fmt.Sprintf("Compare those states with the replay. That names the first tick and field that differ. "+
				"If you log hashes instead, %s has those of ticks %d to %d.", hashesFile, s.first, s.last),
			[]string{"novarec diff" + cleanFlags(r) + " " + replayFile + " actual"},
		},
	}
}
