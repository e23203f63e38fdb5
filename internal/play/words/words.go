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

// Count gives "1 field", "3 fields" or "2 matches".
func Count[N int | int64](n N, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "sh"):
		noun += "es"
	default:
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

// Names gives each item as it prints.
func Names[T any](items []T) (names []string) {
	for _, item := range items {
		names = append(names, fmt.Sprint(item))
	}
	return names
}

// Extent gives "3 fields", "1 block" or "3 fields and 1 block".
func Extent(fields, blocks int) string {
	switch {
	case blocks == 0:
		return Count(fields, "field")
	case fields == 0:
		return Count(blocks, "block")
	}
	return Count(fields, "field") + " and " + Count(blocks, "block")
}
