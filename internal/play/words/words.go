// Package words puts ticks, counts and orders into the game's words.
package words

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/novarec/novarec/pkg/nova"
)

// Tick gives "tick 1250 (2:05.0)".
func Tick(tick nova.Tick) string { return fmt.Sprintf("tick %d (%s)", tick, tick.MatchTime()) }

// Count gives "1 field" or "3 fields".
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.FormatInt(int64(n), 10) + " " + noun
}

// And gives "a", "a and b" or "a, b and c".
func And(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}
