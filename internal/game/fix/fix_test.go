package fix_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// evaluate returns an operation's result as the game's vectors write it.
func evaluate(operation, first, second string) (result string) {
	defer func() {
		if _, isFault := recover().(fix.Error); isFault {
			result = "fault"
		}
	}()
	x, _ := strconv.ParseInt(first, 10, 64)
	y, _ := strconv.ParseInt(second, 10, 64)
	a, b := nova.Fixed(x), nova.Fixed(y)
	if word, isPRNG := strings.CutPrefix(operation, "prng_s"); isPRNG {
		seed, _ := strconv.ParseUint(first, 10, 64)
		return fmt.Sprint(state.PRNGWords(nova.Seed(seed))[word[0]-'0'])
	}
	return fmt.Sprint(int32(map[string]func() nova.Fixed{
		"add": func() nova.Fixed { return fix.Add(a, b) }, "sub": func() nova.Fixed { return fix.Sub(a, b) },
		"mul": func() nova.Fixed { return fix.Mul(a, b) }, "div": func() nova.Fixed { return fix.Div(a, b) },
		"neg": func() nova.Fixed { return fix.Sub(0, a) }, "sqrt": func() nova.Fixed { return fix.Sqrt(a) },
		"floor":    func() nova.Fixed { return nova.Fixed(a.Cell()) },
		"from_int": func() nova.Fixed { return fix.FromInt(int(x)) },
		"dist_sq": func() nova.Fixed {
			return fix.DistSq(a,
				b)
		}, "atan2": func() nova.Fixed { return nova.Fixed(fix.Atan2(a, b)) },
	}[operation]()))
}

func TestTheGamesVectors(t *testing.T) {
	rows := strings.Split(strings.TrimSpace(string(corpus.Bytes(t, "vectors", "numerics.tsv"))), "\n")[1:]
	if len(rows) == 0 {
		t.Fatal("there are no vectors")
	}
	for _, row := range rows {
		if cells := strings.Fields(row); evaluate(cells[0], cells[1], cells[2]) != cells[3] {
			t.Errorf("%s: got %s", row, evaluate(cells[0], cells[1], cells[2]))
		}
	}
}

func TestRoundingAndFaults(t *testing.T) {
	for _, row := range []string{
		"mul 1 32768 0", "mul 3 32768 2", "mul -3 32768 -2", "div 1 131072 0", "div 3 131072 2", "div 1 0 fault",
		"add 2147483647 1 fault", "neg -2147483648 - fault", "from_int 32768 - fault",
		"sqrt -1 - fault", "sqrt 131072 - 92682",
		"dist_sq 181 181 0", "dist_sq 182 0 1", "atan2 1 0 16384", "atan2 -65536 65536 57344",
	} {
		if cells := strings.Fields(row); evaluate(cells[0], cells[1], cells[2]) != cells[3] {
			t.Errorf("%s: got %s", row, evaluate(cells[0], cells[1], cells[2]))
		}
	}
}

func TestTheFloatSquareRootIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		root := random.Int64N(int64(math.Sqrt(1 << 52)))
		for _, n := range []int64{root * root, max(root*root-1, 0), root*root + root} {
			if got, want := fix.FloorSqrt(n), new(big.Int).Sqrt(big.NewInt(n)).Int64(); got != want {
				t.Fatalf("the root of %d is %d, want %d", n, got, want)
			}
		}
	}
}
