package analysis

import (
	"context"
	"slices"

	"github.com/novarec/novarec/internal/cause/rulesearch"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A SharedRule is a change that both clients have, and no known build has.
type SharedRule struct {
	search.ChangedRule
	// FirstTick is when it first mattered.
	FirstTick nova.Tick
}

// explainMissedCheckpoint looks for one changed rule under which a recording meets every checkpoint.
// It reports whether it has adopted one, so that the match is to be played again.
func (a *analysis) explainMissedCheckpoint(r *recording.Recording) bool {
	if !a.hasObstacle(Unplayable) || a.Obstacle.Problem.Code != nova.CheckpointMismatch || a.skipsSearch() {
		return false
	}
	ctx, cancel := context.WithDeadline(a.ctx, a.searchDeadline())
	defer cancel()
	outcome, build := rulesearch.ExplainMiss(ctx, r, a.playing, a.ruleOptions(rulesearch.DefaultWork))
	a.isCutOff(ctx)
	if len(outcome.Findings) == 0 {
		return false
	}
	a.Build = build
	a.adopt(outcome.Findings[0])
	return true
}

// explainSharedDifference covers a rule of both clients that first mattered after the last checkpoint. It adopts a
// rule that reproduces one client, unless the other has a rule of its own, and reports whether it did.
func (a *analysis) explainSharedDifference() bool {
	if !a.hasObstacle(SharedDifference) || a.skipsSearch() {
		return false
	}
	ctx, cancel := context.WithDeadline(a.ctx, a.searchDeadline())
	defer cancel()
	var found []rulesearch.Finding
	for _, c := range a.Clients {
		outcome := rulesearch.Search(ctx, a.wholeMatch(), a.targetOf(c), a.ruleOptions(rulesearch.DefaultWork/2))
		if len(outcome.Findings) > 0 && !outcome.Findings[0].Contrived {
			found = append(found, outcome.Findings[0])
		}
	}
	if a.isCutOff(ctx) || len(found) == 0 || found[0].Change != found[len(found)-1].Change {
		return false
	}
	a.adopt(found[0])
	return true
}

// adopt makes a change part of the clean run, and forgets all that was found without it.
func (a *analysis) adopt(f rulesearch.Finding) {
	shared := SharedRule{changedRule(f), f.FirstTick}
	// A number may get a second value, when the checkpoints allowed several and the clients' states only one.
	isSame := func(c rules.Change) bool { return c.Parameter == f.Change.Parameter }
	if at := slices.IndexFunc(a.SharedRules, func(s SharedRule) bool { return isSame(s.Change) }); at >= 0 {
		shared.Was, shared.FirstTick = a.SharedRules[at].Was, a.SharedRules[at].FirstTick
		a.SharedRules = slices.Delete(a.SharedRules, at, at+1)
	}
	a.SharedRules = append(a.SharedRules, shared)
	a.playing.Build = a.Build
	a.playing.Rules = append(slices.DeleteFunc(slices.Clone(a.playing.Rules), isSame), f.Change)
	a.Obstacle, a.Window = nil, nil
	for slot, diagnostic := range a.Diagnostics {
		a.Clients[slot] = newClient(nova.Slot(slot), diagnostic, a.Recording)
	}
}
