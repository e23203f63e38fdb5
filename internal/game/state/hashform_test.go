package state_test

import (
	"testing"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
)

func TestEachFormLeavesOutWhatItSaysAndHashesAStoredStateAlike(t *testing.T) {
	quiet := state.Empty(state.Size{Width: 4, Height: 4, Capacity: 2, Teams: 2}, 1)
	quiet.Kernel.Ingress[1] = state.Ingress{NextSequence: 4, Watermark: 3}
	busy, sealed := quiet.Clone(), quiet.Clone()
	busy.Kernel.Ingress[1].NextSequence = 5
	busy.Kernel.Ingress[1].Pending = []command.Record{
		command.New(command.Header{Slot: 1, Sequence: 4}, command.Payload{Kind: command.Sell}),
	}
	sealed.Kernel.Ingress[1] = state.Ingress{NextSequence: 5, Watermark: 4}
	var encoder state.Encoder
	for form, want := range map[state.HashForm][3]bool{
		// Is the hash that of the whole quiet state? Does a command in flight leave it alone? Does a sealed one?
		state.Whole:           {true, false, false},
		state.NothingInFlight: {true, true, false},
		state.NoIngress:       {false, true, true},
	} {
		hash := encoder.HashIn(form, quiet)
		got := [3]bool{
			hash == encoder.Hash(quiet), hash == encoder.HashIn(form, busy), hash == encoder.HashIn(form, sealed),
		}
		stored, ok := form.HashOf(busy.Snapshot())
		if got != want || !ok || stored != encoder.HashIn(form, busy) {
			t.Errorf("%s gives %v, want %v; the stored state gives %s", form, got, want, stored)
		}
	}
}
