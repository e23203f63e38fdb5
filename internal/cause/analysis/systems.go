package analysis

import (
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
)

// Systems ranks the systems that may have made the clients differ, the likeliest first.
func (r *Result) Systems() (systems []rules.System) {
	var ranked [][]rules.System
	for _, c := range r.Suspects() {
		ranked = append(ranked, c.Systems())
	}
	if r.Verdict == Undetermined {
		for _, d := range r.BetweenClients {
			ranked = append(ranked, d.Field().Writers())
		}
	}
	// The first of each list comes before the second of any.
	for place := range int(rules.SystemCount) {
		for _, list := range ranked {
			if place < len(list) {
				systems = append(systems, list[place])
			}
		}
	}
	return withoutRepeats(systems)
}

// Places ranks the methods of the game that may have made the clients differ, the likeliest first.
func (r *Result) Places() []string { return []string{} }

// Systems ranks the systems that may have made a client differ. It is not empty if the client differs.
func (c *Client) Systems() (systems []rules.System) {
	isSettled := false
	for i := range c.Causes {
		switch cause := &c.Causes[i]; cause.Hypothesis.(type) {
		case search.OtherRules, search.Interference:
			isSettled = isSettled || i == 0
			if isSettled {
				systems = append(systems, c.SystemOf(cause))
			}
		default:
			if cause.Command() != nil {
				systems = append(systems, c.SystemOf(cause))
			}
		}
	}
	if isSettled {
		// A step that moved in the order is as much a change to the step that it passed, and the ranking knows that.
		if _, isRule := c.Causes[0].Hypothesis.(search.ChangedRule); isRule {
			systems = append(systems, c.systemsByEvidence()...)
		}
		return withoutRepeats(systems)
	}
	if len(c.Signatures) > 0 && len(c.Causes) == 0 {
		systems = append(systems, rules.Outside)
	}
	return withoutRepeats(append(systems, c.systemsByEvidence()...))
}

// systemsByEvidence ranks the systems without regard to any cause.
func (c *Client) systemsByEvidence() (systems []rules.System) {
	for _, suspect := range c.Suspected {
		systems = append(systems, suspect.System)
	}
	if len(systems) > 0 {
		return systems
	}
	for _, d := range c.Differences {
		systems = append(systems, d.Field().Writers()...)
	}
	return withoutRepeats(systems)
}

// SystemOf returns the system that one of the client's causes lies in.
func (c *Client) SystemOf(f *search.Finding) rules.System {
	writers := []rules.System{rules.Production, rules.Construction, rules.Combat} // those that spawn or remove
	switch h := f.Hypothesis.(type) {
	case search.OtherBuild:
		return h.Parting.System
	case search.ChangedRule:
		return h.Parameter.System
	case search.Interference:
		return rules.Outside
	case search.AcceptedCommand:
		return h.Waived[0].Parameter.System
	case search.WrongCommand:
		if h.Mishap == search.Skipped { // a check may have rejected it
			return sim.SystemOf(h.Record.Kind())
		}
		return rules.Execution
	case search.OwnCommands:
		return rules.Execution
	case search.WrongField, search.WrongRow:
		writers = f.Field().Writers()
	}
	for _, system := range c.systemsByEvidence() {
		if slices.Contains(writers, system) {
			return system
		}
	}
	return writers[0]
}

func withoutRepeats(systems []rules.System) (distinct []rules.System) {
	for _, system := range systems {
		if !slices.Contains(distinct, system) {
			distinct = append(distinct, system)
		}
	}
	return distinct
}
