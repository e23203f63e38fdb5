package diff

import (
	"cmp"
	"context"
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
	// playing is what the options say. Its players go on past a hash or result that they miss.
	playing player.Options
	inputs  [2]*Input
	// files has those of the inputs that are in one of the game's formats.
	files [2]*recording.Recording
	// rewound is the match of a diagnostic, if one was played.
	rewound *rewind.Timeline
	// trust says, for each file that was played, how far its hashes bear that playback out.
	trust [2]player.Trust
	// forced holds if the user chose the build or the rules, and so asks about that playback whatever the file says.
	forced bool
	// undecided means that the lack of a difference shows nothing.
	undecided bool
}

func (c *comparison) report() *Report {
	for s, in := range c.inputs {
		c.describe(side(s), in)
		if trust := c.trust[s]; trust.Refutation != nil {
			c.addProblem(side(s), trust.Refutation)
			if c.Kind != Playback {
				c.say("%s", words.RefutedPlayback(side(s).String(), trust.Refutation))
			}
		}
	}
	if c.Kind != "" && c.Kind != Playback || c.Problems == [2]*nova.Error{} && !c.undecided {
		c.Equal = new(c.Kind == "")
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

// blamePlayback is called before a difference at a tick is put into words. If only a refuted
// playback shows it, that is said first. It returns what differs, as the subject of a sentence.
func (c *comparison) blamePlayback(played side, tick nova.Tick) string {
	trust := c.trust[played]
	if trust.Refutation == nil || trust.Covers(tick) || c.forced {
		return "The files"
	}
	c.Kind = Playback
	c.say("Whether the files differ is unknown, since %s refutes our playback of it after %s.",
		played, words.Tick(trust.Through))
	c.say("What follows is about that playback, which may be what no client had.")
	return fmt.Sprintf("The playback and %s", played.other())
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

// open returns nil if the file cannot be played.
func (c *comparison) open(s side, r *recording.Recording, playing player.Options) *player.Player {
	p, problem := playing.Open(r)
	c.forced = playing.IsForced()
	c.addProblem(s, problem)
	return p
}

// playTo returns nil if the file cannot be played that far. It notes how far that can be trusted.
func (c *comparison) playTo(s side, tick nova.Tick) *player.Player {
	p := c.open(s, c.files[s], c.playing)
	if p == nil {
		return nil
	}
	if problem := p.PlayTo(tick); p.Tick() != tick {
		c.addProblem(s, problem)
		return nil
	}
	c.trust[s] = p.Vouch(context.Background())
	return p
}

func number[T ~uint32 | ~int64 | ~int](n T) nova.Value { return nova.Value{Number: new(int64(n))} }

func text(value any) nova.Value { return nova.Value{Text: fmt.Sprint(value)} }
