package nova_test

import (
	"testing"

	"github.com/novarec/novarec/pkg/nova"
)

func TestParseTick(t *testing.T) {
	for text, want := range map[string]nova.Tick{
		"0": 0, "010": 10, "2:05": 1250, "2:05.3": 1253, "75:00": 45000, "1:02:05": 37250, "4294967295": 1<<32 - 1,
	} {
		if got, err := nova.ParseTick(text); got != want || err != nil {
			t.Errorf("%q is %d (%v), want %d", text, got, err, want)
		} else if again, _ := nova.ParseTick(got.MatchTime()); again != got {
			t.Errorf("%s reads back as %d", got.MatchTime(), again)
		}
	}
	for _, text := range []string{
		"", "-1", "1.5", "2:5", "2:60", "2:05.", "2:05.33", "1:1:01:01", "4294967296", "9999999:00", "soon",
	} {
		if got, err := nova.ParseTick(text); err == nil {
			t.Errorf("%q reads as %d", text, got)
		}
	}
}
