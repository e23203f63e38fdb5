package state

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// MaxPending bounds the commands that the ingress holds, and those that the kernel does.
const MaxPending = 1024

const (
	ingressTable = "kernel.ingress.slots"
	// ingressAt is the offset of the ingress's length in block 1: after the version, the tick and the PRNG.
	ingressAt = 1 + 4 + 8 + 8
)

// KernelBlock is block 1: the clock, the unused random generator, and the commands in waiting.
type KernelBlock struct {
	Tick    nova.Tick
	PRNG    [2]uint64
	Ingress [nova.SlotCount]Ingress
	Actions []Action
	// Held are the sealed batches that have not run yet, in canonical order.
	Held []command.Record
}

// Ingress is the bookkeeping of one slot's commands.
type Ingress struct {
	// NextSequence is 0 once the numbers are used up.
	NextSequence nova.Sequence
	// Watermark is the highest sequence that was sealed.
	Watermark nova.Sequence
	// Pending are the commands in flight, by ascending sequence.
	Pending []command.Record
}

// An Action is a queued pause, save or load. Nothing ever takes it from the queue.
type Action struct {
	EnqueueTick nova.Tick
	Kind        command.Kind
}

// IsBookkeeping reports whether the field depends on when commands arrived, and
// so may differ between two correct clients.
func (f *Field) IsBookkeeping() bool {
	return f.Path.Table == ingressTable && f.Path.Name != "sealed_watermark"
}

func (k *KernelBlock) describe(c *codec) {
	c.group("kernel")
	c.constant("version", 1)
	u32(c, "tick", &k.Tick, Plain)
	u64(c, "prng_s0", &k.PRNG[0], Word)
	u64(c, "prng_s1", &k.PRNG[1], Word)
	// Quirk: an empty ingress is legal, and stands for a fresh one.
	hasIngress := c.blob(func() { k.describeIngress(c) })
	if !hasIngress {
		k.resetIngress()
	}
	c.group("kernel")
	if c.reading {
		k.readHeld(c)
	} else {
		k.writeHeld(c)
	}
}

func (k *KernelBlock) resetIngress() {
	for slot := range k.Ingress {
		k.Ingress[slot] = Ingress{NextSequence: 1}
	}
}

func (k *KernelBlock) describeIngress(c *codec) {
	c.constant("the ingress version", 1)
	hasSlots := c.blob(func() {
		c.constant("the dedupe version", 1)
		for slot := range k.Ingress {
			c.row(ingressTable, slot)
			k.Ingress[slot].describe(c)
		}
	})
	if !hasSlots {
		c.refuse("the ingress has no slots")
	}
	c.group("kernel.ingress")
	rows16(c, "action_count", &k.Actions)
	for i := range k.Actions {
		c.row("kernel.ingress.actions", i)
		u32(c, "enqueue_tick", &k.Actions[i].EnqueueTick, Plain)
		u16(c, "kind", &k.Actions[i].Kind, Plain)
	}
}

func (in *Ingress) describe(c *codec) {
	u32(c, "next_sequence", &in.NextSequence, Plain)
	u32(c, "sealed_watermark", &in.Watermark, Plain)
	rows16(c, "pending_count", &in.Pending)
	if c.reading {
		for i := range in.Pending {
			in.Pending[i] = c.readRecord(int(c.in.U16()))
		}
		// Quirk: pending commands may be stored in any order, and are saved sorted.
		if c.need(0) {
			bySequence := func(a, b command.Record) int { return cmp.Compare(a.Sequence(), b.Sequence()) }
			slices.SortStableFunc(in.Pending, bySequence)
		}
		return
	}
	for i, record := range in.Pending {
		c.showRecord("pending", i, record)
		c.out = append(wire.AppendU16(c.out, len(record.Bytes())), record.Bytes()...)
	}
}

