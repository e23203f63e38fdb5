package playback_test

import (
	"fmt"
	"log"

	"github.com/novarec/novarec/pkg/playback"
	"github.com/novarec/novarec/pkg/recording"
)

func open(path string) *playback.Player {
	r, err := recording.Open(path)
	if err != nil {
		log.Fatal(err)
	}
	player, err := playback.New(r, playback.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return player
}

func Example() {
	r, err := recording.Open("../../testdata/match.novarec")
	if err != nil {
		log.Fatal(err)
	}
	player, err := playback.New(r, playback.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := player.SeekTo(600); err != nil {
		log.Fatal(err)
	}
	fmt.Println(player.Tick().MatchTime(), player.Hash(), player.Summary().Outcome)
	// Output: 1:00.0 d9958cf5a68aa5b9 Undecided
}

func ExamplePlayer_Entities() {
	for _, e := range open("../../testdata/match.novarec").Entities() {
		fmt.Printf("%s #%d of slot %d in cell %d,%d\n", e.Role, e.Index, e.Owner, e.X.Cell(), e.Y.Cell())
	}
	// Output:
	// HQ #0 of slot 0 in cell 5,5
	// Builder #1 of slot 0 in cell 13,7
	// HQ #2 of slot 1 in cell 119,119
	// Builder #3 of slot 1 in cell 111,117
}

func ExamplePlayer_Fields() {
	fields := open("../../testdata/match.novarec").Fields()
	fmt.Println(fields["economy.players[1].credits"], fields["entities[1].position_x"])
	// Output: 3000 13.00000 (851968)
}

func ExamplePlayer_Events() {
	r, err := recording.Open("../../testdata/match.novarec")
	if err != nil {
		log.Fatal(err)
	}
	player, err := playback.New(r, playback.Options{Events: true})
	if err != nil {
		log.Fatal(err)
	}
	for player.Tick() < 1225 {
		if err := player.Step(); err != nil {
			log.Fatal(err)
		}
		for _, event := range player.Events() {
			if event.Kind == "removed" {
				fmt.Println(event.Tick, event.Reason, event.Entity, "by", event.Other)
			}
		}
	}
	// Output:
	// 1221 killed 16 by 21
	// 1225 killed 21 by 18
}
