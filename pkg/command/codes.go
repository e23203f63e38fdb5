package command

import "github.com/novarec/novarec/internal/format/enum"

// A Kind says which order a record holds.
type Kind uint16

// The thirteen orders, and the four session actions that no valid record holds.
const (
	Move Kind = iota + 1
	Stop
	AttackTarget
	Harvest
	ReturnCargo
	PlaceBuilding
	CancelConstruction
	Repair
	Sell
	QueueUnit
	CancelProduction
	SetRallyPoint
	InstallDefenseModule
	PauseRequest
	UnpauseRequest
	SaveRequest
	LoadRequest
)

var kindNames = []string{
	"", "Move", "Stop", "AttackTarget", "Harvest", "ReturnCargo", "PlaceBuilding", "CancelConstruction",
	"Repair", "Sell", "QueueUnit", "CancelProduction", "SetRallyPoint", "InstallDefenseModule",
	"PauseRequest", "UnpauseRequest", "SaveRequest", "LoadRequest",
}

func (k Kind) String() string { return enum.Name(k, "Kind", kindNames) }

// MarshalText writes the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (k *Kind) UnmarshalText(text []byte) error { return enum.Parse(k, text) }

// IsSessionAction reports whether the kind pauses, saves or loads.
func (k Kind) IsSessionAction() bool { return k >= PauseRequest && k <= LoadRequest }

// A Result is what executing a record gave. Zero means that it is not known.
type Result uint16

// The result codes. The game never produces NotVisible, OutOfRange or OnCooldown.
const (
	Applied Result = iota + 1
	RejectedNotOwned
	RejectedNotVisible
	RejectedOutOfRange
	RejectedInsufficientResources
	RejectedInvalidTarget
	RejectedPrerequisitesNotMet
	RejectedOnCooldown
)

var resultNames = []string{
	"", "Applied", "RejectedNotOwned", "RejectedNotVisible", "RejectedOutOfRange",
	"RejectedInsufficientResources", "RejectedInvalidTarget", "RejectedPrerequisitesNotMet", "RejectedOnCooldown",
}

func (r Result) String() string { return enum.Name(r, "Result", resultNames) }

// MarshalText writes the result's name.
func (r Result) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (r *Result) UnmarshalText(text []byte) error { return enum.Parse(r, text) }

// A Reason says why a record was refused before it entered a match. Zero means
// that it was not.
type Reason uint8

// The game's reject reasons.
const (
	RecordLengthInvalid Reason = iota + 1
	RecordTruncated
	UnknownKind
	UnknownPayloadVersion
	SessionActionInStream
	InactiveSlot
	PayloadMalformed
	InvalidEntityID
	EmptyEntityList
	TooManyEntityIDs
	UnsortedEntityList
	InvalidDefinitionID
	InvalidCount
	TickWindowViolation
	SequenceZero
	SequenceOverflow
	DedupeConflict
	PendingQueueFull
	BatchCapacityExceeded
	TrailingBytes
	TransportNotReady
)

var reasonNames = []string{
	"None", "RecordLengthInvalid", "RecordTruncated", "UnknownKind", "UnknownPayloadVersion",
	"SessionActionInStream", "InactiveSlot", "PayloadMalformed", "InvalidEntityId", "EmptyEntityList",
	"TooManyEntityIds", "UnsortedEntityList", "InvalidDefinitionId", "InvalidCount", "TickWindowViolation",
	"SequenceZero", "SequenceOverflow", "DedupeConflict", "PendingQueueFull", "BatchCapacityExceeded",
	"TrailingBytes", "TransportNotReady",
}

func (r Reason) String() string { return enum.Name(r, "Reason", reasonNames) }
