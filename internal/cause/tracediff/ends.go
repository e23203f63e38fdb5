package tracediff

import (
	"github.com/novarec/novarec/internal/format/profile"
	"github.com/novarec/novarec/pkg/diff"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/replayfile"
)

// compareFingerprints applies where both files name their match, and reports whether they differ.
func (c *comparison) compareFingerprints() (differ bool) {
	var hashes [2]nova.Hash
	for side, in := range c.inputs {
		switch {
		case in.Profile != nil:
			hashes[side] = in.Profile.FingerprintHash
		case in.Recording != nil && in.Recording.Fingerprint != nil:
			hashes[side] = in.Recording.Fingerprint.Hash()
		default:
			return false
		}
	}
	if hashes[0] == hashes[1] {
		return false
	}
	c.partAt(diff.Fingerprint, 0)
	c.addDifference("fingerprint.hash", "", hashes[0].String(), hashes[1].String())
	return true
}

// compareEnds takes files whose shared rows are equal. A profile and a recording
// each stand for a whole run, and must end alike. A trace may leave out any
// ticks, so it differs in length only if it goes on after such a run has ended.
func (c *comparison) compareEnds() {
	var last [2]nova.Tick
	var isWholeRun [2]bool
	for side, in := range c.inputs {
		switch {
		case in.Trace != nil:
			last[side] = in.Trace.Rows[len(in.Trace.Rows)-1].Tick
		case in.Profile != nil:
			last[side], isWholeRun[side] = in.Profile.LastTick(), true
		case in.Recording.Fingerprint != nil:
			last[side], isWholeRun[side] = in.Recording.LastTick, true
		default:
			return // a single state says nothing of the run's length
		}
	}
	shorter := 0
	if last[1] < last[0] {
		shorter = 1
	}
	bothWhole := isWholeRun[0] && isWholeRun[1]
	switch {
	case !bothWhole && c.findings.rows.compared == 0:
	case !bothWhole && c.playback != nil && c.playback.timeline.Covers(last[1-c.playback.side]):
	case last[0] != last[1] && isWholeRun[shorter]:
		c.partAt(diff.Length, last[shorter]+1)
		c.findings.shorter = shorter
		c.Differences = append(c.Differences, diff.Difference{
			Path: "last_tick", A: nova.Value{Number: new(int64(last[0]))}, B: nova.Value{Number: new(int64(last[1]))},
		})
	case bothWhole:
		c.compareDigests()
	}
}

// compareDigests takes a profile, and a profile or recording of the same length.
func (c *comparison) compareDigests() {
	var snapshots, replays [2]profile.Digest
	for side, in := range c.inputs {
		if in.Profile != nil {
			snapshots[side], replays[side] = in.Profile.SnapshotDigest, in.Profile.ReplayDigest
			continue
		}
		if !c.playback.playTo(in.Recording.LastTick) {
			c.Problems[side] = c.playback.failure
			return
		}
		snapshots[side] = profile.DigestOf(c.playback.player.Kernel.State().Snapshot().Bytes())
		replays[side] = replayDigest(in.Recording)
	}
	if snapshots[0] != snapshots[1] {
		c.Kind, c.findings.snapshotsDiffer = diff.FinalHash, true
		c.addDifference("final_snapshot.sha256", "", string(snapshots[0]), string(snapshots[1]))
	}
	if replays[0] != replays[1] && replays[0] != "" && replays[1] != "" {
		c.Kind = diff.FinalHash
		c.addDifference("replay.sha256", "", string(replays[0]), string(replays[1]))
	}
}

// replayDigest writes a sound replay again, which gives its own bytes. It is empty for another format.
func replayDigest(r *recording.Recording) profile.Digest {
	if r.Format != recording.Replay {
		return ""
	}
	writer := replayfile.NewWriter(r.Fingerprint, r.Snapshot)
	for frame := range r.Frames() {
		writer.Frame(frame)
	}
	return profile.DigestOf(writer.Finish(*r.FinalHash))
}
