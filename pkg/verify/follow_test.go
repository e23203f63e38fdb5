package verify_test

import (
	"testing"

	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/verify"
)

func follow(data []byte, step int) (verified []novarec2.Checkpoint, read int, report *verify.Report) {
	follower := verify.NewFollower(verify.Options{})
	for done := false; !done && read < len(data); {
		var more []novarec2.Checkpoint
		read = min(read+step, len(data))
		more, done = follower.Update(data[:read:read])
		verified = append(verified, more...)
	}
	return verified, read, follower.Report()
}

func TestFollowingGivesWhatCheckingDoes(t *testing.T) {
	data := testdata()["match.novarec"]
	for _, step := range []int{13, len(data)} {
		verified, _, report := follow(data, step)
		if want := len(parse(data).Checkpoints); report.Status != verify.OK || len(verified) != want {
			t.Errorf("in steps of %d bytes: %s with %d of %d checkpoints (%v)",
				step, report.Status, len(verified), want, report.Problem)
		}
	}
}

func TestFollowingStopsAtAMissedCheckpoint(t *testing.T) {
	data := otherBuild()
	verified, read, report := follow(data, 17)
	expect(t, report, verify.Refuted, "CheckpointMismatch", new(nova.Tick(150)))
	if len(verified) != 2 || read == len(data) {
		t.Errorf("verified %v after %d of %d bytes", verified, read, len(data))
	}
}

func TestAHealthyFileOfAnyFormatIsFollowedToItsEnd(t *testing.T) {
	for format, data := range samples.Tiny() {
		for _, step := range []int{1, 97} {
			if _, read, report := follow(data, step); report.Status != verify.OK || read != len(data) {
				t.Errorf("%s in steps of %d: %s after %d bytes (%v)", format, step, report.Status, read, report.Problem)
			}
		}
	}
}
