package nova_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/diff"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/triage"
	"github.com/novarec/novarec/pkg/verify"
)

// requireSameJSON reads a value back from its JSON, and returns it if it then gives the same JSON.
func requireSameJSON[T any](t *testing.T, value T) (again T) {
	t.Helper()
	first, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(first, &again)
	}
	if err != nil {
		t.Fatalf("%s: %v", first, err)
	}
	if second, _ := json.Marshal(again); !bytes.Equal(first, second) {
		t.Fatalf("\n%s reads back as\n%s", first, second)
	}
	return again
}

func sample(t *testing.T, name string) *recording.Recording {
	t.Helper()
	r, err := recording.Open("../../testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestReportsReadBackFromTheirJSON(t *testing.T) {
	for _, names := range [][]string{
		{"desync/match.novarec", "desync/slot0.novadiag", "desync/slot1.novadiag"},
		{"timing/match.novarec", "timing/slot0.novadiag", "timing/slot1.novadiag"},
		{"crash.novarec"},
		{"match.novarec", "local.novaplay"},
	} {
		var files []triage.File
		for _, name := range names {
			r := sample(t, name)
			requireSameJSON(t, r.Fingerprint)
			requireSameJSON(t, verify.Check(r, verify.Options{}))
			requireSameJSON(t, diff.Recordings(sample(t, names[0]), r, diff.Options{}))
			files = append(files, triage.File{Name: name, Recording: r})
		}
		matches, _ := triage.Gather(files)
		requireSameJSON(t, matches[0].Triage(t.Context(), triage.Options{}))
	}
}

func TestNamesReadBack(t *testing.T) {
	type values struct {
		Hash      nova.Hash
		Seed      nova.Seed
		Faction   nova.Faction
		Kind      command.Kind
		Result    command.Result
		Reason    novarec2.Reason
		Occupancy fingerprint.Occupancy
	}
	for _, want := range []values{
		{},
		{1<<64 - 1, 0x0a, nova.Legion, command.Sell, command.RejectedNotOwned, novarec2.Desynced, fingerprint.AI},
		{Faction: 255, Kind: 65535, Result: 9, Reason: 6, Occupancy: 3},
	} {
		if got := requireSameJSON(t, want); got != want {
			t.Errorf("%+v reads back as %+v", want, got)
		}
	}
	for _, text := range []string{
		`{"Hash":"0a"}`, `{"Seed":"000000000000000g"}`, `{"Faction":"legion"}`, `{"Kind":""}`,
	} {
		if err := json.Unmarshal([]byte(text), new(values)); err == nil {
			t.Errorf("%s reads", text)
		}
	}
}
