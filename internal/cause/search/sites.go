package search

import (
	"cmp"
	"context"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/sites"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
)

// This file picks the generated changes that are worth a trial. There are more than ten thousand, but a change that
// would have given another value long before the window would mostly have broken a checkpoint then.

// A SiteUse is a generated change that would have given another value in the window.
type SiteUse struct {
	rules.Change
	// Tick is the first tick of the window in which it would have. Until then a trial is the clean run.
	Tick nova.Tick
	// Since is the first tick at all in which it was seen to.
	Since nova.Tick
}

// turnPrice is for one turn of a loop in generated code.
const turnPrice = 40

// A siteLog holds the tick in which each change first mattered, step by step, and lists the changes in that order.
type siteLog struct {
	order []sites.Change
	ticks map[sites.Change]nova.Tick
}

// watch plays a kernel up to a tick in the generated form, for as long as the work lasts.
func (m Match) watch(ctx context.Context, k *sim.Kernel, last nova.Tick, most Work) (log siteLog, spent Work) {
	k.Watch()
	log.ticks = map[sites.Change]nova.Tick{}
	_ = m.Script.Play(ctx, k, last, afterTick(func(k *sim.Kernel) bool {
		for _, change := range k.Mattered()[len(log.ticks):] {
			log.ticks[change] = k.Tick()
		}
		spent = turnPrice * Work(k.VariedTurns())
		return spent < most
	}))
	log.order = k.Mattered()
	return log, spent
}

// SiteUses lists the generated changes that would have given another value in the window, in the order in which they
// would have. It looks back as far before the window as the work allows, and returns what it spent.
func (m Match) SiteUses(ctx context.Context, most Work) (uses []SiteUse, spent Work) {
	within, spent := m.watch(ctx, sim.New(m.Host, m.States[0]), m.Last, most)
	affordable := max(0, most-spent) / (1 + spent/Work(max(1, m.Last-m.First)))
	k := sim.New(m.Host, m.Start)
	_ = m.Script.Play(ctx, k, m.First-nova.Tick(min(affordable, Work(m.First))), player.Hooks{})
	before, spentBefore := m.watch(ctx, k, m.First, 2*(most-spent))
	// A change of shared code is tried in all steps at once, and by itself in each step if it matters in several.
	steps, since := map[sites.Change]uint16{}, map[sites.Change]nova.Tick{}
	for _, log := range []siteLog{before, within} {
		for _, confined := range log.order {
			whole := sites.Change{Site: confined.Site, Operator: confined.Operator}
			steps[whole] |= confined.Steps
			since[whole] = cmp.Or(since[whole], log.ticks[confined])
			since[confined] = cmp.Or(since[confined], log.ticks[confined])
		}
	}
	isListed := map[sites.Change]bool{}
	for _, confined := range within.order {
		whole := sites.Change{Site: confined.Site, Operator: confined.Operator}
		if !isListed[whole] {
			uses, isListed[whole] = append(uses, SiteUse{rules.ChangeOf(whole), within.ticks[confined], since[whole]}), true
		}
		if steps[whole] != confined.Steps {
			uses = append(uses, SiteUse{rules.ChangeOf(confined), within.ticks[confined], since[confined]})
		}
	}
	return uses, spent + spentBefore
}
