package viewer_test

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/cause/pairing"
	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/output/render"
	"github.com/novarec/novarec/internal/output/viewer"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/triage"
)

const selectedName = "viewer.scene.nameOf(viewer.selected)"

// triagePage triages the files that the patterns match, each under a hostile name.
func triagePage(t *testing.T, options analysis.Options, patterns ...string) func(io.Writer) error {
	t.Helper()
	needBrowser(t)
	var files []*pairing.File
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			read := func() (*recording.Recording, error) { return recording.Open(path) }
			r, err := read()
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, pairing.NewFile("</script>"+hostile+path, r, read))
		}
	}
	matches, _ := pairing.Sort(files)
	var onPage []render.TriagedMatch
	var totals explain.Totals
	for _, match := range matches {
		result, err := analysis.Run(t.Context(), match, options)
		if err != nil {
			t.Fatal(err)
		}
		totals.Add(result)
		onPage = append(onPage, render.TriagedMatch{
			Report: analysis.NewReport(result).(*triage.Report), Text: explain.Match(result),
			Match: viewer.RecordTriage(t.Context(), result, player.Options{}, len(matches)),
		})
	}
	return func(w io.Writer) error { return render.Page(w, onPage, totals.Sections()) }
}

func TestATriageOpensWhereTheFaultBegan(t *testing.T) {
	b := open(t, triagePage(t, analysis.Options{}, "../../../testdata/one-off/*"), "")
	b.expect("viewer.tick >= 1906 && viewer.tick <= 1908", "true")
	b.expect(selectedName, "BasicInfantry #19")
	b.expect("viewer.camera.zoom > 4", "true")
	b.expect("viewer.map.placeOf(viewer.scene.atIndex(19))",
		b.eval("[viewer.camera.width / 2, viewer.camera.height / 2]"))
	b.expectText(".differences", "BasicInfantry #19\nposition_x")
	b.press(kb.ArrowLeft)
	b.expectText(".differences", "No difference")
	b.seek(10)
	b.expectText(".differences", "the clients still agreed at tick 1900")

	// At the desync, the page has what each client's own diagnostic has.
	b.press(kb.End)
	for slot, label := range []string{"Clean run", "Slot 1"} {
		stored, problem := state.Decode(sample(t, fmt.Sprintf("one-off/slot%d.novadiag", slot)).Snapshot)
		if problem != nil {
			t.Fatal(problem)
		}
		b.click(".runs", label)
		b.expectState(stored)
	}
	b.expect("document.images.length", "0")
	b.expectText(".report", "</script>"+strings.ReplaceAll(hostile, "\u202e", `\u202e`))
}

func TestWithNoProvenCauseOnlyTheDesyncIsKnown(t *testing.T) {
	b := open(t, triagePage(t, analysis.Options{Budget: new(time.Duration(0))}, "../../../testdata/one-off/*"), "")
	b.expect(shownTick, "1950")
	b.expectText(".differences", "position_x")
	b.press(kb.ArrowLeft + "v")
	b.expectText(".differences", "Unknown")
	b.expectText(".notice", "Slot 1 is not on the page at this tick")
}

func TestEachMatchOfATriageHasItsOwnViewer(t *testing.T) {
	patterns := []string{"../../../testdata/crash.novarec", "../../../testdata/timing/*", "../../../testdata/match.novarec"}
	b := open(t, triagePage(t, analysis.Options{}, patterns...), "#match=2&tick=20")
	b.expect(`[...document.querySelectorAll(".verdict")].map(each => each.innerText)`, "crash,timing,none")
	b.expectText(".report", "3 matches")
	b.expect("viewerInSight()?.number", "2")
	b.press(kb.ArrowRight)
	b.expect("location.hash", "#tick=21&match=2")
	b.expect("viewer.tick === viewer.match.lastTick && viewer.match.marks.at(-1).label", "crash")
	b.eval("viewerRoots[2].scrollIntoView()")
	b.expect("viewerInSight()?.match.lastTick", "1500")
}

// In this case of the game's, an older build refuses to place a building.
func TestTwoBuildsOpenOnTheEntityOnWhichTheyPart(t *testing.T) {
	b := open(t, triagePage(t, analysis.Options{}, corpus.Path(t, "desync", "case13", "*")), "")
	b.expect(shownTick, "913")
	b.expect(selectedName, "Power #20")
	b.expect("viewer.camera.zoom > 4", "true")
}

// This case of the game's has a fault that fits any tick of the window.
func TestNoDifferenceIsShownAtTheAgreedCheckpoint(t *testing.T) {
	b := open(t, triagePage(t, analysis.Options{}, corpus.Path(t, "desync", "case02", "*")), "")
	b.expect(shownTick, "901")
	b.seek(900)
	b.expectText(".differences", "No difference")
}

func TestAChangedRuleOpensOnItsFirstVictim(t *testing.T) {
	b := open(t, triagePage(t, analysis.Options{}, "../../../testdata/desync/*"), "")
	b.expectText(".differences", b.eval(selectedName)+"\ncurrent_health")
	b.expectText("header", "tick "+b.eval(shownTick))
	b.press(kb.ArrowLeft)
	b.expectText(".differences", "No difference")
}

func TestALoneDiagnosticIsSetAgainstTheCleanRun(t *testing.T) {
	b := open(t, viewOf(t, sample(t, "one-off/slot1.novadiag"), viewer.Options{}).WritePage, "")
	b.expectText(".differences", "BasicInfantry #19\nposition_x")
	b.seek(1000)
	b.expectState(stateAt(t, sample(t, "one-off/match.novarec"), 1000))
}
