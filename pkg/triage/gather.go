package triage

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

// A File is a parsed input, which may be damaged. Name only labels it.
type File struct {
	Name      string
	Recording *recording.Recording
}

// A Match is the files that belong together.
type Match struct {
	timeline    *File
	diagnostics [2]*File
}

// A Stray is a file that belongs to no match.
type Stray struct {
	File   string
	Reason string
	// Problem is set if the file is damaged.
	Problem *nova.Error
}

// Gather works out which files belong to one match. The game gives them no common
// id, so it goes by the hashes at the desync, the seed and the commands.
func Gather(files []File) (matches []*Match, strays []Stray) {
	var timelines, replays, diagnostics []*File
	stray := func(f *File, reason string) { strays = append(strays, Stray{f.Name, reason, f.Recording.Damage}) }
	for i := range files {
		switch f, r := &files[i], files[i].Recording; {
		case r.Snapshot == nil:
			stray(f, "it cannot be read")
		case r.Format == recording.Relay:
			timelines = append(timelines, f)
		case r.Format == recording.Replay:
			replays = append(replays, f)
		case r.Format == recording.Snapshot:
			stray(f, "a snapshot does not say whose state it is")
		case *r.Writer > 1:
			stray(f, "a network match has only slots 0 and 1")
		default:
			diagnostics = append(diagnostics, f)
		}
	}
	if len(timelines)+len(diagnostics) == 0 {
		timelines, replays = replays, nil
	}
	for _, f := range replays {
		stray(f, "a replay is of a local match, which has no second client")
	}
	timelines, diagnostics = withoutCopies(timelines, stray), withoutCopies(diagnostics, stray)
	for _, f := range timelines {
		matches = append(matches, &Match{timeline: f})
	}
	return attach(matches, diagnostics), strays
}

// withoutCopies keeps, of several files with the same content, the most complete.
func withoutCopies(files []*File, stray func(*File, string)) (kept []*File) {
	for _, f := range files {
		at := slices.IndexFunc(kept, func(other *File) bool {
			return isCopyOf(f.Recording, other.Recording) || isCopyOf(other.Recording, f.Recording)
		})
		if at < 0 {
			kept = append(kept, f)
			continue
		}
		if !isCopyOf(f.Recording, kept[at].Recording) {
			f, kept[at] = kept[at], f
		}
		stray(f, "it is a copy of "+kept[at].Name)
	}
	return kept
}

// isCopyOf reports whether part is whole, or what is left of it after a cut.
func isCopyOf(part, whole *recording.Recording) bool {
	if part.Snapshot.StateHash != whole.Snapshot.StateHash || part.Format != whole.Format || !equalOrBothNil(part.Writer, whole.Writer) ||
		!equalOrBothNil(part.Fingerprint, whole.Fingerprint) || len(part.Checkpoints) > len(whole.Checkpoints) {
		return false
	}
	sameEnd := part.Size == whole.Size && whole.Damage == nil && equalOrBothNil(part.Desync, whole.Desync) && equalOrBothNil(part.FinalHash, whole.FinalHash)
	cut := part.Damage != nil && part.RecordCount <= whole.RecordCount && part.LastTick <= whole.LastTick && (part.Desync == nil || equalOrBothNil(part.Desync, whole.Desync))
	return (sameEnd || cut) && slices.Equal(part.Checkpoints, whole.Checkpoints[:len(part.Checkpoints)]) && commandsAgree(part, whole)
}

func equalOrBothNil[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

// commandsAgree compares two files' commands as far as both go.
func commandsAgree(a, b *recording.Recording) bool {
	through := min(a.LastTick, b.LastTick)
	x, y := commandsThrough(a, through), commandsThrough(b, through)
	if a.Damage != nil || b.Damage != nil {
		x, y = x[:min(len(x), len(y))], y[:min(len(x), len(y))]
	}
	return slices.EqualFunc(x, y, command.Record.Equal)
}

func commandsThrough(r *recording.Recording, tick nova.Tick) (records []command.Record) {
	for record := range r.Commands() {
		if record.TargetTick() > tick {
			break
		}
		records = append(records, record)
	}
	return records
}

func attach(matches []*Match, diagnostics []*File) []*Match {
	recorded := len(matches)
	for _, f := range diagnostics {
		slot, placed := *f.Recording.Writer, false
		// A sound client of two runs of one match writes the same diagnostic for both.
		for _, m := range matches[:recorded] {
			if d := m.timeline.Recording.Desync; d != nil && d.Tick == f.Recording.LastTick && d.Hashes[slot] == f.Recording.Snapshot.StateHash && m.diagnostics[slot] == nil {
				m.diagnostics[slot], placed = f, true
			}
		}
		if placed {
			continue
		}
		best, bestFit := (*Match)(nil), 0
		for _, m := range matches {
			if fit := m.fit(f); fit > bestFit {
				best, bestFit = m, fit
			}
		}
		if best == nil {
			best = &Match{}
			matches = append(matches, best)
		}
		best.diagnostics[slot] = f
	}
	return matches
}

// fit rates how well a diagnostic goes with a match that has no desync entry to vouch for it. 0 is not at all.
func (m *Match) fit(f *File) (fit int) {
	r := f.Recording
	peer := m.diagnostics[1-*r.Writer]
	if m.diagnostics[*r.Writer] != nil || peer != nil && (peer.Recording.LastTick != r.LastTick || peer.Recording.Snapshot.StateHash == r.Snapshot.StateHash) {
		return 0
	}
	if m.timeline != nil {
		t := m.timeline.Recording
		sealed := t.End != nil && t.End.Reason != novarec2.RecordingLimitExceeded
		if sealed || t.Desync != nil || len(t.Checkpoints) > 0 && t.Checkpoints[len(t.Checkpoints)-1].Tick >= r.LastTick || t.FirstTick >= r.LastTick {
			return 0
		}
	}
	other := cmp.Or(m.timeline, peer)
	if !shareSeed(other.Recording, r) {
		return 0
	}
	if commandsAgree(other.Recording, r) {
		fit += 2
	} else if m.timeline != nil && peer == nil {
		return 0
	}
	if filepath.Dir(other.Name) == filepath.Dir(f.Name) {
		fit++
	}
	return fit + 1
}

// shareSeed asks for only one of the two PRNG words, since the other may be the fault.
func shareSeed(a, b *recording.Recording) bool {
	x, y := state.PRNGOf(a.Snapshot), state.PRNGOf(b.Snapshot)
	return x[0] == y[0] || x[1] == y[1]
}
