package nova_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/verify"
)

// A damage is a broken file with the verdict that it must get.
type damage struct {
	code     nova.Code
	data     []byte
	status   verify.Status
	cutShort bool
}

type example struct {
	code nova.Code
	data []byte
}

// Sizes in the files, for the offsets below.
const (
	endMarker = 14
	trailer   = 16
	stopSize  = 26
	// replayFrame is a replay's frame with one Stop: tick, count, length, record, result and chain hash.
	replayFrame = 4 + 2 + 2 + stopSize + 2 + 8
	// replaySnapshot is where a replay has the length of its snapshot.
	replaySnapshot = 8 + 2 + 4 + 106
)

func damageTable() (table []damage) {
	add := func(status verify.Status, cutShort bool, examples []example) {
		for _, e := range examples {
			table = append(table, damage{e.code, e.data, status, cutShort})
		}
	}
	add(verify.Invalid, true, cutFiles())
	add(verify.Invalid, false, slices.Concat(wrongRelays(), wrongReplays(), wrongSingleStates()))
	add(verify.Refuted, false, refutedFiles())

	o := open()
	add(verify.Unsupported, false, []example{
		{
			nova.FingerprintMismatch,
			o.with(func(f *fingerprint.Fingerprint) { f.RulesHash++ }).relay(novarec2.PeerLost, nil),
		},
		{
			nova.LimitExceeded,
			state.Empty(state.Size{Width: 2049, Height: 1, Capacity: 1, Teams: 1}, 1).Snapshot().Bytes(),
		},
	})
	add(verify.Incomplete, false, []example{{nova.IncompleteRecording, o.relay(novarec2.RecordingLimitExceeded, nil)}})
	add(verify.Inconclusive, false, []example{
		{nova.DesyncHashMismatch, o.relay(novarec2.Desynced, frames(50), desync)},
		{nova.CheckpointMismatch, o.relay(novarec2.PeerLost, frames(50), checkpoint)},
	})
	return table
}

func cutFiles() []example {
	o := open()
	relay, snap := o.relay(novarec2.PeerLost, frames(3, stop(3, 0, 1))), o.snapshot.Bytes()
	replay := o.replay(command.Applied, frames(3, stop(3, 0, 1), stop(3, 0, 2)))
	return []example{
		{nova.TruncatedHeader, relay[:5]},
		{nova.TruncatedHeader, replay[:13]},
		{nova.Truncated, relay[:29]},
		{nova.Truncated, diagnosticAt10()[:29]},
		{nova.FingerprintMalformed, relay[:50]},
		{nova.FingerprintLengthInvalid, replay[:50]},
		{nova.SnapshotLengthInvalid, relay[:200]},
		{nova.FrameTruncated, cut(relay, endMarker+stopSize+4+1)},
		{nova.FrameTruncated, cut(replay, trailer+1)},
		{nova.RecordMalformed, cut(relay, endMarker+1)},
		{nova.RecordLengthInvalid, cut(replay, trailer+8+2+1)},
		{nova.TickCountInvalid, cut(o.replay(command.Applied, frames(3)), 1)},
		{nova.TruncatedTrailer, cut(replay, 1)},
		{nova.CheckpointTruncated, cut(o.relay(novarec2.PeerLost, frames(50), checkpoint), endMarker+1)},
		{nova.DesyncTruncated, cut(o.relay(novarec2.Desynced, frames(50), desync), endMarker+1)},
		{nova.EndMissing, cut(relay, endMarker)},
		{nova.EndTruncated, cut(relay, endMarker-1)},
		{nova.EndInvalid, cut(relay, 1)},
		{nova.RecordCountInvalid, cut(diagnosticAt10(), 1)},
		{nova.RecordCountInvalid, cut(diagnosticAt10(stop(5, 0, 1)), 20)},
		{nova.TruncatedBlockTable, snap[:30]},
		{nova.PayloadLengthMismatch, cut(snap, 1)},
	}
}

