package diff

import (
	"github.com/novarec/novarec/internal/format/profile"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/replayfile"
)

// compareFingerprintHashes applies where both files name their match, and reports whether they differ.
func (c *comparison) compareFingerprintHashes() (differ bool) {
	var hashes [2]nova.Hash
	for side, in := range c.inputs {
		switch {
		case in.profile != nil:
			hashes[side] = in.profile.FingerprintHash
		case in.recording != nil && in.recording.Fingerprint != nil:
			hashes[side] = in.recording.Fingerprint.Hash()
		default:
			return false
		}
	}
	if hashes[0] == hashes[1] {
		return false
	}
	c.divergeAt(Fingerprint, 0)
	c.addDifference("fingerprint.hash", "", text(hashes[0]), text(hashes[1]))
	c.say("The files are of different matches or builds: the hashes of their fingerprints differ.")
	return true
}

// compareLengths takes files whose shared rows are equal. A profile and a recording
// each stand for a whole run, and must end alike. A trace may leave out any
// ticks, so it differs in length only if it goes on after such a run has ended.
func (c *comparison) compareLengths() {
	var last [2]nova.Tick
	var isWholeRun [2]bool
	for side, in := range c.inputs {
		switch {
		case in.trace != nil:
			last[side] = in.trace.Rows[len(in.trace.Rows)-1].Tick
		case in.profile != nil:
			last[side], isWholeRun[side] = in.profile.LastTick(), true
		case in.recording.Fingerprint != nil:
			last[side], isWholeRun[side] = in.recording.LastTick, true
		default:
			return // a single state says nothing of the run's length
		}
	}
	shorter := sideA
	if last[1] < last[0] {
		shorter = sideB
	}
	bothWhole := isWholeRun[0] && isWholeRun[1]
	switch {
	case !bothWhole && c.rows.compared == 0:
	case !bothWhole && c.playback != nil && c.playback.timeline.Covers(last[1-c.playback.side]):
	case last[0] != last[1] && isWholeRun[shorter]:
		c.endsSooner(shorter, last)
	case bothWhole:
		c.compareDigests()
	}
}

// compareDigests takes a profile, and a profile or recording of the same length.
func (c *comparison) compareDigests() {
	var snapshots, replays [2]profile.Digest
	for side, in := range c.inputs {
		if in.profile != nil {
			snapshots[side], replays[side] = in.profile.SnapshotDigest, in.profile.ReplayDigest
			continue
		}
		if !c.playback.playTo(in.recording.LastTick) {
			c.Problems[side] = c.playback.failure
			return
		}
		snapshots[side] = profile.DigestOf(c.playback.player.Kernel.State().Snapshot().Bytes())
		replays[side] = replayDigest(in.recording)
	}
	if snapshots[0] != snapshots[1] {
		c.Kind = FinalHash
		c.say("Every checkpoint is equal, but the final snapshots differ.")
		c.addDifference("final_snapshot.sha256", "", text(snapshots[0]), text(snapshots[1]))
	}
	if replays[0] != replays[1] && replays[0] != "" && replays[1] != "" {
		if c.Kind == "" {
			c.say("Every checkpoint and the final snapshot are equal, but the replays differ: " +
				"in a command or result that left no mark on them.")
		}
		c.Kind = FinalHash
		c.addDifference("replay.sha256", "", text(replays[0]), text(replays[1]))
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
