package words

import (
	"encoding/hex"
	"strconv"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// listedActors is how many of an order's actors are named.
const listedActors = 4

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
			out = append(AppendNumber(out, "and ", len(p.Actors)-i), " more"...)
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
		return AppendNumber(out, " at field ", p.Field)
	case command.PlaceBuilding:
		out = append(out, rules.DefinitionID(p.Definition).String()...)
		out = AppendNumber(out, " at ", p.GridX)
		return AppendNumber(out, ",", p.GridY)
	case command.QueueUnit:
		out = append(AppendNumber(out, " makes ", p.Count), ' ')
		return append(out, rules.DefinitionID(p.Definition).String()...)
	case command.CancelProduction:
		return AppendNumber(out, " entry ", p.QueueIndex)
	case command.InstallDefenseModule:
		return AppendNumber(out, " module ", p.Module)
	default:
		return out
	}
}

// AppendNumber adds a prefix and a number, without allocating.
func AppendNumber[N ~int | ~int64 | ~uint8 | ~uint16 | ~uint32](out []byte, prefix string, n N) []byte {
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
