package triage

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/nova"
)

// judge compares three ways: the re-simulation, slot 0 and slot 1.
func (q *inquiry) judge(ctx context.Context) {
	clean := q.window.end()
	for slot, c := range q.clients {
		if c.state != nil {
			c.differences = simulationDifferences(clean, c.state)
		} else if c.hash != nil {
			c.explainByBookkeeping(clean, q.clients[1-slot])
		}
	}
	a, b := q.clients[0], q.clients[1]
	if !shareDifference(a, b, true) {
		q.searchForCauses(ctx)
	}
	switch {
	case a.sound() && b.sound():
		q.reportTiming()
	case a.differs() && b.differs() && (shareDifference(a, b, true) || shareDifference(a, b, false) && !haveOwnCauses(a, b)):
		q.reportAnotherBuild()
	case a.state != nil && b.state != nil:
		q.reportDivergence()
	default:
		q.reportOpenQuestion()
	}
}

// shareDifference reports whether both clients differ from us in one field, and if so asked, in the same way.
func shareDifference(a, b *client, sameValue bool) bool {
	actual := make(map[state.ID]string, len(a.differences))
	for _, d := range a.differences {
		_, value := d.Values()
		actual[d.Field().ID()] = value.String()
	}
	return slices.ContainsFunc(b.differences, func(d state.Difference) bool {
		_, value := d.Values()
		other, found := actual[d.Field().ID()]
		return found && (!sameValue || other == value.String())
	})
}

// haveOwnCauses reports whether each client has a proven cause that is not also the other's.
func haveOwnCauses(a, b *client) bool {
	return a.proven() && b.proven() && !slices.ContainsFunc(a.findings, func(x finding) bool {
		return slices.ContainsFunc(b.findings, func(y finding) bool { return x.subject == y.subject })
	})
}

func (q *inquiry) searchForCauses(ctx context.Context) {
	suspects := slices.DeleteFunc(slices.Clone(q.clients[:]), func(c *client) bool { return c.hash == nil || c.sound() })
	// Those with a diagnostic come first: they are quick, and leave their time to the others.
	if len(suspects) == 2 && suspects[0].state == nil {
		slices.Reverse(suspects)
	}
	budget := DefaultHashOnlyBudget
	if q.options.Budget != nil {
		budget = *q.options.Budget
	} else if len(suspects) > 0 && suspects[0].state != nil {
		budget = DefaultBudget
	}
	deadline := time.Now().Add(budget)
	for i, c := range suspects {
		share := time.Until(deadline) / time.Duration(len(suspects)-i)
		if c.state == nil && q.options.Budget == nil {
			share = min(share, DefaultHashOnlyBudget)
		}
		findCauses(ctx, q.window, c, share, q.options.Progress)
	}
}

func (q *inquiry) name(c *client) string {
	return fmt.Sprintf("Slot %d (%s)", c.slot, q.window.at(q.window.first).Economy.Players[c.slot].Faction)
}

func (q *inquiry) reportDivergence() {
	var faulty []nova.Slot
	for _, c := range q.clients {
		if c.differs() {
			faulty = append(faulty, c.slot)
			q.Causes = append(q.Causes, q.present(c)...)
		}
	}
	q.conclude(Diverged, faulty...)
	if len(faulty) == 2 {
		q.say("Both clients diverged from the re-simulation, each in its own way.")
	} else {
		q.say("%s diverged. Slot %d matches the re-simulation.", q.name(q.clients[faulty[0]]), 1-faulty[0])
	}
}

// present lists a client's differences, the origin first, and returns its causes.
func (q *inquiry) present(c *client) []Cause {
	causes := []Cause{}
	for _, f := range c.findings {
		causes = append(causes, f.cause)
	}
	if len(causes) > 0 {
		nearness := func(d state.Difference) int {
			switch f, cause := d.Field(), causes[0]; {
			case cause.Path != nil && f.Path.String() == *cause.Path:
				return 2
			case cause.Entity != nil && f.Entity == *cause.Entity:
				return 1
			}
			return 0
		}
		slices.SortStableFunc(c.differences, func(a, b state.Difference) int { return nearness(b) - nearness(a) })
	}
	q.listDifferences(c.slot, c.differences, q.window.end(), c.state)
	return causes
}

