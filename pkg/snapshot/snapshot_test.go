package snapshot_test

import (
	"encoding/hex"
	"reflect"
	"strings"
	"testing"

	"github.com/novarec/novarec/pkg/snapshot"
)

func TestTheBytesAreTheGames(t *testing.T) {
	const want = "4e4f5641534e4150" + "0100" + "0200" + "03000000" + "ffaec5574deb3fe7" +
		"0100" + "03000000" + "c1927f07729258ee" + "6400" + "00000000" + "f332c9aa8d8a37ac" + "010203"
	built := snapshot.New([]snapshot.Block{{ID: 100}, {ID: 1, Content: []byte{1, 2, 3}}})
	if got := hex.EncodeToString(built.Bytes()); got != want {
		t.Errorf("got %s", got)
	}
	if read, err := snapshot.Parse(built.Bytes()); err != nil || !reflect.DeepEqual(read, built) {
		t.Errorf("it reads back as %+v: %v", read, err)
	}
}

func TestTheTickComesFromAKernelBlockOfVersionOne(t *testing.T) {
	for content, known := range map[string]bool{
		"\x01\x07\x00\x00\x00": true, "\x02\x07\x00\x00\x00": false, "\x01\x07": false,
	} {
		tick, ok := snapshot.New([]snapshot.Block{{ID: 1, Content: []byte(content)}}).Tick()
		if ok != known || ok && tick != 7 {
			t.Errorf("%q gives %d, %v", content, tick, ok)
		}
	}
}

func TestABlockIsKnownByItsIDAndVersion(t *testing.T) {
	for _, c := range []struct {
		block snapshot.Block
		want  string
	}{
		{snapshot.Block{ID: 100, Content: []byte{5}}, ""},
		{snapshot.Block{ID: 100}, ""},
		{snapshot.Block{ID: 100, Content: []byte{6}}, "block 100 (entities): the block has version 6, where"},
		{snapshot.Block{ID: 103, Content: []byte{0}}, "block 103: no build"},
		{snapshot.Block{ID: 108}, "block 108: no build"},
	} {
		unknown := snapshot.New([]snapshot.Block{c.block}).Unknown()
		if (unknown == nil) != (c.want == "") || unknown != nil && !strings.HasPrefix(unknown.Error(), c.want) {
			t.Errorf("%v gives %v, want %q", c.block, unknown, c.want)
		}
	}
}
