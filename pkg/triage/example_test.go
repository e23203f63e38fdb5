package triage_test

import (
	"context"
	"fmt"
	"log"

	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/triage"
)

func Example() {
	var files []triage.File
	for _, name := range []string{"match.novarec", "slot0.novadiag", "slot1.novadiag"} {
		r, err := recording.Open("../../testdata/desync/" + name)
		if err != nil {
			log.Fatal(err)
		}
		files = append(files, triage.File{Name: name, Recording: r})
	}
	matches, _ := triage.Gather(files)
	report := matches[0].Triage(context.Background(), triage.Options{})
	fmt.Println(report.Verdict, report.FaultySlots[0])
	fmt.Println(report.Causes[0].System, *report.Causes[0].Rule, report.Causes[0].Proven)
	// Output:
	// diverged 1
	// combat {combat.kinetic_against_light_percent 75 90} true
}
