package browsertest

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A report is what the tests read of triage's JSON.
type report struct {
	Name, Verdict string
	DesyncTick    int `json:"desync_tick"`
	Summary       []string
	Causes        []struct {
		Slot   int
		First  int `json:"first_tick"`
		Last   int `json:"last_tick"`
		Proven bool
	}
}

// expectEachReport triages the paths, and holds the page of each match against its report.
func expectEachReport(t *testing.T, paths ...string) {
	t.Helper()
	p := triagePage(t, append([]string{"--format=json"}, paths...)...)
	b := open(t, p, "")
	number := 0
	for line := range strings.Lines(p.printed) {
		var r report
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		number++
		b.followLink(fmt.Sprint("#match=", number))
		t.Run(r.Name, func(t *testing.T) { (&tab{TB: t, ctx: b.ctx}).expectReport(r) })
	}
	if number < len(paths) {
		t.Errorf("%d paths gave only %d reports", len(paths), number)
	}
}

func (b *tab) expectReport(r report) {
	b.expect(`[find(".name .verdict").innerText, find("article h1").textContent]`, r.Verdict+","+r.Summary[0])
	b.expect(`viewer.side.marks.findLast(mark => mark.label === "desync").tick`, fmt.Sprint(r.DesyncTick))
	var ranges []string
	opensAt := r.DesyncTick
	for i, cause := range r.Causes {
		if i > 0 && cause.Slot == r.Causes[i-1].Slot {
			continue
		}
		ranges = append(ranges, fmt.Sprint(cause.First, "-", cause.Last))
		if cause.Proven {
			opensAt = min(opensAt, cause.Last)
		}
	}
	slices.Sort(ranges)
	b.expect(`viewer.side.marks.filter(mark => mark.label?.startsWith("first difference"))
		.map(mark => (mark.range ?? [mark.tick, mark.tick]).join("-")).sort()`, strings.Join(ranges, ","))
	b.expect(shownTick, fmt.Sprint(opensAt))
	if r.Verdict != "diverged" {
		return
	}
	b.expect(`all(".differences td").length > 0`, "true")
	b.press(kb.End)
	const fieldOfText = `all(".report section")
		.find(each => each.innerText.startsWith("State at tick")).querySelector("td")`
	b.expect(`find(".differences td").textContent`, b.eval(fieldOfText+".textContent"))
}

func TestThePageSaysWhatTheReportSays(t *testing.T) {
	expectEachReport(t, sample("desync"), sample("one-off"), sample("timing"),
		generated("credits"), generated("fog"), generated("renumbered"))
}

func TestThePageSaysWhatTheReportSaysOfEachDesyncOfTheGames(t *testing.T) {
	for _, pattern := range []string{"desync/case*", "changed/c[0-9]*"} {
		folders, _ := filepath.Glob(inCorpus(t, pattern))
		if len(folders) == 0 {
			t.Fatalf("the corpus lacks %s", pattern)
		}
		t.Run(filepath.Dir(pattern), func(t *testing.T) { expectEachReport(t, folders...) })
	}
}

func TestATriageOpensOnTheFaultWithItsControlsInSight(t *testing.T) {
	b := open(t, triagePage(t, copied(t, sample("one-off"), hostile)), "")
	b.expect(selectedName, "BasicInfantry #19")
	b.expect(selectionIsInView, "true")
	b.expectText(".differences", "BasicInfantry #19\nentities[19].position_x")
	b.expect(`find("footer").getBoundingClientRect().bottom <= innerHeight`, "true")
	b.do(chromedp.EmulateViewport(1024, 700))
	b.expect(`innerWidth === 1024 && find("footer").getBoundingClientRect().bottom <= innerHeight`, "true")

	// At the desync, the page has what each client's own diagnostic has.
	b.press(kb.End)
	for slot, label := range []string{"Clean run", "Slot 1"} {
		b.click(".states", label)
		b.expectState(1950, sample(fmt.Sprintf("one-off/slot%d.novadiag", slot)))
	}
	b.expect("document.images.length", "0")
	b.expectText(".report", strings.ReplaceAll(hostile, "\u202e", `\u202e`))
}

func TestAClientsStateSaysHowItIsKnown(t *testing.T) {
	for _, c := range []struct {
		name   string
		args   []string
		labels map[int]string
	}{
		{"a range", []string{generated("credits")},
			map[int]string{300: "no difference known", 340: "one possibility", 350: "recorded"}},
		{"the recording alone", []string{generated("credits/match.novarec")},
			map[int]string{340: "one possibility", 350: "proven"}},
		{"snapshots", []string{generated("credits"), generated("credits-snapshots")},
			map[int]string{332: "no difference known", 333: "recorded", 335: "recorded", 336: "proven"}},
		{"snapshots and no cause", []string{"--budget=0s", generated("credits"), generated("credits-snapshots")},
			map[int]string{334: "recorded", 336: "unknown"}},
		{"a rule", []string{sample("desync")},
			map[int]string{2004: "no difference known", 2005: "proven", 2050: "recorded"}},
		{"no cause", []string{"--budget=0s", sample("one-off")},
			map[int]string{1900: "no difference known", 1949: "unknown", 1950: "recorded"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := open(t, triagePage(t, c.args...), "#state=1")
			for tick, label := range c.labels {
				b.seek(tick)
				b.expect(`find(".standing").innerText`, label)
				b.expectText(".notice", "Slot 1: "+label)
			}
		})
	}
}

func TestAMatchOfALearnedBuildIsPlayedByThatBuild(t *testing.T) {
	b := open(t, triagePage(t, generated("refuted.novarec")), "")
	b.expectText("header", "does not know")
	b.expect("[viewer.match.lastTick, viewer.match.firstUnverified]", "1000,Infinity")
}

