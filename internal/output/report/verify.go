package report

import (
	"context"

	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/cause/learn"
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

	// PlayedBy says in words which build and rules were played.
	PlayedBy string `json:"-"`
	// Recoverable reports that recover is worth suggesting, and Learnable that learn is.
	Recoverable, Learnable bool `json:"-"`

	// isUnexplained reports that playback missed a hash or result, or that no build has the file's fingerprint.
	isUnexplained bool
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
	isUnknownBuild := judged.Problem != nil && judged.Problem.Code == nova.FingerprintMismatch
	v := &Verified{
		File: name, Report: judged, Recoverable: CanRecover(name, r),
		Learnable: isUnknownBuild, isUnexplained: isUnknownBuild,
	}
	if judged.PlayedBuild != nil {
		// A strict check misses the hashes of healthy matches, so its miss says nothing about the build.
		isMissed := p.Refutation != nil && !options.Strict
		v.PlayedBy, v.ChangedRules = playedBy(p, options.Options, *judged.Builds, isMissed), options.ChangedRules()
		v.Learnable = isMissed && !options.IsForced() && p.UnstoredTerrain() == 0
		v.isUnexplained = isUnknownBuild || isMissed
	}
	return v
}

// An Explanation is what learning makes of a file that no known build plays.
type Explanation struct {
	// Rules hold together. With Complete they meet every hash in the file.
	Rules []LearnedRule `json:"rules"`
	// Complete reports that nothing is left unexplained.
	Complete bool `json:"search_complete"`

	Words *explain.Learned `json:"-"`
}

// Learn searches for the changes under which the file verifies, if its judgement calls for any. The status stays.
func (v *Verified) Learn(ctx context.Context, r *recording.Recording, options check.Options) {
	if !v.isUnexplained {
		return
	}
	result := learn.Learn(ctx, learn.Evidence{Matches: []learn.Match{{Name: v.File, Recording: r}}},
		learn.Options{Playing: options.Options})
	described := explain.Learning(result)
	for i, problem := range result.Problems {
		described.Problems[i] = explain.Unexplained(problem, result.Build.Base)
	}
	v.Explanation = &Explanation{
		Rules:    learnedRules(result, described),
		Complete: result.IsComplete(),
		Words:    described,
	}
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
