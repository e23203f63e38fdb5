package playback

import (
	"context"

	"github.com/novarec/novarec/internal/game/builds"
)

// Builds lists the builds that meet every hash and result in the recording, oldest
// first. To learn that, a fork plays what is left of the recording.
func (p *Player) Builds() []string {
	if p.inner.Recording == nil {
		return nil
	}
	fitting, _ := p.inner.Fitting(context.Background()) // only the context could make it fail
	return builds.Names(fitting)
}

// Build is the build that has been played so far. It gives way to an older one at
// the first tick in which the two differ, if that fits the recording better.
func (p *Player) Build() string {
	if p.inner.Build == nil {
		return ""
	}
	return p.inner.Build.Name
}
