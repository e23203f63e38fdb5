package scenarios_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/testkit/scenarios"
)

var update = flag.Bool("update", false, "write the hashes anew, if the corpus is present and passes")

const hashesPath = "testdata/hashes.txt"

func currentHashes() string {
	var text strings.Builder
	for _, s := range scenarios.All {
		hashes := slices.Collect(s.Hashes(sim.StandardHost.Rules))
		fmt.Fprintf(&text, "%s %d %s\n", s.Name, len(hashes), hashes[len(hashes)-1])
	}
	return text.String()
}

// rewriteHashes vouches for the kernel with the game's own files first, since the hashes come from it.
func rewriteHashes(t *testing.T, text string) {
	if os.Getenv("NOVAREC_CORPUS") == "" {
		t.Fatal("the hashes are rewritten only with NOVAREC_CORPUS set")
	}
	conformance := exec.CommandContext(t.Context(), "go", "test", "github.com/novarec/novarec/internal/player")
	if output, err := conformance.CombinedOutput(); err != nil {
		t.Fatalf("the hashes are not rewritten, because the corpus fails: %v\n%s", err, output)
	}
	if err := os.WriteFile(hashesPath, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestTheScenariosKeepTheirHashes(t *testing.T) {
	text := currentHashes()
	if *update {
		rewriteHashes(t, text)
	}
	stored, err := os.ReadFile(hashesPath)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(text) {
		if !strings.Contains(string(stored), line) {
			t.Errorf("%s lacks %s", hashesPath, line)
		}
	}
	if string(stored) != text {
		t.Error("a rule or a scenario has changed. If that is meant, set NOVAREC_CORPUS and run make hashes")
	}
}
