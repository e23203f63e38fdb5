package player

import (
	"context"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// Options say what a recording is played by. With the zero Options that is the build that wrote it.
type Options struct {
	// Build, if set, is played whatever the file says.
	Build *builds.Build
	// Rules are changes to the build, which is found without them.
	Rules []rules.Change
}

// ParseOptions reads the values of --build, which may be empty, and of --rule.
func ParseOptions(build string, changes []string) (options Options, err error) {
	if build != "" {
		options.Build, err = builds.Find(build)
	}
	if err == nil && len(changes) > 0 {
		options.Rules, err = rules.ParseChanges(changes...)
	}
	return options, err
}

// Open is [Options.Open] with the zero Options.
func Open(r *recording.Recording) (*Player, *nova.Error) { return Options{}.Open(r) }

// Open restores the recording's snapshot. It plays the sound part of a damaged recording.
func (o Options) Open(r *recording.Recording) (*Player, *nova.Error) {
	switch {
	case r != nil && r.Snapshot == nil && r.Damage != nil:
		return nil, r.Damage
	case r == nil || r.Snapshot == nil:
		return nil, failure(nova.RestoreFailed, "the recording is empty: it was not read from a file")
	}
	if r.Unsupported != nil {
		return nil, r.Unsupported
	}
	candidates, problem := o.Candidates(r)
	if problem != nil {
		return nil, problem
	}
	newest := candidates[len(candidates)-1]
	host := sim.Host{Rules: newest.Rules, Active: ActiveSlots(r)}
	initial, problem := state.Decode(r.Snapshot)
	if problem == nil {
		problem = initial.Validate(host.Rules, host.Active)
	}
	if problem != nil {
		return nil, problem
	}
	p := &Player{Recording: r, Build: newest, alike: candidates[:len(candidates)-1], initial: initial}
	p.cursor = r.Cursor()
	p.Kernel.Load(host, initial)
	if len(o.Rules) > 0 {
		p.change(o.Rules)
	}
	return p, nil
}

// change settles the build, and starts again under other rules.
func (p *Player) change(changes []rules.Change) {
	_ = p.settleBuild(context.Background()) // only the context could make it fail
	p.peers = nil
	p.Kernel.SetRules(p.Build.Rules.With(changes...))
	p.initial.Construction.Restore(p.Kernel.Rules.Construction.Footprint)
	p.Restart()
}

// Candidates lists the builds that could have written a recording, oldest first. For a file
// with no fingerprint that is all of them.
func (o Options) Candidates(r *recording.Recording) ([]*builds.Build, *nova.Error) {
	switch {
	case o.Build != nil:
		return []*builds.Build{o.Build}, nil
	case r.Fingerprint == nil:
		return builds.All, nil
	}
	return builds.Candidates(r.Fingerprint)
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
