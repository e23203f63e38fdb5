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

// compareLengths takes files whose shared ticks are equal. A profile and a recording each stand
// for a whole run, and must end alike. A trace or the snapshots of a run may leave out any
// ticks, so they differ in length only if they go on after such a run has ended.
func (c *comparison) compareLengths(found *scan) {
	var last [2]nova.Tick
	var isWholeRun [2]bool
	for s, in := range c.inputs {
		switch rows := found.sides[s].rows; {
		case in.profile != nil:
			last[s], isWholeRun[s] = in.profile.LastTick(), true
		case in.recording == nil:
			last[s] = rows.Rows[len(rows.Rows)-1].Tick
		case in.recording.Fingerprint != nil:
			last[s], isWholeRun[s] = in.recording.LastTick, true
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
	case !bothWhole && found.compared == 0:
	case !bothWhole && c.files[shorter] != nil && c.files[shorter].Covers(last[shorter.other()]): // the ticks wrap
	case last[0] != last[1] && isWholeRun[shorter]:
		c.endsSooner(shorter, last)
	case bothWhole:
		c.compareDigests(found.sides)
	}
}

// compareDigests takes a profile, and a profile or recording of the same length.
func (c *comparison) compareDigests(sides [2]*series) {
	var snapshots, replays [2]profile.Digest
	for side, in := range c.inputs {
		if in.profile != nil {
			snapshots[side], replays[side] = in.profile.SnapshotDigest, in.profile.ReplayDigest
			continue
		}
		final := sides[side].snapshot(in.recording.LastTick)
		if final == nil {
			return
		}
		snapshots[side] = profile.DigestOf(final.Bytes())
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
