package state_test

import (
	"testing"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/game/state"
)

func TestSameHashSeesAChangeInAnyField(t *testing.T) {
	s := bot.Skirmish(3, state.Size{Width: 14, Height: 14, Capacity: 18, Teams: 2}, 0).State()
	var encoder state.Encoder
	fogged := s.Clone()
	fogged.Vision.Teams[1].Seen.Set(3, 4, !s.Vision.Teams[1].Seen.Has(3, 4))
	if !encoder.SameHash(s, s.Clone()) || encoder.SameHash(s, fogged) {
		t.Error("a copy differs, or a fog cell does not")
	}
	for _, field := range s.Fields() {
		if !field.Changeable() {
			continue
		}
		changed := s.Clone()
		encoder.Change(changed, &field, func(raw int64) int64 { return raw ^ 1 })
		if want := encoder.Hash(s) == encoder.Hash(changed); encoder.SameHash(s, changed) != want {
			t.Errorf("%s: want %v", field.Path, want)
		}
	}
}
