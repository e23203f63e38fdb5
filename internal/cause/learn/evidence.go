package learn

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/cause/pairing"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A match is commands, and what playing them must give.
type match struct {
	name string
	// start is nil if there are only diagnostics. The match then begins with the build's opening.
	start  *state.State
	active state.SlotSet
	script player.Script
	// results are those that a replay stores for the commands of the script.
	results []command.Result
	// marks ascend by tick.
	marks []*mark
	// terrain counts the blocked cells that the opening's buildings do not explain.
	terrain int
	// clients are the states in the diagnostics.
	clients []*state.State

	// reached counts the marks that the present guess gets past.
	reached int
	// isActive is set once every change must keep those marks, and fitsBase if the match needs no change.
	isActive, fitsBase bool
	isGivenUp          bool
	// problem is the first miss that learning could not explain.
	problem *Problem
}

func (m *match) isDone() bool { return m.reached == len(m.marks) }

// A mark is a tick at which the files know the state's hash.
type mark struct {
	tick nova.Tick
	// hashes has one hash, or each client's at a desync, of which playback must meet one.
	hashes []nova.Hash
	// isExchanged is set for a hash that clients exchanged, whose form is the build's. Other hashes have form.
	isExchanged bool
	form        state.HashForm
	inFlight    []command.Record
	// states, if set, returns the states that have the hashes.
	states func() []*state.State

	// isOptional is set where a miss proves nothing, as at a desync. Such a mark may
	// choose among changes, but it calls for a new one only if it has both clients' states.
	isOptional bool
	// isSkipped is set once learning has gone on without it.
	isSkipped bool
}

// gather turns the evidence into matches, those with the most checkpoints first.
func (l *learner) gather(evidence Evidence) {
	l.stated = commonestFingerprint(evidence.Matches, l.options.Playing.Builds)
	for _, files := range evidence.Matches {
		if m, problem := l.newMatch(files); problem != nil {
			l.leaveOut(files.Name, problem)
		} else {
			l.matches = append(l.matches, m)
		}
	}
	for _, run := range evidence.Runs {
		if at := slices.IndexFunc(l.matches, func(m *match) bool { return m.owns(run) }); at >= 0 {
			l.matches[at].addRun(run)
		} else {
			l.addLoneRun(run, len(evidence.Matches) > 0)
		}
	}
	slices.SortStableFunc(l.matches, func(a, b *match) int { return len(b.marks) - len(a.marks) })
}

func (l *learner) leaveOut(name string, problem *nova.Error) {
	l.result.Problems = append(l.result.Problems, &Problem{File: name, Error: problem, IsLeftOut: true})
}

// commonestFingerprint prefers one that no known build has. It is nil if no file has a fingerprint.
func commonestFingerprint(matches []Match, known builds.List) (best *fingerprint.Build) {
	votes := map[fingerprint.Build]int{}
	for _, m := range matches {
		if m.Recording == nil || m.Recording.Fingerprint == nil {
			continue
		}
		stated := &m.Recording.Fingerprint.Build
		votes[*stated]++
		if _, isUnknown := known.Family(*stated); isUnknown != nil {
			votes[*stated] += len(matches)
		}
		if best == nil || votes[*stated] > votes[*best] {
			best = stated
		}
	}
	return best
}

func (l *learner) newMatch(files Match) (*match, *nova.Error) {
	m := &match{name: files.Name, active: sim.StandardHost.Active}
	var lister *recording.Recording
	for _, diagnostic := range files.Diagnostics {
		if diagnostic == nil || diagnostic.Snapshot == nil {
			continue
		}
		client, problem := state.Decode(diagnostic.Snapshot)
		if problem != nil && files.Recording == nil {
			return nil, cmp.Or(diagnostic.Unsupported, problem)
		}
		if problem == nil {
			m.clients = append(m.clients, client)
		}
		if lister == nil && pairing.HasAllCommands(diagnostic) {
			lister = diagnostic
		}
	}
	if r := files.Recording; r != nil {
		if problem := l.readRecording(m, r); problem != nil {
			return nil, problem
		}
		m.addDesync(r)
		return m, nil
	}
	if lister == nil || m.clients[0].Size() != sim.StandardSize || lister.LastTick > nova.MaxFileSize/8 {
		return nil, &nova.Error{Code: nova.NotRewindable,
			Message: "the match cannot be played from the game's opening with the commands that its diagnostics list"}
	}
	m.script = slices.Collect(lister.Commands())
	m.marks = []*mark{m.clientsMark()}
	return m, nil
}

func (l *learner) readRecording(m *match, r *recording.Recording) *nova.Error {
	// The base is not known yet. Any build can open the file, since none has other rules of restoring.
	p, problem := player.Options{Build: builds.Newest}.Open(r)
	if problem != nil {
		return problem
	}
	if r.Fingerprint.Build != *l.stated {
		has := l.options.Playing.Builds.Describe(r.Fingerprint.Build)
		return &nova.Error{
			Code:    nova.FingerprintMismatch,
			Message: "it is of another build than the other files: it has " + has,
		}
	}
	m.start, m.active, m.terrain = p.Kernel.State().Clone(), player.ActiveSlots(r), p.UnstoredTerrain()
	for frame := range r.Frames() {
		m.script, m.results = append(m.script, frame.Records...), append(m.results, frame.Results...)
	}
	delay := r.Fingerprint.InputDelayTicks
	for _, checkpoint := range r.Checkpoints {
		if checkpoint.Tick > r.FirstTick && checkpoint.Tick <= player.EndOf(r) {
			m.marks = append(m.marks, &mark{
				tick: checkpoint.Tick, hashes: []nova.Hash{checkpoint.Hash}, isExchanged: true,
				inFlight:   m.inFlightAt(checkpoint.Tick, delay),
				isOptional: !player.HoldsAllInFlight(r, checkpoint.Tick),
			})
		}
	}
	if r.FinalHash != nil && r.FrameCount > 0 {
		m.marks = append(m.marks, &mark{tick: player.EndOf(r), hashes: []nova.Hash{*r.FinalHash}})
	}
	return nil
}

// inFlightAt lists the commands that were given before a tick and run after it.
func (m *match) inFlightAt(tick, delay nova.Tick) []command.Record {
	return only(m.script.Upcoming(tick, max(delay, 1)-1), func(r command.Record) bool { return r.EnqueueTick() < tick })
}

func (m *match) addDesync(r *recording.Recording) {
	var desync *mark
	switch {
	case len(m.clients) > 0:
		desync = m.clientsMark()
	case r.Desync != nil:
		desync = &mark{tick: r.Desync.Tick, hashes: r.Desync.Hashes[:], isExchanged: true}
	}
	isLast := desync != nil && (len(m.marks) == 0 || m.marks[len(m.marks)-1].tick < desync.tick)
	if isLast && desync.tick > r.FirstTick && desync.tick <= player.EndOf(r) {
		desync.isOptional = true
		m.marks = append(m.marks, desync)
	}
}

func (m *match) clientsMark() *mark {
	desync := &mark{
		tick: m.clients[0].Kernel.Tick, form: state.NothingInFlight, states: func() []*state.State { return m.clients },
	}
	for _, client := range m.clients {
		desync.hashes = append(desync.hashes, new(state.Encoder).HashIn(state.NothingInFlight, client))
	}
	return desync
}
