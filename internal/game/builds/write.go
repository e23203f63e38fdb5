package builds

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/fingerprint"
)

// Summary says in a phrase how the build differs from its base.
func (b *Build) Summary() string {
	const mostNamed = 3
	var parts []string
	changes := b.Base.Rules.ChangesTo(b.Rules)
	for _, change := range changes {
		parts = append(parts, change.String())
	}
	if len(changes) > mostNamed {
		parts = []string{fmt.Sprintf("%d changed rules", len(changes))}
	}
	if b.ExchangedHash != b.Base.ExchangedHash {
		parts = append(parts, "the clients hash "+b.ExchangedHash.Describe())
	}
	if !b.Setup.Equal(&b.Base.Setup) {
		parts = append(parts, "another opening")
	}
	if b.hasOwnTerrain() {
		parts = append(parts, "other terrain")
	}
	if parts == nil && b.Rules.Build != b.Base.Rules.Build {
		return "another fingerprint"
	}
	return cmp.Or(strings.Join(parts, ", "), "no change to "+b.Base.Name)
}

func (b *Build) hasOwnTerrain() bool {
	return !slices.Equal(b.Rules.Terrain.Cells(), b.Base.Rules.Terrain.Cells())
}

// Comments has the text that goes before parts of a build file. Its keys are the names of rules,
// "exchanged_hash", "fingerprint", "opening" and "terrain", and also "head" and "foot".
type Comments map[string]string

// Text returns the build file of a build that has a base. It states only what differs from the base.
func (b *Build) Text(comments Comments) []byte {
	w := &fileWriter{comments: comments}
	w.comment("head")
	w.line("name = %s", strconv.Quote(b.Name))
	w.line("base = %s", strconv.Quote(b.Base.Name))
	if b.Change != "" && b.Change != b.Summary() {
		w.line("change = %s", strconv.Quote(b.Change))
	}
	if b.ExchangedHash != b.Base.ExchangedHash {
		w.comment("exchanged_hash")
		w.line("exchanged_hash = %q", b.ExchangedHash)
	}
	changes := b.Base.Rules.ChangesTo(b.Rules)
	w.rules(changes)
	w.fingerprint(b.Base.FingerprintWith(changes...), b.Rules.Build)
	w.opening(b)
	if b.hasOwnTerrain() {
		w.heading("terrain")
		w.line("blocked = [")
		for row := range slices.Chunk(b.Rules.Terrain.Cells(), 8) {
			w.line("  %s,", cellList(row))
		}
		w.line("]")
	}
	w.comment("foot")
	return []byte(w.String())
}

type fileWriter struct {
	strings.Builder
	comments Comments
}

func (w *fileWriter) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

func (w *fileWriter) heading(name string) {
	w.comment(name)
	if w.comments[name] == "" {
		w.line("")
	}
	w.line("[%s]", name)
}

// comment writes a paragraph of comment, if there is one for the key, after an empty line.
func (w *fileWriter) comment(key string) {
	const width = 100
	if w.comments[key] == "" {
		return
	}
	if w.Len() > 0 && !strings.HasSuffix(w.String(), "\n[rules]\n") {
		w.line("")
	}
	for paragraph := range strings.SplitSeq(w.comments[key], "\n") {
		line := "#"
		for word := range strings.FieldsSeq(paragraph) {
			if !isPrintable(word) {
				word = strconv.Quote(word)
			}
			if len(line)+1+len(word) > width && line != "#" {
				w.line("%s", line)
				line = "#"
			}
			line += " " + word
		}
		w.line("%s", line)
	}
}

func (w *fileWriter) rules(changes []rules.Change) {
	if len(changes) > 0 {
		w.heading("rules")
	}
	bareKey := regexp.MustCompile(`^\w+(\.\w+)*$`)
	for _, change := range changes {
		key, text := change.Parameter.Name, string(change.Parameter.Format(change.Value))
		w.comment(key)
		if !bareKey.MatchString(key) {
			key = strconv.Quote(key)
		}
		if !change.Parameter.IsNumber() {
			text = strconv.Quote(text)
		}
		w.line("%s = %s", key, text)
	}
}

// fingerprint states the fields that the figures do not give.
func (w *fileWriter) fingerprint(computed, stated fingerprint.Build) {
	if computed == stated {
		return
	}
	w.heading("fingerprint")
	own, derived := &fingerprint.Fingerprint{Build: stated}, &fingerprint.Fingerprint{Build: computed}
	for _, d := range fingerprint.Compare(own, derived) {
		if d.A.Number != nil {
			w.line("%s = %d", d.Field, *d.A.Number)
		} else {
			w.line("%s = %q", d.Field, d.A.Text)
		}
	}
}

func (w *fileWriter) opening(b *Build) {
	now, was := &b.Setup, &b.Base.Setup
	if now.Equal(was) {
		return
	}
	w.heading("opening")
	if now.Credits != was.Credits {
		w.line("credits = %d", now.Credits)
	}
	perSlot := func(key string, now, was [2]state.Cell) {
		if now != was {
			w.line("%s = [[%d, %d], [%d, %d]]", key, now[0].X, now[0].Y, now[1].X, now[1].Y)
		}
	}
	perSlot("hqs", now.HQs, was.HQs)
	perSlot("builders", now.Builders, was.Builders)
	if !slices.Equal(now.Fields, was.Fields) {
		w.line("fields = [")
		for _, f := range now.Fields {
			w.line("  { id = %d, x = %d, y = %d, reserve = %d },", f.ID, f.Cell.X, f.Cell.Y, f.Remaining)
		}
		w.line("]")
	}
}

func cellList(cells [][2]int) string {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = fmt.Sprintf("[%d, %d]", cell[0], cell[1])
	}
	return strings.Join(texts, ", ")
}
