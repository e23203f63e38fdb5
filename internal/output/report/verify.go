package report

import (
	"context"

	"github.com/novarec/novarec/internal/play/check"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// Verified is the judgement of a named file.
type Verified struct {
	File string `json:"file"`
	*check.Report
	// ChangedRules are those that the user set, as NAME=VALUE.
	ChangedRules []string `json:"changed_rules,omitempty"`
	// Explanation is nil unless [Verified.Learn] has searched.
	Explanation *Explanation `json:"explanation,omitempty"`

	PlayedBy *PlayedBy `json:"-"`
	// Recoverable reports that recover is worth suggesting.
	Recoverable bool `json:"-"`
}

// Verify judges a file.
func Verify(ctx context.Context, name string, r *recording.Recording, options check.Options) *Verified {
	judged, p := check.File(ctx, r, options)
	return NewVerified(name, r, options, judged, p)
}

// NewVerified describes a judgement that was made under these options. p is its player, or nil.
func NewVerified(
	name string, r *recording.Recording, options check.Options, judged *check.Report, p *player.Player,
) *Verified {
	verified := &Verified{File: name, Report: judged, Recoverable: CanRecover(name, r)}
	if judged.PlayedBuild != nil {
		// A strict check misses the hashes of healthy matches, so its miss says nothing about the build.
		verified.PlayedBy = NewPlayedBy(p, options.Options, *judged.Builds, p.Refutation != nil && !options.Strict)
		verified.ChangedRules = verified.PlayedBy.Rules
	}
	return verified
}

// CanLearn reports whether the file may be of a build that learn could work out.
func (v *Verified) CanLearn() bool {
	if by := v.PlayedBy; by != nil {
		return by.Missed && !by.Forced && len(by.Rules) == 0 && by.UnstoredTerrain == 0
	}
	return v.Problem != nil && v.Problem.Code == nova.FingerprintMismatch
}

// VerifyTotals counts the judgements of a run.
type VerifyTotals struct {
	Files    int
	ByStatus map[check.Status]int
	// Desyncs counts the relay recordings that end in one, and Diagnostics the clients' own reports of one.
	Desyncs, Diagnostics int
}

// Add counts one file.
func (t *VerifyTotals) Add(report *check.Report) {
	if t.ByStatus == nil {
		t.ByStatus = map[check.Status]int{}
	}
	t.Files++
	t.ByStatus[report.Status]++
	switch {
	case report.DesyncTick == nil:
	case report.Format == recording.Diagnostic:
		t.Diagnostics++
	default:
		t.Desyncs++
	}
}
