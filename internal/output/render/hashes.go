package render

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/format/profile"
	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

// hashesInfo has the keys that info prints for every file, and then those of a trace or profile.
type hashesInfo struct {
	report.Info
	Columns         []string   `json:"columns,omitempty"`
	Runs            *int       `json:"runs,omitempty"`
	PassedOver      *int       `json:"passed_over,omitempty"`
	Platform        *string    `json:"platform,omitempty"`
	FingerprintHash *nova.Hash `json:"fingerprint_hash,omitempty"`
}

// TraceInfo prints what a hash trace holds.
func (p *Printer) TraceInfo(name string, t *hashtrace.Trace) {
	i := hashesInfo{Info: report.Info{File: name, Format: hashtrace.Format, Problem: t.Damage}}
	i.Columns = t.Columns.Names()
	var rows [][]string
	if count := len(t.Rows); count > 0 {
		i.Checkpoints, i.Runs, i.PassedOver = &count, new(len(t.Runs())), &t.PassedOver
		rows = [][]string{{"Format", hashtrace.Format + ", a hash trace"}}
		first, last := t.Rows[0].Tick, t.Rows[0].Tick
		for n, run := range t.Runs() {
			from, to := run.Rows[0].Tick, run.Rows[len(run.Rows)-1].Tick
			first, last = min(first, from), max(last, to)
			row := []string{"Length", tickRange(from, to)}
			if *i.Runs > 1 {
				row[0] = fmt.Sprint("Run ", n+1)
			}
			if run.Slot != nil {
				row[1] += fmt.Sprint(", of slot ", *run.Slot)
			}
			rows = append(rows, row)
		}
		i.FirstTick, i.LastTick = &first, &last
		rows = append(rows, []string{"Holds", words.And(i.Columns) + ", for " + words.Count(count, "tick")})
		if len(t.Ignored) > 0 {
			rows = append(rows, []string{"Not read", strings.Join(t.Ignored, ", ")})
		}
		if t.PassedOver > 0 {
			rows = append(rows, []string{"Passed over", words.Count(t.PassedOver, "other line")})
		}
	}
	p.hashesInfo(&i, rows)
}

// ProfileInfo prints what a determinism profile holds.
func (p *Printer) ProfileInfo(name string, run *profile.Profile) {
	i := hashesInfo{Info: report.Info{File: name, Format: profile.Format, Problem: run.Damage}}
	if run.Damage != nil {
		p.hashesInfo(&i, nil)
		return
	}
	i.FirstTick, i.LastTick, i.Checkpoints = new(nova.Tick(0)), new(run.LastTick()), new(len(run.Checkpoints))
	i.Platform, i.FingerprintHash = &run.Platform.ID, &run.FingerprintHash
	end := "the game's playback of its own replay failed before the last tick"
	if run.SnapshotDigest != "" {
		end = "a snapshot with SHA-256 " + string(run.SnapshotDigest)
	}
	if n := len(run.Checkpoints); n > 0 && run.Checkpoints[n-1].Tick == run.Ticks {
		i.FinalHash = &run.Checkpoints[n-1].Hash
	}
	platform := run.Platform
	p.hashesInfo(&i, [][]string{
		{"Format", profile.Format + ", a determinism profile of the scenario " + run.Scenario},
		{"Platform", fmt.Sprintf("%s: %s, %s, %s", platform.ID, platform.OS, platform.Runtime, platform.Build)},
		{"Defines", cmp.Or(strings.Join(run.Defines, ", "), "none")},
		{"Match", fmt.Sprintf("seed %s, fingerprint %s", run.Seed, run.FingerprintHash)},
		{"Length", tickRange(0, run.LastTick())},
		{"Holds", fmt.Sprintf("%s, one every %s",
			words.Count(len(run.Checkpoints), "checkpoint"), words.Count(int(run.Interval), "tick"))},
		{"End", end},
	})
}

func (p *Printer) hashesInfo(i *hashesInfo, rows [][]string) {
	if p.Format == JSON {
		p.json(i)
		return
	}
	if rows != nil {
		p.heading("%s", i.File)
		p.grid("  ", nil, rows)
	}
	if i.Problem != nil {
		p.Problem(i.File, i.Problem, "")
	}
}
