package player_test

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/verify"
)

// A buildFile is an entry of the manifests of the folders builds and older.
type buildFile struct {
	File    string    `json:"file"`
	Build   string    `json:"build"`
	Commit  string    `json:"commit"`
	SameAs  []string  `json:"same_as"`
	EndHash nova.Hash `json:"end_hash"`

	RefusedBy map[string]struct {
		Error nova.Code `json:"error"`
		Tick  nova.Tick `json:"tick"`
	} `json:"refused_by"`
}

func forEachBuildFile(t *testing.T, folder string, test func(t *testing.T, f buildFile, r *recording.Recording)) {
	for _, f := range corpus.Manifest[buildFile](t, folder, "manifest.json") {
		t.Run(folder+"/"+f.File, func(t *testing.T) {
			t.Parallel()
			test(t, f, corpus.Recording(t, folder, f.File))
		})
	}
}

// open plays a file under the named build, or under the one that it finds if the name is empty.
func open(t *testing.T, r *recording.Recording, build string) *player.Player {
	t.Helper()
	options, err := player.ParseOptions(build, nil)
	if err != nil {
		t.Fatal(err)
	}
	p, problem := options.Open(r)
	if problem != nil {
		t.Fatal(problem)
	}
	return p
}

func TestEveryTraceOfEveryBuild(t *testing.T) {
	forEachBuildFile(t, "builds", func(t *testing.T, f buildFile, r *recording.Recording) {
		if name, isReplay := strings.CutSuffix(f.File, ".novaplay"); isReplay {
			trace := corpus.Bytes(t, "builds", name+".trace.tsv.gz")
			requireTrace(t, open(t, r, f.Build), bytes.NewReader(trace))
			requireTrace(t, open(t, r, ""), bytes.NewReader(trace))
		}
	})
}

func TestEveryFileOfEveryBuildIsOKAndNamesItsWriter(t *testing.T) {
	test := func(t *testing.T, f buildFile, r *recording.Recording) {
		report := verify.Check(r, verify.Options{})
		if report.Status != verify.OK || *report.EndHash != f.EndHash {
			t.Fatalf("%s with the end hash %v, want %s: %v", report.Status, report.EndHash, f.EndHash, report.Problem)
		}
		fitting, err := open(t, r, "").Fitting(t.Context())
		names := builds.Names(fitting)
		isOutside := func(name string) bool { return f.SameAs != nil && !slices.Contains(f.SameAs, name) }
		if err != nil || !slices.Contains(names, cmp.Or(f.Build, f.Commit)) || slices.ContainsFunc(names, isOutside) {
			t.Errorf("the builds are %v, want %s%s and at most %v: %v", names, f.Build, f.Commit, f.SameAs, err)
		}
	}
	forEachBuildFile(t, "builds", test)
	forEachBuildFile(t, "older", test)
}

func TestTheOtherBuildsRefuseAFileWhereTheGameDoes(t *testing.T) {
	forEachBuildFile(t, "builds", func(t *testing.T, f buildFile, r *recording.Recording) {
		for build, want := range f.RefusedBy {
			problem := wire.Located(open(t, r, build).PlayAll(t.Context(), nil, nil))
			if problem == nil || problem.Code != want.Error || *problem.Tick != want.Tick {
				t.Errorf("%s gives %v, want %s at tick %d", build, problem, want.Error, want.Tick)
			}
		}
	})
}
