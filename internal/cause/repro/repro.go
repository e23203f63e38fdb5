// Package repro writes files in the game's formats, so that a finding can be taken
// to a debugger or a test: a recording as a replay, the fewest commands that
// still show a fault, and the folder of a triaged match.
package repro

import (
	"context"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// An Output is a new file of the game's, or why there is none.
type Output struct {
	// Data is nil if there is nothing to write, and so are the format and counts.
	Data     []byte           `json:"-"`
	Format   recording.Format `json:"format"`
	LastTick *nova.Tick       `json:"last_tick"`
	Records  *int             `json:"records"`
	// Notes say in sentences what the file is, and what it is no evidence of.
	Notes []string `json:"notes"`
	// Problem is the input's damage, or where playback disagrees with it.
	Problem *nova.Error `json:"problem"`
}

func (o *Output) note(sentence string) { o.Notes = append(o.Notes, sentence) }

// seal takes the new file, once the reader has accepted it.
func (o *Output) seal(data []byte) {
	r, _ := recording.Parse(data)
	if r.Damage != nil {
		o.Problem = &nova.Error{Code: r.Damage.Code, Message: "the game would refuse the new file: " + r.Damage.Message}
		return
	}
	o.Data, o.Format, o.LastTick, o.Records = data, r.Format, &r.LastTick, &r.RecordCount
}

// fail makes a located error the output's problem. It returns any other, such as the context's.
func (o *Output) fail(err error) (*Output, error) {
	o.Problem = wire.Located(err)
	if o.Problem == nil {
		return nil, err
	}
	return o, nil
}

// open returns a player at the start of a recording or replay, or of the match of a lone diagnostic.
func (o *Output) open(ctx context.Context, r *recording.Recording, options player.Options) (*player.Player, error) {
	if r.Fingerprint == nil {
		timeline, err := rewind.Diagnostic(ctx, r, options)
		if err != nil {
			return nil, err
		}
		o.note(timeline.Note())
		if timeline.Refutation != nil {
			return nil, timeline.Refutation
		}
		r, options = timeline.Replay, timeline.Options
	}
	p, problem := options.Open(r)
	return p, wire.Plain(problem)
}
