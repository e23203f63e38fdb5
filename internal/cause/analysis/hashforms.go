package analysis

import (
	"slices"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// No file says in which form a client hashed. Each client starts with all forms, and the evidence rules them out.

// ExchangedHash returns the form in which the client hashed, if only one is left.
func (c *Client) ExchangedHash() (form state.HashForm, known bool) {
	return c.forms[0], len(c.forms) == 1
}

// MayHashInFlight reports whether the client's hash may cover commands in flight, as that of the shipped game does.
func (c *Client) MayHashInFlight() bool { return c.mayHashIn(state.Whole) }

func (c *Client) mayHashIn(form state.HashForm) bool { return slices.Contains(c.forms, form) }

// keepForms rules out the forms that do not fit. Evidence against all that are left shows nothing about the form.
func (c *Client) keepForms(fits func(state.HashForm) bool) {
	kept := slices.DeleteFunc(slices.Clone(c.forms), func(form state.HashForm) bool { return !fits(form) })
	if len(kept) > 0 {
		c.forms = kept
	}
	if c.File == nil {
		c.HashForm = c.forms[0]
	}
}

// gives returns a test of whether a stored state has this hash in some form.
func gives(stored *snapshot.Snapshot, hash nova.Hash) func(state.HashForm) bool {
	return func(form state.HashForm) bool {
		own, known := form.HashOf(stored)
		return known && own == hash
	}
}

// readForms takes the evidence of the client's diagnostic, which may hold the whole state or the one that was hashed.
func (c *Client) readForms(timeline *File) {
	stored := c.File.Recording.Snapshot
	if gives(stored, stored.StateHash)(state.NoIngress) {
		c.forms, c.HashForm = []state.HashForm{state.NoIngress}, state.NoIngress
		c.restoreIngress(timeline)
	} else if timeline != nil && timeline.Recording.Desync != nil {
		c.keepForms(gives(stored, timeline.Recording.Desync.Hashes[c.Slot]))
	}
}

// restoreIngress gives a state that was stored without its ingress the one that its commands leave behind.
func (c *Client) restoreIngress(timeline *File) {
	if c.State == nil {
		return
	}
	source := c.File
	if timeline != nil && !c.listsAllCommands() {
		source = timeline
	}
	for _, record := range commandsThrough(source.Recording, c.State.Kernel.Tick) {
		if ingress := c.State.Kernel.Ingress[:]; int(record.Slot()) < len(ingress) {
			sealed := max(ingress[record.Slot()].Watermark, record.Sequence())
			ingress[record.Slot()] = state.Ingress{NextSequence: sealed + 1, Watermark: sealed}
		}
	}
	c.Hash, c.HashForm = new(c.State.Snapshot().StateHash), state.Whole
}

// narrowForms takes the evidence of the states that are known so far.
func (a *analysis) narrowForms() {
	var encoder state.Encoder
	for slot, c := range a.Clients {
		if c.File == nil && c.Hash != nil && c.State != nil {
			c.keepForms(func(form state.HashForm) bool { return encoder.HashIn(form, c.State) == *c.Hash })
		}
		// A client holds its own command from the moment that it gives it, so its whole state has it.
		own, peer := c.bookkeeping(), a.Clients[1-slot].bookkeeping()
		gaveInTime := func(r command.Record) bool { return r.EnqueueTick() < *a.DesyncTick }
		if own != nil && peer != nil && len(own.Pending()) == 0 &&
			slices.ContainsFunc(peer.Ingress[slot].Pending, gaveInTime) {
			c.keepForms(func(form state.HashForm) bool { return form != state.Whole })
		}
		// The search tries one form, and the peer's is the likeliest.
		if form := a.Clients[1-slot].forms[0]; c.File == nil && c.State == nil && c.mayHashIn(form) {
			c.HashForm = form
		}
	}
}

// separateForms is for simulations that agree. If one hash leaves out what is in flight, the other has another form.
func (a *analysis) separateForms() {
	for slot, c := range a.Clients {
		if !c.MayHashInFlight() {
			a.Clients[1-slot].keepForms(func(form state.HashForm) bool { return !c.mayHashIn(form) })
		}
	}
}

// haveOtherForms reports whether the two clients cannot have hashed alike, which no match survives.
func (r *Result) haveOtherForms() bool {
	return !slices.ContainsFunc(r.Clients[0].forms, r.Clients[1].mayHashIn)
}

// judgeForms gives the verdict on clients that hash in different forms. They ran two builds, and the one that hashes
// the whole state is the older.
func (a *analysis) judgeForms() {
	a.narrowForms()
	if a.Verdict == Timing {
		a.separateForms()
	}
	for _, c := range a.Clients {
		hasOtherForm := func(b *builds.Build) bool { return !c.mayHashIn(b.ExchangedHash) }
		if fitting := slices.DeleteFunc(slices.Clone(c.Builds), hasOtherForm); len(fitting) > 0 {
			c.Builds = fitting
		} else if a.haveOtherForms() {
			c.Builds = nil
		}
	}
	if a.Crash != nil || !a.haveOtherForms() {
		return
	}
	a.Obstacle, a.Window, a.Likely = &Obstacle{Kind: OtherHashForms}, nil, ""
	a.Verdict = Undetermined
	if a.Outdated() != nil {
		a.Verdict = Diverged
	}
	a.BetweenClients, a.stored = nil, nil
	if stored := a.compareStored(); stored != nil && len(stored.Simulated()) > 0 {
		a.BetweenClients, a.stored = stored.Simulated(), stored
	}
}

// Outdated returns the client that hashes the whole state while the other does not, or nil.
func (r *Result) Outdated() *Client {
	at := slices.IndexFunc(r.Clients[:], (*Client).MayHashInFlight)
	if at < 0 || !r.HasObstacle(OtherHashForms) {
		return nil
	}
	return r.Clients[at]
}
