package pairing

import (
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

// A File is what pairing needs to know of an input. It holds none of the input's bytes, so thousands fit in memory.
type File struct {
	Name   string
	Format recording.Format
	Damage *nova.Error
	// Read gives the whole input again.
	Read func() (*recording.Recording, error)
	// Copies are the files that [Sort] found to hold the same run, or the start of it.
	Copies []*File

	readable            bool
	firstTick, lastTick nova.Tick
	stateHash           nova.Hash
	// exchanged has the hashes that the writer of a diagnostic may have reported, one for each form.
	exchanged []nova.Hash
	prng      [2]uint64
	// freshlySeeded reports that both PRNG words come from one seed.
	freshlySeeded bool
	// header stands for the fingerprint, and ending for the end marker or the final hash.
	header, ending nova.Hash
	build          fingerprint.Build
	writer         nova.Slot
	desync         *novarec2.Desync
	checkpoints    []novarec2.Checkpoint
	commands       []commandDigest
	// allCommands reports that no command through lastTick is lost.
	allCommands bool
	// stopsEarly reports that the file is known to be only the start of another.
	stopsEarly bool
	// mayGoOn reports that a desync may have followed the end of a recording.
	mayGoOn bool
}

type commandDigest struct {
	tick nova.Tick
	hash uint32
}

// NewFile sums up a parsed input. A nil r counts as unreadable.
func NewFile(name string, r *recording.Recording, read func() (*recording.Recording, error)) *File {
	f := &File{Name: name, Read: read}
	if r == nil {
		return f
	}
	f.Format, f.Damage, f.readable = r.Format, r.Damage, r.Snapshot != nil
	if r.Fingerprint != nil {
		f.header, f.build = r.Fingerprint.Hash(), r.Fingerprint.Build
	}
	if !f.readable {
		return f
	}
	f.firstTick, f.lastTick = r.FirstTick, r.LastTick
	f.stateHash, f.prng = r.Snapshot.StateHash, state.PRNGOf(r.Snapshot)
	_, f.freshlySeeded = state.SeedOf(r.Snapshot)
	f.checkpoints = slices.Clone(r.Checkpoints)
	f.allCommands = HasAllCommands(r)
	f.stopsEarly = r.Damage != nil
	f.mayGoOn = r.Desync == nil
	if r.Writer != nil {
		f.writer = *r.Writer
		for _, form := range state.HashForms {
			if hash, ok := form.HashOf(r.Snapshot); ok {
				f.exchanged = append(f.exchanged, hash)
			}
		}
	}
	if r.Desync != nil {
		f.desync = new(*r.Desync)
	}
	if r.FinalHash != nil {
		f.ending = *r.FinalHash
	}
	if r.End != nil {
		incomplete := r.End.Reason == novarec2.RecordingLimitExceeded
		f.ending = nova.Hash(r.End.Reason)
		f.stopsEarly = f.stopsEarly || incomplete
		// The first release of recover sealed a cut file as ServerStopped.
		f.mayGoOn = f.mayGoOn && (incomplete || r.End.Reason == novarec2.ServerStopped)
	}
	f.commands = make([]commandDigest, 0, r.RecordCount)
	for record := range r.Commands() {
		f.commands = append(f.commands, commandDigest{record.TargetTick(), uint32(wire.Finish(record.Bytes()))})
	}
	return f
}

// InMemory is [NewFile] for an input that stays in memory.
func InMemory(name string, r *recording.Recording) *File {
	return NewFile(name, r, func() (*recording.Recording, error) { return r, nil })
}

// ReadHeader lets a diagnostic that is cut inside its state find its match, by the slot, tick and hash before it.
func (f *File) ReadHeader(data []byte) {
	const headerSize = len(recording.Diagnostic) + 1 + 4 + 8
	if f.readable || f.Format != recording.Diagnostic {
		return
	}
	if in, err := wire.Open(data, string(recording.Diagnostic), headerSize, nova.Truncated); err == nil {
		f.writer, f.lastTick, f.stateHash = nova.Slot(in.U8()), nova.Tick(in.U32()), nova.Hash(in.U64())
		f.exchanged = []nova.Hash{f.stateHash}
	}
}

// HasAllCommands reports whether a file lists every command through its last tick. A damaged recording does, since
// its last tick is its last whole frame. A damaged diagnostic does only if the damage follows its last command.
func HasAllCommands(r *recording.Recording) bool {
	return r.Format != recording.Diagnostic || r.Damage == nil || r.Damage.Code == nova.TrailingBytes
}

// sharedCommands counts the commands that both files list. It reports false if the lists contradict each other.
func sharedCommands(a, b *File) (count int, agree bool) {
	for count < min(len(a.commands), len(b.commands)) && a.commands[count] == b.commands[count] {
		count++
	}
	switch {
	case count < len(a.commands) && count < len(b.commands):
		return count, false
	case count < len(a.commands):
		return count, b.mayLack(a.commands[count])
	case count < len(b.commands):
		return count, a.mayLack(b.commands[count])
	}
	return count, true
}

// mayLack reports whether a command could follow the end of the file's list.
func (f *File) mayLack(c commandDigest) bool { return !f.allCommands || c.tick > f.lastTick }

// sharesSeed allows for a fault in the random numbers: one wrong PRNG word, or extra draws.
func (f *File) sharesSeed(other *File) bool {
	return f.prng[0] == other.prng[0] || f.prng[1] == other.prng[1] || f.drewFrom(other) || other.drewFrom(f)
}

func (f *File) drewFrom(other *File) bool {
	return !f.freshlySeeded && other.freshlySeeded && search.DrawsBetween(other.prng, f.prng) > 0
}
