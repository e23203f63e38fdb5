package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestASelectionKeepsItsIdentityWhenTheIndexIsUsedAgain(t *testing.T) {
	b := open(t, viewPage(t, skirmish()), "")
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
	var all, story string
	t.Run("the whole", func(t *testing.T) {
		b := open(t, viewPage(t, skirmish()), "")
		all, story = b.eval("viewer.match.events.length"), b.eval(notable)
	})
	b := openSampled(t)
	b.expect(`viewer.match.events.length + Number(/leaves out (\d+) minor events/.exec(find("header").innerText)[1])`, all)
	b.expect(notable, story)
}
