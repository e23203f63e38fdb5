//game:upkeep
package sim

import (
	"math"
	"math/bits"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A census lists the entities, so that no system scans the store. It reads only what no tick changes
// without a spawn, a despawn or a change to the site table, and each of those marks it stale.
type census struct {
	alive []uint64
	// indices counts up to the first index that was never used, which stands for all the later ones.
	indices []int32
	stale   bool

	// The lists hold entity indices in ascending order.
	groups   [groupCount][]int32
	fighters []fighter
	// foes lists, for each team in hasFoes, the entities that it could acquire.
	foes    [nova.SlotCount][]int32
	hasFoes state.SlotSet
	// isActiveSite is indexed by entity.
	isActiveSite []bool
	// largestRadius bounds a search for targets, unless isFarOut: the state then has
	// a position or radius so large that a range test may wrap or throw.
	largestRadius nova.Fixed
	isFarOut      bool
	// cannotOverflow reports that every push and step is in range, as in any match that began with an opening.
	cannotOverflow bool
	// overlapLimit is above the raw squared distance of any two entities that push each other, rounding included.
	overlapLimit int64
	// ticksToCloseIn is the most ticks in which two units cannot come quietMargin cells closer.
	ticksToCloseIn int32
	fastest        nova.Fixed
	// These report that the economy, vision and victory have taken in this census.
	isPowerCounted, isSightNoted, isJudged bool
}

// A group is the entities that some loop of the game picks out of them all.
type group uint8

const (
	everyone group = iota
	mobile
	builders
	harvesters
	buildings
	refineries
	// stores are the HQs and Storages.
	stores
	groupCount
)

// A fighter is an entity that combat may have to touch. Its weapon is nil if
// its owner is above 7, where the game throws on looking the weapon up.
type fighter struct {
	index int32
	// quietTicks counts down while no foe can be in range. A spawn, which could bring one, makes a new census.
	quietTicks int32
	weapon     *rules.Weapon
}

func (c *census) reset(entities *state.Entities) {
	capacity := len(entities.Slots)
	c.alive = resized(c.alive, (capacity+63)/64)
	c.isActiveSite = resized(c.isActiveSite, capacity)
	clear(c.alive)
	c.indices, c.stale = c.indices[:0], true
	for i := range entities.Slots {
		if entities.Slots[i].Active {
			c.add(i)
		} else if entities.Generations[i] > 1 {
			c.noteUsed(i)
		}
	}
}

func (c *census) noteUsed(index int) {
	for len(c.indices) < min(index+2, len(c.isActiveSite)) {
		c.indices = append(c.indices, int32(len(c.indices)))
	}
}

// visit is [Kernel.visit] by the census as it was last taken.
func (c *census) visit(g group, all bool) []int32 {
	if all {
		return c.indices
	}
	return c.groups[g]
}

func (c *census) add(index int) {
	c.alive[index>>6] |= 1 << (index & 63)
	c.noteUsed(index)
	c.stale = true
}

func (c *census) remove(index int) {
	c.alive[index>>6] &^= 1 << (index & 63)
	c.stale = true
}

// counted returns the census of this instant.
func (k *Kernel) counted() *census {
	if k.census.stale {
		k.census.recount(&k.state, k.Rules)
	}
	return &k.census
}

func (c *census) recount(s *state.State, set *rules.Set) {
	*c = census{
		alive: c.alive, isActiveSite: c.isActiveSite, indices: c.indices, groups: c.groups, fighters: c.fighters[:0],
		foes: c.foes, cannotOverflow: true,
	}
	for g := range c.groups {
		c.groups[g] = c.groups[g][:0]
	}
	for w, word := range c.alive {
		for ; word != 0; word &= word - 1 {
			index := int32(w<<6 + bits.TrailingZeros64(word))
			e := &s.Entities.Slots[index]
			c.list(index, e)
			c.measure(e, &s.Vision)
			if e.Owner >= nova.SlotCount {
				c.fighters = append(c.fighters, fighter{index: index})
				continue
			}
			weapon := &set.Definition(rules.DefinitionOf(s.Economy.Players[e.Owner].Faction, e.Role)).Weapon
			if weapon.IsArmed() || e.Cooldown > 0 {
				c.fighters = append(c.fighters, fighter{index: index, weapon: weapon})
			}
		}
	}
	c.markSites(s, set)
	// One push is less than twice the sum of two radii, rounding included.
	c.cannotOverflow = c.cannotOverflow && 4*int64(c.largestRadius)*int64(len(c.groups[everyone])) < math.MaxInt32
	c.overlapLimit = 4*int64(c.largestRadius)*int64(c.largestRadius) + 2*int64(fix.One)
	if c.cannotOverflow {
		// Rounding can make a very short course half as long again.
		step := 1 + 3*max(c.fastest/nova.Fixed(set.Movement.TicksPerSecond)+1, set.Movement.LongestNudge)/2
		c.ticksToCloseIn = int32(quietMargin * fix.One / (2 * step))
	}
}

// quietMargin is how far beyond its range a fighter looks, in cells, before it rests from looking.
const quietMargin = 12

// endRest makes every fighter look in every tick, until the census is taken again.
func (c *census) endRest() {
	for i := 0; i < len(c.fighters) && c.ticksToCloseIn > 0; i++ {
		c.fighters[i].quietTicks = 0
	}
	c.ticksToCloseIn = 0
}

func (c *census) list(index int32, e *state.Entity) {
	join := func(g group) { c.groups[g] = append(c.groups[g], index) }
	join(everyone)
	if isMobile(e) {
		join(mobile)
	}
	if e.Role.IsBuilding() {
		join(buildings)
	}
	switch e.Role {
	case rules.Builder:
		join(builders)
	case rules.Harvester:
		join(harvesters)
	case rules.Refinery:
		join(refineries)
	case rules.HQ, rules.Storage:
		join(stores)
	default:
	}
}

// measure takes an entity into the bounds on which the fast forms rely. Nothing can overflow for
// one that is near the map, small and slow, since its steps end on the map.
func (c *census) measure(e *state.Entity, size *state.Vision) {
	const margin, largest, fastest, far = 8, 8 * fix.One, 64 * fix.One, 1 << 29
	c.largestRadius, c.fastest = max(c.largestRadius, e.Radius), max(c.fastest, e.Speed)
	x, y := e.X.Cell(), e.Y.Cell()
	isNear := min(x, y) >= -margin && x < int(size.Width)+margin && y < int(size.Height)+margin
	if !isNear || e.Radius < 0 || e.Radius > largest || e.Speed > fastest {
		c.cannotOverflow = false
		c.isFarOut = c.isFarOut || e.Radius < 0 || max(e.X, e.Y, e.Radius) > far || min(e.X, e.Y) < -far
	}
}

// markSites gives what [Kernel.isActiveSite] would.
func (c *census) markSites(s *state.State, set *rules.Set) {
	clear(c.isActiveSite)
	if len(s.Construction.Sites) == 0 || !set.Construction.SitesHaveRole.On() {
		return
	}
	// Only an entity whose id has the index of some row needs to be looked up.
	var isListed [1024]bool
	for _, site := range s.Construction.Sites {
		isListed[site.Entity.Index()] = true
	}
	for _, index := range c.groups[everyone] {
		if id := s.Entities.Slots[index].ID(); isListed[id.Index()] {
			c.isActiveSite[index] = s.Construction.SiteRow(id) >= 0
		}
	}
}

// foesOf lists them when a team first asks.
func (c *census) foesOf(team nova.Slot, slots []state.Entity) []int32 {
	if !c.hasFoes.Has(team) {
		foes := c.foes[team][:0]
		for _, index := range c.groups[everyone] {
			if slots[index].Owner != team && !c.isActiveSite[index] {
				foes = append(foes, index)
			}
		}
		c.foes[team], c.hasFoes = foes, c.hasFoes|1<<team
	}
	return c.foes[team]
}
