package nova

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Tick counts steps of the simulation, ten to a second. The state "at" a tick
// is the state after that tick has run.
type Tick uint32

const ticksPerSecond = 10

// MatchTime formats the tick as minutes, seconds and tenths, such as "2:05.0".
func (t Tick) MatchTime() string {
	seconds := t / ticksPerSecond
	return fmt.Sprintf("%d:%02d.%d", seconds/60, seconds%60, t%ticksPerSecond)
}

// ParseTick reads a tick number ("1250") or a match time ("2:05", "2:05.3", "1:02:05").
func ParseTick(text string) (Tick, error) {
	invalid := fmt.Errorf("%q is neither a tick (1250) nor a match time (2:05 or 2:05.3)", text)
	clock, tenth, hasTenth := strings.Cut(text, ".")
	parts := strings.Split(clock, ":")
	isOneDigit := len(tenth) == 1 && tenth >= "0" && tenth <= "9"
	if len(parts) > 3 || hasTenth && (len(parts) == 1 || !isOneDigit) {
		return 0, invalid
	}
	var total uint64
	for i, part := range parts {
		n, err := strconv.ParseUint(part, 10, 32)
		if err != nil || i > 0 && (len(part) != 2 || n > 59) {
			return 0, invalid
		}
		total = total*60 + n
	}
	if len(parts) > 1 {
		total *= ticksPerSecond
	}
	if hasTenth {
		total += uint64(tenth[0] - '0')
	}
	if total > math.MaxUint32 {
		return 0, invalid
	}
	return Tick(total), nil
}
