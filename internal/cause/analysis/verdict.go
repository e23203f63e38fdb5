package analysis

import (
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/state"
)

// judge compares three ways: the clean run, slot 0 and slot 1.
func (a *analysis) judge() {
	for _, c := range a.Clients {
		if c.State != nil && !slices.Contains(c.Builds, a.Build) {
			c.Differences = search.Differences(a.Window.End(), c.State)
		}
	}
	a.attachTraces()
	if slices.ContainsFunc(a.Suspects(), a.mayHaveRunOtherCommands) {
		a.Obstacle = &Obstacle{Kind: CommandsUnconfirmed}
		return
	}
	first, second := a.Clients[0], a.Clients[1]
	a.narrowForms()
	if _, sameValue := shareDifference(first, second); !sameValue && !a.haveOtherForms() {
		a.searchForCauses()
	}
	sameField, sameValue := shareDifference(first, second) // the search may have found a client's state
	switch {
	case first.IsSound() && second.IsSound():
		a.Verdict = Timing
	case sameValue || sameField && !haveOwnCauses(first, second):
		a.Obstacle = &Obstacle{Kind: SharedDifference}
	case first.State != nil && second.State != nil, differsByHash(first, second), differsByHash(second, first):
		a.Verdict = Diverged
	default:
		// Nobody is blamed, since the unknown client might differ from the clean run in the same way.
		a.Likely = a.likelyVerdict()
	}
}

// mayHaveRunOtherCommands reports whether neither the relay nor this client vouches for the clean run's commands.
func (a *analysis) mayHaveRunOtherCommands(c *Client) bool {
	recorded := a.Recording != nil && a.Recording.Recording.LastTick >= *a.DesyncTick
	return !recorded && !c.listsAllCommands()
}

// likelyVerdict is timing, by far the commonest cause, unless a client is known to differ.
func (a *analysis) likelyVerdict() Verdict {
	suspects := a.Suspects()
	switch {
	case slices.ContainsFunc(a.Clients[:], func(c *Client) bool { return c.File != nil && c.State == nil }):
		return "" // a sound client's state can always be read
	case len(suspects) == 0 && a.Contradicting != "":
		return ""
	case len(suspects) == 0 && (!a.Clients[0].MayHashInFlight() || !a.Clients[1].MayHashInFlight()):
		return Diverged
	case len(suspects) == 0:
		return Timing
	case a.Recording != nil || a.bearsOutCleanRun(suspects[0]):
		return Diverged
	}
	return "" // the guess at the opening may be what is wrong
}

// shareDifference reports whether both clients differ from the clean run in one field, and whether with one value.
func shareDifference(a, b *Client) (sameField, sameValue bool) {
	ofA := make(map[state.ID]state.Difference, len(a.Differences))
	for _, d := range a.Differences {
		ofA[d.Field().ID()] = d
	}
	for _, d := range b.Differences {
		if other, found := ofA[d.Field().ID()]; found {
			_, x := d.Values()
			_, y := other.Values()
			sameField, sameValue = true, sameValue || x.String() == y.String()
		}
	}
	return sameField, sameValue
}

// haveOwnCauses reports whether each client has a cause, and none that is also the other's.
func haveOwnCauses(a, b *Client) bool {
	isAlsoOfB := func(x search.Finding) bool {
		return slices.ContainsFunc(b.Causes, func(y search.Finding) bool { return x.Subject() == y.Subject() })
	}
	return len(a.Causes) > 0 && len(b.Causes) > 0 && !slices.ContainsFunc(a.Causes, isAlsoOfB)
}

// compareClients says what can be said with no clean run.
func (a *analysis) compareClients() {
	a.stored = a.compareStored()
	switch {
	case a.stored == nil:
	case len(a.stored.Simulated()) == 0:
		a.Verdict, a.BetweenClients = Timing, a.stored.Differences
	default:
		a.BetweenClients = a.stored.Simulated()
	}
}

// compareStored compares the two clients block by block. It returns nil unless both states are known.
func (r *Result) compareStored() *state.Comparison {
	return state.CompareSnapshots(r.Clients[0].snapshot(), r.Clients[1].snapshot())
}

// differsByHash reports whether a client's bare hash shows that its simulation differs from a sound peer's. That
// takes a form of the hash which leaves out the commands in flight.
func differsByHash(c, peer *Client) bool {
	return peer.IsSound() && c.File == nil && c.Hash != nil && !c.MayHashInFlight()
}
