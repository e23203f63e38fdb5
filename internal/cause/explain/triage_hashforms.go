package explain

import (
	"fmt"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/game/state"
)

// HashFormClass groups the matches whose clients hashed different things.
const HashFormClass = "build: the exchanged hash"

// hashFormsSummary is the conclusion about clients that hashed different things.
func hashFormsSummary(r *analysis.Result) []string {
	advice := "The files do not show which build is the newer."
	if outdated := r.Outdated(); outdated != nil {
		advice = fmt.Sprintf("Slot %d has the older build, and must be updated.", outdated.Slot)
	}
	for _, c := range r.Clients {
		if len(c.Builds) > 0 && !c.Builds[0].IsBuiltIn() {
			advice += fmt.Sprintf(" Slot %d ran %s.", c.Slot, buildNames(c.Builds))
		}
	}
	simulations := "Their simulations agree."
	if r.BetweenClients != nil {
		simulations = fmt.Sprintf("Their simulations differ too, in %s.", extentBetweenClients(r))
	}
	return []string{
		"Neither client is broken: they ran different builds. " + capitalised(OtherHashForms(r)) + ". " + advice,
		simulations + " The relay let them play because the fingerprint does not cover the form of the hash.",
	}
}

// OtherHashForms says in a clause what each client hashes.
func OtherHashForms(r *analysis.Result) string {
	first, second := hashedBy(r.Clients[0]), hashedBy(r.Clients[1])
	return fmt.Sprintf("slot 0 hashes %s, and slot 1 %s", first, second)
}

func hashedBy(c *analysis.Client) string {
	if c.MayHashInFlight() {
		return state.Whole.Describe()
	} else if form, known := c.ExchangedHash(); known {
		return fmt.Sprintf("%s (%s)", form.Describe(), form)
	}
	return "a state without the commands in flight"
}

// sharedHashForm tells of a form of the hash that both clients have, and the clean run's build lacks.
func sharedHashForm(r *analysis.Result) string {
	first, second := r.Clients[0], r.Clients[1]
	isNew := r.Build == nil || r.Build.ExchangedHash == state.Whole
	if !isNew || first.MayHashInFlight() || second.MayHashInFlight() || hashedBy(first) != hashedBy(second) {
		return ""
	}
	return fmt.Sprintf("Both clients hash %s, which no built-in build does.", hashedBy(first))
}
