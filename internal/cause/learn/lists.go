package learn

import (
	"cmp"
	"slices"
)

// sortBy is a stable sort that works out each key once.
func sortBy[T any](list []T, key func(T) float64) {
	type keyed struct {
		item T
		key  float64
	}
	sorted := make([]keyed, len(list))
	for i, item := range list {
		sorted[i] = keyed{item, key(item)}
	}
	slices.SortStableFunc(sorted, func(a, b keyed) int { return cmp.Compare(a.key, b.key) })
	for i := range list {
		list[i] = sorted[i].item
	}
}

// firstOfEach returns the first items with each key, at most this many, in their order.
func firstOfEach[T any, K comparable](list []T, most int, key func(T) K) []T {
	counts := map[K]int{}
	return only(list, func(item T) bool {
		own := key(item)
		counts[own]++
		return counts[own] <= most
	})
}

// only returns a new list of the items that pass a test.
func only[T any](list []T, isWanted func(T) bool) (wanted []T) {
	for _, item := range list {
		if isWanted(item) {
			wanted = append(wanted, item)
		}
	}
	return wanted
}
