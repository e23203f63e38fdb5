package search

import (
	"context"
	"sync"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
)

// A Match is a clean run from its first tick to the desync.
type Match struct {
	Start *state.State
	// Script has the commands of every tick after Start.
	Script player.Script
	*Window
}

// load puts a worker at a state of the clean run, under other rules.
func (m Match) load(w *Worker, set *rules.Set, from *state.State) bool {
	host := m.Host
	host.Rules = set
	loaded := w.Load(host, from)
	if side := set.Construction.Footprint; from == m.Start && side != m.Host.Rules.Construction.Footprint {
		w.Kernel.Edit(func(s *state.State) { s.Construction.Restore(side) })
	}
	return loaded
}

// Replay plays as a client with this cause did, from one tick through another, and reports whether it got there.
// The kernel has a listener, and observe sees it at the tick from and after each later one, with any fault put in.
// A Proof with no hypothesis gives the clean run.
func (m Match) Replay(ctx context.Context, p Proof, from, to nova.Tick, observe func(*sim.Kernel)) bool {
	w := &Worker{ctx: ctx, left: unlimited}
	listen := sync.OnceFunc(func() { w.Kernel.Listen(true) })
	return m.replay(w, p, from, to, func(k *sim.Kernel, isSettled bool) {
		if k.Tick() >= from && isSettled {
			observe(k)
		}
		if k.Tick()+1 >= from {
			listen()
		}
	})
}

// replay shows each tick twice: before a fault between ticks has had its turn, and settled after that.
// It shows none before both the window and the tick from.
func (m Match) replay(w *Worker, p Proof, from, to nova.Tick, show func(k *sim.Kernel, isSettled bool)) bool {
	set, start := m.Host.Rules, m.States[0]
	other, isOfRules := p.Hypothesis.(OtherRules)
	if isOfRules {
		set = other.Rules(set)
	}
	if changed, ok := other.(ChangedRule); from < m.First || ok && changed.Parameter.History {
		start = m.Start
	}
	hooks := hooksOf(p.Hypothesis)
	hooks.AfterTick = func(k *sim.Kernel) error {
		if k.Tick() < min(from, m.First) {
			return nil
		}
		show(k, false)
		if fault, ok := p.Hypothesis.(stateFault); ok && k.Tick() == p.After {
			k.Edit(func(s *state.State) { fault.change(s, &w.encoder) })
		}
		if fault, ok := p.Hypothesis.(kernelFault); ok && k.Tick() >= p.After {
			fault.act(k, m.At(k.Tick()), k.Tick() == p.After)
		}
		show(k, true)
		return nil
	}
	return m.load(w, set, start) && hooks.AfterTick(&w.Kernel) == nil && w.Play(m.Script, to, hooks)
}

// branch plays the window with a one-off fault put in, and reports whether it got to the desync.
// It does what replay does, and is faster: it starts at the fault, and changes the state before the kernel loads it.
func (m Match) branch(w *Worker, p Proof) bool {
	w.outcome.CopyFrom(m.At(p.After))
	// A client whose tick counter is off would have reported its hash for another tick.
	if fault, ok := p.Hypothesis.(stateFault); ok &&
		(!fault.change(&w.outcome, &w.encoder) || w.outcome.Kernel.Tick != p.After) {
		w.pay(hashPrice(&w.outcome))
		return false
	}
	loaded, hooks := w.Load(m.Host, &w.outcome), hooksOf(p.Hypothesis)
	if fault, ok := p.Hypothesis.(kernelFault); ok {
		fault.act(&w.Kernel, m.At(p.After), true)
		hooks.AfterTick = func(k *sim.Kernel) error {
			fault.act(k, m.At(k.Tick()), false)
			return nil
		}
	}
	return loaded && w.Play(m.Script, m.Last, hooks)
}

// CopyBookkeeping gives a state the commands in flight of a client's. They are no part of any fault.
func CopyBookkeeping(to, client *state.State) {
	for slot, in := range client.Kernel.Ingress {
		own := &to.Kernel.Ingress[slot]
		own.NextSequence = in.NextSequence
		own.Pending = append(own.Pending[:0], in.Pending...)
	}
}
