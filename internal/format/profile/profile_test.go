package profile_test

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/format/profile"
	"github.com/novarec/novarec/pkg/recording"
)

var sample = string(samples.Profile(samples.Tiny()[recording.Replay], 10))

func read(text string) *profile.Profile {
	p, _ := profile.Read(strings.NewReader(text))
	return p
}

func TestEveryEncodingGivesTheSameProfile(t *testing.T) {
	want := read(sample)
	if want.Damage != nil || len(want.Checkpoints) != 4 || want.LastTick() != 40 || want.Platform.ID != "linux-x64" {
		t.Fatalf("got %+v", want)
	}
	powerShell, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	for _, text := range []string{"\ufeff" + sample, powerShell, strings.ReplaceAll(sample, "\n", "\r\n")} {
		if got := read(text); !profile.Detect([]byte(text)[:301]) || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v", got)
		}
	}
	if profile.Detect([]byte(`{"name": "scenario.X.assertion.managed-path-only", "unit": "bool", "samples": [1]}`)) {
		t.Error("an assertion file is taken for a profile")
	}
}

func TestABadProfileSaysWhere(t *testing.T) {
	for _, test := range []struct{ old, new, message string }{
		{`"tick": 20`, `"tick": "20"`, "line 10: checkpoints.tick cannot be a JSON string"},
		{`"tick": 20`, `"tick": 10`, "checkpoints[1].tick is 10"},
		{`"stateHash64": "0x`, `"stateHash64": "0xF`, "checkpoints[0].stateHash64 is"},
		{`"checkpoints"`, `"points"`, "checkpoints is missing"},
		{`"replaySha256": "`, `"replaySha256": "g`, "replaySha256 is"},
		{sample[200:], "", "unexpected end"},
	} {
		damage := read(strings.Replace(sample, test.old, test.new, 1)).Damage
		if damage == nil || !strings.Contains(damage.Message, test.message) || damage.CutShort != (test.new == "") {
			t.Errorf("want %q, got %v", test.message, damage)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, _ := profile.Read(bytes.NewReader(data))
		if p.Damage == nil && (p.Interval == 0 || p.LastTick() > p.Ticks) {
			t.Errorf("accepted %+v", p)
		}
	})
}
