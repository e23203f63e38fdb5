package nova_test

import (
	"bytes"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/diagnostic"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/replayfile"
	"github.com/novarec/novarec/pkg/snapshot"
)

// This file builds the small files that the damage table breaks.

const inputDelay = 3

// An opening is the header of a match.
type opening struct {
	fingerprint *fingerprint.Fingerprint
	snapshot    *snapshot.Snapshot
}

// open stages an HQ, whose id is 1024, on a small map, and then makes the edits.
func open(edits ...func(*state.State)) opening {
	k := sim.New(sim.StandardHost, state.Empty(state.Size{Width: 8, Height: 8, Capacity: 2, Teams: 2}, 1))
	k.Stage(0, rules.HQ, state.CellAt(1, 1))
	o, s := opening{fingerprint: k.Fingerprint(inputDelay)}, k.State().Clone()
	for _, edit := range edits {
		edit(s)
	}
	o.snapshot = s.Snapshot()
	o.fingerprint.InitialStateHash = o.snapshot.StateHash
	return o
}

func (o opening) with(change func(*fingerprint.Fingerprint)) opening {
	o.fingerprint = new(*o.fingerprint)
	change(o.fingerprint)
	return o
}

// stop is a valid order for the HQ.
func stop(tick nova.Tick, slot nova.Slot, sequence nova.Sequence) command.Record {
	header := command.Header{EnqueueTick: tick - inputDelay, TargetTick: tick, Slot: slot, Sequence: sequence}
	return command.New(header, command.Payload{Kind: command.Stop, Actors: []nova.EntityID{1024}})
}

// frames returns those of ticks 1 to last, with the records in the last.
func frames(last nova.Tick, records ...command.Record) (list []command.Frame) {
	for tick := nova.Tick(1); tick <= last; tick++ {
		list = append(list, command.Frame{Tick: tick})
	}
	list[last-1].Records = records
	return list
}

// relay writes the frames, then the entries, and then an end marker.
func (o opening) relay(reason novarec2.Reason, list []command.Frame, entries ...novarec2.Entry) []byte {
	writer := novarec2.NewWriter(o.fingerprint, o.snapshot)
	for _, frame := range list {
		writer.Add(novarec2.Entry{Frame: &frame})
	}
	for _, entry := range entries {
		writer.Add(entry)
	}
	return writer.Finish(novarec2.End{Reason: reason})
}

// replay gives every record the same result, and ends with a hash that no state has.
func (o opening) replay(result command.Result, list []command.Frame) []byte {
	writer := replayfile.NewWriter(o.fingerprint, o.snapshot)
	for _, frame := range list {
		for range frame.Records {
			frame.Results = append(frame.Results, result)
		}
		writer.Frame(&frame)
	}
	return writer.Finish(0)
}

// diagnosticAt10 is that of slot 0 at tick 10.
func diagnosticAt10(records ...command.Record) []byte {
	return diagnostic.Encode(0, open(func(s *state.State) { s.Kernel.Tick = 10 }).snapshot, records)
}

// These entries are for tick 50, with hashes that no state has.
var (
	checkpoint  = novarec2.Entry{Checkpoint: &novarec2.Checkpoint{Tick: 50, Hash: 1}}
	desync      = novarec2.Entry{Desync: &novarec2.Desync{Tick: 50, Hashes: [2]nova.Hash{1, 2}}}
	equalHashes = novarec2.Entry{Desync: &novarec2.Desync{Tick: 50, Hashes: [2]nova.Hash{1, 1}}}
)

// patch returns a copy of data with other bytes at an offset, which counts from the end if it is negative.
func patch(data []byte, offset int, replacement ...byte) []byte {
	data = bytes.Clone(data)
	copy(data[(offset+len(data))%len(data):], replacement)
	return data
}

func cut(data []byte, lost int) []byte { return data[:len(data)-lost] }

func padded(data []byte) []byte { return append(bytes.Clone(data), 0) }
