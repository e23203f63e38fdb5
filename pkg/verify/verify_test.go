package verify_test

import (
	"bytes"
	"encoding/json"
	"sync"
	"testing"

	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/check"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/verify"
)

var testdata = sync.OnceValue(samples.Testdata)

// otherBuild is a match in which both clients have a rule that we lack, from tick 120 on.
func otherBuild() []byte {
	m := samples.Network(1, 300)
	bonus := samples.Before(120, func(s *state.State) { s.Economy.Fields[4].Remaining++ })
	m.Tampers[0], m.Tampers[1] = bonus, bonus
	return m.Play().Recording
}

func TestStatuses(t *testing.T) {
	files := testdata()
	for _, c := range []struct {
		name    string
		data    []byte
		options verify.Options
		status  verify.Status
		code    string
		tick    *nova.Tick
	}{
		{"commands in flight", files["match.novarec"], verify.Options{}, verify.OK, "", nil},
		{
			"commands in flight, as the game judges them", files["match.novarec"], verify.Options{Strict: true},
			verify.Refuted, "CheckpointMismatch", nil,
		},
		{"a desync that matches one client", files["desync/match.novarec"], verify.Options{}, verify.OK, "", nil},
		{
			"a rule change that the fingerprint misses", otherBuild(), verify.Options{},
			verify.Refuted, "CheckpointMismatch", new(nova.Tick(150)),
		},
		{"the same, unplayed", otherBuild(), verify.Options{NoPlayback: true}, verify.OK, "", nil},
		{"a crash", files["crash.novarec"], verify.Options{}, verify.Refuted, "SimulationFault", nil},
		{"an empty file", nil, verify.Options{}, verify.Invalid, "EmptyFile", nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			expect(t, verify.Check(parse(c.data), c.options), c.status, c.code, c.tick)
		})
	}
}

func TestZeroValuesAreEmptyFiles(t *testing.T) {
	expect(t, verify.Check(nil, verify.Options{}), verify.Invalid, "EmptyFile", nil)
	expect(t, verify.Check(&recording.Recording{}, verify.Options{}), verify.Invalid, "EmptyFile", nil)
	expect(t, new(verify.Follower).Report(), verify.Invalid, "EmptyFile", nil)
	if _, err := verify.Recover(nil); err == nil {
		t.Error("something was recovered from nothing")
	}
}

func TestTheLibrarysReportIsTheCommands(t *testing.T) {
	relay := samples.Tiny()[recording.Relay]
	for _, data := range [][]byte{relay, relay[:len(relay)-1]} {
		inner, _ := check.File(t.Context(), parse(data), check.Options{})
		want, _ := json.Marshal(inner)
		if got, _ := json.Marshal(verify.Check(parse(data), verify.Options{})); !bytes.Equal(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
