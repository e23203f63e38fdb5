package places

import (
	_ "embed" // for the table
	"runtime"
	"slices"
	"strings"
	"sync"
)

// Each row of the table has a topic, a subject, a method and a part.
//
//go:embed table_generated.tsv
var tableText string

// A Topic says what the subject of a row of the table is.
type Topic string

// The topics.
const (
	// Function is a Go function, as in "sim.mover.travel".
	Function Topic = "function"
	// Rule is a field of the rules, as in "movement.separation_weight". Its places are those that read it.
	Rule Topic = "rule"
	// Check is the number of a check that commands must pass.
	Check Topic = "check"
	// Command is the number of a kind of command.
	Command Topic = "command"
	// Step is the number of a step of the tick.
	Step Topic = "step"
)

type key struct {
	topic   Topic
	subject string
}

var table = sync.OnceValue(func() map[key][]Place {
	rows := map[key][]Place{}
	for line := range strings.Lines(tableText) {
		if cells := strings.Split(strings.TrimRight(line, "\r\n")+"\t", "\t"); !strings.HasPrefix(line, "#") {
			subject := key{Topic(cells[0]), cells[1]}
			rows[subject] = append(rows[subject], Place{cells[2], cells[3]})
		}
	}
	return rows
})

// Of returns the places of a subject, the likeliest first.
func Of(topic Topic, subject string) []Place { return slices.Clone(table()[key{topic, subject}]) }

// OfCallers returns the places of the functions on the stack, the innermost first.
// In a deferred call, those include the functions that panicked.
func OfCallers() (found []Place) {
	var counters [48]uintptr
	frames := runtime.CallersFrames(counters[:runtime.Callers(1, counters[:])])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if own := functionPlaces(frame.Function); len(own) > 0 && !slices.Contains(found, own[0]) {
			found = append(found, own[0])
		}
	}
	return found
}

// functionPlaces takes a name as the runtime gives it, such as "example.com/sim.(*mover).travel.func1".
// A generated copy counts as the function that it was made from.
func functionPlaces(name string) []Place {
	name = name[strings.LastIndex(name, "/")+1:]
	if copied, isCopy := strings.CutPrefix(name, "sim.varied_"); isCopy {
		name = strings.ReplaceAll(copied, "_", ".")
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(".(*)[]-", r) })
	for count := len(words); count > 1; count-- {
		if found := table()[key{Function, strings.Join(words[:count], ".")}]; found != nil {
			return found
		}
	}
	return nil
}
