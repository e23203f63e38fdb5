// Package viewer writes the HTML page on which a match can be watched. The page is
// one file that loads nothing else, and it serves both view and triage.
//
// [Record] plays a recording into a [Match], and [Write] puts matches and text on a
// page. The scripts in page/ only decode and draw: they know no rule of the game.
// The module in browsertest/ checks their types and tests the page in a browser.
package viewer

import (
	"bytes"
	"compress/gzip"
	"encoding/json"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
)

// A Match is what the page holds of one match.
type Match struct {
	// FirstTick and LastTick are the ticks that it covers.
	FirstTick, LastTick nova.Tick
	// Note says where the states come from, if that is not plain.
	Note string
	// Build is the one that was played, or nil.
	Build *builds.Build
	// Summary is the standing at LastTick.
	player.Summary
	// Trust says how far the file's hashes bear the match out.
	Trust player.Trust
	// Throws reports that the game throws in the tick after LastTick.
	Throws bool
	// SkippedTicks and SkippedEvents count what was left out to keep the page small.
	SkippedTicks, SkippedEvents int

	data matchData
	// end is the state at LastTick, if the match was played from one file.
	end *state.State
	// unverified marks the ticks that the files do not bear out, if there are any.
	unverified *Mark
	// thrower is the entity that the game was working on if it Throws.
	thrower locus
}

// matchData is the JSON that page/match.js reads.
type matchData struct {
	Width       int          `json:"width"`
	Height      int          `json:"height"`
	Footprint   int          `json:"footprint"`
	Roles       []role       `json:"roles"`
	Factions    []string     `json:"factions"`
	Definitions []definition `json:"definitions"`
	// Reference is the match itself. In a triage that is the clean run, or else the first client.
	Reference *side    `json:"reference"`
	Clients   []client `json:"clients"`
	Marks     []Mark   `json:"marks,omitempty"`
	// Focus is where the page opens, or nil for the first tick.
	Focus *Mark `json:"focus"`
}

// A side is one course of a match.
type side struct {
	// Name says whose the events and charts are. It is empty on a page that has only one course.
	Name string `json:"name"`
	Run  *run   `json:"run"`
	// Events has a line of JSON for each event. It is nil for a client of which only single states are known.
	Events *gzipped `json:"events"`
}

func newSide(tick nova.Tick, first *state.State) *side {
	return &side{Run: newRun(tick, first), Events: new(gzipped)}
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

// newMatch begins a match with its state at a tick.
func newMatch(set *rules.Set, tick nova.Tick, first *state.State) *Match {
	m := &Match{FirstTick: tick}
	m.data = matchData{
		Width: int(first.Vision.Width), Height: int(first.Vision.Height), Reference: newSide(tick, first),
		Footprint: set.Construction.Footprint,
		Factions:  []string{nova.Alliance.String(), nova.Legion.String()}, Clients: []client{},
	}
	for r := range rules.Artillery + 1 {
		m.data.Roles = append(m.data.Roles, role{r.String(), r.IsBuilding()})
	}
	for id := range rules.LastDefinition + 1 {
		m.data.Definitions = append(m.data.Definitions, definition{id.String(), id.Role(), set.Definition(id).Work()})
	}
	return m
}

// singleState returns a match of one tick. The rules only say how much work a site or a queued unit takes.
func singleState(tick nova.Tick, s *state.State) *Match {
	m := newMatch(rules.Current, tick, s)
	m.finish(tick, s)
	return m
}

// finish ends the match with its state at a tick.
func (m *Match) finish(tick nova.Tick, last *state.State) {
	run := m.data.Reference.Run
	if run.lastTick() != tick {
		run.add(tick, last)
	}
	run.finish()
	m.LastTick, m.SkippedTicks = tick, int(tick-m.FirstTick)+1-len(run.ticks)
	m.Summary = player.SummaryOf(nil, last)
}

// gzipped bytes are compressed on their way into JSON.
type gzipped []byte

func (g *gzipped) addLine(value any) {
	line, _ := json.Marshal(value) // the page's types always encode
	*g = append(append(*g, line...), '\n')
}

func (g gzipped) MarshalJSON() ([]byte, error) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(g) // a bytes.Buffer cannot fail
	_ = writer.Close()
	return json.Marshal(packed.Bytes())
}
