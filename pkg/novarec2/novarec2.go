// Package novarec2 reads and writes NOVAREC2, the relay's recording of a network
// match: a fingerprint, an initial snapshot, every tick's commands, and the state
// hash that both clients reported every 50 ticks.
//
// No checksum covers the entries. A flipped bit in a coordinate reads as valid,
// and only playback can show it.
package novarec2

import (
	"github.com/novarec/novarec/internal/format/enum"
	"github.com/novarec/novarec/pkg/nova"
)

// Magic begins every relay recording.
const Magic = "NOVAREC2"

// CheckpointInterval is the number of ticks between the clients' hash reports.
const CheckpointInterval nova.Tick = 50

const (
	frameEntry      = 1
	checkpointEntry = 2
	desyncEntry     = 3
	endEntry        = 255

	checkpointBodySize = 12
	desyncBodySize     = 20
	minimumSize        = 30
	maxInputDelay      = 60
	maxFingerprintSize = 4096
)

// A Checkpoint is a state hash that both clients reported. It covers the
// commands that they held in flight.
type Checkpoint struct {
	Tick nova.Tick
	Hash nova.Hash
}

// A Desync holds the differing hashes of slots 0 and 1.
type Desync struct {
	Tick   nova.Tick    `json:"tick"`
	Hashes [2]nova.Hash `json:"hashes"`
}

// End is the marker that seals a recording.
type End struct {
	Reason Reason
	// TerminalTick is the last frame's tick, or with RecordingLimitExceeded the
	// tick that the relay was writing towards.
	TerminalTick nova.Tick
}

// A Reason says why the relay ended a match. There is no reason for "match over":
// a match that is played to its end is PeerLost once a player leaves.
type Reason uint8

// The reasons.
const (
	ServerStopped Reason = iota + 1
	PeerLost
	ProtocolViolation
	Desynced
	RecordingLimitExceeded
)

var reasonNames = []string{"", "ServerStopped", "PeerLost", "ProtocolViolation", "Desync", "RecordingLimitExceeded"}

func (r Reason) String() string { return enum.Name(r, "Reason", reasonNames) }

// MarshalText writes the game's name for the reason.
func (r Reason) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (r *Reason) UnmarshalText(text []byte) error { return enum.Parse(r, text) }
