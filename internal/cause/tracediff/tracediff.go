// Package tracediff compares files of which at least one holds only hashes: a
// hash trace or a determinism profile. Package diff compares all others.
package tracediff

import (
	"cmp"

	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/format/profile"
	"github.com/novarec/novarec/pkg/diff"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// An Input is one file. Exactly one field is set.
type Input struct {
	Recording *recording.Recording
	Trace     *hashtrace.Trace
	Profile   *profile.Profile
}

// Damage is the first problem in the file, or nil.
func (in Input) Damage() *nova.Error {
	switch {
	case in.Trace != nil:
		return in.Trace.Damage
	case in.Profile != nil:
		return in.Profile.Damage
	}
	return in.Recording.Damage
}

// isEmpty reports that nothing of the file could be read.
func (in Input) isEmpty() bool {
	switch {
	case in.Trace != nil:
		return len(in.Trace.Rows) == 0
	case in.Profile != nil:
		return in.Profile.Damage != nil
	}
	return in.Recording.Snapshot == nil
}

// A comparison is a Report while it is being made. Index 0 is file a, and 1 file b.
type comparison struct {
	diff.Report
	inputs [2]Input
	// playback is that of the input which can be played, if one can.
	playback *playback
	findings findings
}

// Files compares any two inputs. Report.Equal is nil if they share no tick and column.
func Files(a, b Input, options diff.Options) *diff.Report {
	if a.Recording != nil && b.Recording != nil {
		return diff.Recordings(a.Recording, b.Recording, options)
	}
	c := &comparison{inputs: [2]Input{a, b}}
	c.Differences, c.Problems = []diff.Difference{}, [2]*nova.Error{a.Damage(), b.Damage()}
	if a.isEmpty() || b.isEmpty() {
		c.findings.unreadable = true
	} else if !c.compareFingerprints() {
		c.compare(options)
	}
	if c.Kind != "" || c.Problems == [2]*nova.Error{} && c.findings.rows.compared > 0 {
		c.Equal = new(c.Kind == "")
	}
	if c.playback != nil {
		c.Problems[c.playback.side] = cmp.Or(c.Problems[c.playback.side], c.findings.refutation)
	}
	c.Summary = c.sentences()
	return &c.Report
}

func (c *comparison) compare(options diff.Options) {
	for side := range c.inputs {
		playback, problem := c.openPlayback(side, options)
		if problem != nil {
			c.Problems[side] = cmp.Or(c.Problems[side], problem)
			c.findings.unreadable = true
			return
		}
		c.playback = cmp.Or(c.playback, playback)
	}
	c.compareRows()
	if c.playback != nil {
		c.Problems[c.playback.side] = cmp.Or(c.Problems[c.playback.side], c.playback.failure)
	}
	if c.Kind == "" && c.Problems == [2]*nova.Error{} {
		c.compareEnds()
	}
	if c.playback != nil {
		c.findings.refutation = c.playback.player.FindRefutation()
	}
}

func (c *comparison) partAt(kind diff.Kind, tick nova.Tick) {
	c.Kind = kind
	c.FirstDivergingTick = &tick
}

func (c *comparison) addDifference(path, of, a, b string) {
	c.Differences = append(c.Differences, diff.Difference{
		Path: path, Of: of, A: nova.Value{Text: a}, B: nova.Value{Text: b},
	})
}
