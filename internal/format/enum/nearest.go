package enum

import (
	"strings"

	"github.com/xrash/smetrics"
)

// Nearest returns the choice that a mistyped word most likely means. It reports false if none is like the word.
func Nearest(word string, choices []string) (nearest string, found bool) {
	best := 0.75
	for _, choice := range choices {
		if likeness := smetrics.JaroWinkler(strings.ToLower(word), strings.ToLower(choice), 0.7, 4); likeness > best {
			nearest, found, best = choice, true, likeness
		}
	}
	return nearest, found
}