func wrongRelays() []example {
	o := open()
	holding := func(records ...command.Record) []byte { return o.relay(novarec2.PeerLost, frames(3, records...)) }
	header := func(change func(*fingerprint.Fingerprint)) []byte {
		return o.with(change).relay(novarec2.PeerLost, nil)
	}
	sound := holding(stop(3, 0, 1))
	const record = -endMarker - stopSize
	return []example{
		{nova.EmptyFile, nil},
		{nova.BadMagic, []byte("some other kind of file, and long enough")},
		{nova.BadMagic, patch(sound, 7, '1')},
		{nova.FileTooLarge, append(sound, make([]byte, nova.MaxFileSize)...)},
		{nova.FingerprintMalformed, header(func(f *fingerprint.Fingerprint) { f.SlotFaction[7] = 2 })},
		{nova.InputDelayUnsupported, header(func(f *fingerprint.Fingerprint) { f.InputDelayTicks = 61 })},
		{nova.FingerprintSnapshotMismatch, header(func(f *fingerprint.Fingerprint) { f.InitialStateHash++ })},
		{nova.SnapshotMalformed, patch(sound, 300, 0xff)},
		{nova.NonConsecutiveTicks, o.relay(novarec2.PeerLost, frames(3)[1:])},
		{nova.RecordCountExceeded, patch(sound, record-4-2, 1, 1)},
		{nova.RecordMalformed, patch(sound, record+18, 7)},
		{nova.PayloadInvalid, patch(sound, record+15, 99)},
		{nova.InputDelayViolation, patch(sound, record+2, 1)},
		{nova.RecordBindingInvalid, holding(stop(4, 0, 1))},
		{nova.RecordBindingInvalid, holding(stop(3, 2, 1))},
		{nova.RecordBindingInvalid, holding(stop(3, 0, 0))},
		{nova.SequenceNotIncreasing, holding(stop(3, 0, 1), stop(3, 0, 1))},
		{nova.NonCanonicalRecordOrder, holding(stop(3, 1, 1), stop(3, 0, 1))},
		{nova.UnknownEntryType, patch(sound, -endMarker, 4)},
		{nova.CheckpointTickInvalid, o.relay(novarec2.PeerLost, frames(49), checkpoint)},
		{nova.CheckpointTickInvalid, o.relay(novarec2.PeerLost, frames(50), checkpoint, checkpoint)},
		{nova.DesyncInvalid, o.relay(novarec2.Desynced, frames(50), equalHashes)},
		{nova.DesyncInvalid, o.relay(novarec2.Desynced, frames(49), desync)},
		{nova.EntryAfterDesync, o.relay(novarec2.Desynced, frames(50), desync, checkpoint)},
		{nova.EndInvalid, o.relay(novarec2.Desynced, nil)},
		{nova.EndInvalid, o.relay(novarec2.PeerLost, frames(50), desync)},
		{nova.EndInvalid, o.relay(6, nil)},
		{nova.EndInvalid, patch(sound, -8, 9)},
		{nova.EndInvalid, padded(sound)},
	}
}

func wrongReplays() []example {
	o := open()
	holding := func(records ...command.Record) []byte { return o.replay(command.Applied, frames(3, records...)) }
	sound := holding(stop(3, 0, 1))
	const frame = -trailer - replayFrame
	return []example{
		{nova.UnsupportedFormatVersion, patch(sound, 8, 2)},
		{nova.FingerprintLengthInvalid, patch(sound, 10, 0, 0)},
		{nova.SnapshotLengthInvalid, patch(sound, replaySnapshot, 0, 0)},
		{nova.TickCountInvalid, patch(sound, replaySnapshot+4+len(o.snapshot.Bytes()), 99)},
		{nova.NonConsecutiveTicks, patch(sound, frame, 4)},
		{nova.RecordCountExceeded, patch(sound, frame+4, 1, 1)},
		{nova.RecordLengthInvalid, patch(sound, frame+6, 19)},
		{nova.StructurallyInvalidRecord, holding(stop(3, 0, 0))},
		{nova.RecordTargetTickMismatch, holding(stop(4, 0, 1))},
		{nova.NonCanonicalRecordOrder, holding(stop(3, 0, 2), stop(3, 0, 1))},
		{nova.UnknownResultCode, o.replay(9, frames(3, stop(3, 0, 1)))},
		{nova.ChainMismatch, patch(sound, frame+8+11, 2)},
		{nova.FinalChainMismatch, patch(sound, -trailer, 1)},
		{nova.TrailingBytes, padded(sound)},
	}
}

