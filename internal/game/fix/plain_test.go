package fix

import (
	"math/rand/v2"
	"testing"

	"github.com/novarec/novarec/pkg/nova"
)

func TestTheQuickStepsGiveWhatTheGamesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	// Numbers of every size, with many low bits 0 so that ties are common.
	draw := func() int64 { return int64(int32(random.Uint32()) >> random.IntN(32) << random.IntN(17)) }
	for range 20000 {
		a, b := draw(), draw()
		if got, want := product(nova.Fixed(a), nova.Fixed(b)), shiftRounding(a*b); got != want {
			t.Fatalf("%d × %d is %d, want %d", a, b, got, want)
		}
		if b != 0 && roundedQuotient(a, b) != divideRounding(a, b) {
			t.Fatalf("%d / %d is %d, want %d", a, b, roundedQuotient(a, b), divideRounding(a, b))
		}
		if n := Abs(a) << 16; FloorSqrt(n) != rootByBits(n) {
			t.Fatalf("the root of %d is %d, want %d", n, FloorSqrt(n), rootByBits(n))
		}
		p, q := max(Abs(a), Abs(b))<<24, min(Abs(a), Abs(b))<<24
		if got, want := cordicFast(p, q, CordicSteps), cordicByBranches(p, q, CordicSteps); got != want {
			t.Fatalf("the angle of %d,%d is %d, want %d", p, q, got, want)
		}
	}
}
