// Package words puts ticks, counts and orders into the game's words.
package words

import (
	"encoding/hex"
	"fmt"
	"strconv"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
)

const listedActors = 4

// Tick gives "tick 1250 (2:05.0)".
func Tick(tick nova.Tick) string { return fmt.Sprintf("tick %d (%s)", tick, tick.MatchTime()) }

// Count gives "1 field" or "3 fields".
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.FormatInt(int64(n), 10) + " " + noun
}

// Incomplete says why a recording that is sealed as incomplete stops. The relay writes
// that marker at its size cap and recover after a cut, and only the relay names a later tick.
func Incomplete(end *novarec2.End, lastTick nova.Tick) string {
	if end.TerminalTick > lastTick {
		const format = "the relay reached its size cap and sealed the file at tick %d, on the way to tick %d"
		return fmt.Sprintf(format, lastTick, end.TerminalTick)
	}
	return fmt.Sprintf("the file was sealed as incomplete at tick %d, by recover or at the relay's size cap", lastTick)
}

// MayHaveGoneOn is the warning for what is made of a recording that is sealed as incomplete.
// It is empty for any other ending, and for nil.
func MayHaveGoneOn(end *novarec2.End, lastTick nova.Tick) string {
	if end == nil || end.Reason != novarec2.RecordingLimitExceeded {
		return ""
	}
	return "The match may have gone on: " + Incomplete(end, lastTick) + "."
}

// Order gives a whole command, as in "Move #17 #18 to 41.50,30.50".
func Order(record command.Record) string {
	var p command.Payload
	record.Decode(&p)
	return string(AppendOrder(nil, &p))
}

// AppendOrder adds what [Order] gives.
func AppendOrder(out []byte, p *command.Payload) []byte {
	out = append(append(out, p.Kind.String()...), ' ')
	return AppendPayload(out, p)
}

// AppendPayload adds what an order says beyond its kind.
func AppendPayload(out []byte, p *command.Payload) []byte {
	if p.Raw != nil {
		return hex.AppendEncode(append(out, "with the bytes "...), p.Raw)
	}
	for i, id := range p.Actors {
		if i > 0 {
			out = append(out, ' ')
		}
		if i == listedActors {
			out = append(appendNumber(out, "and ", len(p.Actors)-i), " more"...)
			break
		}
		out = AppendEntity(out, id.Index(), int(id.Generation()))
	}
	switch p.Kind {
	case command.Move, command.SetRallyPoint:
		out = appendCoordinate(append(out, " to "...), p.X)
		return appendCoordinate(append(out, ','), p.Y)
	case command.AttackTarget, command.Repair:
		return AppendEntity(append(out, " on "...), p.Target.Index(), int(p.Target.Generation()))
	case command.Harvest:
		return appendNumber(out, " at field ", int(p.Field))
	case command.PlaceBuilding:
		out = append(out, rules.DefinitionID(p.Definition).String()...)
		out = appendNumber(out, " at ", int(p.GridX))
		return appendNumber(out, ",", int(p.GridY))
	case command.QueueUnit:
		out = append(appendNumber(out, " makes ", int(p.Count)), ' ')
		return append(out, rules.DefinitionID(p.Definition).String()...)
	case command.CancelProduction:
		return appendNumber(out, " entry ", int(p.QueueIndex))
	case command.InstallDefenseModule:
		return appendNumber(out, " module ", int(p.Module))
	default:
		return out
	}
}

func appendNumber(out []byte, prefix string, n int) []byte {
	return strconv.AppendInt(append(out, prefix...), int64(n), 10)
}

// appendCoordinate cuts after two decimals, so that the whole part is always the cell.
func appendCoordinate(out []byte, value nova.Fixed) []byte {
	if value < 0 {
		out = append(out, '-')
	}
	hundredths := max(int64(value), -int64(value)) * 100 >> 16
	return append(strconv.AppendInt(out, hundredths/100, 10), '.', byte('0'+hundredths/10%10), byte('0'+hundredths%10))
}
