package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const selectedName = "viewer.scene.nameOf(viewer.selected)"

func TestATriageOpensWhereTheFaultBegan(t *testing.T) {
	b := open(t, triagePage(t, copied(t, sample("one-off"), hostile)), "")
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
		b.click(".runs", label)
		b.expectState(1950, sample(fmt.Sprintf("one-off/slot%d.novadiag", slot)))
	}
	b.expect("document.images.length", "0")
	b.expectText(".report", strings.ReplaceAll(hostile, "\u202e", `\u202e`))
}

func TestWithNoProvenCauseOnlyTheDesyncIsKnown(t *testing.T) {
	b := open(t, triagePage(t, "--budget=0s", sample("one-off")), "")
	b.expect(shownTick, "1950")
	b.expectText(".differences", "position_x")
	b.press(kb.ArrowLeft + "v")
	b.expectText(".differences", "Unknown")
	b.expectText(".notice", "Slot 1 is not on the page at this tick")
}

func TestEachMatchOfATriageHasItsOwnViewer(t *testing.T) {
	b := open(t, triagePage(t, sample("crash.novarec"), sample("timing"), sample("match.novarec")), "#match=2&tick=20")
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
	b := open(t, triagePage(t, inCorpus(t, "desync/case13")), "")
	b.expect(shownTick, "913")
	b.expect(selectedName, "Power #20")
	b.expect("viewer.camera.zoom > 4", "true")
}

// This case of the game's has a fault that fits any tick of the window.
func TestNoDifferenceIsShownAtTheAgreedCheckpoint(t *testing.T) {
	b := open(t, triagePage(t, inCorpus(t, "desync/case02")), "")
	b.expect(shownTick, "901")
	b.seek(900)
	b.expectText(".differences", "No difference")
}

func TestAChangedRuleOpensOnItsFirstVictim(t *testing.T) {
	b := open(t, triagePage(t, sample("desync")), "")
	b.expectText(".differences", b.eval(selectedName)+"\ncurrent_health")
	b.expectText("header", "tick "+b.eval(shownTick))
	b.press(kb.ArrowLeft)
	b.expectText(".differences", "No difference")
}

func TestALoneDiagnosticIsSetAgainstTheCleanRun(t *testing.T) {
	b := open(t, viewPage(t, sample("one-off/slot1.novadiag")), "")
	b.expectText(".differences", "BasicInfantry #19\nposition_x")
	b.seek(1000)
	b.expectState(1000, "--at=1000", sample("one-off/match.novarec"))
}
