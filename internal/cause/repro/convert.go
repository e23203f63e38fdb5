package repro

import (
	"context"
	"fmt"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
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
func Convert(ctx context.Context, r *recording.Recording, to *nova.Tick, options player.Options) (*Output, error) {
	out := &Output{Notes: []string{}, Problem: r.Damage}
	p, err := out.open(ctx, r, options)
	if err != nil {
		return out.fail(err)
	}
	last, err := player.StopAt(p.Recording, to)
	if err != nil && r.Damage == nil {
		return nil, err
	}
	writer := replayfile.NewWriter(p.Recording.Fingerprint, p.Recording.Snapshot)
	p.KeepGoing = options.IsForced()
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
	case p.Refutation != nil:
		return out.refuse(ctx, p)
	case err != nil:
		return out.fail(err)
	}
	data, notes := writer.Finish(p.Kernel.Hash()), convertedNotes(p, r, options)
	if p.Refutation == nil && !p.Done() {
		later := wire.Located(p.PlayAll(ctx, nil, nil))
		// If playback misses the very next hash, nothing vouches for the last ticks of the replay.
		if p.Refutation != nil && !p.KeepGoing && p.VerifiedThrough < last && last != p.Recording.FirstTick {
			return out.refuse(ctx, p)
		}
		if later != nil {
			notes = append(notes, fmt.Sprintf("It drops a later finding, which the input still has: %v.", later))
		}
	}
	out.seal(data)
	if out.Data != nil {
		out.Notes = append(out.Notes, notes...)
	}
	return out, nil
}

// refuse gives no file for a playback that the input refutes.
func (o *Output) refuse(ctx context.Context, p *player.Player) (*Output, error) {
	o.Notes = []string{p.Vouch(ctx).Warning(), refutedNote}
	return o.fail(p.Refutation)
}
