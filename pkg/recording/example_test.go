package recording_test

import (
	"fmt"
	"log"

	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/recording"
)

func ExampleOpen() {
	r, err := recording.Open("../../testdata/desync/match.novarec")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Format, r.LastTick.MatchTime(), r.End.Reason)
	// Output: NOVAREC2 3:25.0 Desync
}

func ExampleRecording_Commands() {
	r, err := recording.Open("../../testdata/match.novarec")
	if err != nil {
		log.Fatal(err)
	}
	var payload command.Payload
	for record := range r.Commands() {
		if record.Decode(&payload); payload.Kind == command.PlaceBuilding {
			fmt.Println(record, "at", payload.GridX, payload.GridY)
			break
		}
	}
	// Output: PlaceBuilding (slot 0, sequence 1) at 10 10
}
