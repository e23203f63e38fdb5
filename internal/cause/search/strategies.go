package search

import "slices"

// A strategy is one way to come up with hypotheses.
type strategy struct {
	name string
	// always makes it run even when there is a proof already. More than one fault may fit, and each is worth knowing.
	always bool
	// free makes it run even when the work is used up.
	free bool
	find func(*searcher) []Proof
}

// ruleStrategies look for a changed rule where most are found. They all run, so that equal causes are all known.
var ruleStrategies = []strategy{
	{name: "likely-probes", always: true, find: changing((*searcher).probeLikely, 1)},
	{name: "new-sites", always: true, find: changing((*searcher).newSites, 1)},
	{name: "inferred-values", always: true, find: changing((*searcher).inferValues, 1)},
	{name: "round-values", always: true, find: changing((*searcher).roundValues, 1)},
	{name: "rival-sites", always: true, find: changing((*searcher).rivalSites, 1)},
}

// furtherStrategies look on until a plain change is proven.
var furtherStrategies = []strategy{
	{name: "all-probes", find: changing((*searcher).probeAll, 1)},
	{name: "inferred-values", find: changing((*searcher).inferValues, 1)},
	{name: "round-values", find: changing((*searcher).roundValues, 1)},
	{name: "old-sites", find: changing((*searcher).oldSites, 1)},
}

// lastResorts are for when nothing but a contrived number is proven.
var lastResorts = []strategy{
	{name: "costly-sites", find: changing((*searcher).costlySites, 1)},
	{name: "narrowing-in", find: changing((*searcher).narrowIn, 16)},
	{name: "nearby-values", find: changing((*searcher).sweep, 1)},
	{name: "other-sites", find: changing((*searcher).otherSites, 1)},
	{name: "rival-sites", always: true, find: changing((*searcher).rivalSites, 1)},
}

// stateStrategies serve a client whose state is known, so that its differences can suggest the faults.
// They run in this order: cheap and likely ones first.
var stateStrategies = []strategy{
	{name: "wrong-command", always: true, find: all(commandTrials(0, 3))},
	{name: "own-commands", always: true, find: all((*searcher).ownCommandTrials)},
	{name: "accepted-command", always: true, find: all((*searcher).acceptedCommandTrials)},
	{name: "outside", always: true, find: all((*searcher).outsideTrials)},
	{name: "entity", always: true, find: all((*searcher).entityTrials)},
	{name: "row-key", always: true, find: all((*searcher).rowKeyTrials)},
	{name: "first-differences", always: true, find: all(directTrials(0, fewDifferences))},
	{name: "ungiven-order", find: first((*searcher).ungivenOrderTrials)},
	{name: "blocked-cells", find: first((*searcher).blockedCellTrials)},
	{name: "spawn-cell", find: first((*searcher).spawnCellTrials)},
	{name: "off-by-one", find: first((*searcher).offByOneTrials)},
	{name: "neighbour", find: first((*searcher).neighbourTrials)},
	{name: "very-late-command", find: first(commandTrials(4, maxLag))},
	{name: "later-differences", find: first(directTrials(fewDifferences, manyDifferences))},
	{name: "scaled-step", find: (*searcher).findScaledStep},
	{name: "solved-amount", find: first((*searcher).solvedAmountTrials)},
	{name: "ended-order", find: first((*searcher).endedOrderTrials)},
	{name: "distant-entity", find: first((*searcher).distantEntityTrials)},
	{name: "healed-field", find: (*searcher).findHealedField},
	{name: "whole-row", free: true, find: (*searcher).findWrongRow},
}

// hashStrategies serve a bare hash, which gives no hint. Coarse passes over the ticks come before fine ones.
var hashStrategies = []strategy{
	{name: "untouched-off-by-one", find: first((*searcher).untouchedOffByOneTrials)},
	{name: "wrong-command", find: first(commandTrials(0, 3))},
	{name: "accepted-command", find: first((*searcher).acceptedCommandTrials)},
	{name: "outside", find: first((*searcher).randomDrawTrials)},
	{name: "missing-entity", find: first(missingEntityTrials(25))},
	{name: "untouched-fog", find: first((*searcher).untouchedFogTrials)},
	{name: "changing-off-by-one", find: first(changingOffByOneTrials(0, 16))},
	{name: "missing-entity", find: first(missingEntityTrials(6))},
	{name: "untouched-field", find: first((*searcher).untouchedFieldTrials)},
	{name: "changing-off-by-one", find: first(changingOffByOneTrials(8, 16))},
	{name: "changing-off-by-one", find: first(changingOffByOneTrials(4, 8))},
	{name: "very-late-command", find: first(commandTrials(4, 10))},
	{name: "changing-off-by-one", find: first(changingOffByOneTrials(2, 4))},
	{name: "changing-off-by-one", find: first(changingOffByOneTrials(1, 2))},
	{name: "missing-entity", find: first(missingEntityTrials(1))},
	{name: "very-late-command", find: first(commandTrials(11, maxLag))},
	{name: "changing-field", find: first((*searcher).changingFieldTrials)},
}

// A proposer lists a strategy's trials.
type proposer func(*searcher) []trial

// all makes a strategy that runs every trial.
func all(propose proposer) func(*searcher) []Proof {
	return func(s *searcher) []Proof { return s.runAll(propose(s)) }
}

// first makes a strategy that stops at its first proof.
func first(propose proposer) func(*searcher) []Proof {
	return func(s *searcher) []Proof { return s.runTrials(propose(s), true) }
}

// apply runs the strategies, and returns their proofs followed by those that were known.
func (s *searcher) apply(strategies []strategy, known []Proof) (proofs []Proof) {
	for i := range strategies {
		strategy := &strategies[i]
		wanted := !s.fruitless[strategy] && (s.options.Only == nil || slices.Contains(s.options.Only, strategy.name))
		if wanted && (strategy.always || len(proofs)+len(known) == 0) && (strategy.free || !s.IsOver()) {
			proofs = append(proofs, strategy.find(s)...)
			s.fruitless[strategy] = len(proofs) == 0 && s.Spent < s.Limit
		}
	}
	return append(proofs, known...)
}
