package verify_test

import (
	"bytes"
	"testing"

	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/internal/testkit/samples"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/verify"
)

// otherBuild is a match in which both clients have a rule that we lack, from tick 120 on.
func otherBuild() []byte {
	m := samples.Network(1, 300)
	bonus := samples.Before(120, func(s *state.State) { s.Economy.Fields[4].Remaining++ })
	m.Tampers[0], m.Tampers[1] = bonus, bonus
	return m.Play().Recording
}

func TestStatuses(t *testing.T) {
	files := samples.Testdata()
	for _, c := range []struct {
		name    string
		data    []byte
		options verify.Options
		status  verify.Status
		code    string
		tick    *nova.Tick
	}{
		{"commands in flight", files["match.novarec"], verify.Options{}, verify.OK, "", nil},
		{"commands in flight, as the game judges them", files["match.novarec"], verify.Options{Strict: true}, verify.Refuted, "CheckpointMismatch", nil},
		{"a desync that matches one client", files["desync/match.novarec"], verify.Options{}, verify.OK, "", nil},
		{"a rule change that the fingerprint misses", otherBuild(), verify.Options{}, verify.Refuted, "CheckpointMismatch", new(nova.Tick(150))},
		{"the same, unplayed", otherBuild(), verify.Options{NoPlayback: true}, verify.OK, "", nil},
		{"a crash", files["crash.novarec"], verify.Options{}, verify.Refuted, "SimulationFault", nil},
		{"an empty file", nil, verify.Options{}, verify.Invalid, "EmptyFile", nil},
	} {
		t.Run(c.name, func(t *testing.T) { expect(t, verify.Check(parse(c.data), c.options), c.status, c.code, c.tick) })
	}
}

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
	data := samples.Testdata()["match.novarec"]
	for _, step := range []int{1, 13, len(data)} {
		verified, _, report := follow(data, step)
		if want := len(parse(data).Checkpoints); report.Status != verify.OK || len(verified) != want {
			t.Errorf("in steps of %d bytes: %s with %d of %d checkpoints (%v)", step, report.Status, len(verified), want, report.Problem)
		}
	}
}

func TestFollowingStopsAtAMissedCheckpoint(t *testing.T) {
	data := otherBuild()
	verified, read, report := follow(data, 1)
	expect(t, report, verify.Refuted, "CheckpointMismatch", new(nova.Tick(150)))
	if len(verified) != 2 || read == len(data) {
		t.Errorf("verified %v after %d of %d bytes", verified, read, len(data))
	}
}

func TestRecoverKeepsEveryWholeTick(t *testing.T) {
	tiny := samples.Tiny()
	for _, format := range []recording.Format{recording.Relay, recording.Replay} {
		whole := tiny[format]
		for _, lost := range []int{1, 14, 200} {
			cut := whole[:len(whole)-lost]
			salvage, err := verify.Recover(cut)
			if err != nil {
				t.Fatal(err)
			}
			if format == recording.Relay && parse(cut).Desync == nil {
				expect(t, verify.Check(parse(salvage.Data), verify.Options{}), verify.Incomplete, "IncompleteRecording", nil)
			} else {
				expect(t, verify.Check(parse(salvage.Data), verify.Options{}), verify.OK, "", nil)
			}
			if salvage.LastTick != parse(cut).LastTick || len(salvage.Supplied) != 1 || lost == 1 && !bytes.Equal(salvage.Data, whole) {
				t.Errorf("%s less %d bytes: sealed at tick %d with %q", format, lost, salvage.LastTick, salvage.Supplied)
			}
		}
		if salvage, err := verify.Recover(append(bytes.Clone(whole), "junk"...)); err != nil || !bytes.Equal(salvage.Data, whole) || salvage.DroppedBytes != 4 {
			t.Errorf("%s with junk behind it: %v", format, err)
		}
	}
}
