package repro

import (
	"context"
	"fmt"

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
// Ticks that the file refutes give nothing, since the replay would verify and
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
	p.KeepGoing = options.Playing.IsForced()
	err = p.Play(ctx, player.Run{To: last, Observe: func(p *player.Player) error {
		rewind.WriteTick(writer, &p.Kernel)
		return nil
	}})
	switch {
	case p.Throw != nil:
		out.Notes = []string{throwNote}
		return out.fail(p.Throw.Problem())
	case p.Refutation != nil && p.KeepGoing && p.Tick() == last:
		out.Problem = p.Refutation
		out.note(otherRulesNote)
	case err != nil && p.Refutation == nil:
		return out.fail(err)
	default:
		if trust := p.Vouch(ctx); trust.Refutation != nil {
			out.Notes = []string{trust.Warning(), refutedNote}
			return out.fail(trust.Refutation)
		}
	}
	out.seal(writer.Finish(p.Kernel.Hash()))
	if out.Data != nil {
		out.note(convertedNote(p, r, options))
		out.noteWhatIsDropped(ctx, p, r)
	}
	return out, nil
}

// noteWhatIsDropped names the findings of the input that a replay has no way to hold.
func (o *Output) noteWhatIsDropped(ctx context.Context, p *player.Player, input *recording.Recording) {
	switch {
	case input.Desync != nil:
		o.note(droppedDesyncNote(input.Desync.Tick))
	case input.Writer != nil:
		o.note(droppedDesyncNote(input.LastTick))
	}
	if warning := words.MayHaveGoneOn(input.End, input.LastTick); warning != "" && p.Done() {
		o.note(warning)
	}
	if p.Refutation != nil || p.Done() {
		return
	}
	if later := wire.Located(p.PlayAll(ctx, nil, nil)); later != nil {
		o.note(fmt.Sprintf("It drops a later finding, which the input still has: %v.", later))
	}
}
