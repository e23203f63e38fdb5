package repro

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

// The files of a reproduction.
const (
	ReportFile      = "issue.md"
	replayFile      = "match.novaplay"
	snapshotFile    = "before.novasnap"
	hashesFile      = "expected.tsv"
	buildFile       = "clean-run.toml"
	throwsReplay    = "throws.novaplay"
	throwsRecording = "throws.novarec"
)

var allFiles = []string{ReportFile, replayFile, snapshotFile, hashesFile, buildFile, throwsReplay, throwsRecording}

// FilesIn lists the files that an earlier reproduction left in a folder, of one match or of several.
// A file counts only if it has one of our names and lies beside a bug report of ours.
func FilesIn(folder fs.FS) (names []string) {
	subfolders, _ := fs.Glob(folder, "match-[0-9]*")
	for _, subfolder := range append(subfolders, ".") {
		report, _ := fs.ReadFile(folder, path.Join(subfolder, ReportFile))
		if !strings.Contains(string(report), "\n## Builds\n") || !strings.Contains(string(report), "\n## Evidence\n") {
			continue
		}
		for _, name := range allFiles {
			if info, err := fs.Stat(folder, path.Join(subfolder, name)); err == nil && info.Mode().IsRegular() {
				names = append(names, path.Join(subfolder, name))
			}
		}
	}
	return names
}

// A span is the part of the clean run that a reproduction is about.
type span struct {
	// before is the last tick before anything can have gone wrong. The hashes go from first to last.
	before, first, last nova.Tick
}

// spanOf returns nil if the match has no clean run, or nothing to reproduce.
func spanOf(r *analysis.Result) *span {
	switch {
	case r.Start == nil:
		return nil
	case r.Window == nil:
		return spanOfMissedCheckpoint(r)
	case r.Crash != nil:
		return &span{before: r.Window.Last, first: r.Window.First, last: r.Window.Last}
	}
	s := &span{before: r.Window.First, last: r.Window.Last}
	if causes := likeliestCauses(r); len(causes) > 0 {
		earliest := slices.MinFunc(causes, func(a, b explain.Cause) int {
			return cmp.Compare(a.FirstTick, b.FirstTick)
		})
		s.before = max(earliest.FirstTick, r.Start.Kernel.Tick+1) - 1
	}
	s.first = min(s.before, r.Window.First)
	return s
}

// spanOfMissedCheckpoint is for clients that agreed on a checkpoint which playback misses.
func spanOfMissedCheckpoint(r *analysis.Result) *span {
	if r.Obstacle == nil || r.Obstacle.Problem == nil || r.Obstacle.Problem.Code != nova.CheckpointMismatch {
		return nil
	}
	missed := *r.Obstacle.Problem.Tick
	met := max(missed-novarec2.CheckpointInterval, r.Start.Kernel.Tick)
	return &span{before: met, first: met, last: missed}
}

// likeliestCauses has the first cause of each client that has any.
func likeliestCauses(r *analysis.Result) []explain.Cause {
	return slices.CompactFunc(explain.Causes(r), func(a, b explain.Cause) bool { return a.Slot == b.Slot })
}

// throwFile names the file of a crash that includes the throwing tick.
func throwFile(r *analysis.Result) string {
	if r.Recording.Recording.Format == recording.Replay {
		return throwsReplay
	}
	return throwsRecording
}

// A Folder is what an engineer needs to stand just before a match went wrong.
type Folder struct {
	// Files has the content of each file but the ReportFile.
	// It is empty if there is no clean run, or nothing went wrong.
	Files   map[string][]byte
	warning string
}

// NewFolder plays the match's clean run again. The error is the context's, or says why
// no file of the game's can hold it.
func NewFolder(ctx context.Context, r *analysis.Result) (*Folder, error) {
	folder, s := &Folder{Files: map[string][]byte{}}, spanOf(r)
	if s == nil {
		return folder, nil
	}
	script := rewind.MatchFrom(sim.New(r.Host, r.Start), r.Commands)
	if r.Recording != nil {
		script.Fingerprint, script.Initial = r.Recording.Recording.Fingerprint, r.Recording.Recording.Snapshot
	}
	hashes := []byte(player.TraceHeader)
	var before *state.State
	var encoder state.Encoder
	watch := func(k *sim.Kernel) {
		if k.Tick() >= s.first {
			hashes = player.HashRow(&encoder, k.State()).Append(hashes)
		}
		if k.Tick() == s.before {
			before = k.State().Clone()
		}
	}
	watch(script.Start)
	replay, _, err := script.Replay(ctx, s.last, watch)
	if err != nil {
		return nil, err
	}
	folder.Files[replayFile], folder.Files[hashesFile] = replay, hashes
	folder.Files[snapshotFile] = before.Snapshot().Bytes()
	if own := ownBuild(r); own != nil {
		folder.Files[buildFile] = own.Text(nil)
	}
	folder.warning = lossWarning(script, before, s.last)
	switch {
	case r.Crash == nil:
	case r.Recording.Recording.Format == recording.Replay:
		folder.Files[throwFile(r)], err = throwingReplay(ctx, script, r.Crash.Throw.Tick)
	default:
		checkpoints := needsBuildNamed(script.Fingerprint, r.Build)
		folder.Files[throwFile(r)], err = throwingRecording(ctx, script, r.Crash.Throw.Tick, checkpoints)
	}
	return folder, err
}
