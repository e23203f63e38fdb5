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
	// Cost is roughly what the generated code adds to a trial.
	Cost Work
}

// turnPrice is for one turn of a loop in generated code.
const turnPrice = 60

// A siteLog holds the tick in which each change first mattered, step by step, and lists the changes in that order.
type siteLog struct {
	order []sites.Change
	ticks map[sites.Change]nova.Tick
}

// watch plays a kernel that watches up to a tick, for as long as the work lasts.
func (m Match) watch(ctx context.Context, k *sim.Kernel, last nova.Tick, most Work) (log siteLog, spent Work) {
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
	inWindow := sim.New(m.Host, m.States[0])
	inWindow.Watch()
	within, spent := m.watch(ctx, inWindow, m.Last, most)
	k := sim.New(m.Host, m.Start)
	affordable := most / glancePrice(inWindow)
	_ = m.Script.Play(ctx, k, m.First-nova.Tick(min(affordable, Work(m.First))), player.Hooks{})
	k.Glance()
	before, spentBefore := m.watch(ctx, k, m.First, 2*most)
	// A change of shared code is tried in all steps at once, and by itself in each step if it matters in several.
	steps, since := map[sites.Change]uint16{}, map[sites.Change]nova.Tick{}
	for _, log := range []siteLog{before, within} {
		for _, confined := range log.order {
			whole := inAllSteps(confined)
			steps[whole] |= confined.Steps
			since[whole] = cmp.Or(since[whole], log.ticks[confined])
			since[confined] = cmp.Or(since[confined], log.ticks[confined])
		}
	}
	// What a change did to state that no hash covers may show at any later time.
	for _, confined := range before.order {
		if rules.ChangeOf(confined).Parameter.History {
			if within.ticks[confined] == 0 {
				within.order = append(within.order, confined)
			}
			within.ticks[confined] = m.First + 1
		}
	}
	isListed, costs := map[sites.Change]bool{}, map[int]Work{}
	for _, confined := range within.order {
		function := sites.All()[confined.Site].Function
		if _, isKnown := costs[function]; !isKnown {
			costs[function] = turnPrice * Work(inWindow.WatchedTurns(confined))
		}
		list := func(change sites.Change) {
			isListed[change] = true
			uses = append(uses, SiteUse{rules.ChangeOf(change), within.ticks[confined], since[change], costs[function]})
		}
		if whole := inAllSteps(confined); !isListed[whole] {
			list(whole)
		}
		if steps[inAllSteps(confined)] != confined.Steps {
			list(confined)
		}
	}
	return uses, spent + spentBefore
}

func inAllSteps(change sites.Change) sites.Change {
	change.Steps = 0
	return change
}

// glancePrice is roughly the most that a tick costs under [sim.Kernel.Glance].
func glancePrice(k *sim.Kernel) Work { return 100_000 + 1000*Work(k.Population()) }
