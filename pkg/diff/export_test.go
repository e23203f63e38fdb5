package diff

import (
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/format/profile"
)

func FromTrace(t *hashtrace.Trace) *Input { return &Input{trace: t} }

func FromProfile(p *profile.Profile) *Input { return &Input{profile: p} }
