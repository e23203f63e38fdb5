package state

import (
	"encoding/binary"
	"fmt"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// A codec runs a block's description: it reads, or it writes. While it writes it
// shows each field to visit, if that is set, and stores what visit changes.
type codec struct {
	reading bool
	in      wire.Reader
	code    nova.Code
	flaw    string

	out   []byte
	visit func(*Field)
	// shown, if set, marks the entity indices that visit has a use for.
	shown []bool
	// field holds the place that the description has reached.
	field Field
}

// decodeBlock reads a stored block into b.
func decodeBlock(b block, stored snapshot.Block) *nova.Error {
	c := codec{reading: true, in: wire.NewReader(stored.Content, 0), code: nova.RestoreFailed}
	b.describe(&c)
	c.finish()
	if c.flaw != "" {
		return refusal(c.code, stored.ID, c.flaw)
	}
	return nil
}

func (c *codec) refuse(format string, args ...any) {
	if c.flaw == "" && !c.in.Short() {
		c.flaw = fmt.Sprintf(format, args...)
	}
}

func (c *codec) refuseAsTooLarge(format string, args ...any) {
	if c.flaw == "" {
		c.code = nova.LimitExceeded
		c.refuse(format, args...)
	}
}

// need reports whether n more bytes can be read. Sizes are checked so before any allocation.
func (c *codec) need(n int64) bool {
	if n > int64(c.in.Left()) {
		c.refuse("the block ends early")
	}
	return c.flaw == "" && !c.in.Short()
}

func (c *codec) finish() {
	switch {
	case c.flaw != "":
	case c.in.Short():
		c.flaw = "the block ends early"
	case c.in.Left() > 0:
		c.flaw = fmt.Sprintf("%d bytes are left over", c.in.Left())
	}
}

// onlyWrites reports whether an entity index can be written without visiting its fields, which is faster.
func (c *codec) onlyWrites(index int) bool {
	return !c.reading && (c.visit == nil || c.shown != nil && !c.shown[index])
}

// group names the fields that follow, which belong to no row.
func (c *codec) group(name string) { c.row(name, noIndex) }

// row names the fields that follow as those of table[index].
func (c *codec) row(table string, index int) {
	if c.visit != nil {
		c.field.Path = Path{Table: table, Row: index, Item: noIndex}
		c.field.key, c.field.Entity = int64(index), noIndex
	}
}

// entityRow is row for a table in which the entity, not the position, identifies a row.
func (c *codec) entityRow(table string, index int, id nova.EntityID) {
	c.row(table, index)
	c.field.key, c.field.Entity = int64(id), id.Index()
}

// item names the fields that follow as those of list[index] in the current row.
func (c *codec) item(list string, index int) { c.field.Path.List, c.field.Path.Item = list, index }

type integer interface {
	~uint8 | ~uint16 | ~uint32 | ~int32 | ~uint64 | ~int64
}

// show passes a field to visit. It writes back only a changed value, so that goroutines can share a state.
func show[T integer](c *codec, name string, p *T, unit Unit, size int) {
	f := &c.field
	f.Path.Name, f.Raw, f.Unit, f.text = name, int64(*p), unit, ""
	f.Offset, f.Size = len(c.out), size
	f.signed = ^T(0) < 0 // all ones is negative only in a signed type
	c.visit(f)
	if T(f.Raw) != *p {
		*p = T(f.Raw)
	}
}

// showText shows a part that is no single number, and cannot be changed.
func (c *codec) showText(name, text string) {
	f := &c.field
	f.Path.Name, f.Raw, f.Unit, f.Size, f.text = name, 0, Text, 0, text
	c.visit(f)
}

func u8[T ~uint8](c *codec, name string, p *T, unit Unit) {
	if c.reading {
		*p = T(c.in.U8())
		return
	}
	if c.visit != nil {
		show(c, name, p, unit, 1)
	}
	c.out = append(c.out, byte(*p))
}

func u16[T ~uint16](c *codec, name string, p *T, unit Unit) {
	if c.reading {
		*p = T(c.in.U16())
		return
	}
	if c.visit != nil {
		show(c, name, p, unit, 2)
	}
	c.out = wire.AppendU16(c.out, *p)
}

func u32[T ~uint32 | ~int32](c *codec, name string, p *T, unit Unit) {
	if c.reading {
		*p = T(c.in.U32())
		return
	}
	if c.visit != nil {
		show(c, name, p, unit, 4)
	}
	c.out = wire.AppendU32(c.out, *p)
}

func u64[T ~uint64 | ~int64](c *codec, name string, p *T, unit Unit) {
	if c.reading {
		*p = T(c.in.U64())
		return
	}
	if c.visit != nil {
		show(c, name, p, unit, 8)
	}
	c.out = wire.AppendU64(c.out, uint64(*p))
}

// constant passes a byte that has one legal value.
func (c *codec) constant(name string, value uint8) {
	if !c.reading {
		c.out = append(c.out, value)
	} else if found := c.in.U8(); found != value {
		c.refuse("%s is %d, not %d", name, found, value)
	}
}

// rows8 and rows16 pass a table's length, and size the table when reading.
func rows8[T any](c *codec, name string, rows *[]T) {
	count := uint8(len(*rows))
	u8(c, name, &count, Derived)
	resize(c, rows, int(count))
}

func rows16[T any](c *codec, name string, rows *[]T) {
	count := uint16(len(*rows))
	u16(c, name, &count, Derived)
	resize(c, rows, int(count))
}

func resize[T any](c *codec, rows *[]T, count int) {
	if c.reading && c.need(int64(count)) {
		*rows = make([]T, count)
	}
}

// blob passes a part that is stored behind its u32 length. It reports false, and
// does not call content, if it reads a length of 0.
func (c *codec) blob(content func()) bool {
	if !c.reading {
		c.out = wire.AppendU32(c.out, 0)
		start := len(c.out)
		content()
		binary.LittleEndian.PutUint32(c.out[start-4:], uint32(len(c.out)-start))
		return true
	}
	inner := c.in.Bytes(int(c.in.U32()))
	if len(inner) == 0 {
		return false
	}
	outer := c.in
	c.in = wire.NewReader(inner, 0)
	content()
	c.finish()
	c.in = outer
	return true
}
