package explain

import (
	"fmt"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/play/words"
)

// traceParagraphs says what the clients' logs and snapshots show.
func traceParagraphs(r *analysis.Result) (paragraphs []string) {
	for _, c := range r.Clients {
		if c.Trace != nil {
			paragraphs = append(paragraphs, ownTrace(c)+againstCleanRun(r, c.Trace))
		}
	}
	if d := r.BetweenTraces; d != nil {
		paragraphs = append(paragraphs,
			fmt.Sprintf("The two diverge from each other %s, in %s.", traceTicks(d), traceFields(d)))
	}
	return paragraphs
}

func ownTrace(c *analysis.Client) string {
	t := c.Trace
	text := fmt.Sprintf("%s is the trace of slot %d", t.Name, c.Slot)
	if t.Run != nil {
		text = fmt.Sprintf("%s has the state of slot %d at %s", t.Name, c.Slot, words.Count(len(t.Rows), "tick"))
	}
	var others []string
	for _, other := range t.Others {
		others = append(others, other.Name)
	}
	if others != nil {
		text += fmt.Sprintf(", and is used in place of %s", words.And(others))
	}
	return text + "."
}

func againstCleanRun(r *analysis.Result, t *analysis.ClientTrace) string {
	switch {
	case r.Window == nil:
		return ""
	case t.Diverged == nil:
		return " It agrees with the re-simulation."
	case !t.IsConclusive():
		return fmt.Sprintf(" It leaves the re-simulation for good %s, but only in %s, which also cover the commands "+
			"in flight.", traceTicks(&t.Divergence), words.And(t.Divergence.Columns.Names()))
	}
	return fmt.Sprintf(" It leaves the re-simulation %s, in %s.", traceTicks(&t.Divergence), traceFields(&t.Divergence))
}

func traceTicks(d *analysis.Divergence) string {
	if d.Agreed+1 < *d.Diverged {
		return fmt.Sprintf("after tick %d and by tick %d", d.Agreed, *d.Diverged)
	}
	return fmt.Sprintf("at tick %d", *d.Diverged)
}

// traceFields names the first few fields, or else the blocks.
func traceFields(d *analysis.Divergence) string {
	const mostNamed = 3
	if d.Fields == nil {
		return words.And(words.Names((d.Columns & hashtrace.Simulated).Blocks()))
	}
	return andMore(d.Paths(), mostNamed)
}

// UnusedTrace says why a log or a run of snapshots was set aside. mistake may be empty.
func UnusedTrace(t *analysis.Trace, mistake hashtrace.Mistake) string {
	switch {
	case mistake != "":
		return "it " + mistake.Explanation()
	case len(t.Rows) == 0 && t.Run != nil:
		return "its snapshots do not make one run"
	case len(t.Rows) == 0:
		return "it cannot be read"
	case t.Damage != nil:
		return "it is damaged, and only its rows before that can serve"
	case t.Run != nil:
		return "nothing shows whose state this is: it is no client's at a desync. diff compares it with any other file"
	}
	return "nothing shows whose trace this is: its hashes do not single out one client of a desync"
}
