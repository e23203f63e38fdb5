package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// listCandidates lists the parameters that the window can read. Those of the systems
// that write the differing fields come first, in case the work runs out.
func (s *searcher) listCandidates() {
	present := s.definitionsPresent()
	s.candidates, s.byParameter = nil, map[*rules.Parameter]*candidate{}
	for _, p := range rules.Parameters() {
		if !s.isSkipped(p) && (p.Definition == 0 || present[p.Definition]) && s.hasWeaponFor(p) {
			s.candidateFor(p)
		}
	}
	slices.SortStableFunc(s.candidates, func(a, b *candidate) int {
		return cmp.Compare(s.scorer.written[b.System], s.scorer.written[a.System])
	})
}

// hasWeaponFor is false for a cell of the damage table whose type of damage no weapon has.
func (s *searcher) hasWeaponFor(p *rules.Parameter) bool {
	return !p.DamagePercent || slices.ContainsFunc(s.base.Definitions[:], func(d rules.Definition) bool {
		return strings.HasPrefix(p.About, d.Weapon.Type.String())
	})
}

// definitionsPresent holds the units and buildings that exist, are being made or are ordered in the window.
func (s *searcher) definitionsPresent() map[rules.DefinitionID]bool {
	present := map[rules.DefinitionID]bool{}
	for _, at := range s.States {
		for i := range at.Entities.Slots {
			if e := &at.Entities.Slots[i]; e.Active && e.Owner < nova.SlotCount {
				present[rules.DefinitionOf(at.Economy.Players[e.Owner].Faction, e.Role)] = true
			}
		}
		for _, site := range at.Construction.Sites {
			present[site.Definition] = true
		}
		for _, row := range at.Production.Rows() {
			for _, entry := range row.Queue() {
				present[entry.Definition] = true
			}
		}
	}
	var payload command.Payload
	for _, record := range s.Commands {
		record.Decode(&payload)
		if payload.Kind == command.PlaceBuilding || payload.Kind == command.QueueUnit {
			present[rules.DefinitionID(payload.Definition)] = true
		}
	}
	return present
}

// probeLikely is probeAll without the figures that the fingerprint covers, and the costly systems that have left no
// trace. A change to one of those shows in its own fields first, and it is rare for all of them to heal.
func (s *searcher) probeLikely() []rules.Change {
	written := &s.scorer.written
	hasMoved := written[rules.Movement]+written[rules.Pathfinding] > 0
	isUnlikely := [rules.SystemCount]bool{
		rules.Movement: !hasMoved, rules.Numerics: !hasMoved, rules.Pathfinding: !hasMoved,
		rules.Vision: written[rules.Vision] == 0,
	}
	return slices.DeleteFunc(s.probeAll(), func(change rules.Change) bool {
		p := change.Parameter
		return s.target.State != nil && (p.Definition != 0 || isUnlikely[p.System] && !p.Turn)
	})
}

// probeAll tries each alternative of each decision. A number gets its two neighbours, and one far value on each
// side, which shows whether the window reads it at all. In each system, every rule gets one try before any gets two.
func (s *searcher) probeAll() (changes []rules.Change) {
	var steps []rules.Change
	var ofSystem [][]rules.Change
	for i, c := range s.candidates {
		if i > 0 && c.System != s.candidates[i-1].System {
			changes, ofSystem = append(changes, Interleave(ofSystem...)...), nil
		}
		switch unit := unitOf(c.Parameter); {
		case c.Site != nil:
		case c.IsNumber():
			above, below := min(c.Max, 3*c.was+8*unit), max(c.Min, c.was/4-8*unit)
			ofSystem = append(ofSystem, c.propose(nil, c.was+unit, c.was-unit, above, below))
		case c.Turn:
			steps = c.propose(steps, c.Alternatives(c.was)...)
		default:
			ofSystem = append(ofSystem, c.propose(nil, c.Alternatives(c.was)...))
		}
	}
	return slices.Concat(changes, Interleave(ofSystem...), steps)
}

func (c *candidate) propose(changes []rules.Change, values ...rules.Value) []rules.Change {
	for _, value := range values {
		changes = append(changes, rules.Change{Parameter: c.Parameter, Value: value})
	}
	return changes
}

// promisingNumbers lists at most this many of the numbers that matter in the window, the closest first.
// If the client's state is known, it leaves out those that touch none of its differences.
func (s *searcher) promisingNumbers(most int) []*candidate {
	numbers := slices.DeleteFunc(s.byCloseness(), func(c *candidate) bool {
		return !c.IsNumber() || s.target.State != nil && c.closest().score == 0
	})
	if s.target.State == nil {
		return numbers // nothing says which is closer
	}
	return numbers[:min(len(numbers), most)]
}
