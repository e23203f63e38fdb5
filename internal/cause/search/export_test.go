package search

import "context"

// Rules looks only for one changed rule.
func Rules(ctx context.Context, m Match, target Target, options Options) Outcome {
	s := newSearcher(ctx, m, target, options)
	s.findLikelyRules()
	return s.outcome(s.findOtherRules(false), nil)
}
