package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

func sameCommands(a, b []command.Record) bool { return slices.EqualFunc(a, b, command.Record.Equal) }

// listCommands pairs the records of one tick, which must differ, by slot and sequence.
func (c *comparison) listCommands(tick nova.Tick, a, b []command.Record) {
	c.divergeAt(Commands, tick)
	c.agreeBefore(tick)
	var found []string
	for index := 0; len(a)+len(b) > 0; index++ {
		path := fmt.Sprintf("commands[%d]", index)
		switch {
		case len(b) == 0 || len(a) > 0 && command.Compare(a[0], b[0]) < 0:
			c.addDifference(path, a[0].String(), order(a[0]), nova.Value{})
			found = append(found, "only a has "+a[0].String())
			a = a[1:]
		case len(a) == 0 || command.Compare(a[0], b[0]) > 0:
			c.addDifference(path, b[0].String(), nova.Value{}, order(b[0]))
			found = append(found, "only b has "+b[0].String())
			b = b[1:]
		default:
			if !a[0].Equal(b[0]) {
				c.listArguments(path, a[0], b[0])
				found = append(found, a[0].String()+" differs")
			}
			a, b = a[1:], b[1:]
		}
	}
	c.say("The files diverge at %s: %s.", words.Tick(tick), found[0])
}

func (c *comparison) agreeBefore(tick nova.Tick) {
	if tick > 0 {
		c.LastAgreeingTick = new(tick - 1)
	}
}

func order(record command.Record) nova.Value { return nova.Value{Text: words.Order(record)} }

func (c *comparison) listArguments(path string, a, b command.Record) {
	of := a.String()
	if a.Kind() != b.Kind() || !a.IsKnown() || !b.IsKnown() {
		c.addDifference(path, of, order(a), order(b))
		return
	}
	if a.EnqueueTick() != b.EnqueueTick() {
		c.addDifference(path+".enqueue_tick", of, number(a.EnqueueTick()), number(b.EnqueueTick()))
	}
	var x, y command.Payload
	a.Decode(&x)
	b.Decode(&y)
	if x.Kind.HasEntityList() && !slices.Equal(x.Actors, y.Actors) {
		c.addDifference(path+".entity_ids", of,
			nova.Value{Text: fmt.Sprint(x.Actors)}, nova.Value{Text: fmt.Sprint(y.Actors)})
	}
	others := maps.Collect(y.Arguments())
	for name, value := range x.Arguments() {
		if value != others[name] {
			c.addDifference(path+"."+name, of, argument(name, value), argument(name, others[name]))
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

// listResults takes two frames with the same commands and different results.
func (c *comparison) listResults(a, b command.Frame) {
	c.divergeAt(Result, a.Tick)
	c.agreeBefore(a.Tick)
	for i, record := range a.Records {
		if a.Results[i] == b.Results[i] {
			continue
		}
		if len(c.Differences) == 0 {
			c.say("The files diverge at %s: %s has different results.", words.Tick(a.Tick), record)
		}
		c.addDifference(fmt.Sprintf("commands[%d].result", i), record.String(), text(a.Results[i]), text(b.Results[i]))
	}
}

// compareLists compares all commands through a tick, where a diagnostic takes part.
func (c *comparison) compareLists(through nova.Tick) {
	var lists [2][]command.Record
	for s, r := range c.files {
		lists[s] = slices.DeleteFunc(slices.Collect(r.Commands()), func(record command.Record) bool {
			return record.TargetTick() > through
		})
	}
	for s, r := range c.files {
		// A damaged diagnostic may stop at any command. What it lacks is unknown, and so no difference.
		own, other := lists[s], lists[side(s).other()]
		isCut := r.Format == recording.Diagnostic && r.Damage != nil
		if isCut && len(own) <= len(other) && sameCommands(own, other[:len(own)]) {
			return
		}
	}
	if first := cmp.Or(search.FirstMismatch(lists[sideA], lists[sideB])); first != nil {
		tick := first.TargetTick()
		c.listCommands(tick, player.CommandsOf(lists[sideA], tick), player.CommandsOf(lists[sideB], tick))
	}
}
