package report

import (
	"strings"

	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/verify"
)

// Recover salvages a file. If nothing can be saved, the error is a [*nova.Error].
func Recover(file *files.File, options verify.Options) (*verify.Salvage, error) {
	// What a cut wrapping held is sound, but a damaged one vouches for nothing.
	if file.Flaw != nil && !file.Flaw.CutShort {
		return nil, file.Flaw
	}
	salvage, err := options.Recover(file.Data)
	switch {
	case file.Flaw != nil && err != nil:
		return nil, file.Flaw
	case file.Flaw != nil:
		salvage.Damage = file.Flaw
	}
	return salvage, err
}

// CanRecover reports whether recover is worth suggesting for a damaged file of this name.
func CanRecover(name string, r *recording.Recording) bool {
	switch {
	case r.Damage == nil || r.Snapshot == nil:
		return false
	case r.Damage.MayBeNewer: // what follows an unknown command may well be sound
		return false
	case strings.HasPrefix(name, files.Stdin+"/"): // an entry of a piped archive has no path
		return false
	case r.Damage.Code == nova.ArchiveTooLarge, r.Damage.Code == nova.ArchiveDamaged && !r.Damage.CutShort:
		return false
	case r.Format == recording.Replay: // playback must supply a lost final hash
		return r.FinalHash != nil || r.Unsupported == nil && len(player.Options{}.Family(r)) > 0
	}
	return r.Format == recording.Relay
}
