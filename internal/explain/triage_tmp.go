package explain

import (
	"fmt"
	"github.com/novarec/novarec/internal/analysis"
	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/state"
)

func eventSentence(m *analysis.Moment, e sim.Event) string { return fmt.Sprint(e) }
func checkValues(c sim.CheckResult, s *state.State) string { return fmt.Sprint(c.Values) }
