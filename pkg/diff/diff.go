// Package diff finds the first tick at which two files diverge, what differs there, and what that
// did to the state. An input is a file in one of the game's four formats, the snapshots
// that a run saved, a hash trace or a determinism profile.
package diff

import (
	"encoding/json"

	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A Kind says what differs first. It is empty if nothing is known to.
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
	// Playback means that one file refutes novarec's playback of it, and only that playback is known
	// to differ from the other file. The files themselves may agree, so Equal is nil.
	Playback Kind = "playback"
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
	// Equal is nil if the files share nothing to compare, or a problem came before any difference.
	Equal *bool `json:"equal"`
	// FirstDivergingTick is 0 if the fingerprints differ, and nil if no one tick does.
	FirstDivergingTick *nova.Tick `json:"first_diverging_tick"`
	Kind               Kind       `json:"kind"`
	// Differences lists what differs first, and then the fields of the state that differ at that tick.
	Differences []Difference `json:"differences"`
	// Summary is the conclusion, in sentences.
	Summary []string `json:"summary"`
	// Problems says, for each file, what is damaged, why it could not be played,
	// or where the playback that the comparison relies on disagrees with it.
	Problems [2]*nova.Error `json:"problems"`
	// LastAgreeingTick is the last tick at which the files are known to agree
	// before they diverge, or nil if there is none.
	LastAgreeingTick *nova.Tick `json:"last_agreeing_tick"`
	// Blocks are those that differ at FirstDivergingTick, or nil if none is known
	// to. The bookkeeping of commands in flight counts only if nothing else differs.
	Blocks []nova.Block `json:"blocks"`
	// HealsAt is the first tick after FirstDivergingTick at which the files agree again, or nil. It and
	// LastingFrom are set only where many ticks are compared: with snapshots, a trace or a profile.
	HealsAt *nova.Tick `json:"heals_at"`
	// LastingFrom is the tick from which every compared tick differs. It is nil if the last one agrees.
	LastingFrom *nova.Tick `json:"lasting_from"`
	// LastingDifferences are those at LastingFrom, if that is a later tick than FirstDivergingTick.
	LastingDifferences []Difference `json:"lasting_differences"`
	// LogMistake is set if a trace seems wrong, and the game right. It is "ticks_one_late",
	// "ticks_one_early", "bytes_reversed" or "rounded_cell". Equal is then nil.
	LogMistake *string `json:"log_mistake"`
}

// Options adjust a comparison.
type Options struct {
	// Build, if set, names the build that is played, whatever the files say.
	Build string
	// Rules change the build that is played. Each reads NAME=VALUE.
	Rules []string
	// Builds are the paths of build files, or of folders of them.
	Builds []string
	// Progress, if set, is told now and then how many ticks have been played.
	Progress func(done, total int)
}

// Recordings is [Files] for two parsed files.
func Recordings(a, b *recording.Recording, options Options) *Report {
	return Files(FromRecording("", a), FromRecording("", b), options)
}

// Files compares any two inputs. Of a damaged one it compares the sound part.
func Files(a, b *Input, options Options) *Report {
	a, b = a.orEmpty(), b.orEmpty()
	c := &comparison{options: options, inputs: [2]*Input{a, b}}
	c.playing = player.NamedOptions(options.Build, options.Rules, options.Builds...)
	c.playing.Progress, c.playing.KeepGoing = options.Progress, true
	c.files = [2]*recording.Recording{a.recording, b.recording}
	c.Differences, c.LastingDifferences = []Difference{}, []Difference{}
	var isEmpty [2]bool
	for s, in := range c.inputs {
		c.Problems[s], isEmpty[s] = in.damage()
	}
	switch {
	case isEmpty != [2]bool{}:
		c.cannotCompare("")
	case a.recording == nil || b.recording == nil:
		c.compareTickByTick()
	case a.recording.Fingerprint != nil && b.recording.Fingerprint != nil:
		c.compareTimelines()
	case a.recording.Fingerprint != nil:
		c.compareWithState(sideA)
	case b.recording.Fingerprint != nil:
		c.compareWithState(sideB)
	default:
		c.compareStates()
	}
	return c.report()
}
