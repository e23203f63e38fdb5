package verify_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/verify"
)

// An entry has the columns of all the corpus's manifests.
type entry struct {
	File        string     `json:"file"`
	Reader      string     `json:"reader"`
	Playback    string     `json:"playback"`
	Restores    *bool      `json:"restores"`
	Tick        *nova.Tick `json:"tick"`
	FailedAt    *nova.Tick `json:"playback_failed_at"`
	FaultTick   *nova.Tick `json:"fault_tick"`
	LastTick    nova.Tick  `json:"last_tick"`
	Records     int        `json:"records"`
	Checkpoints any        `json:"checkpoints"`
	Matched     float64    `json:"checkpoints_matched_by_enqueue_tick_playback"`
	EndHash     string     `json:"end_hash"`
	Reason      string     `json:"reason"`
}

// want maps the game's verdict to a status, and to a code where the manifest has a name.
func (e entry) want(format recording.Format) (verify.Status, string) {
	switch {
	// The game refuses these well-formed files, which a newer build could have written.
	case strings.Contains(e.File, "block-version.") || strings.Contains(e.File, "kernel-version."):
		return verify.Unsupported, string(nova.UnknownBlock)
	case e.Reader != "ok" && (format == recording.Replay || format == recording.Snapshot):
		return verify.Invalid, e.Reader
	case e.Reader != "ok":
		return verify.Invalid, ""
	case e.Restores != nil && !*e.Restores:
		return verify.Refuted, "RestoreFailed"
	case e.Playback == "ok" || e.Playback == "":
		return verify.OK, ""
	}
	return cmp.Or(map[string]verify.Status{
		"FingerprintMismatch": verify.Unsupported, "IncompleteRecording": verify.Incomplete,
		"DesyncHashMismatch": verify.Inconclusive,
	}[e.Playback], verify.Refuted), e.Playback
}

func expect(t *testing.T, report *verify.Report, status verify.Status, code string, tick *nova.Tick) {
	t.Helper()
	if report.Status != status || code != "" && string(report.Problem.Code) != code {
		t.Fatalf("got %s (%v), want %s %s", report.Status, report.Problem, status, code)
	}
	if tick != nil && (report.Problem.Tick == nil || *report.Problem.Tick != *tick) {
		t.Errorf("got %v, want tick %d", report.Problem, *tick)
	}
}

func forEach(t *testing.T, folder string, test func(*testing.T, entry, *recording.Recording)) {
	for _, e := range corpus.Manifest[entry](t, folder, "manifest.json") {
		t.Run(e.File, func(t *testing.T) { test(t, e, corpus.Recording(t, folder, e.File)) })
	}
}

func TestDamagedFiles(t *testing.T) {
	forEach(t, "damaged", func(t *testing.T, e entry, r *recording.Recording) {
		status, code := e.want(r.Format)
		expect(t, verify.Check(r, verify.Options{}), status, code, e.Tick)
	})
}

func TestRelayRecordingsGetTheGamesVerdictWhenStrict(t *testing.T) {
	forEach(t, "relay", func(t *testing.T, e entry, r *recording.Recording) {
		status, code := e.want(r.Format)
		expect(t, verify.Check(r, verify.Options{Strict: true}), status, code, e.FailedAt)
	})
}

func TestRelayRecordingsVerifyWithCommandsInFlight(t *testing.T) {
	forEach(t, "relay", func(t *testing.T, e entry, r *recording.Recording) {
		if e.Playback == "CheckpointMismatch" {
			e.Playback = "ok"
		}
		status, code := e.want(r.Format)
		if status == verify.OK && e.Checkpoints != e.Matched {
			status, code = verify.Inconclusive, "CheckpointMismatch"
		}
		report := verify.Check(r, verify.Options{})
		expect(t, report, status, code, nil)
		if status == verify.Invalid {
			return
		}
		got := fmt.Sprint(*report.LastTick, *report.Records, *report.Checkpoints, report.EndReason)
		if want := fmt.Sprint(e.LastTick, e.Records, e.Checkpoints, " ", e.Reason); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if e.EndHash != "" && report.EndHash.String() != e.EndHash {
			t.Errorf("the end hash is %s, want %s", report.EndHash, e.EndHash)
		}
	})
}

func TestCrashesAreFindings(t *testing.T) {
	forEach(t, "crash", func(t *testing.T, e entry, r *recording.Recording) {
		expect(t, verify.Check(r, verify.Options{}), verify.Refuted, "SimulationFault", e.FaultTick)
	})
}
