package player

import (
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// PlayingSlots holds the slots that the fingerprint seats, and those that own or have owned anything in s.
func PlayingSlots(r *recording.Recording, s *state.State) (playing state.SlotSet) {
	if r != nil && r.Fingerprint != nil {
		playing = ActiveSlots(r)
	}
	for slot := range nova.SlotCount {
		if s.Victory.Slots[slot].Engaged != 0 {
			playing |= 1 << slot
		}
	}
	for i := range s.Entities.Slots {
		if e := &s.Entities.Slots[i]; e.Active {
			playing |= 1 << e.Owner
		}
	}
	return playing
}
