package repro

import (
	"context"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/replayfile"
)

// Convert makes a NOVAPLAY of a file's commands, through the tick to if that is
// set. Of a damaged file it takes the sound part. The error is the context's, or
// wraps [player.ErrNoSuchTick].
//
// A file that playback refutes gives nothing, since the replay would verify and
// so hide that. Only a build or rule that the user chose is played regardless.
func Convert(ctx context.Context, r *recording.Recording, to *nova.Tick, options Options) (*Output, error) {
	out := &Output{Notes: []string{}, Problem: r.Damage}
	p, err := out.open(ctx, r, options)
	if err != nil {
		return out.fail(err)
	}
	last := p.End()
	if to != nil && p.Recording.Covers(*to) {
		last = *to
	} else if to != nil && r.Damage == nil {
		return nil, player.NoSuchTick(p.Recording, *to)
	}
	writer := replayfile.NewWriter(p.Recording.Fingerprint, p.Recording.Snapshot)
	run := player.Run{To: last, Observe: func(p *player.Player) error {
		rewind.WriteTick(writer, &p.Kernel)
		return nil
	}}
	err = p.Play(ctx, run)
	if p.Refutation != nil && options.changesRules() {
		out.Problem, run.Unchecked = p.Refutation, true
		out.note(otherRulesNote)
		err = p.Play(ctx, run)
	}
	if problem := wire.Located(err); problem != nil && problem.Tick != nil && *problem.Tick > p.Recording.FirstTick {
		out.Notes = []string{stopEarlierNote(problem)}
	}
	if err != nil {
		return out.fail(err)
	}
	out.seal(writer.Finish(p.Kernel.Hash()))
	if out.Data == nil {
		return out, nil
	}
	out.note(convertedNote(p, r, options))
	if warning := words.MayHaveGoneOn(r.End, r.LastTick); warning != "" && last == r.LastTick {
		out.note(warning) // a replay has no way to mark that
	}
	return out, nil
}
