package repro_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/cause/repro"
	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/play/player"
)

// eachFile runs a subtest for each file of the corpus that a pattern matches.
func eachFile(t *testing.T, test func(t *testing.T, data []byte), patterns ...string) {
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(corpus.Path(t, pattern))
		if len(paths) == 0 {
			t.Error("nothing matches", pattern)
		}
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			t.Run(filepath.Base(path), func(t *testing.T) { test(t, data) })
		}
	}
}

func TestTheGamesRecordingsConvert(t *testing.T) {
	eachFile(t, func(t *testing.T, data []byte) {
		r := parse(data)
		p, problem := player.Options{}.Open(r)
		if problem == nil {
			problem = p.PlayTo(p.End())
		}
		if problem != nil {
			t.Skip("it does not play:", problem)
		}
		expectConverts(t, r, r.LastTick)
	}, "desync/*/*.novarec", "relay/*.novarec*", "builds/*.novarec")
}

func TestTheGamesReplaysConvertToTheirOwnBytes(t *testing.T) {
	eachFile(t, func(t *testing.T, data []byte) {
		out, err := repro.Convert(t.Context(), parse(data), nil, player.Options{})
		if err != nil || !bytes.Equal(out.Data, data) {
			t.Errorf("got other bytes: %v, %v", out.Problem, err)
		}
	}, "matches/*.novaplay", "builds/*.novaplay")
}

func TestTheGamesCrashesReduce(t *testing.T) {
	for name, most := range map[string]int{"entity-store-full": 6, "far-goal": 11, "producer-table-full": 65} {
		t.Run(name, func(t *testing.T) { expectReducedCrash(t, corpus.Recording(t, "crash", name+".novarec"), most) })
	}
}

func TestTheGamesDesyncsGetReproductions(t *testing.T) {
	for _, pattern := range []string{"desync/case*", "changed/c*", "builds/mixed*/*"} {
		folders, _ := filepath.Glob(corpus.Path(t, pattern, "*.novarec"))
		if len(folders) == 0 {
			t.Error("nothing matches", pattern)
		}
		for _, path := range folders {
			paths, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "*.nova*"))
			var files [][]byte
			for _, path := range paths {
				data, _ := os.ReadFile(path)
				files = append(files, data)
			}
			t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
				before, report := expectFolder(t, analyse(t, "file", noSearch, files...))
				if !strings.Contains(report, "before.novasnap") {
					t.Errorf("no snapshot at tick %d:\n%s", before, report)
				}
			})
		}
	}
}
