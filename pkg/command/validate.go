package command

import (
	"encoding/binary"

	"github.com/novarec/novarec/pkg/nova"
)

// IsKnown reports whether novarec knows the record's kind, and the version of its payload.
func (r Record) IsKnown() bool {
	reason := r.checkKind()
	return reason != UnknownKind && reason != UnknownPayloadVersion
}

func (r Record) checkKind() Reason {
	switch kind := r.Kind(); {
	case kind < Move || kind > LoadRequest:
		return UnknownKind
	case kind.IsSessionAction():
		return SessionActionInStream
	case r.data[17] != payloadVersion:
		return UnknownPayloadVersion
	}
	return 0
}

// Validate makes the checks that need no game state. It returns the reason for
// the first that fails, in the game's order, or zero.
func (r Record) Validate() Reason {
	if reason := r.checkKind(); reason != 0 {
		return reason
	}
	layout, payload := r.Kind().layout(), r.data[HeaderSize:]
	listSize := 0
	if layout.list {
		if len(payload) < 2 {
			return PayloadMalformed
		}
		count := int(binary.LittleEndian.Uint16(payload))
		if count == 0 {
			return EmptyEntityList
		}
		if count > MaxActors {
			return TooManyEntityIDs
		}
		payload, listSize = payload[2:], 4*count
	}
	size := listSize
	for _, a := range layout.arguments {
		size += a.size()
	}
	if len(payload) != size {
		return PayloadMalformed
	}
	if reason := validateList(payload[:listSize]); reason != 0 {
		return reason
	}
	return validateArguments(layout.arguments, payload[listSize:])
}

func validateList(ids []byte) Reason {
	var previous nova.EntityID
	for ; len(ids) >= 4; ids = ids[4:] {
		id := nova.EntityID(binary.LittleEndian.Uint32(ids))
		if id.Generation() == 0 {
			return InvalidEntityID
		}
		if id <= previous {
			return UnsortedEntityList
		}
		previous = id
	}
	return 0
}

// validateArguments relies on every layout listing its ids before its other
// arguments, which makes payload order the game's order of checks.
func validateArguments(arguments []argument, data []byte) Reason {
	for _, a := range arguments {
		value := a.read(data)
		data = data[a.size():]
		switch {
		case a <= argTarget && nova.EntityID(value).Generation() == 0:
			return InvalidEntityID
		case a == argCount && value == 0:
			return InvalidCount
		// Quirk: a unit definition of 0 passes, and is left to execution.
		case (a == argBuildingDef || a == argField || a == argModule) && value == 0:
			return InvalidDefinitionID
		}
	}
	return 0
}