func (q *inquiry) listDifferences(slot nova.Slot, differences []state.Difference, expected, actual *state.State) {
	for _, d := range differences {
		f := d.Field()
		listed := Difference{Path: f.Path.String(), Of: d.Subject(expected, actual), Slot: slot, Block: f.Block, Entity: entityOf(f)}
		listed.Expected, listed.Actual = d.Values()
		q.Differences = append(q.Differences, listed)
	}
}

func entityOf(f *state.Field) *int {
	if f.Entity < 0 {
		return nil
	}
	return new(f.Entity)
}

func (q *inquiry) reportAnotherBuild() {
	if q.timeline == nil {
		q.say("Both clients differ in the same way from a re-simulation that starts with the game's standard opening. " +
			"This is probably another build of the game, or another opening. Nobody is blamed.")
		q.Needs = append(q.Needs, relayRecording)
	} else {
		q.say("Both clients differ from the re-simulation in the same field. " +
			"This is probably another build of the game, with a rule change that its fingerprint does not show. Nobody is blamed.")
	}
	q.compareClients()
}

// compareClients says what can be said with no re-simulation.
func (q *inquiry) compareClients() {
	a, b := q.clients[0].state, q.clients[1].state
	if a == nil || b == nil {
		for _, c := range q.clients {
			if c.file == nil {
				q.Needs = append(q.Needs, c.wanted())
			}
		}
		return
	}
	differences := simulationDifferences(a, b)
	if len(differences) == 0 {
		q.say("The two clients' simulations agree with each other: only the bookkeeping of their commands differs.")
		differences = state.Compare(a, b)
	} else {
		q.say("The two clients differ from each other in %s.", words.Count(len(differences), "field"))
	}
	q.BetweenClients = true
	q.listDifferences(1, differences, a, b)
}

// reportOpenQuestion serves when the state of a client is unknown. The other is
// not blamed even if it differs from us, since the first might differ with it.
func (q *inquiry) reportOpenQuestion() {
	text := "These files cannot settle it."
	if q.timeline == nil {
		text += " With no recording, the re-simulation starts from the game's standard opening, which is a guess."
	}
	for _, c := range q.clients {
		switch {
		case c.sound():
			text += fmt.Sprintf(" %s matches the re-simulation.", q.name(c))
		case c.differs() && q.timeline == nil && !c.proven():
			text += fmt.Sprintf(" The state of slot %d does not bear that guess out: it differs in %s, and no fault that was tried explains them.", c.slot, words.Count(len(c.differences), "field"))
		case c.differs():
			text += fmt.Sprintf(" %s differs from the re-simulation, but nothing shows that slot %d does not differ with it, as it would under another build.", q.name(c), 1-c.slot)
			q.Leads = slices.DeleteFunc(q.present(c), func(lead Cause) bool { return !lead.Proven })
		case c.hash == nil:
			text += fmt.Sprintf(" Nothing is known of slot %d.", c.slot)
		case c.file != nil:
			text += fmt.Sprintf(" The diagnostic of slot %d holds a state that cannot be read, and no fault that was tried gives its hash.", c.slot)
		default:
			text += fmt.Sprintf(" The hash of slot %d differs from ours, which a command in flight would explain as well as a fault.", c.slot)
		}
		if c.state == nil && c.file == nil {
			q.Needs = append(q.Needs, c.wanted())
		}
	}
	if q.timeline == nil && !q.clients[0].sound() && !q.clients[1].sound() {
		q.Needs = append(q.Needs, relayRecording)
	}
	q.say("%s", text)
}