func wrongSingleStates() []example {
	snap, diag := open().snapshot.Bytes(), diagnosticAt10(stop(5, 0, 1))
	const table, entry = 24, 14
	return []example{
		{nova.SlotInvalid, patch(diag, 9, 8)},
		{nova.SnapshotIdentityMismatch, patch(diag, 10, 11)},
		{nova.RecordBindingInvalid, diagnosticAt10(stop(11, 0, 1))},
		{nova.RecordBindingInvalid, diagnosticAt10(stop(5, 0, 1), stop(6, 0, 1))},
		{nova.TrailingBytes, padded(diag)},
		{nova.UnsupportedFormatVersion, patch(snap, 8, 0)},
		{nova.EmptyBlockTable, patch(snap, 10, 0)},
		{nova.DuplicateBlockID, patch(snap, table+entry, 1)},
		{nova.NonCanonicalBlockOrder, patch(snap, table, 200)},
		{nova.PayloadLengthMismatch, patch(snap, 15, 1)},
		{nova.PayloadLengthMismatch, padded(snap)},
		{nova.BlockHashMismatch, patch(snap, -1, 1)},
		{nova.StateHashMismatch, patch(snap, 16, snap[16]+1)},
	}
}

func refutedFiles() []example {
	o, ordered := open(), frames(3, stop(3, 0, 1))
	startingWith := func(edit func(*state.State)) []byte { return open(edit).relay(novarec2.PeerLost, ordered) }
	later := func(tick nova.Tick) novarec2.Entry { return novarec2.Entry{Frame: &command.Frame{Tick: tick}} }
	return []example{
		{nova.RestoreFailed, startingWith(func(s *state.State) { s.Economy.Players[0].Credits = -1 })},
		{nova.RecordRejected, startingWith(func(s *state.State) { s.Kernel.Ingress[0].Watermark = 1 })},
		{
			nova.BatchSubmitFailed,
			startingWith(func(s *state.State) { s.Kernel.Held = []command.Record{stop(3, 1, 1)} }),
		},
		{nova.SimulationFault, startingWith(func(s *state.State) { s.Entities.Slots[0].Owner = 8 })},
		{nova.TickMismatch, o.replay(command.Applied, ordered[1:])},
		{nova.ResultMismatch, o.replay(command.RejectedNotOwned, ordered)},
		{nova.FinalStateMismatch, o.replay(command.Applied, ordered)},
		{nova.CheckpointMismatch, o.relay(novarec2.PeerLost, frames(50), checkpoint, later(51), later(52))},
	}
}

func TestEachDamageHasItsCode(t *testing.T) {
	for _, c := range damageTable() {
		t.Run(string(c.code), func(t *testing.T) {
			r, err := recording.Parse(c.data)
			// The examples of damage have made-up hashes, which playback would refute first.
			report := verify.Check(r, verify.Options{NoPlayback: c.status == verify.Invalid})
			if report.Status != c.status || report.Problem == nil || report.Problem.Code != c.code {
				t.Fatalf("got %s (%v), want %s", report.Status, report.Problem, c.status)
			}
			if got := errors.Is(fmt.Errorf("wrapped: %w", err), io.ErrUnexpectedEOF); got != c.cutShort {
				t.Errorf("errors.Is(%v, io.ErrUnexpectedEOF) is %v", err, got)
			}
			requireSameJSON(t, report)
		})
	}
}
