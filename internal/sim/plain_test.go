package sim_test

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/fix"
	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/nova"
)

// plain is movement, vision and combat as the game has them, with no index, cache or skipped unit.
type plain struct {
	*state.State
	living    []*state.Entity
	distances map[state.Cell]map[point]int
}

type point struct{ x, y int }

var steps = []point{{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}

func (p point) plus(q point) point { return point{p.x + q.x, p.y + q.y} }

func (p point) distance(q point) int { return max(p.x-q.x, q.x-p.x, p.y-q.y, q.y-p.y) }

func pointOf(c state.Cell) point { return point{int(c.X), int(c.Y)} }

func runPlainSystems(s *state.State) {
	p := &plain{State: s, distances: map[state.Cell]map[point]int{}}
	for i := range s.Entities.Slots {
		if e := s.Entities.At(i); e != nil {
			p.living = append(p.living, e)
		}
	}
	p.move()
	if s.Kernel.Tick%2 == 0 {
		p.look()
	}
	p.fight()
}

func (p *plain) walkable(c point) bool {
	return c.x >= 0 && c.y >= 0 && c.x < int(p.Vision.Width) && c.y < int(p.Vision.Height) && !p.Construction.Occupied.Has(c.x, c.y)
}

func (p *plain) cell(e *state.Entity) point {
	return point{min(max(e.X.Cell(), 0), int(p.Vision.Width)-1), min(max(e.Y.Cell(), 0), int(p.Vision.Height)-1)}
}

func (p *plain) flow(target state.Cell, from point) (point, bool) {
	if !slices.ContainsFunc(p.Pathfinding.Directory, func(d state.Destination) bool { return d.Cell == target }) {
		return point{}, false
	}
	distance := p.distances[target]
	if distance == nil {
		distance = map[point]int{pointOf(target): 0}
		for queue := []point{pointOf(target)}; len(queue) > 0; queue = queue[1:] {
			for _, step := range steps {
				if _, reached := distance[queue[0].plus(step)]; !reached && p.walkable(queue[0].plus(step)) {
					distance[queue[0].plus(step)], queue = distance[queue[0]]+1, append(queue, queue[0].plus(step))
				}
			}
		}
		p.distances[target] = distance
	}
	for _, step := range steps {
		if d, reached := distance[from.plus(step)]; reached && distance[from] > 0 && d == distance[from]-1 {
			return step, true
		}
	}
	return point{}, false
}

func (p *plain) move() {
	var bins []point
	for _, e := range p.living {
		bins = append(bins, p.cell(e))
	}
	for i, e := range p.living {
		if e.Speed <= 0 {
			continue
		}
		here, goal, travelling := bins[i], pointOf(e.Goal), e.Moving != 0 && e.Goal.Valid()
		closer := func(step point) bool {
			return p.walkable(here.plus(step)) && here.plus(step).distance(goal) < here.distance(goal)
		}
		if travelling && (here == goal || !p.walkable(goal) && !slices.ContainsFunc(steps, closer)) {
			e.Order(state.NoCell, state.NoCell)
			continue
		}
		var sx, sy nova.Fixed
		for j, other := range p.living {
			if j == i || bins[j].distance(here) > 1 {
				continue
			}
			dx, dy, m := e.X-other.X, e.Y-other.Y, e.Radius+other.Radius
			if d2 := fix.DistSq(dx, dy); d2 == 0 {
				sx += m * nova.Fixed(cmp.Compare(i, j))
			} else if d2 < fix.Mul(m, m) {
				f := fix.Div(m-fix.Sqrt(d2), fix.Sqrt(d2))
				sx, sy = sx+fix.Mul(dx, f), sy+fix.Mul(dy, f)
			}
		}
		if travelling {
			p.step(e, here, fix.Mul(sx, fix.Half), fix.Mul(sy, fix.Half))
		} else {
			p.nudge(e, fix.Mul(sx, fix.Half), fix.Mul(sy, fix.Half))
		}
	}
}

func (p *plain) step(e *state.Entity, here point, vx, vy nova.Fixed) {
	if way, found := p.flow(e.Target, here); found {
		vx, vy = vx+fix.FromInt(way.x), vy+fix.FromInt(way.y)
	} else {
		vx, vy = vx+fix.FromInt(int(e.Goal.X))+fix.Half-e.X, vy+fix.FromInt(int(e.Goal.Y))+fix.Half-e.Y
	}
	if fix.DistSq(vx, vy) <= 7 {
		return
	}
	length, stride := fix.Sqrt(fix.DistSq(vx, vy)), fix.Div(e.Speed, 10*fix.One)
	ux, uy := fix.Div(vx, length), fix.Div(vy, length)
	nx, ny := e.X+fix.Mul(ux, stride), e.Y+fix.Mul(uy, stride)
	for _, to := range [][2]nova.Fixed{{nx, ny}, {nx, e.Y}, {e.X, ny}} {
		if p.walkable(point{to[0].Cell(), to[1].Cell()}) {
			e.X, e.Y, e.Rotation = to[0], to[1], fix.Atan2(uy, ux)
			return
		}
	}
}

func (p *plain) nudge(e *state.Entity, vx, vy nova.Fixed) {
	if fix.DistSq(vx, vy) <= 7 {
		return
	}
	if length := fix.Sqrt(fix.DistSq(vx, vy)); length > 16384 {
		vx, vy = fix.Div(fix.Mul(vx, 16384), length), fix.Div(fix.Mul(vy, 16384), length)
	}
	if p.walkable(point{(e.X + vx).Cell(), (e.Y + vy).Cell()}) {
		e.X, e.Y = e.X+vx, e.Y+vy
	}
}

func (p *plain) look() {
	for _, mask := range p.Vision.Teams {
		clear(mask.Now.Words)
	}
	for _, e := range p.living {
		centre, reach := p.cell(e), e.Sight.Cell()+1
		for dy := -reach; dy <= reach && int(e.Owner) < len(p.Vision.Teams); dy++ {
			for dx := -reach; dx <= reach; dx++ {
				if int64(dx*dx+dy*dy) <= int64(e.Sight)*int64(e.Sight)>>32 {
					p.Vision.Teams[e.Owner].Now.Set(centre.x+dx, centre.y+dy, true)
					p.Vision.Teams[e.Owner].Seen.Set(centre.x+dx, centre.y+dy, true)
				}
			}
		}
	}
	p.Vision.LastRecompute, p.Vision.Committed = p.Kernel.Tick, 1
}

func (p *plain) isSite(e *state.Entity) bool { return p.Construction.SiteRow(e.ID()) >= 0 }

func (p *plain) profile(e *state.Entity) *rules.Definition {
	return rules.Current.Definition(rules.DefinitionOf(p.Economy.Players[e.Owner].Faction, e.Role))
}

func (p *plain) canHit(a, b *state.Entity) (squared int64, can bool) {
	dx, dy, reach := int64(a.X)-int64(b.X), int64(a.Y)-int64(b.Y), int64(p.profile(a).Weapon.Range)<<16+int64(b.Radius)
	squared = dx*dx + dy*dy
	return squared, p.profile(a).Weapon.Damage > 0 && squared <= reach*reach && int(a.Owner) < len(p.Vision.Teams) &&
		p.Vision.Teams[a.Owner].At(p.cell(b).x, p.cell(b).y) == state.Visible
}

func (p *plain) fight() {
	for _, a := range p.living {
		if a.Cooldown > 0 {
			a.Cooldown--
		}
		if a.Attack.Index >= 0 || p.isSite(a) {
			continue
		}
		var nearest int64
		for _, b := range p.living {
			if squared, can := p.canHit(a, b); can && b.Owner != a.Owner && !p.isSite(b) && (a.Attack.Index < 0 || squared < nearest) {
				a.Attack, nearest = b.Self, squared
			}
		}
	}
	for _, a := range p.living {
		if !a.Active || a.Attack.Index < 0 {
			continue
		}
		b := p.Entities.ByHandle(a.Attack)
		if p.isSite(a) || b == nil || p.isSite(b) {
			a.Attack = state.NoHandle
		} else if _, can := p.canHit(a, b); can && a.Cooldown == 0 {
			p.hit(a, b)
		}
	}
}

func (p *plain) hit(a, b *state.Entity) {
	b.Health -= rules.Current.Damage(p.profile(a).Weapon, p.profile(b).Armor)
	if a.Cooldown = p.profile(a).Weapon.Cooldown; b.Health > 0 {
		return
	}
	p.Entities.Despawn(int(b.Self.Index))
	for _, other := range p.living {
		if other.Attack == b.Self {
			other.Attack = state.NoHandle
		}
	}
}
