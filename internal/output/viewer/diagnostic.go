package viewer

import (
	"context"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/pkg/recording"
)

// recordDiagnostic plays a diagnostic's commands from the opening, and sets its own state against the
// result if they differ. A diagnostic that cannot be played that way gives its one state.
func recordDiagnostic(ctx context.Context, r *recording.Recording, options Options) (*Match, error) {
	timeline, err := rewind.Diagnostic(ctx, r, options.Play)
	if err != nil {
		m, stateErr := recordTimeline(ctx, r, options)
		if why := wire.Located(err); m != nil && why != nil {
			m.Note = "Only the diagnostic's own tick is shown, since " + why.Message + "."
		}
		return m, stateErr
	}
	options.Play = timeline.Options
	m, err := recordTimeline(ctx, timeline.Replay, options)
	if m == nil {
		return nil, err
	}
	m.Note = timeline.Note()
	if m.LastTick == r.LastTick {
		m.data.Focus = &Mark{Tick: m.LastTick}
		if !timeline.EndsInState() {
			m.compareWithWriter(r)
		}
	}
	if timeline.Refutation != nil {
		m.data.Reference.Name = "Playback"
		m.doubtFrom(0, m.Note) // the opening itself is a guess
	}
	return m, err
}

// compareWithWriter sets a diagnostic's state against the state in which the match ends.
func (m *Match) compareWithWriter(r *recording.Recording) {
	var noFindings analysis.Result
	own := state.Of(r.Snapshot)
	c := comparison{noFindings.CompareAt(*r.Writer, m.end, own), own}
	m.data.Reference.Name, m.data.Focus.locus = cleanRunName, c.firstLocus(nil)
	m.data.Clients = []client{singleStateOf(&noFindings, c, recorded(m.LastTick))}
}
