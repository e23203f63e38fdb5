package check_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/play/check"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A truth is what the corpus says of the files of one coming build.
type truth struct {
	Files []struct {
		Path     string    `json:"path"`
		Build    string    `json:"build"`
		Kind     string    `json:"kind"`
		Replay   string    `json:"replay"`
		LastTick nova.Tick `json:"last_tick"`
		EndHash  nova.Hash `json:"end_hash"`
	} `json:"files"`
}

func readTruth(t *testing.T, folder string) (read truth) {
	if err := json.Unmarshal(corpus.Bytes(t, "next", folder, "truth.json"), &read); err != nil {
		t.Fatal(err)
	}
	return read
}

func unpacked(t *testing.T, parts ...string) *recording.Recording {
	file, err := new(files.Finder).One(corpus.Path(t, parts...))
	if err != nil {
		t.Fatal(err)
	}
	return file.Recording()
}

// terrainFile describes n3's wall round the middle of the map, which has four gaps.
func terrainFile() string {
	text := "[terrain]\nblocked = ["
	for x := -12; x <= 12; x++ {
		for y := -12; y <= 12; y++ {
			if dx, dy := max(x, -x), max(y, -y); max(dx, dy) >= 11 && min(dx, dy) > 2 {
				text += fmt.Sprintf("[%d, %d],", 62+x, 62+y)
			}
		}
	}
	return text + "]"
}

func TestTheHealthyFilesOfComingBuilds(t *testing.T) {
	for _, c := range []struct {
		folder, build string
		options       player.Options
		want          check.Status
		form          string
	}{
		{folder: "n3", build: "n3", want: check.OK, form: "whole"},
		{folder: "n3", build: "n3-terrain", options: knowing(t, terrainFile()), want: check.OK, form: "whole"},
		{folder: "n4", build: "n4", want: check.OK, form: "no_ingress"},
		{folder: "n4", build: "n4-canonical", want: check.OK, form: "nothing_in_flight"},
		{folder: "n5", build: "n5", want: check.Unsupported},
		{folder: "n6", build: "n6", want: check.Unsupported},
		{folder: "n6", build: "n6-block", want: check.Unsupported},
	} {
		checked := 0
		for _, file := range readTruth(t, c.folder).Files {
			for _, name := range []string{file.Path, file.Replay} {
				if file.Kind != "healthy" || file.Build != c.build || name == "" {
					continue
				}
				checked++
				r := unpacked(t, "next", c.folder, name)
				report, _ := check.File(t.Context(), r, check.Options{Options: c.options})
				switch {
				case report.Status != c.want || *report.LastTick != file.LastTick:
					t.Errorf("%s of %s is %s: %v", name, c.build, report.Status, report.Problem)
				case c.want != check.OK:
				case *report.EndHash != file.EndHash, name == file.Path && *report.ExchangedHash != c.form:
					t.Errorf("%s of %s: %+v", name, c.build, report)
				}
			}
		}
		if checked < 2 {
			t.Errorf("%s has %d healthy files", c.build, checked)
		}
	}
}

func TestUnstoredTerrainIsCounted(t *testing.T) {
	for name, want := range map[string]int{"healthy-1.novarec.gz": 0, "terrain/healthy-1.novarec.gz": 144} {
		_, p := check.File(t.Context(), unpacked(t, "next", "n3", name), check.Options{})
		if cells := p.UnstoredTerrain(); cells != want {
			t.Errorf("%s has %d unexplained cells", name, cells)
		}
	}
}
