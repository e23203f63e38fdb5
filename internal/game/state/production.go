package state

import (
	"fmt"
	"iter"
	"math/bits"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
)

// The room in the producer table and in each queue, which bounds what the rules can allow.
const (
	producerRoom = 64
	queueRoom    = 12
)

// Production is block 106.
// Quirk: the block stores the rows without their positions, so a restore closes
// the gaps, and the next new row may then land elsewhere than in the running game.
type Production struct {
	Positions [producerRoom]Producer
	// Taken has bit n set if position n holds a row.
	Taken uint64
}

// A Producer is a building's rally point and queue.
type Producer struct {
	Entity         nova.EntityID
	RallyX, RallyY nova.Fixed
	Length         uint8
	Entries        [queueRoom]QueueEntry
}

// A QueueEntry is one QueueUnit order. Remaining includes the unit in progress.
type QueueEntry struct {
	Definition rules.DefinitionID
	Remaining  uint16
	Progress   nova.Fixed
}

// Queue returns the entries in use, head first.
//
//game:upkeep
func (p *Producer) Queue() []QueueEntry { return p.Entries[:p.Length] }

// Remove closes the queue over entry i.
//
//game:method ProductionSystem.RemoveEntry
func (p *Producer) Remove(i int) {
	copy(p.Entries[i:], p.Entries[i+1:])
	p.Length--
}

// Rows yields the positions that were taken when it began, in ascending order.
//
//game:upkeep
func (p *Production) Rows() iter.Seq2[int, *Producer] {
	return func(yield func(int, *Producer) bool) {
		for rest := p.Taken; rest != 0; rest &= rest - 1 {
			position := bits.TrailingZeros64(rest)
			if !yield(position, &p.Positions[position]) {
				return
			}
		}
	}
}

// Row returns the building's row, or nil.
//
//game:method ProductionSystem.FindRow
func (p *Production) Row(id nova.EntityID) *Producer {
	for _, row := range p.Rows() {
		if row.Entity == id {
			return row
		}
	}
	return nil
}

// IsTaken reports whether a position holds a row.
//
//game:upkeep
func (p *Production) IsTaken(position int) bool { return p.Taken>>position&1 != 0 }

// Take marks a position as holding a row.
//
//game:inline
func (p *Production) Take(position int) {
	//game:upkeep
	p.Taken |= 1 << position
}

// Free drops the row at a position. The others keep theirs.
//
//game:inline
func (p *Production) Free(position int) {
	//game:upkeep
	p.Taken &^= 1 << position
}

// Count is the number of rows.
//
//game:upkeep
func (p *Production) Count() int { return bits.OnesCount64(p.Taken) }

func (p *Production) describe(c *codec) {
	c.group("production")
	c.constant("version", 1)
	count := uint16(p.Count())
	u16(c, "producer_count", &count, Derived)
	if c.reading {
		p.Taken = 1<<count - 1
		if count > producerRoom {
			c.refuse("there are %d producers, the limit is %d", count, producerRoom)
		}
	}
	index := 0
	for _, row := range p.Rows() {
		c.entityRow("production.producers", index, row.Entity)
		row.describe(c)
		index++
	}
}

func (p *Producer) describe(c *codec) {
	u32(c, "entity", &p.Entity, PackedID)
	u32(c, "rally_x", &p.RallyX, FixedPoint)
	u32(c, "rally_y", &p.RallyY, FixedPoint)
	length := p.Length
	u8(c, "entry_count", &length, Derived)
	if c.reading {
		p.Length = min(length, queueRoom)
		if length > queueRoom {
			c.refuse("a queue has %d entries, the limit is %d", length, rules.Current.Production.MaxQueue)
		}
	}
	for i := range p.Queue() {
		entry := &p.Entries[i]
		c.item("entries", i)
		u16(c, "unit_def_id", &entry.Definition, DefinitionName)
		u16(c, "remaining_count", &entry.Remaining, Plain)
		u32(c, "progress", &entry.Progress, FixedPoint)
	}
}

func (p *Production) flaw(h host) string {
	for i, row := range p.Rows() {
		if row.Entity.Generation() == 0 || p.Row(row.Entity) != row {
			return fmt.Sprintf("producer %d has an invalid or repeated entity", i)
		}
		if limit := h.rules.Production.MaxQueue; int(row.Length) > limit {
			return fmt.Sprintf("a queue has %d entries, the limit is %d", row.Length, limit)
		}
		for _, entry := range row.Queue() {
			work := h.rules.Definition(entry.Definition).Work()
			if !entry.Definition.IsUnit() || entry.Remaining == 0 || entry.Progress < 0 || entry.Progress > work {
				return fmt.Sprintf("producer %d has an entry with an invalid unit, count or progress", i)
			}
		}
	}
	return ""
}
