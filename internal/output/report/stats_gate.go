package report

import (
	"slices"

	"github.com/novarec/novarec/internal/play/check"
	"github.com/novarec/novarec/pkg/novarec2"
)

// A Failure is a value of --fail-on.
type Failure string

// The failures.
const (
	Desync      Failure = "desync"
	Crash       Failure = "crash"
	Invalid     Failure = "invalid"
	Refuted     Failure = "refuted"
	Unsupported Failure = "unsupported"
)

// Failures lists them all.
var Failures = []Failure{Desync, Crash, Invalid, Refuted, Unsupported}

// Is reports whether any file of the match shows a failure.
func (m *MatchStats) Is(failure Failure) bool {
	if slices.ContainsFunc(m.BadFiles, func(other *MatchStats) bool { return other.Is(failure) }) {
		return true
	}
	switch failure {
	case Desync:
		return m.DesyncTick != nil || m.EndReason != nil && *m.EndReason == novarec2.Desynced
	case Crash:
		return m.CrashTick != nil
	case Invalid:
		return m.isDamaged && !m.isPartial
	case Refuted:
		return m.Status == check.Refuted
	default:
		return m.isUnsupported
	}
}

// IsUnchecked reports that only a playback could rule out one of these failures, and that there was none.
func (m *MatchStats) IsUnchecked(failures []Failure) bool {
	needsPlayback := slices.Contains(failures, Crash) || slices.Contains(failures, Refuted)
	return needsPlayback && (m.isUnsupported || m.LastTick == nil)
}

// markPartial takes the cut at the end of the file as the place where the relay is still writing.
func (m *MatchStats) markPartial() {
	m.isPartial = true
	switch {
	case m.Status != check.Invalid:
	case m.isUnsupported:
		m.Status = check.Unsupported
	default:
		m.Status = check.Incomplete
	}
}
