package sim

import (
	"math"
	"math/bits"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A census lists and counts the entities, so that no system scans the store. It
// reads only what no tick changes without a spawn, a despawn or a change to the
// site table, and each of those marks it stale.
type census struct {
	alive []uint64
	stale bool

	// The lists hold entity indices in ascending order.
	all, mobile, builders, harvesters, refineries []int32
	fighters                                      []fighter
	// isSite and isInert are indexed by entity. A site is inert, except in the older builds.
	isSite, isInert []bool
	slots           [nova.SlotCount]holdings
	// largestRadius bounds a search for targets, unless the state has
	// a position or radius so far out that a range test may wrap or throw.
	largestRadius nova.Fixed
	mayOverflow   bool
	// isTame reports that no push and no step can overflow, as in every match that began with an opening.
	isTame bool
	// overlapLimit is above the raw squared distance of any two entities that push each other, rounding included.
	overlapLimit int64
	// ticksToCloseIn is the most ticks in which two units cannot come quietMargin cells closer.
	ticksToCloseIn int32
	fastest        nova.Fixed
	// powerCounted and judged report that the economy and victory have nothing more to take from this census.
	powerCounted, judged bool
}

// A fighter is an entity that combat may have to touch. Its weapon is nil if
// its owner is above 7, where the game throws on looking the weapon up.
type fighter struct {
	index int32
	// quietTicks counts down while no foe can be in range. A spawn, which could bring one, makes a new census.
	quietTicks int32
	weapon     *rules.Weapon
}

// holdings are one slot's totals. Sites count as buildings, but not as HQs or storages.
type holdings struct {
	units, buildings, hqs, storages int32
	hqSites, storageSites           int32
	powerProvided, powerRequired    int32
	hasBuilder, hasHarvester        bool
}

func (c *census) reset(entities *state.Entities) {
	capacity := len(entities.Slots)
	c.alive = resized(c.alive, (capacity+63)/64)
	c.isSite, c.isInert = resized(c.isSite, capacity), resized(c.isInert, capacity)
	clear(c.alive)
	c.stale = true
	for i := range entities.Slots {
		if entities.Slots[i].Active {
			c.add(i)
		}
	}
}

func (c *census) add(index int) {
	c.alive[index>>6] |= 1 << (index & 63)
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
		alive: c.alive, isSite: c.isSite, isInert: c.isInert, all: c.all[:0], mobile: c.mobile[:0],
		builders: c.builders[:0], harvesters: c.harvesters[:0], refineries: c.refineries[:0], fighters: c.fighters[:0],
	}
	clear(c.isSite)
	c.isTame = true
	namelessSite := false
	for i := range s.Construction.Sites {
		id := s.Construction.Sites[i].Entity
		if s.Entities.ByID(id) != nil {
			c.isSite[id.Index()] = true
		}
		namelessSite = namelessSite || id == 0
	}
	for w, word := range c.alive {
		for ; word != 0; word &= word - 1 {
			index := int32(w<<6 + bits.TrailingZeros64(word))
			e := &s.Entities.Slots[index]
			// Quirk: a site with packed id 0 makes a site of every entity with that id.
			if namelessSite && e.ID() == 0 {
				c.isSite[index] = true
			}
			c.isInert[index] = c.isSite[index] && set.Construction.SitesHaveRole.On()
			c.list(index, e)
			c.isTame = c.isTame && isTame(e, &s.Vision)
			if e.Owner >= nova.SlotCount {
				c.fighters = append(c.fighters, fighter{index: index})
				continue
			}
			c.count(index, e, set, set.Definition(rules.DefinitionOf(s.Economy.Players[e.Owner].Faction, e.Role)))
		}
	}
	// One push is less than twice the sum of two radii, rounding included.
	c.isTame = c.isTame && 4*int64(c.largestRadius)*int64(len(c.all)) < math.MaxInt32
	c.overlapLimit = 4*int64(c.largestRadius)*int64(c.largestRadius) + 2*int64(fix.One)
	if c.isTame && suitsFastMovement(set) {
		// Rounding can make a very short course half as long again.
		step := 1 + 3*max(c.fastest/nova.Fixed(set.Movement.TicksPerSecond)+1, set.Movement.LongestNudge)/2
		c.ticksToCloseIn = int32(quietMargin * fix.One / (2 * step))
	}
}

// quietMargin is how far beyond its range a fighter looks, in cells, before it rests from looking.
const quietMargin = 12

// isTame reports whether an entity is near enough to the map, and small and slow enough, that the squares
// of its distances from its neighbours, and its next position, are in range. Its steps end on the map.
func isTame(e *state.Entity, size *state.Vision) bool {
	const margin, largest, fastest = 8, 8 * fix.One, 64 * fix.One
	x, y := e.X.Cell(), e.Y.Cell()
	return min(x, y) >= -margin && x < int(size.Width)+margin && y < int(size.Height)+margin &&
		e.Radius >= 0 && e.Radius <= largest && e.Speed <= fastest
}

func (c *census) list(index int32, e *state.Entity) {
	const far = 1 << 29
	c.all = append(c.all, index)
	if e.Speed > 0 {
		c.mobile = append(c.mobile, index)
	}
	if e.Role == rules.Builder {
		c.builders = append(c.builders, index)
	}
	c.largestRadius, c.fastest = max(c.largestRadius, e.Radius), max(c.fastest, e.Speed)
	c.mayOverflow = c.mayOverflow || e.Radius < 0 || max(e.X, e.Y, e.Radius) > far || min(e.X, e.Y) < -far
}

func (c *census) count(index int32, e *state.Entity, set *rules.Set, d *rules.Definition) {
	own := &c.slots[e.Owner]
	if d.Weapon.Damage > 0 || e.Cooldown > 0 {
		c.fighters = append(c.fighters, fighter{index: index, weapon: &d.Weapon})
	}
	if e.Role.IsBuilding() || e.Role == rules.GenericUnit && c.isSite[index] {
		own.buildings++
	} else {
		own.units++
	}
	switch {
	case e.Role == rules.Builder:
		own.hasBuilder = true
	case e.Role == rules.Harvester:
		own.hasHarvester = true
		c.harvesters = append(c.harvesters, index)
	case e.Role.IsBuilding():
		c.countBuilding(index, e, &set.Economy, d)
	}
}

func (c *census) countBuilding(index int32, e *state.Entity, r *rules.EconomyRules, d *rules.Definition) {
	own, works := &c.slots[e.Owner], !c.isInert[index]
	switch {
	case e.Role == rules.HQ && works:
		own.hqs++
	case e.Role == rules.HQ:
		own.hqSites++
	case e.Role == rules.Storage && works:
		own.storages++
	case e.Role == rules.Storage:
		own.storageSites++
	}
	if r.DeliveryRoles.Has(e.Role) && (works || r.DeliversToSites) {
		c.refineries = append(c.refineries, index)
	}
	if works || r.SitesHavePower || r.SitesProvidePower {
		own.powerProvided += d.PowerProvided
	}
	if works || r.SitesHavePower || r.SitesRequirePower {
		own.powerRequired += d.PowerRequired
	}
}
