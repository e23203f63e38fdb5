package report

import (
	"cmp"
	"iter"
	"slices"

	"github.com/novarec/novarec/internal/cause/pairing"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A StatsRun sums up the matches of many files.
type StatsRun struct {
	Play player.Options
	Jobs int
	// Track, if set, gives the function that is told of a file's progress.
	Track func(name string) func(done, total int)
	// Snapshots counts the files that hold a state and no match, and
	// Diagnostics those of a match that has a row already.
	Snapshots, Diagnostics int
}

// Matches yields one for each recording and each damaged file, in order, or why a file cannot be read.
// Last come the matches of which there are only diagnostics.
func (run *StatsRun) Matches(inputs iter.Seq[*files.File]) iter.Seq2[*MatchStats, error] {
	return func(yield func(*MatchStats, error) bool) {
		var pairable []*pairing.File
		diagnostics := map[*pairing.File]*MatchStats{}
		for file := range files.InOrder(inputs, run.Jobs, run.read) {
			if file.digest != nil {
				pairable = append(pairable, file.digest)
			}
			switch {
			case file.soundFormat == recording.Snapshot:
				run.Snapshots++
			case file.soundFormat == recording.Diagnostic:
				diagnostics[file.digest] = file.stats
			case !yield(file.stats, file.err):
				return
			}
		}
		if len(diagnostics) == 0 {
			return
		}
		lone := unrecorded(pairable, diagnostics)
		run.Diagnostics = len(diagnostics) - len(lone)
		for _, stats := range lone {
			if !yield(stats, nil) {
				return
			}
		}
	}
}

type statsFile struct {
	stats *MatchStats
	err   error
	// soundFormat is set unless the file is damaged, and digest for the formats that pair.
	soundFormat recording.Format
	digest      *pairing.File
}

func (run *StatsRun) read(file *files.File) statsFile {
	if file.Err != nil {
		return statsFile{err: file.Err}
	}
	var progress func(done, total int)
	if run.Track != nil {
		progress = run.Track(file.Name)
	}
	r := file.Recording()
	read := statsFile{stats: Stats(file.Name, r, run.Play, progress)}
	// A file that fails a check gets its row, whatever it is.
	if !read.stats.Is("invalid") && !read.stats.Is("refuted") {
		read.soundFormat = r.Format
	}
	if r.Format == recording.Relay || read.soundFormat == recording.Diagnostic {
		read.digest = pairing.NewFile(file.Name, r, nil)
	}
	return read
}

// unrecorded picks one diagnostic for each desync that no recording holds.
func unrecorded(pairable []*pairing.File, diagnostics map[*pairing.File]*MatchStats) (lone []*MatchStats) {
	matches, strays := pairing.Sort(pairable)
	for _, match := range matches {
		first := cmp.Or(match.Diagnostics[:]...)
		if first != nil && (match.Recording == nil || !match.Recording.HoldsDesync()) {
			lone = append(lone, diagnostics[first])
		}
	}
	for _, stray := range strays {
		if stray.Reason == pairing.ThirdSlot {
			lone = append(lone, diagnostics[stray.File])
		}
	}
	return lone
}

// StatsTotals counts the matches of a run.
type StatsTotals struct {
	Matches          int
	Wins             map[nova.Faction]int
	Draws, Undecided int
	// Failed counts the matches by each of [Failures].
	Failed  map[string]int
	lengths []nova.Tick
}

// Add counts one match.
func (t *StatsTotals) Add(m *MatchStats) {
	if t.Matches == 0 {
		t.Wins, t.Failed = map[nova.Faction]int{}, map[string]int{}
	}
	t.Matches++
	switch faction := m.WinnerFaction(); {
	case !m.HasResult():
	case faction != nil:
		t.Wins[*faction]++
	case m.DecidedTick != nil:
		t.Draws++
	default:
		t.Undecided++
	}
	for _, failure := range Failures {
		if m.Is(failure) {
			t.Failed[failure]++
		}
	}
	if m.LastTick != nil {
		t.lengths = append(t.lengths, *m.LastTick)
	}
}

// MedianLength is nil if no length is known.
func (t *StatsTotals) MedianLength() *nova.Tick {
	if len(t.lengths) == 0 {
		return nil
	}
	slices.Sort(t.lengths)
	lower, upper := t.lengths[(len(t.lengths)-1)/2], t.lengths[len(t.lengths)/2]
	return new(lower + (upper-lower)/2)
}
