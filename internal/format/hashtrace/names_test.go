package hashtrace_test

import "testing"

func TestAColumnsNameMayHaveAnyCaseUnderscoresAndSpaces(t *testing.T) {
	for name, want := range map[string]string{
		"state_hash": "state", "State Hash": "state", "StateHash": "state", "B_100": "b100", "Kernel": "b1",
		"entities": "b100", "pathfinding": "b101", "vision": "b102", "construction": "b105", "production": "b106",
		"victory": "b107",
	} {
		trace := read(t, "Tick\t"+name+"\n7\t00a1b2c3d4e5f607\n")
		if got := trace.Columns.Names(); len(trace.Rows) != 1 || len(got) != 1 || got[0] != want {
			t.Errorf("%q gives the columns %v in %d rows, want %s", name, got, len(trace.Rows), want)
		}
	}
}
