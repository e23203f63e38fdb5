package diff

import (
	"cmp"
	"fmt"

	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/internal/play/words"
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
	options Options
	inputs  [2]*Input
	// files has those of the inputs that are in one of the game's formats.
	files [2]*recording.Recording
	// playback gives the hashes of one file, where the other has only hashes.
	playback *playback
	rows     rowFindings
	// rewound is the match of a diagnostic, if one was played.
	rewound *rewind.Timeline
	// refutations has, for each file, the first recorded hash or result that our playback of it missed.
	refutations [2]*nova.Error
	// undecided means that the lack of a difference shows nothing.
	undecided bool
}

func (c *comparison) report() *Report {
	if c.Kind != "" || c.Problems == [2]*nova.Error{} && !c.undecided {
		c.Equal = new(c.Kind == "")
	}
	for s, in := range c.inputs {
		c.describe(side(s), in)
		if refutation := c.refutations[s]; refutation != nil {
			c.say("%s", words.RefutedPlayback(side(s).String(), refutation))
			c.addProblem(side(s), refutation)
		}
	}
	if len(c.options.Rules) > 0 {
		c.say("%s", words.ChangedRules(c.options.Rules))
	}
	return &c.Report
}

// say adds a sentence to the summary. The first is the conclusion.
func (c *comparison) say(format string, args ...any) {
	c.Summary = append(c.Summary, fmt.Sprintf(format, args...))
}

func (c *comparison) cannotCompare(why string) {
	c.undecided = true
	c.say("The files cannot be compared%s.", why)
}

func (c *comparison) divergeAt(kind Kind, tick nova.Tick) {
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

// endsSooner takes the last ticks of two files that agree until one ends.
func (c *comparison) endsSooner(shorter side, last [2]nova.Tick) {
	c.divergeAt(Length, last[shorter]+1)
	c.addDifference("last_tick", "", number(last[sideA]), number(last[sideB]))
	if agreed := c.LastAgreeingTick; agreed != nil {
		c.say("The files agree through %s, the last that was compared.", words.Tick(*agreed))
	}
	c.say("File %s ends at %s, and %s goes on.", shorter, words.Tick(last[shorter]), shorter.other())
}

func (c *comparison) playing() (player.Options, *nova.Error) {
	return player.NamedOptions(c.options.Build, c.options.Rules, c.options.Builds...)
}

// open returns nil if the file cannot be played. Its player goes on past a hash or result that it misses.
func (c *comparison) open(s side, r *recording.Recording, playing player.Options) *player.Player {
	p, problem := playing.Open(r)
	c.addProblem(s, problem)
	if p != nil {
		p.Progress, p.KeepGoing = c.options.Progress, true
	}
	return p
}

// playTo returns nil if the file cannot be played that far. It keeps a refutation for a warning.
func (c *comparison) playTo(s side, tick nova.Tick) *player.Player {
	playing, problem := c.playing()
	if c.addProblem(s, problem); problem != nil {
		return nil
	}
	p := c.open(s, c.files[s], playing)
	if p == nil {
		return nil
	}
	if problem := p.PlayTo(tick); p.Tick() != tick {
		c.addProblem(s, problem)
		return nil
	}
	c.refutations[s] = p.Refutation
	return p
}

func number[T ~uint32 | ~int64 | ~int](n T) nova.Value { return nova.Value{Number: new(int64(n))} }

func text(value any) nova.Value { return nova.Value{Text: fmt.Sprint(value)} }
