package sim

import (
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/game/sites"
	"github.com/novarec/novarec/internal/game/state"
)

// A search uses one kernel for many trials, and which ones depends on the number of cores.
func TestEarlierTrialsNeverPushOutTheSearchesOfAChange(t *testing.T) {
	const cells, ofOneTrial = 1 << 20, 3 // a few such results fill the cache
	var cache distanceCache
	for _, variant := range []uint64{1, 2, 0, 3, 4} {
		for round := range 2 {
			for x := range uint16(ofOneTrial) {
				search := pathSearch{destination: state.Cell{X: x}, variant: variant}
				result, isNew := cache.find(search, cells, 0)
				if isNew != (round == 0) {
					t.Fatalf("search %d of variant %d in round %d: new is %t", x, variant, round, isNew)
				}
				cache.keep(search, result)
			}
		}
	}
}

// With an edit there, what a trial plays would depend on what the cache still holds.
func TestTheKeyOfTheCacheHasNoSites(t *testing.T) {
	for _, site := range sites.All() {
		if strings.Contains(site.Code, "checksum()") || strings.Contains(site.Code, "variant()") {
			t.Errorf("%s can change %s", site.Name, site.Code)
		}
	}
}
