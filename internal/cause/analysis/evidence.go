package analysis

import (
	"context"
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Moment is one tick of a run, with all that happened in it.
type Moment struct {
	Tick     nova.Tick
	State    *state.State
	Events   []sim.Event
	Commands []command.Record
	// Checks has those of each command.
	Checks [][]sim.CheckResult
}

// takeCommands copies the commands of the tick that a kernel with a listener has just run.
func (m *Moment) takeCommands(k *sim.Kernel) {
	records, _ := k.Executed()
	m.Commands = slices.Clone(records)
	for i := range records {
		m.Checks = append(m.Checks, slices.Clone(k.Checks(i)))
	}
}

// An Effect is the first tick that comes out differently under a client's rules.
type Effect struct {
	// Before is the state that both began the tick with.
	Before        *state.State
	Clean, Client *Moment
	Differences   []state.Difference
}

// FirstDifferingEvents returns the first event that only the clean run has, and its counterpart on the client.
// Either may be nil. A command's result is logged after its effects, and is preferred to them.
func (p *Effect) FirstDifferingEvents() (clean, client *sim.Event) {
	only := func(m, other *Moment) []sim.Event {
		isShared := func(e sim.Event) bool {
			return slices.ContainsFunc(other.Events, func(o sim.Event) bool {
				// Of an order, only the result counts.
				areOrders := e.Kind == sim.Ordered && o.Kind == sim.Ordered
				return o == e || areOrders && e.Command == o.Command && e.Amount == o.Amount
			})
		}
		return slices.DeleteFunc(slices.Clone(m.Events), isShared)
	}
	find := func(events []sim.Event, wanted func(sim.Event) bool) *sim.Event {
		if at := slices.IndexFunc(events, wanted); at >= 0 {
			return &events[at]
		}
		return nil
	}
	ours, theirs := only(p.Clean, p.Client), only(p.Client, p.Clean)
	isResult := func(e sim.Event) bool { return e.Kind == sim.Ordered }
	switch {
	case slices.ContainsFunc(ours, isResult):
		return find(ours, isResult), find(theirs, isResult)
	case len(ours) > 0:
		return &ours[0], find(theirs, func(e sim.Event) bool { return e.Kind == ours[0].Kind })
	case len(theirs) > 0:
		return nil, &theirs[0]
	}
	return nil, nil
}

// CommandWithOtherResult returns the index of the tick's first command whose result differs.
func (p *Effect) CommandWithOtherResult() (index int, found bool) {
	clean, _ := p.FirstDifferingEvents()
	if clean == nil || clean.Kind != sim.Ordered {
		return 0, false
	}
	return clean.Command, true
}

// Event returns the first of the client's events that concerns the field which differs first, or nil.
func (p *Effect) Event() *sim.Event {
	// Any order of the tick may have written a field of no entity, so none is named for it.
	if len(p.Differences) == 0 || p.Differences[0].Field().Entity < 0 && !p.Differences[0].Field().Is(state.Credits) {
		return nil
	}
	if about := eventsAbout(p.Differences[0].Field(), p.Client.Events, p.Client.Commands); len(about) > 0 {
		return &about[0]
	}
	return nil
}

// moment plays one tick as a client with this cause did, and also returns the state before it.
// The moment is nil if the match cannot be played that far.
func (a *analysis) moment(cause search.Proof, tick nova.Tick) (m *Moment, before *state.State) {
	a.WholeMatch().Replay(a.ctx, cause, tick-1, tick, func(k *sim.Kernel) {
		if k.Tick() < tick {
			before = k.State().Clone()
			return
		}
		m = &Moment{Tick: tick, State: k.State(), Events: k.Events()}
		m.takeCommands(k)
	})
	return m, before
}

func (a *analysis) effectOf(cause search.Finding) *Effect {
	if _, isOfRules := cause.Hypothesis.(search.OtherRules); !isOfRules {
		return nil
	}
	clean, before := a.moment(search.Proof{}, cause.FirstTick)
	client, _ := a.moment(cause.Proof, cause.FirstTick)
	if clean == nil || client == nil {
		return nil
	}
	return &Effect{before, clean, client, search.Differences(clean.State, client.State)}
}

// ReplayClient plays as a client did by its first cause, and reports whether it has one and got to the desync.
// The kernel has a listener, and observe sees it at the tick from and after each later one.
func (r *Result) ReplayClient(ctx context.Context, slot nova.Slot, from nova.Tick, observe func(*sim.Kernel)) bool {
	causes := r.Clients[slot].Causes
	return len(causes) > 0 && r.WholeMatch().Replay(ctx, causes[0].Proof, from, r.Window.Last, observe)
}

// gatherEvidence finds what helps an engineer to act on a client's first cause, or on the lack of one.
func (a *analysis) gatherEvidence(c *Client) {
	c.Renumbering = renumberingSince(a.Window.States[0], a.Window.End(), c.State)
	c.Signatures = search.Signatures(a.Window, c.State, c.Differences)
	c.putRealDifferencesFirst()
	c.Effects = map[string]*Effect{}
	for _, cause := range c.Causes {
		c.Effects[cause.Subject()] = a.effectOf(cause)
	}
	if len(c.Causes) == 0 {
		return
	}
	cause := c.Causes[0]
	a.putOriginFirst(c.Differences, cause)
	a.putOriginFirst(c.RealDifferences(), cause)
	if cause.Field() != nil {
		c.Writes = a.traceWrites(c.RealDifferences())
	}
}

// putOriginFirst moves the field and then the entity of a cause to the top of the differences.
func (r *Result) putOriginFirst(differences []state.Difference, cause search.Finding) {
	field, entity := cause.Field(), cause.Entity(r.Window)
	distance := func(d state.Difference) int {
		switch f := d.Field(); {
		case field != nil && f.ID() == field.ID():
			return 0
		case entity != nil && f.Entity == *entity:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(differences, func(x, y state.Difference) int { return distance(x) - distance(y) })
}
