package main

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"novarec": main}) }

// TestScripts runs each story in testdata in a folder that holds the samples.
func TestScripts(t *testing.T) { runScripts(t, "testdata", "") }

func TestScriptsOnTheCorpus(t *testing.T) { runScripts(t, "testdata/corpus", corpus.Path(t, "field")) }

func runScripts(t *testing.T, folder, field string) {
	testscript.Run(t, testscript.Params{
		Dir: folder, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("FIELD", field)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return errors.Join(
				os.CopyFS(env.WorkDir, os.DirFS("../../testdata")),
				os.WriteFile(env.WorkDir+"/older.novarec", olderBuild(), 0o600),
				os.WriteFile(env.WorkDir+"/package.novarec", testersPackage(), 0o600),
				os.WriteFile(env.WorkDir+"/unknown-rule.novarec", unknownRule(), 0o600),
			)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "cut": cut, "pack": pack},
	})
}

// testersPackage is a match of f4335a1, which is long enough to rule out three other builds of its family.
var testersPackage = sync.OnceValue(func() []byte {
	build, _ := builds.All.Find("f4335a1")
	m := samples.Network(1, 1000)
	m.Start = build.Opening(1, [2]nova.Faction{nova.Alliance, nova.Legion})
	return m.Play().Recording
})

// unknownRule is a match in which both clients have a rule that no build has, under today's fingerprint.
var unknownRule = sync.OnceValue(func() []byte {
	changes, _ := rules.ParseChanges("economy.caps_credits=off")
	m := samples.Network(1, 200)
	m.Start.SetRules(rules.Current.With(changes...))
	return m.Play().Recording
})

// olderBuild has older rules with definitions that no known build has.
func olderBuild() []byte {
	file, _ := novarec2.Parse(samples.Network(1, 100).Play().Recording)
	file.Fingerprint.RulesHash = 0x07725ea26668c9f8
	file.Fingerprint.DefinitionsHash++
	writer := novarec2.NewWriter(file.Fingerprint, file.Snapshot)
	for entry := range file.Entries() {
		writer.Add(entry)
	}
	return writer.Finish(*file.End)
}

// exits STATUS ARG... runs novarec. A panic also ends with status 2, so it is ruled out by name.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if exit, failed := errors.AsType[*exec.ExitError](ts.Exec("novarec", args[1:]...)); failed {
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] || bytes.Contains([]byte(ts.ReadFile("stderr")), []byte("goroutine ")) {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// cut FILE BYTES OUT copies a file without its last bytes.
func cut(ts *testscript.TestScript, _ bool, args []string) {
	data := ts.ReadFile(args[0])
	lost, err := strconv.Atoi(args[1])
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), []byte(data[:len(data)-lost]), 0o600))
}

// pack zip FOLDER OUT, or pack gzip FILE OUT.
func pack(ts *testscript.TestScript, _ bool, args []string) {
	var out bytes.Buffer
	if args[0] == "zip" {
		archive := zip.NewWriter(&out)
		ts.Check(errors.Join(archive.AddFS(os.DirFS(ts.MkAbs(args[1]))), archive.Close()))
	} else {
		writer := gzip.NewWriter(&out)
		_, err := writer.Write([]byte(ts.ReadFile(args[1])))
		ts.Check(errors.Join(err, writer.Close()))
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), out.Bytes(), 0o600))
}
