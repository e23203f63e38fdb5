package report

import (
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/verify"
)

// Verified is the judgement of a named file.
type Verified struct {
	File string `json:"file"`
	*verify.Report
	// ChangedRules are those that the user set, as NAME=VALUE.
	ChangedRules []string `json:"changed_rules,omitempty"`
	// Explanation is nil unless [Verified.Explain] has searched.
	Explanation *Explanation `json:"explanation,omitempty"`

	PlayedBy *PlayedBy `json:"-"`
	// Recoverable reports that recover is worth suggesting.
	Recoverable bool `json:"-"`
}

// Verify judges a file.
func Verify(name string, r *recording.Recording, options verify.Options) *Verified {
	return NewVerified(name, r, options, verify.Check(r, options))
}

// NewVerified describes a judgement that was made under these options.
func NewVerified(name string, r *recording.Recording, options verify.Options, judged *verify.Report) *Verified {
	verified := &Verified{File: name, Report: judged, Recoverable: CanRecover(name, r)}
	if judged.PlayedBuild != nil {
		playing := asked(options.Build, options.Rules)
		verified.PlayedBy = NewPlayedBy(r, playing, *judged.PlayedBuild, *judged.Builds, judged.Problem)
		// A strict check misses the hashes of healthy matches, so its miss says nothing about the build.
		verified.PlayedBy.Missed = verified.PlayedBy.Missed && !options.Strict
		verified.ChangedRules = verified.PlayedBy.Rules
	}
	return verified
}

// VerifyTotals counts the judgements of a run.
type VerifyTotals struct {
	Files    int
	ByStatus map[verify.Status]int
	// Desyncs counts the relay recordings that end in one, and Diagnostics the clients' own reports of one.
	Desyncs, Diagnostics int
}

// Add counts one file.
func (t *VerifyTotals) Add(report *verify.Report) {
	if t.ByStatus == nil {
		t.ByStatus = map[verify.Status]int{}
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
