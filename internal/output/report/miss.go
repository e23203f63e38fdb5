package report

import (
	"context"

	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/cause/learn"
	"github.com/novarec/novarec/internal/play/check"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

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
	isMissed := v.PlayedBy != nil && v.PlayedBy.Missed
	if !isMissed && (v.Problem == nil || v.Problem.Code != nova.FingerprintMismatch) {
		return
	}
	result := learn.Learn(ctx, learn.Evidence{Matches: []learn.Match{{Name: v.File, Recording: r}}},
		learn.Options{Playing: options.Options, Progress: options.Progress})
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
