package diff

import (
	"fmt"
	"maps"
	"slices"

	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// listCommands pairs the records of one tick by slot and sequence.
func (c *comparison) listCommands(tick nova.Tick, a, b []command.Record) {
	c.partAt(Commands, tick)
	var first string
	for index := 0; len(a)+len(b) > 0; index++ {
		path, what := fmt.Sprintf("commands[%d]", index), ""
		switch {
		case len(b) == 0 || len(a) > 0 && command.Compare(a[0], b[0]) < 0:
			c.differ(path, a[0].String(), nova.Value{Text: words.Order(a[0])}, nova.Value{})
			what, a = "only a has "+a[0].String(), a[1:]
		case len(a) == 0 || command.Compare(a[0], b[0]) > 0:
			c.differ(path, b[0].String(), nova.Value{}, nova.Value{Text: words.Order(b[0])})
			what, b = "only b has "+b[0].String(), b[1:]
		default:
			if !a[0].Equal(b[0]) {
				c.listArguments(path, a[0], b[0])
				what = a[0].String() + " differs"
			}
			a, b = a[1:], b[1:]
		}
		if first == "" {
			first = what
		}
	}
	c.say("The files part at %s: %s.", words.Tick(tick), first)
}

func (c *comparison) listArguments(path string, a, b command.Record) {
	of := a.String()
	if a.Kind() != b.Kind() {
		c.differ(path, of, nova.Value{Text: words.Order(a)}, nova.Value{Text: words.Order(b)})
		return
	}
	if a.EnqueueTick() != b.EnqueueTick() {
		c.differ(path+".enqueue_tick", of, number(a.EnqueueTick()), number(b.EnqueueTick()))
	}
	var x, y command.Payload
	a.Decode(&x)
	b.Decode(&y)
	if x.Kind.HasEntityList() && !slices.Equal(x.Actors, y.Actors) {
		c.differ(path+".entity_ids", of, nova.Value{Text: fmt.Sprint(x.Actors)}, nova.Value{Text: fmt.Sprint(y.Actors)})
	}
	others := maps.Collect(y.Arguments())
	for name, value := range x.Arguments() {
		if value != others[name] {
			c.differ(path+"."+name, of, argument(name, value), argument(name, others[name]))
		}
	}
}

func argument(name string, raw int64) nova.Value {
	value := number(raw)
	if name == "target_x" || name == "target_y" {
		value.Text = fmt.Sprintf("%s (%d)", nova.Fixed(raw), raw)
	}
	return value
}

func (c *comparison) listResults(a, b command.Frame) {
	c.partAt(Result, a.Tick)
	for i, record := range a.Records {
		if a.Results[i] != b.Results[i] {
			c.differ(fmt.Sprintf("commands[%d].result", i), record.String(), text(a.Results[i]), text(b.Results[i]))
		}
	}
	c.say("The files part at %s: %s has different results.", words.Tick(a.Tick), c.Differences[0].Of)
}

// compareLists compares all commands through a tick, where a diagnostic takes part.
func (c *comparison) compareLists(through nova.Tick) {
	var frames [2]command.Frame
	cursors := [2]func() bool{}
	for side, r := range c.files {
		cursor, frame := r.Cursor(), &frames[side]
		cursors[side] = func() bool {
			for cursor.Next(frame) && frame.Tick <= through {
				if len(frame.Records) > 0 {
					return true
				}
			}
			frame.Records = nil
			return false
		}
	}
	for a, b := &frames[0], &frames[1]; ; {
		inA, inB := cursors[0](), cursors[1]()
		switch {
		case !inA && (!inB || c.files[0].Damage != nil) || !inB && c.files[1].Damage != nil:
		case !inB || inA && a.Tick < b.Tick:
			c.listCommands(a.Tick, a.Records, nil)
		case !inA || b.Tick < a.Tick:
			c.listCommands(b.Tick, nil, b.Records)
		case !sameCommands(a.Records, b.Records):
			c.listCommands(a.Tick, a.Records, b.Records)
		default:
			continue
		}
		return
	}
}
