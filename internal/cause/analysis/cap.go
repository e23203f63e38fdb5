//go:build !race

package analysis

import "time"

// defaultCap stops a default search on a machine that is several times slower than most.
const defaultCap = time.Minute
