// Package pairing works out which files belong to one match. The game gives them no common id, so it goes by the
// hashes at the desync, the seed and the commands.
//
// Rematches share a seed and often their first commands. So files whose commands contradict each other are never
// paired, unless the relay recorded the diagnostic's very hash, and the best-supported pairs of all are made first.
package pairing

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/novarec/novarec/pkg/recording"
)

// A Match is the files that belong together. Any of them may be nil, but not all.
type Match struct {
	// Recording is the relay's or, in a match with no other file, a replay.
	Recording   *File
	Diagnostics [2]*File
	// Contradicting names a diagnostic of the other slot that fits this lone one, except that their commands differ.
	Contradicting string
}

// Files lists the match's recording and diagnostics, as far as it has them.
func (m *Match) Files() []*File {
	all := []*File{m.Recording, m.Diagnostics[0], m.Diagnostics[1]}
	return slices.DeleteFunc(all, func(f *File) bool { return f == nil })
}

// Copies lists the match's other files: whole, cut or converted copies of its [Match.Files].
func (m *Match) Copies() (copies []*File) {
	for _, f := range m.Files() {
		copies = append(copies, f.Copies...)
	}
	return copies
}

// A Stray is a file that belongs to no match.
type Stray struct {
	*File
	// Reason is a clause that says why.
	Reason string
}

// Sort groups files into matches: first those with a recording or replay, in the order given, and then the others.
// Every file that has no place of its own in a match is a stray, and a copy is also listed by its original.
func Sort(files []*File) (matches []*Match, strays []Stray) {
	byFormat := map[recording.Format][]*File{}
	var unreadable []*File
	for _, f := range files {
		f.Copies = nil
		switch {
		case !f.readable:
			unreadable = append(unreadable, f)
			strays = append(strays, Stray{f, "it cannot be read"})
		case f.Format == recording.Snapshot:
			strays = append(strays, Stray{f, "a snapshot does not say whose state it is"})
		case f.writer > 1:
			strays = append(strays, Stray{f, "a network match has only slots 0 and 1"})
		default:
			byFormat[f.Format] = append(byFormat[f.Format], f)
		}
	}
	for _, f := range withoutCopies(byFormat[recording.Relay]) {
		matches = append(matches, &Match{Recording: f})
	}
	unrecorded := pairDiagnostics(attachByHash(matches, withoutCopies(byFormat[recording.Diagnostic])))
	unrecorded = attachByCommands(matches, unrecorded)
	matches = attachReplays(append(matches, unrecorded...), withoutCopies(byFormat[recording.Replay]))
	for _, original := range filesOf(matches) {
		for _, f := range original.Copies {
			strays = append(strays, Stray{f, "it is a copy of " + original.Name})
		}
	}
	attachUnreadable(matches, unreadable)
	return inOrderOf(files, matches), strays
}

func inOrderOf(files []*File, matches []*Match) []*Match {
	place := map[*File]int{nil: len(files)}
	for i, f := range files {
		place[f] = i
	}
	slices.SortStableFunc(matches, func(a, b *Match) int { return place[a.Recording] - place[b.Recording] })
	return matches
}

// attachByHash gives each recording the diagnostics whose hashes its desync entry holds, and returns the rest.
// One diagnostic may serve several recordings: a sound client writes the same one in two runs of one match.
func attachByHash(matches []*Match, diagnostics []*File) (rest []*File) {
	attached := map[*File]bool{}
	// A client that lost a command contradicts the relay, so a second pass lets the hash alone decide.
	for _, mustAgree := range []bool{true, false} {
		for _, f := range diagnostics {
			if attached[f] {
				continue
			}
			for _, m := range matches {
				if !m.Recording.vouchesFor(f) || m.Diagnostics[f.writer] != nil {
					continue
				}
				if _, agree := sharedCommands(m.Recording, f); agree || !mustAgree {
					m.Diagnostics[f.writer], attached[f] = f, true
				}
			}
		}
	}
	return slices.DeleteFunc(diagnostics, func(f *File) bool { return attached[f] })
}

func (f *File) vouchesFor(diagnostic *File) bool {
	d := f.desync
	return d != nil && d.Tick == diagnostic.lastTick &&
		slices.Contains(diagnostic.exchanged, d.Hashes[diagnostic.writer])
}

