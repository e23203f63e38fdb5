package table

import (
	"errors"
	"slices"

	"github.com/novarec/novarec/internal/play/events"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/recording"
)

// People get the order last, where its length moves no other column.
var commandColumns = timed(
	Column{Name: "slot", Width: 4}, Column{Name: "sequence", Width: 8},
	Column{Name: "result", Width: 8, Audience: People}, Column{Name: "order", Audience: People},
	Column{Name: "kind", Audience: Programs}, Column{Name: "payload", Audience: Programs},
	Column{Name: "result", Audience: Programs}, Column{Name: "enqueue_tick", Audience: Programs},
	Column{Name: "reason", Audience: Programs},
)

// An outcome is what became of a command. Either part may be unknown.
type outcome struct {
	result command.Result
	reason string
}

func (o outcome) isRefusal() bool { return o.result > command.Applied }

// playedOutcome finds a command among those of p's last tick, which a changed rule may have reordered. p may be nil.
func playedOutcome(p *player.Player, record command.Record, position int) outcome {
	if p == nil {
		return outcome{}
	}
	executed, results := p.Kernel.Executed()
	isRecord := func(other command.Record) bool {
		return other.Slot() == record.Slot() && other.Sequence() == record.Sequence()
	}
	if position >= len(executed) || !isRecord(executed[position]) {
		position = slices.IndexFunc(executed, isRecord)
	}
	if position < 0 {
		return outcome{}
	}
	played := outcome{result: results[position]}
	if played.isRefusal() {
		played.reason = events.Refusal(p.Kernel.Checks(position))
	}
	return played
}

func commandRow(row []Cell, record command.Record, p *command.Payload, o outcome) []Cell {
	var brief, result Cell
	order := Cell{Kind: Order, Payload: p}
	if o.result != 0 {
		result = text(o.result.String())
		brief = result
	}
	if o.isRefusal() {
		brief, order.Text = text("Rejected"), ". "+result.Text
	}
	if o.reason != "" {
		order.Text += ": " + o.reason
	}
	return append(row[:0], number(record.TargetTick()), clock(record.TargetTick()),
		number(record.Slot()), number(record.Sequence()), brief, order,
		text(record.Kind().String()), payloadCell(p), result, number(record.EnqueueTick()),
		textOrNull(o.reason))
}

// commandsTable plays a relay recording for its results. A replay stores those, and is played only for the reasons.
func commandsTable(r *recording.Recording, q *Query) (*Table, error) {
	if len(q.Results) > 0 && r.Format != recording.Replay && (q.NoPlayback || r.Fingerprint == nil) {
		return nil, errors.New(
			"--result needs result codes, and this file gives them only through playback of a recording")
	}
	t := &Table{Columns: commandColumns, Streams: true}
	t.Rows = func(yield func([]Cell) bool) {
		var row []Cell
		var payload command.Payload
		playback := sidePlayback{table: t, recording: r, query: q, listens: true}
		gaveReason := false
		playsAll := r.Format == recording.Relay || r.Format == recording.Replay && q.Play.IsForced()
		defer func() {
			playback.finish()
			// A replay's own results stand whatever playback gives, unless a refuted one has given reasons.
			t.Harmless = t.Harmless || !playsAll && !gaveReason
		}()
		for frame := range r.Frames() {
			if q.afterRange(frame.Tick) {
				return
			}
			var played *player.Player
			if playsAll {
				played = playback.at(frame.Tick)
			}
			for i, record := range frame.Records {
				if q.beforeRange(frame.Tick) || !q.allowsCommand(record, &payload) {
					continue
				}
				o := playedOutcome(played, record, i)
				if len(frame.Results) == len(frame.Records) {
					o = outcome{result: frame.Results[i]}
				}
				if !q.allowsResult(o.result) {
					continue
				}
				if o.isRefusal() && o.reason == "" {
					// The reason for a stored result is known only if playback has the same result.
					if again := playedOutcome(playback.at(frame.Tick), record, i); again.result == o.result {
						o.reason, gaveReason = again.reason, gaveReason || again.reason != ""
					}
				}
				row = commandRow(row, record, &payload, o)
				if !yield(row) {
					return
				}
			}
		}
	}
	return t, nil
}