func (c *codec) readRecord(length int) command.Record {
	record, reason := command.Parse(c.in.Bytes(length))
	if reason != 0 {
		c.refuse("a stored command is not well framed (%s)", reason)
	}
	return record
}

func (c *codec) showRecord(list string, index int, record command.Record) {
	if c.visit != nil {
		c.item(list, index)
		c.showText("", fmt.Sprintf("%s, sequence %d, for tick %d (%.4s)",
			record.Kind(), record.Sequence(), record.TargetTick(), wire.Finish(record.Bytes())))
	}
}

func (k *KernelBlock) readHeld(c *codec) {
	previous := k.Tick
	for range c.in.U16() {
		tick, count := nova.Tick(c.in.U32()), c.in.U16()
		if tick <= previous || count < 1 || count > command.MaxPerTick {
			c.refuse("a batch of %d commands for tick %d follows tick %d", count, tick, previous)
		}
		for range count {
			record := c.readRecord(int(c.in.U32()))
			if !c.need(0) {
				return
			}
			if record.TargetTick() != tick {
				c.refuse("the batch for tick %d holds a command for tick %d", tick, record.TargetTick())
			}
			k.Held = append(k.Held, record)
		}
		previous = tick
	}
}

func (k *KernelBlock) writeHeld(c *codec) {
	var batches [][]command.Record
	for rest := k.Held; len(rest) > 0; {
		size := 1
		for size < len(rest) && rest[size].TargetTick() == rest[0].TargetTick() {
			size++
		}
		batches, rest = append(batches, rest[:size]), rest[size:]
	}
	rows16(c, "batch_count", &batches)
	for i, batch := range batches {
		c.row("kernel.batches", i)
		c.out = wire.AppendU16(wire.AppendU32(c.out, batch[0].TargetTick()), len(batch))
		for j, record := range batch {
			c.showRecord("records", j, record)
			c.out = wire.AppendBlob(c.out, record.Bytes())
		}
	}
}

func (k *KernelBlock) flaw(h host) string {
	if len(k.Held) > MaxPending {
		return fmt.Sprintf("the batches hold %d commands, the limit is %d", len(k.Held), MaxPending)
	}
	for i, record := range k.Held {
		if record.Validate() != 0 || record.Sequence() == 0 || i > 0 && command.Compare(k.Held[i-1], record) >= 0 {
			return fmt.Sprintf("the held command %s is invalid or out of order", record)
		}
	}
	if k.PRNG == [2]uint64{} {
		return "both PRNG words are 0"
	}
	for _, action := range k.Actions {
		if !action.Kind.IsSessionAction() {
			return fmt.Sprintf("%s is queued as a session action", action.Kind)
		}
	}
	for slot, in := range k.Ingress {
		for i, record := range in.Pending {
			repeated := i > 0 && in.Pending[i-1].Sequence() == record.Sequence()
			switch {
			case int(record.Slot()) != slot || !h.active.Has(record.Slot()):
				return fmt.Sprintf("%s is pending under slot %d, which is not its own or not in the match",
					record, slot)
			case record.Validate() != 0 || record.Sequence() == 0 || repeated:
				return fmt.Sprintf("the pending command %s is invalid or repeated", record)
			}
		}
	}
	return ""
}

// CopyFrom makes k equal to other, reusing its memory.
func (k *KernelBlock) CopyFrom(other *KernelBlock) {
	k.Tick, k.PRNG = other.Tick, other.PRNG
	for slot := range k.Ingress {
		to, from := &k.Ingress[slot], &other.Ingress[slot]
		to.NextSequence, to.Watermark = from.NextSequence, from.Watermark
		overwrite(&to.Pending, from.Pending)
	}
	overwrite(&k.Actions, other.Actions)
	overwrite(&k.Held, other.Held)
}

// Pending lists the commands in flight, by slot and sequence.
func (k *KernelBlock) Pending() (records []command.Record) {
	for _, in := range k.Ingress {
		records = append(records, in.Pending...)
	}
	return records
}
