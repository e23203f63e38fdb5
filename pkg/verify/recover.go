package verify

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/replayfile"
)

// A Salvage is the sound part of a file, sealed so that the game's reader accepts it.
type Salvage struct {
	Data     []byte    `json:"-"`
	LastTick nova.Tick `json:"last_tick"`
	// DroppedBytes counts the input's bytes after its sound part.
	DroppedBytes int `json:"dropped_bytes"`
	// Supplied says what the input lacked and Recover had to put in.
	Supplied []string `json:"supplied"`
	// Damage is the input's first problem. If it is nil, Data equals the input.
	Damage *nova.Error `json:"problem"`
}

// Recover seals what comes before the first damage in a relay recording or replay.
// A relay recording that has lost its ending is marked as incomplete.
// If nothing can be saved, the error is a [*nova.Error].
func Recover(data []byte) (*Salvage, error) { return Options{}.Recover(data) }

// Recover is the function [Recover], with these options for the playback that supplies a replay's final hash.
func (o Options) Recover(data []byte) (*Salvage, error) {
	r, _ := recording.Parse(data)
	salvage := &Salvage{Data: data, Supplied: []string{}, Damage: r.Damage}
	var problem *nova.Error
	switch {
	case r.Format == recording.Diagnostic || r.Format == recording.Snapshot:
		message := fmt.Sprintf("%s holds a single state: only NOVAREC2 and NOVAPLAY can be recovered", r.Format)
		return nil, &nova.Error{Code: nova.NotRecoverable, Message: message}
	case r.Snapshot == nil:
		problem = new(*r.Damage)
		problem.Message = "nothing can be recovered without the initial state: " + problem.Message
	case r.Damage == nil:
	case r.Format == recording.Relay:
		salvage.sealRelay(data)
	default:
		problem = salvage.sealReplay(data, r, o)
	}
	if problem != nil {
		return nil, problem
	}
	sealed, err := recording.Parse(salvage.Data)
	if err != nil {
		return nil, fmt.Errorf("the recovered file does not read: %w", err)
	}
	salvage.LastTick = sealed.LastTick
	return salvage, nil
}

func (s *Salvage) sealRelay(data []byte) {
	file, _ := novarec2.Parse(data)
	if file.End != nil {
		s.Data, s.DroppedBytes = data[:file.SoundSize], len(data)-file.SoundSize
		return
	}
	if endsInZeros(data, file) {
		file, _ = novarec2.Parse(data[:file.SoundSize-1])
	}
	// This is the format's only reason for an incomplete file. Any other would claim to know how the match ended.
	end := novarec2.End{Reason: novarec2.RecordingLimitExceeded}
	if file.Desync != nil {
		end.Reason = novarec2.Desynced
	}
	writer := novarec2.NewWriter(file.Fingerprint, file.Snapshot)
	for entry := range file.Entries() {
		if file.Desync != nil && entry.Frame != nil && entry.Frame.Tick > file.Desync.Tick {
			continue // the reader takes no frame after a desync
		}
		if !writer.Add(entry) {
			end.Reason = novarec2.RecordingLimitExceeded
			break
		}
	}
	s.DroppedBytes = len(data) - writer.Size()
	s.Data = writer.Finish(end)
	meaning := "which marks the file as incomplete: how the match went on is unknown"
	if end.Reason == novarec2.Desynced {
		meaning = "which follows from the file's desync entry"
	}
	s.Supplied = append(s.Supplied, fmt.Sprintf("an end marker with the reason %s, %s", end.Reason, meaning))
}

// endsInZeros reports whether the zeros that a power cut leaves may have wiped the end of the last entry.
func endsInZeros(data []byte, file *novarec2.File) bool {
	const sectorSize, emptyFrameSize = 512, 7
	end := file.SoundSize
	zerosStart := len(bytes.TrimRight(data[:end], "\x00"))
	if zerosStart == end || end < len(data) && data[end] != 0 {
		return false
	}
	shorter, _ := novarec2.Parse(data[:end-1])
	switch {
	case shorter.Snapshot == nil:
		return false // there is no entry, and a hash covers the header
	case end < len(data):
		return true
	}
	// Many sound entries end in zeros. Where the file stops with one, only zeros from the start
	// of a sector are suspect, and not in an empty frame: a wiped frame would be longer.
	lastSector := (end - 1) / sectorSize * sectorSize
	return zerosStart <= lastSector && end-shorter.SoundSize > emptyFrameSize
}

func (s *Salvage) sealReplay(data []byte, r *recording.Recording, options Options) *nova.Error {
	const hashSize = 8
	file, _ := replayfile.Parse(data)
	seal := func(final nova.Hash) {
		writer := replayfile.NewWriter(file.Fingerprint, file.Snapshot)
		for frame := range r.Frames() {
			writer.Frame(frame)
		}
		s.Data = writer.Finish(final)
	}
	s.DroppedBytes = len(data) - file.SoundSize
	if file.FinalHash != nil {
		seal(*file.FinalHash)
		if r.Damage.CutShort {
			s.Supplied = append(s.Supplied, "the closing chain hash")
		}
		return nil
	}
	played, origin, problem := options.playedHash(r)
	if problem != nil {
		problem.Message = "a replay must end in a state hash, and playback cannot supply one: " + problem.Message
		return problem
	}
	seal(played)

	// If no frame is lost, what follows them is the rest of the final hash and of the chain hash over it.
	var rest []byte
	if bytes.HasPrefix(s.Data, data[:file.SoundSize]) {
		rest = bytes.TrimRight(data[file.SoundSize:], "\x00")
	}
	ours := s.Data[len(s.Data)-2*hashSize:]
	switch {
	case len(rest) > hashSize && bytes.HasPrefix(data[file.SoundSize+hashSize:], ours[hashSize:]):
		s.Supplied = append(s.Supplied, fmt.Sprintf("the final hash %s, which the file's chain hash confirms", played))
	case len(rest) >= hashSize:
		seal(nova.Hash(binary.LittleEndian.Uint64(rest)))
		s.Supplied = append(s.Supplied, "the closing chain hash")
	case !bytes.HasPrefix(ours, rest):
		return &nova.Error{Code: nova.FinalStateMismatch, Tick: new(r.LastTick), Message: fmt.Sprintf(
			"what is left of the final hash refutes the playback of %s, so that cannot supply the rest", origin)}
	default:
		s.Supplied = append(s.Supplied, fmt.Sprintf(
			"the final hash %s, which comes from novarec's playback of %s and so vouches for nothing", played, origin))
	}
	return nil
}

// playedHash is the state hash at the end of the recording, with the name of the rules that gave it.
func (o Options) playedHash(r *recording.Recording) (hash nova.Hash, origin string, problem *nova.Error) {
	p, problem := o.parse().Open(r)
	if problem == nil {
		problem = p.PlayTo(p.End())
	}
	if problem != nil {
		return 0, "", problem
	}
	return p.Kernel.Hash(), strings.Join(append([]string{"build " + p.Build.Name}, o.Rules...), " with "), nil
}
