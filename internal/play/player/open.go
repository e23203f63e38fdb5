package player

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// Open restores the recording's snapshot. It plays the sound part of a damaged recording.
func (o Options) Open(r *recording.Recording) (*Player, *nova.Error) {
	switch {
	case o.Refusal != nil:
		return nil, o.Refusal
	case r != nil && r.Snapshot == nil && r.Damage != nil:
		return nil, r.Damage
	case r == nil || r.Snapshot == nil:
		return nil, failure(nova.RestoreFailed, "the recording is empty: it was not read from a file")
	}
	candidates, problem := o.candidates(r)
	if problem != nil {
		return nil, problem
	}
	initial, problem := state.Decode(r.Snapshot)
	if problem == nil {
		candidates, problem = o.restoring(initial, ActiveSlots(r), candidates)
	}
	if problem != nil {
		return nil, problem
	}
	last := len(candidates) - 1
	p := &Player{
		Recording: r, Build: candidates[last], alike: candidates[:last], triggers: triggersOf(candidates),
		KeepGoing: o.KeepGoing, Progress: o.Progress, isForced: o.IsForced(), rewound: o.Rewound, initial: initial,
	}
	p.Kernel.Host = sim.Host{Rules: p.Build.Rules, Active: ActiveSlots(r)}
	p.load(0)
	if len(o.Rules) > 0 {
		p.startWith(p.buildToChange(o.Rules), o.Rules)
	}
	p.Strict = o.Strict // only now, since a strict check must not choose the build that the rules change
	return p, nil
}

// restoring drops the newest candidates for as long as they would refuse to restore
// the state: what a harvester may carry, for one, is a figure of the build.
func (o Options) restoring(
	s *state.State, active state.SlotSet, candidates []*builds.Build,
) (left []*builds.Build, refusal *nova.Error) {
	for i, build := range slices.Backward(candidates) {
		problem := s.Validate(build.Rules, active)
		if problem == nil || len(o.Rules) > 0 && s.Validate(build.Rules.With(o.Rules...), active) == nil {
			return candidates[:i+1], nil
		}
		refusal = cmp.Or(refusal, problem)
	}
	return nil, refusal
}

// ActiveSlots holds the slots whose commands the game takes. For a file with no fingerprint that is all of them.
func ActiveSlots(r *recording.Recording) (active state.SlotSet) {
	if r.Fingerprint == nil {
		return state.AllSlots
	}
	for slot, occupancy := range r.Fingerprint.SlotOccupancy {
		if occupancy != fingerprint.Free {
			active |= 1 << slot
		}
	}
	return active
}

// IsUnsupported reports whether err lies with novarec, which lacks the file's
// rules, blocks or room for its map, rather than with the file.
func IsUnsupported(err *nova.Error) bool {
	return err != nil && (err.Code == nova.FingerprintMismatch || err.Code == nova.UnknownBlock ||
		err.Code == nova.LimitExceeded)
}

// RestoreFootprints follows the loading of a stored state. No snapshot stores the cells under
// the buildings, and it was decoded with the usual footprint.
func RestoreFootprints(k *sim.Kernel) {
	if side := k.Rules.Construction.Footprint; side != rules.Current.Construction.Footprint {
		k.Edit(func(s *state.State) { s.Construction.Restore(side) })
	}
}
