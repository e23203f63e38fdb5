// Package diff finds the first tick at which two recordings part, what parted
// there, and what that did to the state. It takes any two of the four formats.
package diff

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/novarec/novarec/internal/player"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A Kind says what parted. It is empty if nothing is known to have.
type Kind string

// The kinds.
const (
	Fingerprint Kind = "fingerprint"
	Commands    Kind = "commands"
	Result      Kind = "result"
	Checkpoint  Kind = "checkpoint"
	Length      Kind = "length"
	FinalHash   Kind = "final_hash"
	State       Kind = "state"
)

// MarshalJSON writes null for the empty Kind.
func (k Kind) MarshalJSON() ([]byte, error) {
	if k == "" {
		return json.Marshal(nil)
	}
	return json.Marshal(string(k))
}

// A Difference is one value in both files.
type Difference struct {
	// Path reads like "commands[0].target_x" or "entities[17].position_x".
	Path string `json:"path"`
	// Of says whose value it is, as in "Harvester #17".
	Of string     `json:"of"`
	A  nova.Value `json:"a"`
	B  nova.Value `json:"b"`
}

// A Report is the outcome of a comparison.
type Report struct {
	// Equal is nil if a problem ended the comparison before any difference.
	Equal *bool `json:"equal"`
	// FirstDivergingTick is 0 if the fingerprints differ, and nil if no one tick does.
	FirstDivergingTick *nova.Tick `json:"first_diverging_tick"`
	Kind               Kind       `json:"kind"`
	// Differences lists what parted, and then the fields of the state that differ at that tick.
	Differences []Difference `json:"differences"`
	// Summary is the conclusion, in sentences.
	Summary []string `json:"summary"`
	// Problems says, for each file, what is damaged or why it could not be played.
	Problems [2]*nova.Error `json:"problems"`
}

// Options adjust a comparison.
type Options struct {
	// Progress, if set, is told now and then how many ticks have been played.
	Progress func(done, total int)
}

var sideNames = [2]string{"a", "b"}

type comparison struct {
	Report
	Options
	files [2]*recording.Recording
}

// Recordings compares two files. Of a damaged one it compares the sound part.
func Recordings(a, b *recording.Recording, options Options) *Report {
	c := &comparison{Options: options, files: [2]*recording.Recording{a, b}}
	c.Differences, c.Problems = []Difference{}, [2]*nova.Error{a.Damage, b.Damage}
	switch {
	case a.Snapshot == nil || b.Snapshot == nil:
		c.say("The files cannot be compared.")
	case a.Fingerprint != nil && b.Fingerprint != nil:
		c.compareTimelines()
	case a.Fingerprint != nil:
		c.compareWithState(0, 1)
	case b.Fingerprint != nil:
		c.compareWithState(1, 0)
	default:
		c.compareStates()
	}
	if c.Kind != "" || c.Problems == [2]*nova.Error{} {
		c.Equal = new(c.Kind == "")
	}
	return &c.Report
}

func (c *comparison) say(format string, args ...any) {
	c.Summary = append(c.Summary, fmt.Sprintf(format, args...))
}

func (c *comparison) partAt(kind Kind, tick nova.Tick) { c.Kind, c.FirstDivergingTick = kind, &tick }

func (c *comparison) differ(path, of string, a, b nova.Value) {
	c.Differences = append(c.Differences, Difference{path, of, a, b})
}

func number[T ~uint32 | ~int64 | ~int](n T) nova.Value { return nova.Value{Number: new(int64(n))} }

func text(value fmt.Stringer) nova.Value { return nova.Value{Text: value.String()} }

// fail notes a problem, and reports whether there was one.
func (c *comparison) fail(side int, problem *nova.Error) bool {
	c.Problems[side] = cmp.Or(c.Problems[side], problem)
	return problem != nil
}

// playTo returns nil if the file cannot be played that far.
func (c *comparison) playTo(side int, tick nova.Tick) *player.Player {
	p, problem := player.Open(c.files[side])
	if problem == nil {
		p.Progress = c.Progress
		problem = p.SkipTo(tick)
	}
	if c.fail(side, problem) {
		return nil
	}
	return p
}

func (c *comparison) compareFingerprints(a, b *fingerprint.Fingerprint) (differ bool) {
	differences := fingerprint.Compare(a, b)
	if len(differences) == 0 {
		return false
	}
	for _, d := range differences {
		c.differ("fingerprint."+d.Field, "", d.A, d.B)
	}
	what := "are of different matches"
	if a.Build != b.Build {
		what = "come from different builds of the game"
	}
	c.partAt(Fingerprint, 0)
	c.say("The files %s: their fingerprints differ in %s.", what, differences[0].Field)
	return true
}

// listFields adds the fields in which two states differ, and returns how many do.
func (c *comparison) listFields(a, b *state.State) int {
	differences, bookkeeping := state.Compare(a, b), 0
	for _, d := range differences {
		x, y := d.Values()
		c.differ(d.Field().Path.String(), d.Subject(a, b), x, y)
		if d.Field().IsBookkeeping() {
			bookkeeping++
		}
	}
	if bookkeeping > 0 && bookkeeping == len(differences) && c.Kind == "" {
		defer c.say("That is only the bookkeeping of commands in flight: the simulations agree.")
	}
	switch tick := a.Kernel.Tick; {
	case tick != b.Kernel.Tick:
		c.say("The states are of ticks %d and %d, and differ in %s.", tick, b.Kernel.Tick, words.Count(len(differences), "field"))
	case len(differences) == 0:
		c.say("The states at %s are equal.", words.Tick(tick))
	default:
		c.say("The states at %s differ in %s.", words.Tick(tick), words.Count(len(differences), "field"))
	}
	return len(differences)
}
