package analysis

import (
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
)

// Systems ranks the systems that may have made the clients differ, the likeliest first.
func (r *Result) Systems() []rules.System {
	var ranked [][]rules.System
	for _, c := range r.Suspects() {
		ranked = append(ranked, c.Systems())
	}
	byFields, _ := r.placesBetweenClients()
	return search.Interleave(append(ranked, byFields)...)
}

// Places ranks the methods of the game that may have made the clients differ, the likeliest first.
func (r *Result) Places() []string {
	var ranked [][]places.Place
	if r.Crash != nil {
		ranked = append(ranked, r.Crash.Throw.Places)
	}
	for _, c := range r.Suspects() {
		ranked = append(ranked, r.PlacesOf(c))
	}
	_, byFields := r.placesBetweenClients()
	return places.Methods(search.Shortlist(search.Interleave(append(ranked, byFields)...)))
}

// PlacesOf ranks the methods that may have made one client differ.
func (r *Result) PlacesOf(c *Client) []places.Place {
	var ofCauses [][]places.Place
	for _, cause := range c.Causes {
		ofCauses = append(ofCauses, cause.Places(r.Window))
	}
	_, ofFields := search.PlacesOf(c.earliestDifferences())
	if len(c.Causes) == 0 {
		return search.Shortlist(c.ExactPlaces, c.NearPlaces, ofFields)
	}
	switch c.Causes[0].Hypothesis.(type) {
	case search.OtherBuild, search.Interference:
		return search.Shortlist(search.Interleave(ofCauses...))
	case search.ChangedRule:
		return search.Shortlist(ofCauses[0][:min(len(ofCauses[0]), 1)], c.ExactPlaces, search.Interleave(ofCauses...),
			c.NearPlaces)
	}
	// A one-off fault may stand for a change that the search lacks, so the closest changes take turns with it.
	return search.Shortlist(search.Interleave(search.Interleave(ofCauses...), c.NearPlaces))
}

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
		return search.Interleave(systems)
	}
	if len(c.Signatures) > 0 && len(c.Causes) == 0 {
		systems = append(systems, rules.Outside)
	}
	return search.Interleave(append(systems, c.systemsByEvidence()...))
}

// systemsByEvidence ranks the systems without regard to any cause.
func (c *Client) systemsByEvidence() (systems []rules.System) {
	for _, suspect := range c.Suspected {
		systems = append(systems, suspect.System)
	}
	if len(systems) > 0 {
		return systems
	}
	systems, _ = search.PlacesOf(c.earliestDifferences())
	return systems
}

func (c *Client) earliestDifferences() []state.Difference {
	if c.FirstWrong != nil {
		return c.FirstWrong.Differences
	}
	return c.RealDifferences()
}

// SystemOf returns the system that one of the client's causes lies in.
func (c *Client) SystemOf(f *search.Finding) rules.System {
	writers := []rules.System{rules.Production, rules.Construction, rules.Combat} // those that spawn or remove
	switch h := f.Hypothesis.(type) {
	case search.OtherBuild:
		return h.ChangedIn.System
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

// placesBetweenClients ranks what writes the fields in which the clients of an Undetermined match differ.
// Their snapshots, if there are any, show the earliest such fields.
func (r *Result) placesBetweenClients() ([]rules.System, []places.Place) {
	switch {
	case r.Verdict != Undetermined:
		return nil, nil
	case r.BetweenTraces != nil && r.BetweenTraces.Fields != nil:
		return search.PlacesOf(r.BetweenTraces.Fields.Simulated())
	}
	return search.PlacesOf(r.BetweenClients)
}
