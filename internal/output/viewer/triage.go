package viewer

import (
	"context"
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
)

const (
	// A page of more matches than mostWholeMatches has only leadIn ticks before each one's trouble.
	mostWholeMatches           = 8
	leadIn           nova.Tick = 300
)

const cleanRunName = "Clean run"

// RecordTriage returns what there is to see of a triaged match, or nil. play is what the
// triage played by, and matches the number of matches on the page.
//
// The clients, ticks and differences are those that package explain puts into the report's text.
func RecordTriage(ctx context.Context, result *analysis.Result, play player.Options, matches int) *Match {
	if result.Window != nil {
		return cleanRunAndClients(ctx, result, matches)
	}
	if m := clientsAlone(result); m != nil {
		return m
	}
	if result.Recording == nil || matches > mostWholeMatches || result.Cutoff == analysis.OutOfTime {
		return nil
	}
	if result.Learned != nil {
		play.Build, play.Rules = result.Build, nil
	}
	// The report already has any problem.
	m, _ := Record(ctx, result.Recording.Recording, Options{Play: play, Budget: matchBudget / matches})
	return m
}

func cleanRunAndClients(ctx context.Context, result *analysis.Result, matches int) *Match {
	causes := explain.Causes(result)
	rec := recordCleanRun(ctx, result, causes, matches)
	if rec == nil {
		return nil
	}
	m, w := rec.match, result.Window
	m.data.Reference.Name = cleanRunName
	if result.LastAgreed != nil && result.DesyncTick != nil {
		const text = "The last checkpoint on which the clients agree."
		m.data.Marks = []Mark{{Tick: *result.LastAgreed, Kind: agreedMark, Label: "agreed", Text: text}}
	}
	if !result.CleanRunHolds() {
		first := w.First + 1
		if result.Recording == nil {
			first = 0 // the opening itself is a guess
		}
		m.doubtFrom(first, "No client bears these ticks out. They are what a known build would have done.")
	}
	compared := comparisons(result)
	for _, atEnd := range compared {
		own := slices.DeleteFunc(slices.Clone(causes), func(c explain.Cause) bool { return c.Slot != atEnd.Slot })
		rec.addClient(ctx, result, atEnd, own)
	}
	if crash := result.Crash; crash != nil {
		m.thrower = throwerOf(crash.Throw, w.End())
		m.addMark(m.StopMark("crash", "The game throws in the next tick: "+crash.Throw.Condition+"."))
	} else if result.DesyncTick != nil {
		m.addMark(desyncMark(*result.DesyncTick, compared))
	}
	return m
}

// recordCleanRun keeps every tick of the window, and those that the causes name. It is nil if ctx ends first.
func recordCleanRun(ctx context.Context, result *analysis.Result, causes []explain.Cause, matches int) *recorder {
	w, first := result.Window, result.Start.Kernel.Tick
	if matches > mostWholeMatches {
		lastQuiet := w.First
		for _, cause := range causes {
			lastQuiet = min(lastQuiet, cause.FirstTick-1)
		}
		first = lastQuiet - min(lastQuiet-first, leadIn)
	}
	mustKeep := func(tick nova.Tick) bool {
		return tick >= w.First || slices.ContainsFunc(causes, func(c explain.Cause) bool {
			return tick+1 == c.FirstTick || tick == c.FirstTick || tick == c.LastTick
		})
	}
	var rec *recorder
	played := result.WholeMatch().Replay(ctx, search.Proof{}, first, w.Last, func(k *sim.Kernel) {
		if rec != nil {
			rec.observe(k)
			return
		}
		rec = newRecorder(k, w.Last, matchBudget/min(matches, mostWholeMatches))
		rec.mustKeep = mustKeep
	})
	if !played {
		return nil
	}
	rec.finish(w.End())
	return rec
}

