package report

import (
	"context"

	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/cause/rulesearch"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/verify"
)

// An Explanation is the outcome of a search for one changed rule under which a refuted recording verifies.
type Explanation struct {
	// Rules are alternatives, the likeliest first. Each meets every checkpoint by itself.
	Rules []ChangedRule `json:"rules"`
	// Complete reports that the search tried all that it knows.
	Complete bool `json:"search_complete"`
}

// A ChangedRule is a rule that both clients may have had otherwise than the build.
type ChangedRule struct {
	Name   string     `json:"name"`
	Was    rules.Text `json:"was"`
	Now    rules.Text `json:"now"`
	System string     `json:"system"`
	// FirstTick is the first tick that it changes.
	FirstTick nova.Tick `json:"first_tick"`
	// Contrived reports a value that no programmer would write.
	Contrived   bool   `json:"contrived"`
	Description string `json:"description"`
}

// CanExplain reports whether playback missed a checkpoint, which is what [Verified.Explain] starts from.
func (v *Verified) CanExplain() bool {
	return v.PlayedBy != nil && v.PlayedBy.Missed && v.Problem.Code == nova.CheckpointMismatch
}

// Explain searches for a changed rule, if the judgement allows it. The status stays as it is.
func (v *Verified) Explain(ctx context.Context, r *recording.Recording, options verify.Options) {
	if !v.CanExplain() {
		return
	}
	var searching rulesearch.Options
	if options.Progress != nil {
		const steps = 1000
		searching.Progress = func(done, total search.Work) { options.Progress(int(steps*done/max(total, 1)), steps) }
	}
	outcome, _ := rulesearch.ExplainMiss(ctx, r, asked(options.Build, options.Rules), searching)
	v.Explanation = &Explanation{Rules: []ChangedRule{}, Complete: !outcome.Exhausted}
	for _, finding := range outcome.Findings {
		p := finding.Change.Parameter
		v.Explanation.Rules = append(v.Explanation.Rules, ChangedRule{
			Name: p.Name, Was: p.Format(finding.Was), Now: p.Format(finding.Change.Value), System: p.System.String(),
			FirstTick: finding.FirstTick, Contrived: finding.Contrived,
			Description: explain.RuleChange(finding.Change, finding.Was),
		})
	}
}
