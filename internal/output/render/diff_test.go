package render

import (
	"fmt"
	"io"
	"testing"
)

// The same rows go on to the bug report and the page.
func TestPrintingDifferencesLeavesTheRowsAlone(t *testing.T) {
	var rows [][]string
	for i := range 2 * listedFogCells {
		rows = append(rows, []string{fmt.Sprintf("vision.teams[0].cells[%d]", i), "", "1", "2"},
			[]string{fmt.Sprintf("entities[%d].position_x", i), "", "1", "2"})
	}
	before := fmt.Sprint(rows)
	New(io.Discard, Table, false).differences([]string{"FIELD", "OF", "A", "B"}, rows, 3)
	if after := fmt.Sprint(rows); after != before {
		t.Errorf("the rows became %s", after)
	}
}