// A link is a possible pairing of two items, by their indices, with the evidence for it.
type link struct {
	a, b       int
	commands   int
	sameFolder bool
	// alike counts the characters in which the ends of the two names agree. It only breaks ties.
	alike int
}

func newLink(a, b int, x, y *File, commands int) link {
	l := link{a: a, b: b, commands: commands, sameFolder: filepath.Dir(x.Name) == filepath.Dir(y.Name)}
	for l.alike < min(len(x.Name), len(y.Name)) && x.Name[len(x.Name)-1-l.alike] == y.Name[len(y.Name)-1-l.alike] {
		l.alike++
	}
	return l
}

// bestFirst sorts links by the number of commands that both files list, and then by their names.
func bestFirst(links []link) []link {
	slices.SortStableFunc(links, func(x, y link) int {
		return cmp.Or(y.commands-x.commands, trueFirst(x.sameFolder, y.sameFolder), y.alike-x.alike)
	})
	return links
}

// couldBePeers reports whether two diagnostics have the slots, tick and differing hashes of one desync.
func couldBePeers(a, b *File) bool {
	return a.writer != b.writer && a.lastTick == b.lastTick && a.stateHash != b.stateHash
}

// pairDiagnostics makes matches of diagnostics that no recording vouches for.
func pairDiagnostics(diagnostics []*File) []*Match {
	// Each begins as a match of its own. Of a pair, the later one joins the match of the earlier.
	matches := make([]*Match, len(diagnostics))
	var links, contradictions []link
	for i, a := range diagnostics {
		matches[i] = &Match{}
		matches[i].Diagnostics[a.writer] = a
		for j, b := range diagnostics[:i] {
			if !couldBePeers(a, b) || !a.sharesSeed(b) {
				continue
			}
			if count, agree := sharedCommands(a, b); agree {
				links = append(links, newLink(i, j, a, b, count))
			} else {
				contradictions = append(contradictions, link{a: i, b: j})
			}
		}
	}
	isAlone := func(i int) bool { return matches[i] != nil && len(matches[i].Files()) == 1 }
	for _, l := range bestFirst(links) {
		if later := diagnostics[l.a]; isAlone(l.a) && isAlone(l.b) {
			matches[l.b].Diagnostics[later.writer], matches[l.a] = later, nil
		}
	}
	for _, l := range contradictions {
		if isAlone(l.a) && isAlone(l.b) {
			matches[l.a].Contradicting, matches[l.b].Contradicting = diagnostics[l.b].Name, diagnostics[l.a].Name
		}
	}
	return slices.DeleteFunc(matches, func(m *Match) bool { return m == nil })
}

// attachByCommands joins diagnostics to recordings that stop before their desync, and returns those that find none.
func attachByCommands(recorded, unrecorded []*Match) (rest []*Match) {
	var links []link
	for i, m := range recorded {
		for j, other := range unrecorded {
			if count, fits := m.Recording.leadsTo(other.Diagnostics); fits {
				some := cmp.Or(other.Diagnostics[0], other.Diagnostics[1])
				links = append(links, newLink(i, j, m.Recording, some, count))
			}
		}
	}
	for _, l := range bestFirst(links) {
		if m := recorded[l.a]; m.Diagnostics == [2]*File{} && unrecorded[l.b] != nil {
			m.Diagnostics, m.Contradicting = unrecorded[l.b].Diagnostics, unrecorded[l.b].Contradicting
			unrecorded[l.b] = nil
		}
	}
	return slices.DeleteFunc(unrecorded, func(m *Match) bool { return m == nil })
}

// leadsTo reports whether the recording may be the start of the match of these diagnostics, and by how many commands.
func (f *File) leadsTo(diagnostics [2]*File) (commands int, fits bool) {
	if !f.mayGoOn {
		return 0, false
	}
	lastAgreed := f.firstTick
	if len(f.checkpoints) > 0 {
		lastAgreed = f.checkpoints[len(f.checkpoints)-1].Tick
	}
	for _, d := range diagnostics {
		if d == nil {
			continue
		}
		count, agree := sharedCommands(f, d)
		if !agree || d.lastTick <= lastAgreed {
			return 0, false
		}
		commands, fits = commands+count, fits || f.sharesSeed(d)
	}
	return commands, fits
}
