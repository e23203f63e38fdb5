package viewer

import (
	"context"
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
)

// A client is a course that the page compares with the reference.
type client struct {
	*side
	Slot nova.Slot `json:"slot"`
	// Standings cover every tick of the match, in order.
	Standings []standing `json:"standings"`
	// Differences has a line of JSON for each frame of the run.
	Differences gzipped `json:"differences"`
}

// A standing says how a client's state is known, from the standing before through the tick Last.
type standing struct {
	Last  nova.Tick `json:"last"`
	Kind  string    `json:"kind"`
	Label string    `json:"label"`
	Text  string    `json:"text"`
}

func recorded(tick nova.Tick) standing {
	return standing{tick, "recorded", "recorded", "The client saved this state itself."}
}

// atDesync is the standing of the state that the report compares.
func atDesync(c *analysis.Client, tick nova.Tick) standing {
	if c.File != nil {
		return recorded(tick)
	}
	return standing{tick, "proven", "proven", "This re-simulated state has the hash that the client reported."}
}

func sameUntil(last nova.Tick) standing {
	return standing{last, "same", "no difference known", fmt.Sprintf("No difference is known through tick %d.", last)}
}

func unknownUntil(last nova.Tick) standing {
	text := fmt.Sprintf("Nothing shows the client's state before tick %d.", last+1)
	return standing{last, "unknown", "unknown", text}
}

// resimulated is the standing of the ticks that a replay of the first of these causes gives.
func resimulated(causes []explain.Cause, last nova.Tick) standing {
	const fits = "This re-simulation ends in the client's state"
	switch first := causes[0]; {
	case first.FirstTick < first.LastTick:
		return standing{last, "possible", "one possibility",
			fmt.Sprintf("%s. So do others, since the fault may have come %s.", fits, when(first))}
	case hasRivals(causes):
		return standing{last, "possible", "one possibility", fits + ". So do the report's other causes."}
	}
	return standing{last, "proven", "proven", fits + ", by the report's cause."}
}

// hasRivals reports whether there is another cause than the first that does more than restate the difference.
func hasRivals(causes []explain.Cause) bool {
	return slices.ContainsFunc(causes[1:], func(c explain.Cause) bool { return !c.Finding.Overwrites })
}

// singleStateOf returns a client of which only the compared state is known.
func singleStateOf(result *analysis.Result, c comparison, tick nova.Tick, standings ...standing) client {
	single := client{side: &side{Run: newRun(tick, c.client)}, Slot: c.Slot, Standings: standings}
	single.Run.finish()
	single.Differences.addLine(c.onPage(result, listedDifferences))
	return single
}

// replayClient records a client from the first tick at which its first cause can have made a difference. atFault is
// where that shows at the last such tick. The client has no side if the replay fails.
func (r *recorder) replayClient(
	ctx context.Context, result *analysis.Result, atEnd comparison, causes []explain.Cause,
) (c client, atFault locus) {
	cause, w, cleanAt := causes[0], result.Window, cleanStates(ctx, result)
	between := resimulated(causes, w.Last-1)
	beginsWithWindow := cause.FirstTick == w.First+1
	c.Slot = cause.Slot
	c.Standings = []standing{sameUntil(cause.FirstTick - 1), between, atDesync(result.Clients[c.Slot], w.Last)}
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
