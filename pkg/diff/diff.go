// Package diff finds the first tick at which two recordings part, what parted
// there, and what that did to the state. It takes any two of the four formats.
package diff

import (
	"encoding/json"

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
	// Ending means that two relay recordings hold the same ticks and hashes, but end for different reasons.
	Ending Kind = "ending"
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
	// Problems says, for each file, what is damaged, why it could not be played,
	// or where the playback that the comparison relies on disagrees with it.
	Problems [2]*nova.Error `json:"problems"`
	// LastAgreeingTick is the last tick at which the files are known to agree
	// before they part, or nil if there is none.
	LastAgreeingTick *nova.Tick `json:"last_agreeing_tick"`
	// Blocks are those that differ at FirstDivergingTick, or nil if none is known
	// to. The bookkeeping of commands in flight counts only if nothing else differs.
	Blocks []nova.Block `json:"blocks"`
}

// Options adjust a comparison.
type Options struct {
	// Build, if set, names the build that is played, whatever the files say.
	Build string
	// Rules change the build that is played. Each reads NAME=VALUE.
	Rules []string
	// Progress, if set, is told now and then how many ticks have been played.
	Progress func(done, total int)
}

// Recordings compares two files. Of a damaged one it compares the sound part.
func Recordings(a, b *recording.Recording, options Options) *Report {
	c := newComparison(a, b, options)
	a, b = c.files[sideA], c.files[sideB]
	switch {
	case a.Snapshot == nil || b.Snapshot == nil:
		c.note(incomparable{})
	case a.Fingerprint != nil && b.Fingerprint != nil:
		c.compareTimelines()
	case a.Fingerprint != nil:
		c.compareWithState(sideA)
	case b.Fingerprint != nil:
		c.compareWithState(sideB)
	default:
		c.compareStates()
	}
	return c.report()
}
