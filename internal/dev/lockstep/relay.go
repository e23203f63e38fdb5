package lockstep

import (
	"slices"

	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
)

// A relay simulates nothing. It writes the waiting frames when both hashes of a tick are in.
type relay struct {
	writer  *novarec2.Writer
	written nova.Tick
	waiting map[nova.Tick][]command.Record
	// firstHashes holds the report of the faster client until the other's comes.
	firstHashes map[nova.Tick]nova.Hash
	desync      *novarec2.Desync
}

func newRelay(m *Match) *relay {
	fingerprint, opening := m.Start.Fingerprint(m.Delay), m.Layouts[0].snapshotOf(m.Start.State())
	fingerprint.InitialStateHash = opening.StateHash
	return &relay{
		writer:  novarec2.NewWriter(fingerprint, opening),
		waiting: map[nova.Tick][]command.Record{}, firstHashes: map[nova.Tick]nova.Hash{},
	}
}

func (r *relay) forward(record command.Record) {
	r.waiting[record.TargetTick()] = append(r.waiting[record.TargetTick()], record)
}

func (r *relay) report(slot nova.Slot, tick nova.Tick, hash nova.Hash) {
	other, reported := r.firstHashes[tick]
	if !reported || r.desync != nil {
		r.firstHashes[tick] = hash
		return
	}
	r.writeThrough(tick)
	if hash == other {
		r.writer.Add(novarec2.Entry{Checkpoint: &novarec2.Checkpoint{Tick: tick, Hash: hash}})
		return
	}
	r.desync = &novarec2.Desync{Tick: tick}
	r.desync.Hashes[slot], r.desync.Hashes[1-slot] = hash, other
	r.writer.Add(novarec2.Entry{Desync: r.desync})
}

func (r *relay) writeThrough(tick nova.Tick) {
	for r.written < tick {
		r.written++
		frame := command.Frame{Tick: r.written, Records: r.waiting[r.written]}
		slices.SortFunc(frame.Records, command.Compare)
		r.writer.Add(novarec2.Entry{Frame: &frame})
		delete(r.waiting, r.written)
	}
}

// finish seals the recording, given the last tick that each client tried to run.
func (r *relay) finish(first, second nova.Tick, crashed bool) []byte {
	if r.desync != nil {
		return r.writer.Finish(novarec2.End{Reason: novarec2.Desynced})
	}
	r.writeThrough(min(first, second))
	if crashed {
		return r.writer.Finish(novarec2.End{Reason: novarec2.PeerLost})
	}
	return r.writer.Finish(novarec2.End{Reason: novarec2.ServerStopped})
}