func TestARangeIsDrawnAsARange(t *testing.T) {
	b := open(t, triagePage(t, generated("credits")), "")
	var ticks [2]int
	b.decode(`viewer.side.marks.find(mark => mark.range).range`, &ticks)
	b.expectText("header", fmt.Sprintf("one of ticks %d to %d", ticks[0], ticks[1]))
	for tick, isMarked := range map[int]bool{ticks[0] - 5: false, ticks[0] + 3: true, ticks[1] - 3: true} {
		overTheCharts := pixelOf(".timeline canvas", fmt.Sprintf("[viewer.timeline.xOf(%d), 22]", tick))
		b.expect(overTheCharts+" === viewer.colours.trouble", fmt.Sprint(isMarked))
	}
}

func TestTheEventsAndChartsAreThoseOfTheStateShown(t *testing.T) {
	const chartsEnd = `viewer.side.series.get(1)[0].at(-1)`
	t.Run("events", func(t *testing.T) {
		b := open(t, triagePage(t, sample("desync")), "#tab=selection&part=events")
		for _, want := range []struct{ whose, health string }{{"Clean run", "214"}, {"Slot 1, proven", "213"}} {
			b.expectText(".gauge", want.health+" of")
			b.expectText(".selection .rows", "leaving "+want.health+".")
			b.expectText(".selection .caption", want.whose)
			b.press("v")
		}
	})
	t.Run("charts", func(t *testing.T) {
		b := open(t, triagePage(t, generated("credits")), "")
		lower := b.eval(chartsEnd + " - 1")
		b.press("v")
		b.expect(chartsEnd, lower)
		b.expect(`find(".timeline canvas").ariaLabel.endsWith("Slot 1, one possibility")`, "true")
	})
	t.Run("with no cause, they say that they are the clean run's", func(t *testing.T) {
		b := open(t, triagePage(t, "--budget=0s", sample("one-off")), "#state=1&tab=events")
		b.expectText(".whose", "Slot 1, recorded")
		b.expectText(".events .caption", "Clean run")
	})
}

func TestARenumberedEntityIsNoDifference(t *testing.T) {
	b := open(t, triagePage(t, generated("renumbered")), "")
	b.press(kb.End)
	b.expectText(".differences", "only renumbered")
	b.eval(`window.moved = viewer.playback.comparisons[0].differences.renumbered[0]`)
	b.expect(`all(".differences td:first-child").filter(cell =>
		cell.textContent.startsWith("entities[" + moved.reference[0] + "]")).length`, "0")
	// The selection stays on the entity when the state changes.
	b.eval(`viewer.select(viewer.scene.atIndex(moved.reference[0]).identity)`)
	const selectedPlace = `(({ role, x, y }) => [role, x, y])(viewer.scene.get(viewer.selected))`
	place, name := b.eval(selectedPlace), b.eval(selectedName)
	b.press("v")
	b.expect(selectedPlace, place)
	b.expect(fmt.Sprintf("%s === %q", selectedName, name), "false")
}

func TestADifferenceInTheFogMarksItsCell(t *testing.T) {
	b := open(t, triagePage(t, generated("fog")), "#fog=off")
	b.press(kb.End)
	b.eval(`viewer.fit(), viewer.camera.showCells(20)`)
	b.click(".differences", "cell")
	var cell [2]float64
	b.decode(`find(".differences .leads").innerText.match(/(\d+),(\d+)/).slice(1).map(Number)`, &cell)
	isRed := `(([red, green]) => red - green > 40)(` + pixelAt(cell[0]+0.5, cell[1]+0.5) + `.match(/\d+/g))`
	b.expect(isRed, "true")
	b.seek(0)
	b.expect(isRed, "false")
}

func TestACrashOpensOnTheTickBefore(t *testing.T) {
	b := open(t, triagePage(t, sample("crash.novarec")), "")
	b.expect(`[viewer.tick, viewer.side.marks.at(-1).label]`, "8,crash")
	b.expect(`viewer.camera.zoom > 1`, "true")
}

func TestACrashOfTheGamesSelectsTheUnitThatItThrowsOn(t *testing.T) {
	crash := inCorpus(t, "crash/far-goal.novarec")
	t.Run("triage", func(t *testing.T) {
		open(t, triagePage(t, crash), "").expect("["+selectedName+", "+selectionIsInView+"]", "BasicInfantry #18,true")
	})
	t.Run("view", func(t *testing.T) {
		b := open(t, viewPage(t, crash), "#tick=435")
		b.press("]")
		b.expect(selectedName, "BasicInfantry #18")
	})
}

// In this case of the game's, an older build refuses to place a building.
func TestTheRefusalOfAnOlderBuildIsAmongItsEvents(t *testing.T) {
	b := open(t, triagePage(t, inCorpus(t, "desync/case13")), "#tab=events&list=refused")
	b.expect(selectedName, "Power #20")
	b.expect(`find(".events .rows").innerText.includes("no anchor")`, "false")
	b.press("v")
	b.expectText(".events .now", "no anchor")
}

func TestALoneDiagnosticIsSetAgainstTheCleanRun(t *testing.T) {
	b := open(t, viewPage(t, sample("one-off/slot1.novadiag")), "")
	b.expectText(".differences", "entities[19].position_x")
	b.expect(`find(".whose").innerText`, "Clean run")
	b.seek(1000)
	b.expectState(1000, "--at=1000", sample("one-off/match.novarec"))
}

func TestOfAMatchWithAnotherOpeningOnlyTheSavedStateIsAFact(t *testing.T) {
	b := open(t, viewPage(t, generated("other-opening/slot1.novadiag")), "#state=1")
	b.expect(`find(".whose").innerText`, "Slot 1, recorded")
	b.seek(0)
	b.expectText(".notice", "Unverified")
}
