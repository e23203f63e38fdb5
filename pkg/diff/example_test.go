package diff_test

import (
	"fmt"

	"github.com/novarec/novarec/pkg/diff"
)

// Either path could also be a log of hashes, or a folder of snapshots.
func ExampleFiles() {
	var inputs [2]*diff.Input
	for i, path := range []string{"../../testdata/one-off/match.novarec", "../../testdata/one-off/slot1.novadiag"} {
		in, err := diff.Open(path)
		if err != nil {
			fmt.Println(err)
			return
		}
		defer in.Close()
		inputs[i] = in
	}
	report := diff.Files(inputs[0], inputs[1], diff.Options{})
	fmt.Println(*report.LastAgreeingTick, *report.FirstDivergingTick, report.Blocks)
	// Output: 1900 1950 [entities]
}