// comparisons are those that the report's text has a table for.
func comparisons(result *analysis.Result) (compared []comparison) {
	for _, c := range result.Comparisons() {
		if result.Verdict != analysis.Timing && c.Expected.Size() == c.Actual.Size() {
			compared = append(compared, comparison{c.LikeWithLike(), c.Actual})
		}
	}
	return compared
}

// addClient adds a client with its causes, if it has any, and marks when the first of them began.
func (r *recorder) addClient(ctx context.Context, result *analysis.Result, atEnd comparison, causes []explain.Cause) {
	m, w := r.match, result.Window
	var c client
	var atFault locus
	if len(causes) > 0 && causes[0].Finding != nil {
		c, atFault = r.replayClient(ctx, result, atEnd, causes[0])
	}
	if c.side == nil {
		lastSame := w.First
		if len(causes) > 0 {
			lastSame, atFault = causes[0].FirstTick-1, atEnd.firstLocus(causes[0].Entity)
		}
		c = savedStates(result, atEnd, lastSame)
	}
	m.data.Clients = append(m.data.Clients, c)
	if len(causes) == 0 {
		return
	}
	if mark := firstDifferenceMark(causes, atFault); slices.Contains(c.Run.ticks, mark.Tick) {
		m.addMark(mark)
	} else {
		// The page must not open there, since it lacks the client's state at that tick.
		m.data.Marks = append(m.data.Marks, mark)
	}
}

// firstDifferenceMark leads to the last tick of a range, since only by then has the fault surely come.
// It says so if another cause has other ticks.
func firstDifferenceMark(causes []explain.Cause, at locus) Mark {
	cause, caveat := causes[0], ""
	if slices.ContainsFunc(causes[1:], func(other explain.Cause) bool {
		return !other.Finding.Overwrites && (other.FirstTick < cause.FirstTick || other.LastTick > cause.LastTick)
	}) {
		caveat = ", by the first cause listed"
	}
	mark := Mark{
		Tick: cause.LastTick, Kind: Trouble, Label: "first difference", locus: at,
		Text: fmt.Sprintf("Slot %d began to differ from the clean run %s%s.", cause.Slot, explain.When(cause), caveat),
	}
	if cause.FirstTick < cause.LastTick {
		mark.Range = &[2]nova.Tick{cause.FirstTick, cause.LastTick}
		mark.Label += fmt.Sprintf(": one of %d to %d", cause.FirstTick, cause.LastTick)
	}
	mark.Label += caveat
	return mark
}

func desyncMark(tick nova.Tick, compared []comparison) Mark {
	mark := Mark{Tick: tick, Kind: Trouble, Label: "desync", Text: "The clients' hashes differ."}
	if len(compared) > 0 {
		mark.locus = compared[0].firstLocus(nil)
	}
	return mark
}

// addMark adds a mark of trouble. The page opens on the earliest.
func (m *Match) addMark(mark Mark) {
	m.data.Marks = append(m.data.Marks, mark)
	if m.data.Focus == nil || mark.Tick < m.data.Focus.Tick {
		m.data.Focus = &mark
	}
}

// clientsAlone shows the saved states of a match that has no clean run, the second against the first.
func clientsAlone(result *analysis.Result) *Match {
	first := slices.IndexFunc(result.Clients[:], func(c *analysis.Client) bool { return c.State != nil })
	if first < 0 || result.DesyncTick == nil {
		return nil
	}
	tick := *result.DesyncTick
	var compared []comparison
	if first == 0 && result.Clients[1].State != nil { // the page cannot draw a state that is only partly read
		compared = comparisons(result)
	}
	m := singleState(tick, result.Clients[first].State)
	m.data.Reference.Name = fmt.Sprint("Slot ", first)
	for _, c := range compared {
		m.data.Clients = append(m.data.Clients, singleStateOf(result, c, atDesync(result.Clients[c.Slot], tick)))
	}
	m.addMark(desyncMark(tick, compared))
	return m
}
