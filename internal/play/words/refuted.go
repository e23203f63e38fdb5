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
