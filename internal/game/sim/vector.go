package sim

import (
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A vector is a position, a direction or an offset, in cells.
type vector struct{ x, y nova.Fixed }

//game:inline
func positionOf(e *state.Entity) vector { return vector{e.X, e.Y} }

//game:inline
func (v vector) plus(w vector) vector { return vector{fix.Add(v.x, w.x), fix.Add(v.y, w.y)} }

//game:inline
func (v vector) minus(w vector) vector { return vector{fix.Sub(v.x, w.x), fix.Sub(v.y, w.y)} }

//game:inline
func (v vector) times(factor nova.Fixed) vector {
	return vector{fix.Mul(v.x, factor), fix.Mul(v.y, factor)}
}

//game:inline
func (v vector) over(divisor nova.Fixed) vector {
	return vector{fix.Div(v.x, divisor), fix.Div(v.y, divisor)}
}

//game:inline
func (v vector) squaredLength() nova.Fixed { return dot(v.x, v.y, v.x, v.y) }

//game:inline
func (v vector) length() nova.Fixed { return fix.Sqrt(v.squaredLength()) }

//game:inline
func angleOf(v vector) fix.Angle { return fix.Atan2(v.y, v.x) }

// dot rounds each of its two products by itself.
//
//game:method Transform2D.DistanceToSquared
//game:method MovementSystem.ExecuteTick where it takes a squared length
func dot(firstX, firstY, secondX, secondY nova.Fixed) nova.Fixed {
	return fix.Add(fix.Mul(firstX, secondX), fix.Mul(firstY, secondY))
}
