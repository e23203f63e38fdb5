package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/snapshot"
)

var updateTranscript = flag.Bool("update-transcript", false, "write the output in testdata/transcript.golden anew")

// runIn returns what novarec prints on both streams, and its exit status.
func runIn(t *testing.T, folder, line string) (output string, status int) {
	command := exec.CommandContext(t.Context(), "novarec", strings.Fields(line)...)
	command.Dir, command.Env = folder, append(os.Environ(), "COLUMNS=", buildsVariable+"=")
	out, _ := command.CombinedOutput()
	return string(out), command.ProcessState.ExitCode()
}

// The transcript has the whole output of info, verify, play, dump and events for each kind of file.
// To add a command, add its line and run this test with -update-transcript.
func TestTheTranscriptIsWhatTheCommandsPrint(t *testing.T) {
	const golden = "testdata/transcript.golden"
	folder := t.TempDir()
	want, err := os.ReadFile(golden)
	err = errors.Join(err, os.CopyFS(folder, os.DirFS("../../testdata")))
	for name, data := range awkwardFiles() {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), data, 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
	var transcript strings.Builder
	for _, entry := range strings.Split(string(want), "$ novarec ")[1:] {
		line, _, _ := strings.Cut(entry, "\n")
		output, status := runIn(t, folder, line)
		got := fmt.Sprintf("%s\n%s[exit %d]\n\n", line, output, status)
		transcript.WriteString("$ novarec " + got)
		if got != entry && !*updateTranscript {
			t.Errorf("got:\n%s\nwant:\n%s", got, entry)
		}
	}
	if *updateTranscript {
		if err := os.WriteFile(golden, []byte(transcript.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// awkwardFiles are short matches of builds that novarec lacks, and damaged ones.
func awkwardFiles() map[string][]byte {
	play := func(build *builds.Build, change func(*lockstep.Match)) lockstep.Files {
		m := samples.Network(1, 110)
		m.Start = build.Opening(1, [2]nova.Faction{nova.Alliance, nova.Legion})
		m.Tampers[1] = samples.Before(70, func(s *state.State) { s.Entities.Slots[0].Health-- })
		if change != nil {
			change(&m)
		}
		return m.Play()
	}
	derive := func(rule string) *builds.Build {
		changes, _ := rules.ParseChanges(rule)
		return builds.Newest.Derive("next", changes...)
	}
	newer := play(builds.Newest, func(m *lockstep.Match) {
		m.Layouts[0] = func(_ *state.State, blocks []snapshot.Block) []snapshot.Block {
			blocks[1].Content = append([]byte{6}, blocks[1].Content...)
			return append(blocks, snapshot.Block{ID: 108, Content: []byte{1}})
		}
		m.Layouts[1] = m.Layouts[0]
	})
	poorer, walled := builds.Newest.Derive("poorer"), builds.Newest.Derive("walled")
	poorer.Setup.Credits = 1500
	walled.Rules = derive("vision.interval=3").Rules
	walled.Rules.Terrain = rules.NewTerrain([][2]int{{50, 50}, {50, 51}})
	healthy := play(builds.Newest, func(m *lockstep.Match) { m.Tampers[1] = nil }).Recording
	changed := play(derive("vision.interval=3"), nil).Recording
	return map[string][]byte{
		"newer.novarec": withUnknownOrder(newer.Recording), "newer.novadiag": newer.Diagnostics[0],
		"unknown-order.novarec": withUnknownOrder(healthy), "cut.novarec": healthy[:len(healthy)-20],
		"changed.novarec": changed, "changed-cut.novarec": changed[:len(changed)-3],
		"poorer.novadiag": play(poorer, nil).Diagnostics[0], "walled.novarec": play(walled, nil).Recording,
		"dearer.novarec": play(derive("construction.alliance.power.cost=410"), nil).Recording,
		"no-ingress.novarec": play(builds.Newest, func(m *lockstep.Match) {
			m.Hashing = [2]lockstep.Hashing{{Form: state.NoIngress}, {Form: state.NoIngress}}
		}).Recording,
		"package.novarec": testersPackage(),
	}
}

// withUnknownOrder puts an order of kind 18 in place of a relay recording's first.
func withUnknownOrder(data []byte) []byte {
	r, _ := recording.Parse(data)
	data = bytes.Clone(data)
	const kindOffset = 15
	first := slices.Collect(r.Commands())[0]
	data[bytes.Index(data, first.Bytes())+kindOffset] = 18
	return data
}
