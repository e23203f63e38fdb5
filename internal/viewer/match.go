// Package viewer writes the HTML page on which a match can be watched. The page is
// one file that loads nothing else, and it serves both view and triage.
//
// [Record] plays a recording into a [Match], and [Write] puts matches and text on a
// page. The scripts in page/ only decode and draw: they know no rule of the game.
package viewer

import (
	"bytes"
	"compress/gzip"
	"encoding/json"

	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A Match is what the page holds of one match.
type Match struct {
	// FirstTick and LastTick are the ticks that it covers.
	FirstTick, LastTick nova.Tick
	// DecidedTick is set if the match was decided by then, and Winner unless that was a draw.
	DecidedTick *nova.Tick
	Winner      *nova.Slot
	// SkippedTicks and SkippedEvents count what was left out to keep the page small.
	SkippedTicks, SkippedEvents int

	data matchData
}

// matchData is the JSON that page/match.js reads.
type matchData struct {
	Width       int          `json:"width"`
	Height      int          `json:"height"`
	Roles       []role       `json:"roles"`
	Factions    []string     `json:"factions"`
	Definitions []definition `json:"definitions"`
	Run         *run         `json:"run"`
	// Events has one line of JSON for each event.
	Events gzipped `json:"events"`
	Marks  []Mark  `json:"marks"`

	// The rest is for a triage. Name is what to call Run.
	Name    string   `json:"name"`
	Clients []client `json:"clients"`
	Focus   *focus   `json:"focus"`
}

type role struct {
	Name     string `json:"name"`
	Building bool   `json:"building"`
}

type definition struct {
	Name string     `json:"name"`
	Role rules.Role `json:"role"`
	// Work is the progress at which it is finished.
	Work nova.Fixed `json:"work"`
}

func newMatch(set *rules.Set, first *state.State) *Match {
	m := &Match{FirstTick: first.Kernel.Tick}
	m.endAt(first)
	m.data = matchData{
		Width: int(first.Vision.Width), Height: int(first.Vision.Height), Run: newRun(first),
		Factions: []string{nova.Alliance.String(), nova.Legion.String()}, Clients: []client{},
	}
	for r := range rules.Artillery + 1 {
		m.data.Roles = append(m.data.Roles, role{r.String(), r.IsBuilding()})
	}
	for id := range rules.LastDefinition + 1 {
		m.data.Definitions = append(m.data.Definitions, definition{id.String(), id.Role(), set.Definition(id).Work()})
	}
	return m
}

func (m *Match) endAt(last *state.State) {
	m.LastTick = last.Kernel.Tick
	if last.Victory.Outcome != state.Undecided {
		m.DecidedTick = new(last.Victory.DecidedTick)
	}
	if last.Victory.Outcome == state.VictoryElimination {
		m.Winner = new(last.Victory.Winner)
	}
}

// gzipped bytes are compressed on their way into JSON.
type gzipped []byte

func (g gzipped) MarshalJSON() ([]byte, error) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(g) // a bytes.Buffer cannot fail
	_ = writer.Close()
	return json.Marshal(packed.Bytes())
}
