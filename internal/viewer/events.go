package viewer

import (
	"encoding/json"

	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// An event is one line of the page's log.
type event struct {
	Tick nova.Tick `json:"tick"`
	Kind string    `json:"kind"`
	Slot nova.Slot `json:"slot"`
	Text string    `json:"text"`
	// About has the index and generation of each entity whose log lists the event, its subject first.
	About [][2]int `json:"about,omitempty"`
	// Refused marks an order that had no effect.
	Refused bool `json:"refused,omitzero"`
}

func (m *Match) addEvent(e *event) {
	line, _ := json.Marshal(e) // an event always encodes
	m.data.Events = append(append(m.data.Events, line...), '\n')
}

func orderEvent(record command.Record, result command.Result) *event {
	e := &event{Tick: record.TargetTick(), Kind: "order", Slot: record.Slot(), Text: words.Order(record)}
	if result != command.Applied {
		e.Refused = true
		e.Text += ": " + result.String()
	}
	var payload command.Payload
	record.Decode(&payload)
	for _, id := range payload.Actors {
		e.About = append(e.About, [2]int{id.Index(), int(id.Generation())})
	}
	return e
}
