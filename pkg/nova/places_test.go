package nova_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"testing"

	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/verify"
)

var update = flag.Bool("update", false, "write testdata/problems.golden anew")

// The golden file has each example's offset, tick and words, and what the reader keeps of a
// small file that is cut at each byte of its commands and its ending.
func TestEachProblemKeepsItsPlaceAndItsWords(t *testing.T) {
	var got bytes.Buffer
	for _, c := range damageTable() {
		r, _ := recording.Parse(c.data)
		fmt.Fprintln(&got, verify.Check(r, verify.Options{NoPlayback: c.status == verify.Invalid}).Problem)
	}
	o, orders := open(), frames(3, stop(3, 0, 1))
	for _, data := range [][]byte{
		o.relay(novarec2.PeerLost, orders), o.replay(command.Applied, orders), diagnosticAt10(orders[2].Records...),
	} {
		previous := ""
		for lost := 1; lost <= 2*replayFrame; lost++ {
			r, _ := recording.Parse(cut(data, lost))
			tick := "no tick"
			if r.Damage.Tick != nil {
				tick = fmt.Sprint("tick ", *r.Damage.Tick)
			}
			kept := fmt.Sprintf("%s at %s, after %d commands up to tick %d",
				r.Damage.Code, tick, r.RecordCount, r.LastTick)
			if kept != previous {
				fmt.Fprintf(&got, "%s less %d bytes: %s\n", r.Format, lost, kept)
			}
			previous = kept
		}
	}
	const golden = "testdata/problems.golden"
	if *update {
		if err := os.WriteFile(golden, got.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(golden); err != nil || !bytes.Equal(got.Bytes(), want) {
		t.Errorf("the problems differ from %s (%v): run this test with -update, and read the diff", golden, err)
	}
}
