package diff

import (
	"cmp"
	"fmt"

	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A side is one of the two files.
type side int

const (
	sideA side = iota
	sideB
)

func (s side) other() side { return 1 - s }

func (s side) String() string { return [...]string{"a", "b"}[s] }

// A comparison is a Report while it is being made.
type comparison struct {
	Report
	options  Options
	files    [2]*recording.Recording
	findings []finding
	// refutations has, for each file, the first recorded hash or result that our playback of it missed.
	refutations [2]*nova.Error
}

func newComparison(a, b *recording.Recording, options Options) *comparison {
	c := &comparison{options: options}
	c.Differences = []Difference{}
	for s, r := range []*recording.Recording{a, b} {
		if r == nil || r.Snapshot == nil && r.Damage == nil {
			r, _ = recording.Parse(nil) // nothing was read into it, so it counts as an empty file
		}
		c.files[s], c.Problems[s] = r, r.Damage
	}
	return c
}

func (c *comparison) report() *Report {
	if c.Kind != "" || c.Problems == [2]*nova.Error{} {
		c.Equal = new(c.Kind == "")
	}
	for s, refutation := range c.refutations {
		if refutation != nil {
			c.note(playbackRefuted{side(s), refutation})
			c.addProblem(side(s), refutation)
		}
	}
	for _, f := range c.findings {
		c.Summary = append(c.Summary, f.sentence())
	}
	return &c.Report
}

func (c *comparison) note(f finding) { c.findings = append(c.findings, f) }

func (c *comparison) partAt(kind Kind, tick nova.Tick) {
	c.Kind = kind
	c.FirstDivergingTick = &tick
}

func (c *comparison) addDifference(path, of string, a, b nova.Value) {
	c.Differences = append(c.Differences, Difference{path, of, a, b})
}

// addProblem keeps the first problem of each file.
func (c *comparison) addProblem(s side, problem *nova.Error) {
	c.Problems[s] = cmp.Or(c.Problems[s], problem)
}

// playTo returns nil if the file cannot be played that far. It goes on past a
// recorded hash or result that it misses, but keeps that for a warning.
func (c *comparison) playTo(s side, tick nova.Tick) *player.Player {
	var p *player.Player
	playing, problem := player.NamedOptions(c.options.Build, c.options.Rules)
	if problem == nil {
		p, problem = playing.Open(c.files[s])
	}
	if problem != nil {
		c.addProblem(s, problem)
		return nil
	}
	p.Progress = c.options.Progress
	problem = p.PlayPastRefutation(tick)
	if problem != nil {
		c.addProblem(s, problem)
		return nil
	}
	c.refutations[s] = p.Refutation
	return p
}

func number[T ~uint32 | ~int64 | ~int](n T) nova.Value { return nova.Value{Number: new(int64(n))} }

func text(value fmt.Stringer) nova.Value { return nova.Value{Text: value.String()} }
