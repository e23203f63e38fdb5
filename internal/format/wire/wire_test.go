package wire_test

import (
	"testing"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/nova"
)

func TestTheDomainsGiveTheGamesHashes(t *testing.T) {
	for domain, want := range map[wire.Domain]nova.Hash{
		wire.StateDomain: 0x387f7d6359bd7a85, wire.DefinitionsDomain: 0x18c1d95d0e85c6a2,
		wire.BlockDomain: 0xac378a8daac932f3, wire.ChainDomain: 0x1fba0b2b935cf413,
	} {
		if got := domain.Sum(); got != want {
			t.Errorf("%q hashes nothing to %s, want %s", domain, got, want)
		}
		if domain.Sum([]byte("a"), []byte("bc")) != wire.Finish(append(domain.Begin([]byte("old")), "abc"...)) {
			t.Errorf("%q: Sum and Finish differ", domain)
		}
	}
}

func TestAReadPastTheEndGivesZeroAndIsRemembered(t *testing.T) {
	in := wire.NewReader([]byte{9, 1, 2, 3}, 1)
	if got := in.U16(); got != 0x0201 || in.Short() {
		t.Errorf("read %#x, short: %v", got, in.Short())
	}
	if got := in.U32(); got != 0 || in.Offset() != 3 || in.Bytes(-1) != nil {
		t.Errorf("read %#x, and stands at %d", got, in.Offset())
	}
	if got := in.U8(); got != 3 || !in.Short() {
		t.Errorf("read %#x, short: %v", got, in.Short())
	}
}

func TestABlobIsCutOrTooLong(t *testing.T) {
	for data, cutShort := range map[string]bool{
		"\x02\x00": true, "\x02\x00\x00\x00a": true, "\x03\x00\x00\x00abc": false,
	} {
		in := wire.NewReader([]byte(data), 0)
		if _, err := in.Blob(2, nova.RecordMalformed, "it"); err == nil || err.CutShort != cutShort ||
			*err.Offset != 0 {
			t.Errorf("%q gives %+v", data, err)
		}
	}
}

func TestANestedProblemCountsFromTheOuterFile(t *testing.T) {
	err := wire.Nested(nova.SnapshotMalformed, 0x100, "the part", wire.CutShort(nova.TruncatedHeader, 8, "it ends"))
	if want := "offset 0x108: the part: it ends (TruncatedHeader) [SnapshotMalformed]"; err.Error() != want ||
		err.CutShort {
		t.Errorf("got %q, cut short: %v", err, err.CutShort)
	}
}
