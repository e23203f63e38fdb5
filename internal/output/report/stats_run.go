package report

import (
	"cmp"
	"iter"
	"slices"

	"github.com/novarec/novarec/internal/cause/pairing"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/play/check"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/recording"
)

// A StatsRun sums up the matches of many files.
type StatsRun struct {
	Play player.Options
	Jobs int
	// Track gives the function that is told of a file's progress.
	Track func(name string) func(done, total int)

	// Unopened has an error for each input that could not be opened.
	Unopened []error
	// These count the files with no row of their own: those whose match has a row, those that hold
	// only a state, and the partial recordings that hold no state yet.
	Listed, Snapshots, JustBegun int
}

// Rows has one row for each match and for each bad file of no match, in the order of the inputs.
// Last come the matches of which there are only diagnostics.
func (run *StatsRun) Rows(inputs iter.Seq[*files.File]) (rows []*MatchStats) {
	var digests []*pairing.File
	stats := map[*pairing.File]*MatchStats{}
	for file, err := range files.InOrder(inputs, run.Jobs, run.read) {
		switch {
		case err != nil:
			run.Unopened = append(run.Unopened, err)
		case file.stats.isPartial && file.stats.LastTick == nil:
			run.JustBegun++
		default:
			digests, stats[file.digest] = append(digests, file.digest), file.stats
		}
	}
	matches, _ := pairing.Sort(digests)
	var unrecorded []*MatchStats
	rowAt, isInMatch := map[*pairing.File]*MatchStats{}, map[*pairing.File]bool{}
	for _, match := range matches {
		all := slices.Concat(match.Files(), match.Copies())
		for _, f := range all {
			isInMatch[f] = true
		}
		if row := rowOf(all, stats); match.Recording != nil {
			rowAt[match.Recording] = row
		} else {
			unrecorded = append(unrecorded, row)
		}
	}
	run.Listed = len(isInMatch) - len(matches)
	for _, f := range digests {
		switch own := stats[f]; {
		case rowAt[f] != nil:
			rows = append(rows, rowAt[f])
		case isInMatch[f]:
		case f.Format == recording.Snapshot && !own.isBad():
			run.Snapshots++
		default:
			own.isNoMatch = own.LastTick == nil || f.Format == recording.Snapshot
			rows = append(rows, own)
		}
	}
	return append(rows, unrecorded...)
}

// rowOf sums up a match by its best file. That is the first, unless a replay goes on where a recording is cut.
func rowOf(all []*pairing.File, stats map[*pairing.File]*MatchStats) *MatchStats {
	best := all[0]
	for _, f := range all {
		if last := stats[f].LastTick; f.Format == recording.Replay && last != nil && *last > *stats[best].LastTick {
			best = f
		}
	}
	row := *stats[best]
	for _, f := range all {
		other := stats[f]
		row.DesyncTick = cmp.Or(row.DesyncTick, other.DesyncTick)
		if f != best && f.Format != recording.Diagnostic {
			row.Copies = append(row.Copies, f.Name)
		}
		if f != best && other.isBad() {
			row.BadFiles = append(row.BadFiles, other)
		}
	}
	return &row
}

func (m *MatchStats) isBad() bool { return m.Status == check.Invalid || m.Status == check.Refuted }

type statsFile struct {
	stats  *MatchStats
	digest *pairing.File
}

func (run *StatsRun) read(file *files.File) statsFile {
	r := file.Recording()
	digest := pairing.NewFile(file.Name, r, nil)
	digest.ReadHeader(file.Data)
	options := run.Play
	options.Progress = run.Track(file.Name)
	stats := Stats(file.Name, r, options)
	if file.IsStillWritten() {
		stats.markPartial()
	}
	return statsFile{stats: stats, digest: digest}
}
