package viewer

import (
	"context"
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
)

const (
	// A page of more matches than mostWholeMatches has only leadIn ticks before each one's window.
	mostWholeMatches           = 8
	leadIn           nova.Tick = 300
)

const cleanRunName = "Clean run"

// A client is a run that the page compares with the match's own.
type client struct {
	Slot nova.Slot `json:"slot"`
	Run  *run      `json:"run"`
}

// A focus is where and when the page opens.
type focus struct {
	Tick nova.Tick `json:"tick"`
	// Entity is the index of the entity to zoom on.
	Entity *int `json:"entity"`
}

// RecordTriage returns what there is to see of a triaged match, or nil. play is what the
// triage played by, and matches the number of matches on the page.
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
	// The report already has any problem.
	m, _ := Record(ctx, result.Recording.Recording, Options{Play: play, Budget: matchBudget / matches})
	return m
}

func cleanRunAndClients(ctx context.Context, result *analysis.Result, matches int) *Match {
	w := result.Window
	first, budget := result.Start.Kernel.Tick, matchBudget/min(matches, mostWholeMatches)
	if matches > mostWholeMatches {
		first = w.First - min(w.First-first, leadIn)
	}
	k := sim.New(result.Host, result.Start)
	script := player.Script(result.Commands)
	if script.Play(ctx, k, first, player.Hooks{}) != nil {
		return nil
	}
	rec := newRecorder(k, w.Last, budget)
	rec.keepFrom = w.First
	observe := func(k *sim.Kernel) error {
		rec.observe(k)
		return nil
	}
	if script.Play(ctx, k, w.Last, player.Hooks{AfterTick: observe}) != nil {
		return nil
	}
	m := rec.finish(k.State())
	m.data.Name, m.data.Agreed, m.data.Focus = cleanRunName, result.LastAgreed, focusOnEnd(result, w.Last)
	for _, c := range result.Clients {
		if !c.Differs() || c.State.Size() != w.End().Size() {
			continue
		}
		states := result.ClientStates(ctx, c.Slot)
		if len(states) != len(w.States) {
			m.addClient(c.Slot, w.Last, c.State)
			continue
		}
		// A fault may be put in right after the last agreed hash, but the client did not have it at that tick.
		states[0] = w.States[0]
		m.addClient(c.Slot, w.First, states...)
		parting := firstParting(w, states, c.Causes[0].Entity(w))
		if parting != nil && (m.FirstDifference == nil || parting.Tick < *m.FirstDifference) {
			m.data.Focus, m.FirstDifference = parting, &parting.Tick
		}
	}
	return m
}

// clientsAlone shows the diagnostics of a match that has no clean run, the second against the first.
func clientsAlone(result *analysis.Result) *Match {
	known := slices.DeleteFunc(slices.Clone(result.Clients[:]), func(c *analysis.Client) bool { return c.State == nil })
	if len(known) == 0 || result.DesyncTick == nil {
		return nil
	}
	tick := *result.DesyncTick
	m := singleState(tick, known[0].State)
	m.data.Name, m.data.Focus = fmt.Sprint("Slot ", known[0].Slot), focusOnEnd(result, tick)
	if len(known) == 2 && known[0].State.Size() == known[1].State.Size() {
		m.addClient(known[1].Slot, tick, known[1].State)
	}
	return m
}

// addClient takes a client's state at each tick from first on. Its own clock is not asked, since it may be wrong.
func (m *Match) addClient(slot nova.Slot, first nova.Tick, states ...*state.State) {
	run := newRun(first, states[0])
	for i, s := range states[1:] {
		run.add(first+1+nova.Tick(i), s)
	}
	run.finish()
	m.data.Clients = append(m.data.Clients, client{slot, run})
}

// focusOnEnd serves where no cause is proven: it has the desync or crash, and the entity likeliest to matter.
func focusOnEnd(result *analysis.Result, tick nova.Tick) *focus {
	if affected := result.AffectedEntities(); len(affected) > 0 {
		return &focus{tick, &affected[0]}
	}
	return &focus{Tick: tick}
}

// firstParting finds the first tick at which a client's states differ from the window's, and the first entity
// that does. Of several in one tick it takes the suspect, or else one that only one side has.
func firstParting(w *search.Window, states []*state.State, suspect *int) *focus {
	var parting *focus
	for i, actual := range states {
		for _, d := range state.Compare(w.States[i], actual) {
			field := d.Field()
			if field.IsBookkeeping() {
				continue
			}
			if parting == nil {
				parting = &focus{Tick: w.First + nova.Tick(i)}
			}
			inClean, inClient := w.States[i].Entities.At(field.Entity) != nil, actual.Entities.At(field.Entity) != nil
			switch {
			case !inClean && !inClient:
			case suspect != nil && *suspect == field.Entity:
				return &focus{parting.Tick, suspect}
			case parting.Entity == nil || inClean != inClient:
				parting.Entity = &field.Entity
			}
		}
		if parting != nil && parting.Entity != nil {
			break
		}
	}
	return parting
}
