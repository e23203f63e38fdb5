// Package recording opens any of the game's four formats, known by its content,
// as one [Recording].
//
// A file that is cut short or damaged still gives a Recording of everything
// before the damage, together with the error.
package recording

import (
	"bytes"
	"io"
	"os"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/diagnostic"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/replayfile"
	"github.com/novarec/novarec/pkg/snapshot"
)

// A Recording is the sound part of a file. A field is nil or zero if the format
// lacks it, or if the damage came before it.
type Recording struct {
	Format      Format
	Size        int
	Fingerprint *fingerprint.Fingerprint
	// Snapshot is the initial state of a replay or relay recording, and the only
	// state of a diagnostic or snapshot. If it is nil, so is all that follows.
	Snapshot *snapshot.Snapshot
	// FirstTick is the tick of Snapshot, and LastTick the last that can be played.
	FirstTick, LastTick nova.Tick
	// FrameCount is the number of ticks that can be played.
	FrameCount  int
	RecordCount int

	// Checkpoints, Desync and End come from a relay recording.
	Checkpoints []novarec2.Checkpoint
	Desync      *novarec2.Desync
	End         *novarec2.End
	// FinalHash is a replay's state hash at LastTick.
	FinalHash *nova.Hash
	// Writer is the client that wrote a diagnostic.
	Writer *nova.Slot

	// Damage is the first problem in the file, or nil.
	Damage *nova.Error
	// Unsupported names a block that shows a newer build to have written the file, or is nil.
	// Such a file cannot be played, and may hold unknown commands: see [command.Record.IsKnown].
	Unsupported *nova.Error

	replay     *replayfile.File
	relay      *novarec2.File
	diagnostic *diagnostic.File
}

// Open reads the named file as [Read] does.
func Open(name string) (*Recording, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(file)
}

// Read takes an uncompressed file from r, up to the size limit, and parses it.
// The Recording is nil only if r itself fails.
func Read(r io.Reader) (*Recording, error) {
	data, err := io.ReadAll(io.LimitReader(r, nova.MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

// Parse checks a file as the game's reader does, and keeps data. It always
// returns a Recording; the error, if any, is its Damage.
func Parse(data []byte) (*Recording, error) {
	r := &Recording{}
	return r, r.Extend(data)
}

// Extend goes on reading a file that has grown. data is the whole file, and
// begins with the bytes given before. A relay recording reads only what is new,
// and its cursors see the new frames.
func (r *Recording) Extend(data []byte) error {
	*r = Recording{Format: Detect(data), Size: len(data), relay: r.relay}
	var err error
	switch r.Format {
	case Replay:
		err = r.readReplay(data)
	case Relay:
		err = r.readRelay(data)
	case Diagnostic:
		err = r.readDiagnostic(data)
	case Snapshot:
		var s *snapshot.Snapshot
		s, err = snapshot.Parse(data)
		r.startAt(s)
	default:
		err = unrecognised(data)
	}
	r.Damage = wire.Located(err)
	return err
}

func (r *Recording) startAt(s *snapshot.Snapshot) {
	r.Snapshot = s
	if s != nil {
		r.FirstTick, _ = s.Tick()
		r.LastTick, r.Unsupported = r.FirstTick, s.Unknown()
	}
}

func (r *Recording) readReplay(data []byte) error {
	f, err := replayfile.Parse(data)
	r.startAt(f.Snapshot)
	r.replay, r.Fingerprint, r.FinalHash = f, f.Fingerprint, f.FinalHash
	if f.FrameCount > 0 {
		r.FrameCount, r.RecordCount, r.LastTick = f.FrameCount, f.RecordCount, f.LastTick
		if r.Unsupported != nil { // its snapshot may not tell the tick
			r.FirstTick = r.LastTick - min(r.LastTick, nova.Tick(f.FrameCount))
		}
	}
	return err
}

func (r *Recording) readRelay(data []byte) error {
	if r.relay == nil {
		r.relay = &novarec2.File{}
	}
	f := r.relay
	err := f.Extend(data)
	// A power cut leaves zeros where the last writes should be. No checksum covers an
	// entry, so one whose end lies in those zeros reads as valid, with values that nobody wrote.
	if f.Snapshot != nil && f.End == nil && bytes.HasPrefix(data[f.SoundSize-1:], []byte{0, 0}) {
		if shorter, _ := novarec2.Parse(data[:f.SoundSize-1]); shorter.Snapshot != nil {
			f = shorter
			r.relay = f
		}
	}
	r.startAt(f.Snapshot)
	r.Fingerprint, r.Checkpoints, r.Desync, r.End = f.Fingerprint, f.Checkpoints, f.Desync, f.End
	r.FirstTick, r.LastTick = f.FirstTick, f.LastTick
	r.FrameCount, r.RecordCount = int(f.LastTick-f.FirstTick), f.RecordCount
	return err
}

func (r *Recording) readDiagnostic(data []byte) error {
	f, err := diagnostic.Parse(data)
	r.startAt(f.Snapshot)
	if f.Snapshot != nil {
		r.diagnostic, r.RecordCount, r.Writer = f, f.RecordCount, &f.Slot
		r.FirstTick, r.LastTick = f.Tick, f.Tick
	}
	return err
}

// Covers reports whether the state at tick is stored in the file or can be played from it.
func (r *Recording) Covers(tick nova.Tick) bool {
	return r.Snapshot != nil && int64(tick-r.FirstTick) <= int64(r.FrameCount)
}

// HasTicks reports whether FirstTick and LastTick are known. They are not without
// a Snapshot, nor for a bare one whose block 1 is missing or of a newer build.
func (r *Recording) HasTicks() bool {
	if r.Snapshot == nil || r.Format != Snapshot {
		return r.Snapshot != nil
	}
	_, isDated := r.Snapshot.Tick()
	return isDated
}
