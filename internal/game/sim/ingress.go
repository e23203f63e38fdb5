package sim

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// An Admission is the ingress's answer. The zero Admission means accepted.
type Admission struct {
	// Duplicate reports that the record was seen before, and is ignored.
	Duplicate bool
	Reason    command.Reason
}

// Accepted reports whether the record is now pending.
func (a Admission) Accepted() bool { return a == Admission{} }

func (a Admission) String() string {
	switch {
	case a.Duplicate:
		return "DuplicateIgnored"
	case a.Reason != 0:
		return a.Reason.String()
	}
	return "Accepted"
}

// Screen returns why no intake takes a record, whatever is pending, or 0.
func (k *Kernel) Screen(record command.Record) command.Reason {
	if !k.Active.Has(record.Slot()) {
		return command.InactiveSlot
	}
	return record.Validate()
}

// Admit is the historical intake, by which playback takes a record. The kernel
// keeps the record's bytes.
func (k *Kernel) Admit(record command.Record) Admission {
	if reason := k.Screen(record); reason != 0 {
		return Admission{Reason: reason}
	}
	in := &k.state.Kernel.Ingress[record.Slot()]
	at, found := findPending(in, record)
	switch {
	case record.Sequence() == 0:
		return Admission{Reason: command.SequenceZero}
	case found && !in.Pending[at].Equal(record):
		return Admission{Reason: command.DedupeConflict}
	case found || record.Sequence() <= in.Watermark:
		return Admission{Duplicate: true}
	case k.pendingCount >= state.MaxPending:
		return Admission{Reason: command.PendingQueueFull}
	case k.pendingCount >= command.MaxPerTick && k.pendingFor(record.TargetTick()) >= command.MaxPerTick:
		return Admission{Reason: command.BatchCapacityExceeded}
	}
	insertPending(in, at, record)
	k.pendingCount++
	return Admission{}
}

func findPending(in *state.Ingress, record command.Record) (at int, found bool) {
	return slices.BinarySearchFunc(in.Pending, record, func(a, b command.Record) int {
		return cmp.Compare(a.Sequence(), b.Sequence())
	})
}

func insertPending(in *state.Ingress, at int, record command.Record) {
	in.Pending = slices.Insert(in.Pending, at, record)
	// The last sequence wraps this to 0, which stands for "used up".
	if in.NextSequence != 0 && record.Sequence() >= in.NextSequence {
		in.NextSequence = record.Sequence() + 1
	}
}

func (k *Kernel) pendingFor(tick nova.Tick) (count int) {
	for slot := range k.state.Kernel.Ingress {
		for _, record := range k.state.Kernel.Ingress[slot].Pending {
			if record.TargetTick() == tick {
				count++
			}
		}
	}
	return count
}

// Seal takes the pending records of one tick, in canonical order. The batch is
// valid until the next Seal.
func (k *Kernel) Seal(tick nova.Tick) []command.Record {
	k.sealed = k.sealed[:0]
	for slot := 0; slot < nova.SlotCount && len(k.sealed) < k.pendingCount; slot++ {
		in := &k.state.Kernel.Ingress[slot]
		kept := in.Pending[:0]
		for _, record := range in.Pending {
			if record.TargetTick() != tick {
				kept = append(kept, record)
				continue
			}
			k.sealed = append(k.sealed, record)
			in.Watermark = max(in.Watermark, record.Sequence())
		}
		in.Pending = kept
	}
	k.pendingCount -= len(k.sealed)
	return k.sealed
}

// Submit hands over a sealed batch, and reports whether the kernel took it.
func (k *Kernel) Submit(batch []command.Record) bool {
	if len(batch) == 0 {
		return true
	}
	held := &k.state.Kernel.Held
	at, taken := slices.BinarySearchFunc(*held, batch[0], func(a, b command.Record) int {
		return cmp.Compare(a.TargetTick(), b.TargetTick())
	})
	if taken || len(*held)+len(batch) > state.MaxPending {
		return false
	}
	*held = slices.Insert(*held, at, batch...)
	return true
}

// HoldInFlight makes block what it is on a live client that has received these
// records and not yet run them.
func HoldInFlight(block *state.KernelBlock, records []command.Record) {
	for _, record := range records {
		in := &block.Ingress[record.Slot()%nova.SlotCount]
		if at, found := findPending(in, record); !found {
			insertPending(in, at, record)
		}
	}
}

// LiveHash is the state hash of a client that also holds these records in flight.
func (k *Kernel) LiveHash(inFlight []command.Record) nova.Hash {
	s := k.State()
	k.savedBlock.CopyFrom(&s.Kernel)
	HoldInFlight(&s.Kernel, inFlight)
	hash := k.encoder.Hash(s)
	s.Kernel, k.savedBlock = k.savedBlock, s.Kernel
	return hash
}
