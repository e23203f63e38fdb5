package fingerprint_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"testing"

	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
)

// example is a human against the computer, with seed 12345 and a delay of 3.
var example, _ = hex.DecodeString("01000100010001000100" + "090000005131365f31365f5631" + "0a00" +
	"11000000586f725368696674313238506c75735631" + "4aad895747a8cc05" + "ff8880f6a319f2d5" + "f4567e339a78bd4e" +
	"0102000000000000" + "0001000000000000" + "3930000000000000" + "8877665544332211" + "03000000")

func TestTheBytesAndTheHashAreTheGames(t *testing.T) {
	f, err := fingerprint.Parse(example)
	if err != nil {
		t.Fatal(err)
	}
	if f.NumericModelID != "Q16_16_V1" || f.SlotOccupancy[1] != fingerprint.AI || f.SlotFaction[1] != nova.Legion ||
		f.StartSeed != 12345 || f.InitialStateHash != 0x1122334455667788 || f.InputDelayTicks != 3 {
		t.Errorf("read %+v", f)
	}
	if !bytes.Equal(f.Bytes(), example) || f.Hash() != 0xe6999f3ac3a77bc4 {
		t.Errorf("wrote %x with the hash %s", f.Bytes(), f.Hash())
	}
}

func TestAnyOtherLengthIsRefused(t *testing.T) {
	padded := append(bytes.Clone(example), 0)
	for length := range len(padded) + 1 {
		if _, err := fingerprint.Parse(padded[:length]); (err == nil) != (length == len(example)) {
			t.Errorf("%d bytes give %v", length, err)
		}
	}
}

func TestCompareNamesTheFieldsInFileOrder(t *testing.T) {
	a, _ := fingerprint.Parse(example)
	b := *a
	b.InputDelayTicks, b.SlotFaction[1] = 5, nova.Alliance
	const want = "[{slot_faction[1] Legion Alliance} {input_delay_ticks 3 5}]"
	if got := fmt.Sprint(fingerprint.Compare(a, &b)); got != want {
		t.Errorf("got %s", got)
	}
}
