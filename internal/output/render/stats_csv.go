package render

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/pkg/nova"
)

// The columns of the CSV are the keys of the JSON. For spreadsheets, the two slots of a network match follow.
// New columns go last, so that the others keep their places.
var (
	statsKeys = []string{
		"file", "status", "builds", "last_tick", "end_reason", "desync_tick", "winner", "outcome", "decided_tick",
		"slots", "played_tick", "crash_tick", "problem",
	}
	slotKeys = []string{
		"faction", "credits", "harvested", "spent", "wasted",
		"units_built", "buildings_built", "units_lost", "buildings_lost",
	}
)

const spreadSlots = 2

func statsCSVHeader() []string {
	header := slices.Clone(statsKeys)
	for slot := range spreadSlots {
		for _, key := range slotKeys {
			header = append(header, fmt.Sprintf("slot%d_%s", slot, key))
		}
	}
	return append(header, "copies")
}

func statsCSVRow(m *report.MatchStats) string {
	cells := csvCells(m, statsKeys)
	for slot := range nova.Slot(spreadSlots) {
		var own *report.SlotStats
		if at := slices.IndexFunc(m.Slots, func(s report.SlotStats) bool { return s.Slot == slot }); at >= 0 {
			own = &m.Slots[at]
		}
		cells = append(cells, csvCells(own, slotKeys)...)
	}
	return strings.Join(append(cells, csvCells(m, []string{"copies"})...), ",")
}

// csvCells gives the values that these keys have in the JSON of an object. Lists and objects stay JSON.
func csvCells(object any, keys []string) (cells []string) {
	var values map[string]json.RawMessage
	encoded, _ := json.Marshal(object) // our values all encode
	_ = json.Unmarshal(encoded, &values)
	for _, key := range keys {
		var text string
		value := values[key]
		switch {
		case len(value) == 0 || json.Unmarshal(value, &text) == nil: // null reads as the empty text
			value = appendCSVText(nil, text)
		case value[0] == '[' || value[0] == '{':
			value = appendCSVText(nil, string(value))
		}
		cells = append(cells, string(value))
	}
	return cells
}
