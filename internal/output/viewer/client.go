package viewer

import (
	"context"
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
)

// A client is a course that the page compares with the reference.
type client struct {
	*side
	Slot nova.Slot `json:"slot"`
	// Standings cover every tick of the match. Of several for one tick, the last holds.
	Standings []standing `json:"standings"`
	// Differences has a line of JSON for each frame of the run.
	Differences gzipped `json:"differences"`
}

// A standing says how a client's state is known at some ticks.
type standing struct {
	First nova.Tick `json:"first"`
	Last  nova.Tick `json:"last"`
	Kind  string    `json:"kind"`
	Label string    `json:"label"`
	Text  string    `json:"text"`
}

func recorded(tick nova.Tick) standing {
	return standing{tick, tick, "recorded", "recorded", "The client saved this state itself."}
}

// atDesync is the standing of the state that the report compares.
func atDesync(c *analysis.Client, tick nova.Tick) standing {
	if c.File != nil || c.Snapshot(tick) != nil {
		return recorded(tick)
	}
	return standing{tick, tick, "proven", "proven", "This re-simulated state has the hash that the client reported."}
}

func sameThrough(last nova.Tick) standing {
	text := fmt.Sprintf("No difference is known through tick %d.", last)
	return standing{0, last, "same", "no difference known", text}
}

func unknownThrough(last nova.Tick) standing {
	return standing{0, last, "unknown", "unknown", "No file or proven cause shows the client's state at this tick."}
}

// resimulated is the standing of the ticks that a replay of a client's first cause gives.
func resimulated(c *analysis.Client, cause explain.Cause, last nova.Tick) standing {
	const fits = "This re-simulation ends in the client's state"
	s := standing{cause.FirstTick, last, "possible", "one possibility", ""}
	switch {
	case cause.FirstTick < cause.LastTick:
		s.Text = fmt.Sprintf("%s. So do others, since the fault may have come %s.", fits, explain.When(cause))
	case hasRivals(c):
		s.Text = fits + ". So do those of the report's other causes."
	default:
		s.Kind, s.Label, s.Text = "proven", "proven", fits+", by the report's cause."
	}
	return s
}

// hasRivals reports whether more than the first cause fits: another that does more than restate the difference, or
// edits to another method.
func hasRivals(c *analysis.Client) bool {
	return len(c.Edits) > 1 || slices.ContainsFunc(c.Causes[1:], func(f search.Finding) bool { return !f.Overwrites })
}

// addState adds a state to a client of which only single states are known.
func (c *client) addState(result *analysis.Result, now comparison, known standing) {
	if c.side == nil {
		c.side = &side{Run: newRun(known.Last, now.client)}
	} else {
		c.Run.add(known.Last, now.client)
	}
	c.Slot, c.Standings = now.Slot, append(c.Standings, known)
	c.Differences.addLine(now.onPage(result, listedDifferences))
}

// singleStateOf returns a client of which only one state is known.
func singleStateOf(result *analysis.Result, now comparison, known standing) client {
	c := client{Standings: []standing{unknownThrough(known.Last)}}
	c.addState(result, now, known)
	c.Run.finish()
	return c
}

// savedStates returns a client with no proven cause. It has the snapshots that the client saved after the tick
// lastSame, and its state at the desync.
func savedStates(result *analysis.Result, atEnd comparison, lastSame nova.Tick) client {
	w, known := result.Window, result.Clients[atEnd.Slot]
	c := client{Slot: atEnd.Slot, Standings: []standing{unknownThrough(w.Last), sameThrough(lastSame)}}
	for tick := max(lastSame, w.First) + 1; tick < w.Last; tick++ {
		if saved := known.Snapshot(tick); saved != nil && saved.Size() == atEnd.client.Size() {
			c.addState(result, comparison{result.CompareAt(c.Slot, w.At(tick), saved), saved}, recorded(tick))
		}
	}
	c.addState(result, atEnd, atDesync(known, w.Last))
	c.Run.finish()
	return c
}

// replayClient records a client from the first tick at which its first cause can have made a difference. atFault is
// where that shows at the last such tick. The client has no side if the replay fails.
func (r *recorder) replayClient(
	ctx context.Context, result *analysis.Result, atEnd comparison, cause explain.Cause,
) (c client, atFault locus) {
	w, known, cleanAt := result.Window, result.Clients[cause.Slot], cleanStates(ctx, result)
	between := resimulated(known, cause, w.Last)
	beginsWithWindow := cause.FirstTick == w.First+1
	c.Slot = cause.Slot
	c.Standings = []standing{sameThrough(cause.FirstTick - 1), between, atDesync(known, w.Last)}
	played := result.ReplayClient(ctx, c.Slot, cause.FirstTick-1, func(k *sim.Kernel) {
		tick, events := k.Tick(), k.Events()
		_, isKept := slices.BinarySearch(r.match.data.Reference.Run.ticks, tick)
		switch {
		case tick < cause.FirstTick:
			return
		case c.side == nil:
			c.side = newSide(tick, k.State())
		case isKept:
			c.Run.add(tick, k.State())
		}
		if beginsWithWindow && tick == cause.FirstTick {
			// A listener that has only just begun takes every stall for a new one.
			events = slices.DeleteFunc(slices.Clone(events), func(e sim.Event) bool { return e.Kind == sim.Stalled })
		}
		r.addEvents(c.side, k, events)
		if !isKept {
			return
		}
		now, most := atEnd, listedDifferences
		if tick != w.Last {
			saved := known.Snapshot(tick)
			if saved != nil && len(search.Differences(saved, k.State())) == 0 {
				c.Standings = append(c.Standings, recorded(tick))
			}
			now = comparison{result.CompareAt(c.Slot, cleanAt(tick), k.State()), k.State()}
		}
		if !r.hasRoom(c.Differences, tick) {
			most = 1
		}
		c.Differences.addLine(now.onPage(result, most))
		if tick == cause.LastTick {
			atFault = now.firstLocus(cause.Entity)
		}
	})
	if !played || c.side == nil {
		return client{}, locus{}
	}
	c.Run.finish()
	c.Name = fmt.Sprintf("Slot %d, %s", c.Slot, between.Label)
	return c, atFault
}

// cleanStates returns a function that gives the clean run's state at ascending ticks.
func cleanStates(ctx context.Context, result *analysis.Result) func(nova.Tick) *state.State {
	k := sim.New(result.Host, result.Start)
	return func(tick nova.Tick) *state.State {
		if tick >= result.Window.First {
			return result.Window.At(tick)
		}
		_ = result.Commands.Play(ctx, k, tick, player.Hooks{}) // it has been played before, and ctx ends the replay too
		return k.State()
	}
}
