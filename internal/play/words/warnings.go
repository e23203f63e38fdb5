package words

import (
	"fmt"

	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
)

// RefutedPlayback warns that a result relies on a playback that disagrees with the named file.
func RefutedPlayback(file string, refutation *nova.Error) string {
	where := ""
	if refutation.Tick != nil {
		where = " at " + Tick(*refutation.Tick)
	}
	return fmt.Sprintf("Warning: this relies on our playback of %s, which that file refutes%s. "+
		"The played state may be one that no client had.", file, where)
}

// UnstoredTerrain explains a playback that fails for lack of this many blocked cells.
func UnstoredTerrain(cells int) string {
	return fmt.Sprintf("The opening has %s that its buildings do not explain. That is terrain, which "+
		"no file of the game stores: list its cells under [terrain] in a build file.", Count(cells, "blocked cell"))
}

// Incomplete says why a recording that is sealed as incomplete stops. The relay writes
// that marker at its size cap and recover after a cut, and only the relay names a later tick.
func Incomplete(end *novarec2.End, lastTick nova.Tick) string {
	if end.TerminalTick > lastTick {
		const format = "the relay reached its size cap and sealed the file at tick %d, on the way to tick %d"
		return fmt.Sprintf(format, lastTick, end.TerminalTick)
	}
	return fmt.Sprintf("the file was sealed as incomplete at tick %d, by recover or at the relay's size cap", lastTick)
}

// MayHaveGoneOn is the warning for what is made of a recording that is sealed as incomplete.
// It is empty for any other ending, and for nil.
func MayHaveGoneOn(end *novarec2.End, lastTick nova.Tick) string {
	if end == nil || end.Reason != novarec2.RecordingLimitExceeded {
		return ""
	}
	return "The match may have gone on: " + Incomplete(end, lastTick) + "."
}
