package viewer_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/novarec/novarec/internal/output/viewer"
)

func TestASelectionKeepsItsIdentityWhenTheIndexIsUsedAgain(t *testing.T) {
	b := open(t, viewOf(t, skirmish(t), viewer.Options{}).WritePage, "")
	var death, birth struct {
		Tick  int
		Text  string
		About []int
	}
	b.decode(`viewer.match.events.find(e => e.kind === "spawned" && generationOf(e.about[0]) === 2)`, &birth)
	index := birth.About[0] % 65536
	b.decode(fmt.Sprintf(`viewer.match.events.find(e => e.kind === "removed" && indexOf(e.about[0]) === %d)`, index),
		&death)

	b.eval(fmt.Sprintf(`location.hash = "tick=%d&entity=%d"`, death.Tick-1, index))
	b.expectText(".card", "generation 1")
	b.eval(fmt.Sprintf("viewer.seek(%d)", birth.Tick))
	b.expectText(".card", fmt.Sprintf("#%d does not exist at this tick", index))
	b.expectText(".card", death.Text)
	b.click(".parts", "Events")
	b.expectText(".selection .log", death.Text)
	b.expect(fmt.Sprintf(`find(".selection .log").innerText.includes(%q)`, birth.Text), "false")

	b.eval(fmt.Sprintf(`location.hash = "tick=%d&entity=%d"`, birth.Tick, index))
	b.expectText(".card", fmt.Sprintf("#%d.2", index))
	b.expectText(".selection .log", birth.Text)
}

func TestMarksAndTheLogLeadToTheirTicks(t *testing.T) {
	b := openSample(t, "")
	b.press("]")
	b.expectText(".events .now", "was finished")
	first := b.eval(shownTick)
	b.press("]")
	b.expect("viewer.tick > "+first, "true")
	b.do(chromedp.MouseClickXY(b.pointOn(".timeline canvas", "[viewer.timeline.xOf("+first+") - 1, 12]")))
	b.expect(shownTick, first)

	b.press("z")
	b.expect("viewer.timeline.span", "100")
	b.expect(`viewer.timeline.isInView(viewer.tick)`, "true")

	b.eval(`find(".filters select").value = "refused"`)
	b.do(chromedp.SendKeys(chromedp.CSS(".filters input"), "cannot pay"))
	b.expect(`[...find(".events .log").querySelectorAll("span")].every(e => /refused: .*cannot pay/.test(e.innerText))`,
		"true")
	b.click(".events .log", "cannot pay")
	b.expectText(".events .now", "cannot pay")
}

func TestAPageThatLeavesOutMinorEventsSaysSoAndKeepsTheRest(t *testing.T) {
	const notable = "viewer.match.events.filter(e => e.notable).length"
	r := skirmish(t)
	needBrowser(t)
	var all, story string
	t.Run("the whole", func(t *testing.T) {
		b := open(t, viewOf(t, r, viewer.Options{}).WritePage, "")
		all, story = b.eval("viewer.match.events.length"), b.eval(notable)
	})
	view := viewOf(t, r, viewer.WithBudget(30_000))
	b := open(t, view.WritePage, "")
	b.expectText("header", fmt.Sprintf("leaves out %d minor events", view.Match.SkippedEvents))
	b.expect(fmt.Sprint("viewer.match.events.length + ", view.Match.SkippedEvents), all)
	b.expect(notable, story)
}
