package search_test

import (
	"math/rand/v2"
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

// A botMatch is the start and the commands of a match between two bots.
type botMatch struct {
	start    *state.State
	commands player.Script
	ticks    nova.Tick
}

func newBotMatch(k *sim.Kernel, seed uint64, ticks nova.Tick) botMatch {
	start := k.State().Clone()
	r, _ := recording.Parse(bot.Replay(k, bot.Plan{Seed: seed, Ticks: ticks, Pace: 8, Folly: 0.1}))
	return botMatch{start: start, commands: slices.Collect(r.Commands()), ticks: r.LastTick}
}

func opening(seed uint64, ticks nova.Tick) botMatch {
	factions := [2]nova.Faction{nova.Faction(seed % 2), nova.Faction(seed / 2 % 2)}
	return newBotMatch(builds.Newest.Opening(nova.Seed(seed), factions), seed, ticks)
}

func skirmish(seed uint64, ticks nova.Tick) botMatch {
	size := state.Size{Width: 40, Height: 40, Capacity: 64, Teams: 2}
	return newBotMatch(bot.Skirmish(nova.Seed(seed), size, 6), seed, ticks)
}

func (m botMatch) kernel(changes ...rules.Change) *sim.Kernel {
	k := sim.New(sim.Host{Rules: rules.Current.With(changes...), Active: sim.StandardHost.Active}, m.start)
	k.Edit(func(s *state.State) { s.Construction.Restore(k.Rules.Construction.Footprint) }) // as --rule does
	return k
}

// step reports whether the tick ran.
func (m botMatch) step(k *sim.Kernel) bool {
	return m.commands.Step(k, player.Hooks{}) == nil
}

// A desync is a match in which one client ran a changed rule, up to the first checkpoint that shows it.
type desync struct {
	botMatch
	search.Match
	target search.Target
	change rules.Change
}

// desyncUnder returns nil if no checkpoint shows the change.
func (m botMatch) desyncUnder(change rules.Change) *desync {
	clean, changed := m.kernel(), m.kernel(change)
	for clean.Tick()+novarec2.CheckpointInterval <= m.ticks {
		before := sim.New(clean.Host, clean.State())
		for range novarec2.CheckpointInterval {
			if !m.step(clean) || !m.step(changed) {
				return nil
			}
		}
		if clean.Hash() == changed.Hash() {
			continue
		}
		window := search.NewWindow(before)
		for before.Tick() < clean.Tick() && m.step(before) {
			window.Add(before)
		}
		return &desync{
			botMatch: m, change: change,
			Match:  search.Match{Start: m.start, Script: m.commands, Window: window},
			target: search.Target{Hash: changed.Hash(), State: changed.State()},
		}
	}
	return nil
}

// isReproducedBy plays a finding apart from the search, and holds it to all that it claims.
func (d *desync) isReproducedBy(f search.Finding, value rules.Value) bool {
	clean, changed := d.kernel(), d.kernel(rules.Change{Parameter: f.Rule().Change.Parameter, Value: value})
	var first nova.Tick
	for clean.Tick() < d.Window.Last {
		if !d.step(clean) || !d.step(changed) {
			return false
		}
		differs, tick := clean.Hash() != changed.Hash(), clean.Tick()
		if differs && first == 0 {
			first = tick
		}
		if differs && tick%novarec2.CheckpointInterval == 0 && tick < d.Window.Last {
			return false
		}
	}
	return changed.Hash() == d.target.Hash && (value != f.Rule().Change.Value || first == f.FirstTick)
}

// randomChange picks a system, then one of its numbers or decisions, and then a value. A number gets
// any value from half to twice its own, whether round or not; a fraction has two decimals.
func randomChange(random *rand.Rand, isNumber bool) rules.Change {
	for {
		system := rules.System(random.IntN(int(rules.Outside)))
		own := slices.DeleteFunc(slices.Clone(rules.Parameters()), func(p *rules.Parameter) bool {
			// A number that is 0 is one that the game does not have.
			return p.System != system || p.IsNumber() != isNumber || isNumber && p.Get(rules.Current) == 0
		})
		if len(own) == 0 {
			continue
		}
		p := own[random.IntN(len(own))]
		was := p.Get(rules.Current)
		if !isNumber {
			values := p.Alternatives(was)
			return rules.Change{Parameter: p, Value: values[random.IntN(len(values))]}
		}
		value := was/2 + rules.Value(random.Int64N(int64(was+was/2+2)))
		if p.Kind == rules.Fractional {
			value = (value*100>>16<<16 + 50) / 100
		}
		if value != was && value >= p.Min && value <= p.Max {
			return rules.Change{Parameter: p, Value: value}
		}
	}
}

// withoutItsRule leaves the changed parameter and all generated ones out of the search, as if novarec lacked the rule.
func (d *desync) withoutItsRule() search.Options {
	isLeftOut := func(p *rules.Parameter) bool { return p == d.change.Parameter || p.Site != nil }
	return search.Options{Work: search.DefaultWork / 80, Skip: isLeftOut}
}

// writtenOnly keeps a search short, by leaving out the generated changes.
var writtenOnly = search.Options{
	Work: search.DefaultWork / 6, Skip: func(p *rules.Parameter) bool { return p.Site != nil },
}
