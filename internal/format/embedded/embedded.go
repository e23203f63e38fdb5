// Package embedded reads the parts that several formats embed in the same way:
// a fingerprint, a snapshot, a record in a blob.
package embedded

import (
	"slices"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// Fingerprint reads a fingerprint blob. A length of 0 or above limit fails with badLength.
func Fingerprint(in *wire.Reader, limit uint32, badLength nova.Code) (*fingerprint.Fingerprint, *nova.Error) {
	data, err := in.Blob(limit, badLength, "the fingerprint")
	if err != nil {
		return nil, err
	}
	if len(data) == 0 {
		return nil, wire.Damaged(badLength, in.Offset()-4, "the fingerprint is empty")
	}
	f, parseErr := fingerprint.Parse(data)
	if parseErr != nil {
		return nil, wire.Nested(nova.FingerprintMalformed, in.Offset()-len(data), "the fingerprint", parseErr)
	}
	return f, nil
}

// Snapshot reads a snapshot blob. A length of 0 fails with empty.
func Snapshot(in *wire.Reader, empty nova.Code) (*snapshot.Snapshot, *nova.Error) {
	data, err := in.Blob(nova.MaxFileSize, nova.SnapshotLengthInvalid, "the snapshot")
	if err != nil {
		return nil, err
	}
	if len(data) == 0 {
		return nil, wire.Damaged(empty, in.Offset()-4, "the snapshot is empty")
	}
	s, parseErr := snapshot.Parse(data)
	if parseErr != nil {
		return nil, wire.Nested(nova.SnapshotMalformed, in.Offset()-len(data), "the snapshot", parseErr)
	}
	return s, nil
}

// DatedSnapshot reads a snapshot blob that must have block 1, which tells its tick.
// The tick is nil if that block is of an unknown version.
func DatedSnapshot(in *wire.Reader) (*snapshot.Snapshot, *nova.Tick, *nova.Error) {
	start := in.Offset()
	s, err := Snapshot(in, nova.SnapshotMalformed)
	if err != nil {
		return nil, nil, err
	}
	if tick, ok := s.Tick(); ok {
		return s, &tick, nil
	}
	if first := s.Blocks[0]; first.ID == nova.BlockKernel && !first.IsKnown() {
		return s, nil, nil
	}
	err = wire.Damaged(nova.SnapshotMalformed, start, "the snapshot's kernel block is missing or too short")
	err.Block = new(nova.BlockKernel)
	return nil, nil, err
}

// CheckInitialState fails unless s, which starts at offset, is the snapshot that f names.
func CheckInitialState(f *fingerprint.Fingerprint, s *snapshot.Snapshot, offset int) *nova.Error {
	if s.StateHash == f.InitialStateHash {
		return nil
	}
	return wire.Damaged(nova.FingerprintSnapshotMismatch, offset,
		"the snapshot's state hash is %s, the fingerprint names %s", s.StateHash, f.InitialStateHash)
}

// Record reads a record blob and checks its framing.
func Record(in *wire.Reader) (command.Record, *nova.Error) {
	data, err := in.Blob(command.MaxRecordSize, nova.RecordMalformed, "a command")
	if err != nil {
		return command.Record{}, err
	}
	record, reason := command.Parse(data)
	if reason != 0 {
		return record, Misframed(in.Offset()-len(data), reason)
	}
	return record, nil
}

// Misframed reports a record whose lengths disagree.
func Misframed(offset int, reason command.Reason) *nova.Error {
	return wire.Damaged(nova.RecordMalformed, offset, "a command's length fields disagree (%s)", reason)
}

// CheckPayload fails with code if the record's kind or payload is invalid. A command that
// novarec does not know passes if the file's own state shows that a newer build wrote it.
func CheckPayload(record command.Record, state *snapshot.Snapshot, code nova.Code, offset int) *nova.Error {
	reason := record.Validate()
	if reason == 0 || !record.IsKnown() && IsNewer(state) {
		return nil
	}
	err := wire.Damaged(code, offset, "%s is invalid (%s)", record, reason)
	if !record.IsKnown() {
		err.Message += ". The file is damaged, or a newer build of the game wrote it"
		err.MayBeNewer = true
	}
	return err
}

// IsNewer reports whether the state has a block that only a newer build can have written.
func IsNewer(state *snapshot.Snapshot) bool {
	return slices.ContainsFunc(state.Blocks, func(b snapshot.Block) bool { return !b.IsKnown() })
}

// CheckOrder fails unless the record follows previous, which may be the zero Record, in canonical order.
func CheckOrder(record, previous command.Record, offset int) *nova.Error {
	if previous.Bytes() != nil && command.Compare(previous, record) >= 0 {
		return wire.Damaged(nova.NonCanonicalRecordOrder, offset, "%s is out of order after %s", record, previous)
	}
	return nil
}
