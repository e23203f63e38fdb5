package pairing

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/pkg/recording"
)

// withoutCopies takes files of one format. Of those with the same content it keeps the most complete, which
// then lists the others. The result is in the order given.
func withoutCopies(files []*File) []*File {
	// The most complete come first, so that the order of the inputs cannot join two rematches through a short copy.
	var originals []*File
	isCopy := map[*File]bool{}
	for _, f := range slices.SortedStableFunc(slices.Values(files), mostCompleteFirst) {
		if at := slices.IndexFunc(originals, f.isCopyOf); at >= 0 {
			originals[at].Copies, isCopy[f] = append(originals[at].Copies, f), true
		} else {
			originals = append(originals, f)
		}
	}
	return slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return isCopy[f] })
}

func mostCompleteFirst(a, b *File) int {
	return cmp.Or(
		cmp.Compare(b.lastTick, a.lastTick), len(b.commands)-len(a.commands), len(b.checkpoints)-len(a.checkpoints),
		trueFirst(a.desync != nil, b.desync != nil), trueFirst(!a.stopsEarly, !b.stopsEarly),
		trueFirst(a.Damage == nil, b.Damage == nil),
	)
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// isCopyOf reports whether f is the whole file, or what is left of it after a cut.
func (f *File) isCopyOf(whole *File) bool {
	sameStart := f.stateHash == whole.stateHash && f.header == whole.header
	if !sameStart || f.writer != whole.writer || f.lastTick > whole.lastTick {
		return false
	}
	if len(f.checkpoints) > len(whole.checkpoints) || len(f.commands) > len(whole.commands) {
		return false
	}
	if f.desync != nil && (whole.desync == nil || *f.desync != *whole.desync) {
		return false
	}
	sameEnd := f.lastTick == whole.lastTick && f.ending == whole.ending &&
		len(f.checkpoints) == len(whole.checkpoints) && (f.desync == nil) == (whole.desync == nil)
	// convert and recover cut a replay and seal it again, and the format has no mark for that.
	isShorterReplay := f.Format == recording.Replay && f.lastTick < whole.lastTick
	if !sameEnd && !f.stopsEarly && !isShorterReplay {
		return false
	}
	_, agree := sharedCommands(f, whole)
	return agree && slices.Equal(f.checkpoints, whole.checkpoints[:len(f.checkpoints)])
}

// attachReplays makes each replay a copy of the file that it may have been converted from, or else a match.
func attachReplays(matches []*Match, replays []*File) []*Match {
	sources := filesOf(matches)
	for _, replay := range replays {
		if at := slices.IndexFunc(sources, replay.isConvertedFrom); at >= 0 {
			sources[at].Copies, replay.Copies = slices.Concat(sources[at].Copies, []*File{replay}, replay.Copies), nil
		} else {
			matches = append(matches, &Match{Recording: replay})
		}
	}
	return matches
}

// isConvertedFrom reports whether a replay has the start and the commands of a relay recording or diagnostic.
func (f *File) isConvertedFrom(source *File) bool {
	sameStart := f.stateHash == source.stateHash && f.build == source.build
	if source.Format == recording.Diagnostic {
		sameStart = f.firstTick == 0 && f.sharesSeed(source)
	}
	mayBeLonger := source.Format == recording.Relay && source.stopsEarly
	if !sameStart || f.lastTick > source.lastTick && !mayBeLonger {
		return false
	}
	_, agree := sharedCommands(f, source)
	return agree
}

// filesOf lists the [Match.Files] of all matches. A diagnostic may serve several matches, and is listed once.
func filesOf(matches []*Match) (files []*File) {
	seen := map[*File]bool{}
	for _, m := range matches {
		for _, f := range m.Files() {
			if !seen[f] {
				files, seen[f] = append(files, f), true
			}
		}
	}
	return files
}

// attachUnreadable finds the match of each file that ends inside its first state, by what comes before that.
func attachUnreadable(matches []*Match, unreadable []*File) {
	known := filesOf(matches)
	for _, f := range unreadable {
		if at := slices.IndexFunc(known, f.sharesHeader); at >= 0 {
			known[at].Copies = append(known[at].Copies, f)
		}
	}
}

func (f *File) sharesHeader(other *File) bool {
	switch {
	case f.Format != recording.Diagnostic:
		return f.header != 0 && f.header == other.header
	case f.stateHash == 0 || f.writer > 1:
		return false
	case other.Format == recording.Diagnostic:
		return f.writer == other.writer && f.lastTick == other.lastTick && f.stateHash == other.stateHash
	}
	return other.vouchesFor(f)
}
