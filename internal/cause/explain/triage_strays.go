package explain

import "github.com/novarec/novarec/internal/cause/pairing"

// Stray says why a file belongs to no match.
func Stray(s pairing.Stray) string {
	switch s.Reason {
	case pairing.BareSnapshot:
		return "a snapshot does not say whose state it is"
	case pairing.ThirdSlot:
		return "a network match has only slots 0 and 1"
	case pairing.Profile:
		return "a determinism profile is of no network match; diff compares it with another, or with a replay"
	case pairing.Copy:
		return "it is a copy of " + s.Original
	default:
		return "it cannot be read"
	}
}
