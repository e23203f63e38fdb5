// Package browsertest tests the viewer's pages in Chromium. It is a module of its own, so that the product does not
// depend on the browser's driver. It imports nothing of the product: it builds the novarec command and runs it.
package browsertest

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const projectRoot = "../../../.."

// workFolder has the built programs, the files that viewerfiles wrote, and every page.
var workFolder string

func TestMain(m *testing.M) {
	var err error
	if workFolder, err = os.MkdirTemp("", "browsertest"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(workFolder)
	run("go", "build", "-pgo=off", "-o", workFolder, "./cmd/novarec", "./internal/dev/viewerfiles")
	run(generated("viewerfiles"), "-folder", workFolder)
	m.Run()
	stopBrowser()
}

// run runs a program in the project's root, and ends the tests if it fails.
func run(program string, args ...string) {
	command := exec.Command(program, args...)
	command.Dir = projectRoot
	if output, err := command.CombinedOutput(); err != nil {
		log.Panicf("%s: %v\n%s", command, err, output)
	}
}

// sample is the path of a file in the project's testdata.
func sample(name string) string { return filepath.Join(projectRoot, "testdata", name) }

// generated is the path of a file that viewerfiles wrote.
func generated(name string) string { return filepath.Join(workFolder, name) }

// inCorpus is the path of a file of the game's. It skips the test if there are none.
func inCorpus(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("NOVAREC_CORPUS")
	if folder == "" {
		t.Skip("NOVAREC_CORPUS does not name the corpus")
	}
	return filepath.Join(folder, name)
}

// novarec runs the command and returns what it printed. A finding is no failure here, but wrong usage or a panic is.
func novarec(t testing.TB, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), filepath.Join(workFolder, "novarec"), args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	err := command.Run()
	if status := command.ProcessState.ExitCode(); status < 0 || status == 2 {
		t.Fatalf("%s: %v\n%s", command, err, &stderr)
	}
	return stdout.String()
}

// A page is an HTML file, with what the command printed as it wrote it.
type page struct{ path, printed string }

// pages has those that were written, by their arguments, so that tests share them.
var pages = map[string]page{}

// writePage runs a command whose last argument is the flag that takes the page's path.
func writePage(t testing.TB, args ...string) page {
	t.Helper()
	key := strings.Join(args, "\n")
	if _, written := pages[key]; !written {
		path := filepath.Join(workFolder, fmt.Sprintf("page%d.html", len(pages)))
		pages[key] = page{path, novarec(t, append(args, path)...)}
	}
	return pages[key]
}

func viewPage(t testing.TB, args ...string) page {
	t.Helper()
	return writePage(t, append(append([]string{"view"}, args...), "-o")...)
}

func triagePage(t testing.TB, args ...string) page {
	t.Helper()
	return writePage(t, append(append([]string{"triage"}, args...), "--html")...)
}

// copied copies a file or folder to a new folder under another name, and returns its path.
func copied(t testing.TB, from, name string) string {
	t.Helper()
	to := filepath.Join(t.TempDir(), name)
	data, err := os.ReadFile(from)
	if err == nil {
		err = os.WriteFile(to, data, 0o600)
	} else {
		err = os.CopyFS(to, os.DirFS(from))
	}
	if err != nil {
		t.Fatal(err)
	}
	return to
}
