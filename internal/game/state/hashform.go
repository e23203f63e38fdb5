package state

import (
	"encoding/binary"
	"slices"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// A HashForm says what a build's clients hash for the checkpoints that they exchange.
// The forms differ only in block 1. A snapshot or replay always stores the hash of its own bytes.
type HashForm uint8

// The forms, oldest first.
const (
	// Whole is the state hash, commands in flight included.
	Whole HashForm = iota
	// NothingInFlight is the hash of the state with no pending commands, and each
	// slot's next sequence one above its watermark. That is the state which playback has.
	NothingInFlight
	// NoIngress is the hash of the state with an empty ingress in block 1.
	NoIngress
)

// HashForms lists every form.
var HashForms = [...]HashForm{Whole, NothingInFlight, NoIngress}

// String is the form's name in JSON and in build files.
func (f HashForm) String() string {
	return [...]string{Whole: "whole", NothingInFlight: "nothing_in_flight", NoIngress: "no_ingress"}[f]
}

// Describe says what is hashed, to follow "the clients hash".
func (f HashForm) Describe() string {
	return [...]string{
		Whole:           "the whole state",
		NothingInFlight: "the state with nothing in flight",
		NoIngress:       "the state without its ingress",
	}[f]
}

// MarshalText writes the form's name.
func (f HashForm) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// HashIn returns the hash that a client at this state exchanges.
func (e *Encoder) HashIn(form HashForm, s *State) nova.Hash { return wire.Finish(e.EncodeIn(form, s)) }

// EncodeIn returns the input of [Encoder.HashIn], which is valid until the next call.
func (e *Encoder) EncodeIn(form HashForm, s *State) []byte {
	whole := e.Encode(s, nil)
	if form == Whole {
		return whole
	}
	const lengthSize = 4
	kernel, r := e.spans[0], &e.reduced
	r.state = append(r.state[:0], whole[:kernel.start-lengthSize]...)
	r.state = append(wire.AppendBlob(r.state, r.encode(form, &s.Kernel)), whole[kernel.end:]...)
	return r.state
}

// HashOf returns the hash that a client exchanges at a stored state. It reads block 1 only, so the other
// blocks may be of a newer build. It reports false if the form needs block 1, and that cannot be read.
func (f HashForm) HashOf(snap *snapshot.Snapshot) (nova.Hash, bool) {
	if f == Whole {
		return snap.StateHash, true
	}
	var kernel KernelBlock
	if snap.Blocks[0].ID != nova.BlockKernel || decodeBlock(&kernel, snap.Blocks[0]) != nil {
		return 0, false
	}
	blocks := slices.Clone(snap.Blocks)
	blocks[0].Content = new(reducedKernel).encode(f, &kernel)
	return snapshot.New(blocks).StateHash, true
}

// A reducedKernel is working space to write block 1 in a form other than Whole.
type reducedKernel struct {
	block KernelBlock
	codec codec
	// state is the whole encoding, with that block in it.
	state []byte
}

func (r *reducedKernel) encode(form HashForm, k *KernelBlock) []byte {
	r.block.CopyFrom(k)
	for slot := range r.block.Ingress {
		in := &r.block.Ingress[slot]
		in.NextSequence, in.Pending = in.Watermark+1, in.Pending[:0]
	}
	c := &r.codec
	c.out = c.out[:0]
	r.block.describe(c)
	if form == NoIngress {
		length := int(binary.LittleEndian.Uint32(c.out[ingressAt:]))
		binary.LittleEndian.PutUint32(c.out[ingressAt:], 0)
		c.out = slices.Delete(c.out, ingressAt+4, ingressAt+4+length)
	}
	return c.out
}
