package main

import (
	"bytes"
	"flag"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/dev/scenarios"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/sites"
	"github.com/novarec/novarec/pkg/nova"
)

var everyChange = flag.Bool("every", false, "try each generated change in each scenario in which it matters")

func TestTheOutputIsFreshAndEveryPlainFunctionHasAPlace(t *testing.T) {
	t.Parallel()
	const folder = "../../game"
	g, err := generate(folder)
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

func hostOf(set *rules.Set) sim.Host { return sim.Host{Rules: set, Active: sim.StandardHost.Active} }

// watched plays a scenario in the generated form from its second tick on, with no site on.
func watched(s scenarios.Scenario, set *rules.Set) iter.Seq2[*sim.Kernel, *sim.Throw] {
	return func(yield func(*sim.Kernel, *sim.Throw) bool) {
		isFirst := true
		for k, thrown := range s.Ticks(hostOf(set)) {
			if isFirst {
				k.Watch()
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
	played := []*builds.Build{builds.Newest, builds.All[0]}
	if *everyChange {
		played = builds.All
	}
	for _, build := range played {
		for _, s := range scenarios.All {
			if !slices.Equal(hashesOf(watched(s, build.Rules)), hashesOf(s.Ticks(hostOf(build.Rules)))) {
				t.Errorf("%s differs under %s", s.Name, build)
			}
		}
	}
}

// A trial is a change, with the number of ticks of a scenario that pass before it matters.
type trial struct {
	change rules.Change
	after  int
}

func trialsIn(s scenarios.Scenario) (trials []trial) {
	played := 0
	for k := range watched(s, rules.Current) {
		for _, change := range k.Mattered()[len(trials):] {
			trials = append(trials, trial{rules.ChangeOf(change), played})
		}
		played++
	}
	return trials
}

// run makes the change just before it matters, and plays on for a while, using the state as a search does.
func (tr trial) run(s scenarios.Scenario, spare *sim.Kernel) (failure error) {
	const ticksAfter = 6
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
	tried := map[*rules.Parameter]bool{}
	for _, s := range scenarios.All {
		trials := trialsIn(s)
		// The stride takes the operators of the sites in turn.
		for i := range trials {
			tr := trials[i*7919%len(trials)]
			if tried[tr.change.Parameter] && !*everyChange {
				continue
			}
			tried[tr.change.Parameter] = true
			if err := tr.run(s, &spare); err != nil {
				t.Errorf("%s in %s (%s): %v", tr.change, s.Name, tr.change.Describe(), err)
			}
		}
	}
	total := len(sites.All()) - sites.Unused
	t.Logf("the scenarios reach %d of %d sites", len(tried), total)
	if len(tried) < total*4/5 {
		t.Errorf("the scenarios reach only %d of %d sites", len(tried), total)
	}
}
