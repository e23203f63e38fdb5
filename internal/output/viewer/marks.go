package viewer

import (
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Mark is a moment that is no event of the simulation, such as a desync.
type Mark struct {
	// Tick is where the mark leads.
	Tick nova.Tick `json:"tick"`
	// Range is the first and last tick of a mark that stands for several.
	Range *[2]nova.Tick `json:"range,omitempty"`
	Kind  MarkKind      `json:"mark"`
	// Label is a word or two beside the flag, and Text a sentence.
	Label string `json:"label"`
	Text  string `json:"text"`
	locus
}

// A MarkKind chooses a symbol on the timeline.
type MarkKind string

// The kinds of mark.
const (
	Trouble MarkKind = "trouble"

	unverifiedMark MarkKind = "unverified"
	agreedMark     MarkKind = "agreed"
	builtMark      MarkKind = "built"
	lostMark       MarkKind = "lost"
	decidedMark    MarkKind = "decided"
)

// A locus is what the page selects and brings into view for a mark or a difference. Either part may be nil.
type locus struct {
	Subject *subject `json:"subject,omitempty"`
	At      *place   `json:"at,omitempty"`
}

func cellLocus(x, y int) locus {
	const cell = 1 << 16
	return locus{At: &place{nova.Fixed(x*cell + cell/2), nova.Fixed(y*cell + cell/2)}}
}

// A subject is one entity, as the reference and a client number it. It is nil on a side that lacks the entity.
type subject struct {
	Reference *handle `json:"reference"`
	Client    *handle `json:"client"`
	// Fields are the names of those that differ.
	Fields []string `json:"fields,omitempty"`
}

// handleAt is nil if the state has no entity at the index.
func handleAt(s *state.State, index int) *handle {
	if e := s.Entities.At(index); e != nil {
		return &handle{index, int(e.Self.Generation)}
	}
	return nil
}

// IsUnverifiedAt reports whether the page marks a tick as one that the files do not bear out.
func (m *Match) IsUnverifiedAt(tick nova.Tick) bool {
	return m.unverified != nil && tick >= m.unverified.Tick
}

// doubtFrom marks the ticks from first on as unverified.
func (m *Match) doubtFrom(first nova.Tick, why string) {
	if first = max(first, m.FirstTick); first <= m.LastTick {
		ticks := &[2]nova.Tick{first, m.LastTick}
		m.unverified = &Mark{Tick: first, Range: ticks, Kind: unverifiedMark, Label: "unverified", Text: why}
	}
}

// StopMark marks the last tick of a match whose playback cannot go on. It leads to the entity that the game throws on.
func (m *Match) StopMark(label, text string) Mark {
	return Mark{Tick: m.LastTick, Kind: Trouble, Label: label, Text: text, locus: m.thrower}
}

// throwerOf finds the entity that a step was working on when the game threw, or else what the command is about.
func throwerOf(throw *sim.Throw, before *state.State) locus {
	if throw == nil {
		return locus{}
	}
	thrower := handleAt(before, throw.Entity)
	if thrower == nil && throw.Command != nil {
		var payload command.Payload
		throw.Command.Decode(&payload)
		if payload.Kind == command.PlaceBuilding {
			return cellLocus(int(payload.GridX), int(payload.GridY))
		}
		if len(payload.Actors) > 0 {
			thrower = new(handleOf(payload.Actors[0]))
		}
	}
	if thrower == nil {
		return locus{}
	}
	return locus{Subject: &subject{Reference: thrower, Client: thrower}}
}
