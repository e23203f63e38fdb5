//go:build race

package analysis

import "time"

// defaultCap allows for the race detector, under which the same work takes about twenty times as long.
const defaultCap = 20 * time.Minute
