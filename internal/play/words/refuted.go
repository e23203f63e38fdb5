package words

import (
	"fmt"

	"github.com/novarec/novarec/pkg/nova"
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

// Unverified says what a missed hash means for a result, given the last tick that a hash vouches for.
func Unverified(through nova.Tick) string {
	return fmt.Sprintf("Warning: the file refutes this playback, so all that it gives after %s is unverified, "+
		"and may be what no client had.", Tick(through))
}

// UnstoredTerrain explains a playback that fails for lack of this many blocked cells.
func UnstoredTerrain(cells int) string {
	return fmt.Sprintf("The opening has %s that its buildings do not explain. That is terrain, which "+
		"no file of the game stores: list its cells under [terrain] in a build file.", Count(cells, "blocked cell"))
}
