package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/snapshot"
)

// runOn returns what novarec prints on both streams, and its exit status, in a folder with one file named m.
func runOn(t *testing.T, data []byte, line string) (output string, status int) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "m"), data, 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "novarec", strings.Fields(line+" m")...)
	command.Dir = folder
	out, _ := command.CombinedOutput()
	return strings.Join(strings.Fields(string(out)), " "), command.ProcessState.ExitCode()
}

func TestWhatEachCommandSaysOfAComingBuild(t *testing.T) {
	faulty := func(start *sim.Kernel, layout lockstep.Layout) lockstep.Files {
		m := samples.Network(1, 100)
		m.Start, m.Layouts = start, [2]lockstep.Layout{layout, layout}
		m.Tampers[1] = samples.Before(70, func(s *state.State) { s.Entities.Slots[0].Health-- })
		return m.Play()
	}
	factions := [2]nova.Faction{nova.Alliance, nova.Legion}
	newer := faulty(builds.Newest.Opening(1, factions), func(_ *state.State, blocks []snapshot.Block) []snapshot.Block {
		blocks[1].Content = append([]byte{6}, blocks[1].Content...)
		return blocks
	})
	poorer := builds.Newest.Derive("poorer")
	poorer.Setup.Credits = 1500
	otherOpening := faulty(poorer.Opening(1, factions), nil).Diagnostics[0]
	const dearer = "construction.alliance.power.cost=410"
	changes, _ := rules.ParseChanges(dearer)
	rebalanced := faulty(builds.Newest.Derive("dearer", changes...).Opening(1, factions), nil).Recording

	file, _ := novarec2.Parse(samples.Network(1, 100).Play().Recording)
	writer := novarec2.NewWriter(file.Fingerprint, file.Snapshot)
	for entry := range file.Entries() {
		if entry.Frame != nil && entry.Frame.Tick == 3 {
			guard := command.Payload{Kind: 18, Raw: []byte{1}}
			entry.Frame.Records = []command.Record{command.New(command.Header{TargetTick: 3, Sequence: 1}, guard)}
		}
		writer.Add(entry)
	}
	unknownOrder := writer.Finish(*file.End)

	for _, c := range []struct {
		data   []byte
		line   string
		status int
		want   string
	}{
		{newer.Recording, "verify", 3, "has version 6"},
		{newer.Recording, "verify --no-playback", 3, "UnknownBlock"},
		{newer.Recording, "info", 0, "ticks 0 to 100"},
		{newer.Recording, "info", 0, "Unknown block 100 (entities) in version 6"},
		{newer.Recording, "dump", 0, "PlaceBuilding"},
		{newer.Recording, "play", 3, "UnknownBlock"},
		{newer.Diagnostics[0], "dump --table economy", 0, "100 1 Legion"},
		{newer.Diagnostics[0], "dump --table entities", 3, "UnknownBlock"},
		{newer.Diagnostics[0], "dump --table economy --at 5", 3, "UnknownBlock"},
		{unknownOrder, "verify", 1, "newer build"},
		{unknownOrder, "info", 1, "newer build"},
		{otherOpening, "dump --table economy --at 0", 1, "another opening"},
		{otherOpening, "dump --table blocks --at 0", 1, "another opening"},
		{otherOpening, "play --to 0", 1, "another opening"},
		{otherOpening, "events", 1, "another opening"},
		{rebalanced, "verify", 3, "novarec learn m"},
		{rebalanced, "verify --rule " + dearer, 0, "the file's own fingerprint"},
	} {
		output, status := runOn(t, c.data, c.line)
		if status != c.status || !strings.Contains(output, c.want) || strings.Contains(output, "recover") {
			t.Errorf("%s exits with %d, want %d and %q: %s", c.line, status, c.status, c.want, output)
		}
	}
}
