package scenarios_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/scenarios"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/pkg/nova"
)

var update = flag.Bool("update", false, "write the hashes anew, if the corpus is present and passes")

const hashesPath = "testdata/hashes.txt"

func hostOf(set *rules.Set) sim.Host { return sim.Host{Rules: set, Active: sim.StandardHost.Active} }

// A baseline holds every tick's hash of every scenario under one rule set.
type baseline []run

type run struct {
	scenarios.Scenario
	hashes []nova.Hash
}

func play(set *rules.Set) (b baseline) {
	for _, s := range scenarios.All {
		b = append(b, run{s, slices.Collect(s.Hashes(hostOf(set)))})
	}
	return b
}

// differsUnder plays the scenarios up to the first tick that is not as in the baseline.
// The scenario that differs moves to the front, since it is likely to show a change to the next rule too.
func (b baseline) differsUnder(set *rules.Set) bool {
	for i, s := range b {
		tick := 0
		for hash := range s.Hashes(hostOf(set)) {
			if tick == len(s.hashes) || hash != s.hashes[tick] {
				copy(b[1:], b[:i])
				b[0] = s
				return true
			}
			tick++
		}
	}
	return false
}

// currentHashes has a line of build, scenario, ticks and hash wherever a build differs from the next newer one.
func currentHashes() string {
	var text strings.Builder
	newer := make(baseline, len(scenarios.All))
	for _, build := range slices.Backward(builds.All) {
		own := play(build.Rules)
		for i, s := range own {
			if !slices.Equal(s.hashes, newer[i].hashes) {
				fmt.Fprintln(&text, build.Name, s.Name, len(s.hashes), s.hashes[len(s.hashes)-1])
			}
		}
		newer = own
	}
	return text.String()
}

// rewriteHashes vouches for the kernel with the game's own files first, since the hashes come from it.
func rewriteHashes(t *testing.T, text string) {
	if os.Getenv("NOVAREC_CORPUS") == "" {
		t.Fatal("the hashes are rewritten only with NOVAREC_CORPUS set")
	}
	conformance := exec.CommandContext(t.Context(), "go", "test", "github.com/novarec/novarec/internal/play/player")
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

func TestEachSwitchOfEachBuildChangesAHash(t *testing.T) {
	for i, newer := range builds.All[1:] {
		older, usual := builds.All[i], play(newer.Rules)
		for _, change := range newer.Rules.ChangesTo(older.Rules) {
			if !usual.differsUnder(newer.Rules.With(change)) {
				t.Errorf("%s, which %s has and %s does not, changes no scenario", change, older, newer)
			}
		}
	}
}
