package learn

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/cause/snapshots"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
)

// addLoneRun takes a run that belongs to no match. If it cannot be played, that is a problem only if nothing else can.
func (l *learner) addLoneRun(run *snapshots.Run, hasOthers bool) {
	matches := matchesOf(run)
	l.matches = append(l.matches, matches...)
	if len(matches) == 0 && !hasOthers && len(run.Saved) > 0 {
		l.leaveOut(run.Saved[0].Name(), &nova.Error{
			Code:    nova.NotRewindable,
			Message: "a snapshot alone cannot be played: add its recording, or snapshots of successive ticks",
		})
	}
}

func markOf(saved *snapshots.Saved) *mark {
	return &mark{
		tick: saved.Tick, hashes: []nova.Hash{saved.Simulation}, form: state.NothingInFlight,
		states: func() []*state.State {
			if s := state.Of(saved.Snapshot()); s != nil {
				return []*state.State{s}
			}
			return nil
		},
	}
}

// owns reports whether a run has the match's seed, and has had its commands.
func (m *match) owns(run *snapshots.Run) bool {
	known := m.start
	if known == nil {
		known = m.clients[0]
	}
	if len(run.Saved) == 0 {
		return false
	}
	last := state.Of(run.Saved[len(run.Saved)-1].Snapshot())
	return last != nil && last.Kernel.PRNG == known.Kernel.PRNG && m.accountsFor(last)
}

// accountsFor reports whether the script has the last command of each slot that a state has run.
func (m *match) accountsFor(s *state.State) bool {
	var watermarks [nova.SlotCount]nova.Sequence
	for slot := range watermarks {
		if m.start != nil {
			watermarks[slot] = m.start.Kernel.Ingress[slot].Watermark
		}
	}
	for _, record := range m.script[:m.script.IndexAfter(s.Kernel.Tick)] {
		watermarks[record.Slot()%nova.SlotCount] = record.Sequence()
	}
	return slices.EqualFunc(watermarks[:], s.Kernel.Ingress[:],
		func(mark nova.Sequence, in state.Ingress) bool { return mark == in.Watermark })
}

// addRun adds the snapshots up to the last tick on which both clients agreed. Later ones may show one's fault.
func (m *match) addRun(run *snapshots.Run) {
	first, last := nova.Tick(0), nova.Tick(nova.MaxFileSize)
	if m.start != nil {
		first = m.start.Kernel.Tick
	}
	if n := len(m.marks); n > 0 && (len(m.clients) > 0 || len(m.marks[n-1].hashes) > 1) {
		last = max(m.marks[n-1].tick, novarec2.CheckpointInterval) - novarec2.CheckpointInterval
	}
	var added []*mark
	for _, saved := range run.Saved {
		if saved.Tick > first && saved.Tick <= last {
			added = append(added, markOf(saved))
		}
	}
	// A snapshot goes before a checkpoint of its tick, since its state says more than a hash.
	m.marks = append(added, m.marks...)
	slices.SortStableFunc(m.marks, func(a, b *mark) int { return cmp.Compare(a.tick, b.tick) })
}

// matchesOf plays a run without a recording. A client's snapshots hold the commands in flight, and so may
// show them all. Where one has run a command that none showed, a new match begins with that snapshot.
func matchesOf(run *snapshots.Run) (matches []*match) {
	var m *match
	for _, saved := range run.Saved {
		s := state.Of(saved.Snapshot())
		if s == nil {
			continue
		}
		isFollowed := m != nil && m.accountsFor(s) && m.hasNoGaps(s.Kernel.Tick)
		if isFollowed {
			m.marks = append(m.marks, markOf(saved))
		} else {
			m = &match{name: run.Name, start: s, active: state.AllSlots}
		}
		if isFollowed && len(m.marks) == 1 {
			matches = append(matches, m)
		}
		for slot := range s.Kernel.Ingress {
			in := &s.Kernel.Ingress[slot]
			m.addPending(in.Pending)
			in.NextSequence, in.Pending = in.Watermark+1, nil
		}
	}
	return matches
}

func (m *match) addPending(pending []command.Record) {
	for _, record := range pending {
		if at, isKnown := slices.BinarySearchFunc(m.script, record, command.Compare); !isKnown {
			m.script = slices.Insert(m.script, at, record)
		}
	}
}

// hasNoGaps reports whether each slot's commands through a tick are numbered one after the other.
func (m *match) hasNoGaps(tick nova.Tick) bool {
	ingress := m.start.Kernel.Ingress
	for _, record := range m.script[:m.script.IndexAfter(tick)] {
		in := &ingress[record.Slot()%nova.SlotCount]
		if in.Watermark++; record.Sequence() != in.Watermark {
			return false
		}
	}
	return true
}
