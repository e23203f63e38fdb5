package main

import (
	"bytes"
	"flag"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/scenarios"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/sites"
	"github.com/novarec/novarec/pkg/nova"
)

const folder = "../../game"

var everyChange = flag.Bool("every", false, "try every generated change, in up to three scenarios")

func TestTheOutputIsFreshAndEveryPlainFunctionHasAPlace(t *testing.T) {
	t.Parallel()
	g, err := generate(folder, os.ReadFile)
	if err != nil {
		t.Fatal(err)
	}
	outputs, err := g.outputs()
	if err != nil {
		t.Fatal(err)
	}
	for _, problem := range g.problems {
		t.Error(problem)
	}
	for name, content := range outputs {
		if stored, _ := os.ReadFile(filepath.Join(folder, name)); !bytes.Equal(stored, content) {
			t.Errorf("%s is stale: run go generate ./internal/game/sim", name)
		}
	}
}

func TestNewCodeGetsSitesOrIsAskedForItsPlace(t *testing.T) {
	t.Parallel()
	const step = "func (k *Kernel) stepPathfinding() {\n"
	g, err := generate(folder, func(name string) ([]byte, error) {
		text, err := os.ReadFile(name)
		added := "func (k *Kernel) unplaced() {}\n\n//game:method PathfindingSystem.ExecuteTick\n" + step +
			"if k.Tick() > 77 { k.state.Pathfinding.Epoch += 5; k.unplaced() }\n"
		return bytes.Replace(text, []byte(step), []byte("\n"+added), 1), err
	})
	if err != nil {
		t.Fatal(err)
	}
	if len(g.problems) != 1 || !strings.Contains(g.problems[0], "sim.Kernel.unplaced needs a mark") {
		t.Errorf("the problems are %q", g.problems)
	}
	table, stored := string(g.sitesTable()), sites.All()
	for _, code := range []string{"Tick() > 77", "77", "Pathfinding.Epoch += 5"} {
		if !strings.Contains(table, "\tPathfindingSystem.ExecuteTick\t"+code) {
			t.Errorf("%s has no site", code)
		}
	}
	// Build files hold these names.
	for _, site := range stored[sites.Unused:] {
		if !strings.Contains(table, "\t"+site.Name+"\t") {
			t.Errorf("%s has lost its name", site.Name)
		}
	}
}

func hostOf(set *rules.Set) sim.Host { return sim.Host{Rules: set, Active: sim.StandardHost.Active} }

// watched plays a scenario in the generated form from its second tick on, with no site on.
func watched(s scenarios.Scenario, set *rules.Set, watch func(*sim.Kernel)) iter.Seq2[*sim.Kernel, *sim.Throw] {
	return func(yield func(*sim.Kernel, *sim.Throw) bool) {
		isFirst := true
		for k, thrown := range s.Ticks(hostOf(set)) {
			if isFirst {
				watch(k)
			}
			if isFirst = false; !yield(k, thrown) {
				return
			}
		}
	}
}

func hashesOf(ticks iter.Seq2[*sim.Kernel, *sim.Throw]) (hashes []nova.Hash) {
	for k, thrown := range ticks {
		if thrown == nil {
			hashes = append(hashes, k.Hash())
		}
	}
	return hashes
}

// The usual forms are held to the committed hashes by the scenarios' own test.
func TestWithNoSiteOnTheGeneratedFormPlaysEveryHash(t *testing.T) {
	t.Parallel()
	check := func(build *builds.Build, watch func(*sim.Kernel)) {
		for _, s := range scenarios.All {
			if !slices.Equal(hashesOf(watched(s, build.Rules, watch)), hashesOf(s.Ticks(hostOf(build.Rules)))) {
				t.Errorf("%s differs under %s", s.Name, build)
			}
		}
	}
	// A glance is quicker, and also shows that a function can change its form from one tick to the next.
	check(builds.Newest, (*sim.Kernel).Watch)
	check(builds.All[0], (*sim.Kernel).Glance)
	for i := 0; *everyChange && i < len(builds.All); i++ {
		check(builds.All[i], (*sim.Kernel).Watch)
		check(builds.All[i], (*sim.Kernel).Glance)
	}
}

// A trial is a change, with the number of ticks of a scenario that pass before it matters.
type trial struct {
	change rules.Change
	after  int
}

func trialsIn(s scenarios.Scenario) (trials []trial) {
	played := 0
	watch := (*sim.Kernel).Glance
	if *everyChange {
		watch = (*sim.Kernel).Watch
	}
	for k := range watched(s, rules.Current, watch) {
		for _, change := range k.Mattered()[len(trials):] {
			trials = append(trials, trial{rules.ChangeOf(change), played})
		}
		played++
	}
	return trials
}

// run makes the change just before it matters, and plays on for a while, using the state as a search does.
func (tr trial) run(s scenarios.Scenario, spare *sim.Kernel) (failure error) {
	ticksAfter := 3
	if *everyChange {
		ticksAfter = 20
	}
	defer func() {
		if thrown := recover(); thrown != nil {
			failure = fmt.Errorf("%v", thrown)
		}
	}()
	played := 0
	for k, thrown := range s.Ticks(hostOf(rules.Current)) {
		switch played++; {
		case thrown != nil || played > tr.after+ticksAfter:
			return nil
		case played == tr.after:
			k.SetRules(rules.Current.With(tr.change))
		case played == tr.after+1 || played == tr.after+ticksAfter:
			k.Hash()
			spare.Fork(k)
		}
	}
	return nil
}

// A change that hung or took all memory would end the whole test. By default each site gets one trial.
func TestNoGeneratedChangeHangsOrPanics(t *testing.T) {
	t.Parallel()
	var spare sim.Kernel
	const mostOfOne = 3
	tried, triedChanges := map[*rules.Parameter]bool{}, map[rules.Change]int{}
	for _, s := range scenarios.All {
		trials := trialsIn(s)
		// The stride takes the operators of the sites in turn.
		for i := range trials {
			tr := trials[i*7919%len(trials)]
			if tried[tr.change.Parameter] && !*everyChange || triedChanges[tr.change] >= mostOfOne {
				continue
			}
			tried[tr.change.Parameter] = true
			triedChanges[tr.change]++
			if err := tr.run(s, &spare); err != nil {
				t.Errorf("%s in %s (%s): %v", tr.change, s.Name, tr.change.Parameter.About, err)
			}
		}
	}
	total := len(sites.All()) - sites.Unused
	t.Logf("the scenarios reach %d of %d sites", len(tried), total)
	if len(tried) < total*9/10 {
		t.Errorf("the scenarios reach only %d of %d sites", len(tried), total)
	}
}
