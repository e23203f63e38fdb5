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
	b.decode(`viewer.side.events.find(e => e.kind === "spawned" && e.about[0] >> 16 === 2)`, &birth)
	index := birth.About[0] % 65536
	b.decode(fmt.Sprintf(`viewer.side.events.find(e => e.kind === "removed" && e.about[0] %% 65536 === %d)`, index),
		&death)

	b.followLink(fmt.Sprintf("#tick=%d&entity=%d&tab=selection", death.Tick-1, index))
	b.expectText(".card", "generation 1")
	b.eval(fmt.Sprintf("viewer.seek(%d)", birth.Tick))
	b.expectText(".card", fmt.Sprintf("#%d does not exist at this tick", index))
	b.expectText(".card", death.Text)
	b.click(".parts", "Events")
	b.expectText(".selection .log", death.Text)
	b.expect(fmt.Sprintf(`find(".selection .log").innerText.includes(%q)`, birth.Text), "false")

	b.followLink(fmt.Sprintf("#tick=%d&entity=%d&tab=selection&part=events", birth.Tick, index))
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

	b.eval(`viewer.choose("list", "refused")`)
	b.do(chromedp.SendKeys(chromedp.CSS(".filters input"), "cannot pay"))
	b.expect(`[...find(".events .log").querySelectorAll("span")].every(e => /refused: .*cannot pay/.test(e.innerText))`,
		"true")
	b.click(".events .log", "cannot pay")
	b.expectText(".events .now", "cannot pay")
}

func TestAPageThatLeavesOutMinorEventsSaysSoAndKeepsTheRest(t *testing.T) {
	const notable = "viewer.side.events.filter(e => e.notable).length"
	var all, story string
	t.Run("the whole", func(t *testing.T) {
		b := open(t, viewPage(t, skirmish()), "")
		all, story = b.eval("viewer.side.events.length"), b.eval(notable)
	})
	b := openSampled(t)
	const leftOut = `Number(/leaves out (\d+) minor events/.exec(find("header").innerText)[1])`
	b.expect("viewer.side.events.length + "+leftOut, all)
	b.expect(notable, story)
}

func TestAMarkSelectsItsEntityAndBringsItIntoView(t *testing.T) {
	b := openSample(t, "#entity=0&tab=selection&view=64,64,20")
	b.press("]")
	b.expect(`viewer.side.marks[0].text.includes(`+selectedName+`)`, "true")
	b.expect(selectionIsInView, "true")
}

func TestTheSearchFindsWholeNumbersAndPointsOutsideItsList(t *testing.T) {
	const rows = `all(".events .rows span").map(row => row.innerText)`
	b := openSample(t, "#tick=1500")
	b.do(chromedp.SendKeys(chromedp.CSS(".filters input"), "cannot pay"))
	b.expectText(".events .rows", "None in this list")
	b.expectText(".elsewhere", "more outside this list")
	b.click(".elsewhere", "Search all events")
	b.expectText(".events .rows", "cannot pay")
	b.expect(`find(".elsewhere").hidden`, "true")

	b.expect(`viewer.side.events.some(event => /#2\d/.test(event.text) && !/#2\b/.test(event.text))`, "true")
	b.followLink("#tick=1500&list=all&search=%232")
	b.expect(rows+`.length > 0 && `+rows+`.every(text => /#2\b/.test(text))`, "true")
}

func TestAFieldLeadsToItsLastChangeAndOnToWhoMadeIt(t *testing.T) {
	b := open(t, viewPage(t, skirmish()), "")
	// The victim is hit in two ticks, by one attacker each, and is then left alone for a tick.
	var hits []struct {
		Tick  int
		Text  string
		About []int
	}
	const changesOfHealth = `viewer.side.events.filter(e => ["hit", "health"].includes(e.kind))`
	b.decode(`[...Map.groupBy(`+changesOfHealth+`, e => e.about[0]).values()].find(([a, b, c]) =>
		c && a.kind === "hit" && b.kind === "hit" && a.tick < b.tick && b.tick + 1 < c.tick)`, &hits)
	first, second := hits[0], hits[1]
	b.eval(fmt.Sprintf("viewer.seek(%d), viewer.select(%d)", second.Tick+1, second.About[0]))

	b.do(chromedp.MouseClickXY(b.middleOf(`find("[data-key=current_health]")`)))
	b.expect(shownTick, fmt.Sprint(second.Tick))
	b.expectText(".cause", second.Text)
	b.click(".cause", "The change before")
	b.expect(shownTick, fmt.Sprint(first.Tick))
	fullHealth := b.eval("viewer.scene.get(viewer.selected).stored.max_health")
	b.expectText(".cause", fmt.Sprintf("Tick %d: %s →", first.Tick, fullHealth))
	b.expectText(".cause", first.Text)

	b.click(".cause", "Go to ")
	b.expect("viewer.selected", fmt.Sprint(first.About[1]))
	b.do(chromedp.MouseClickXY(b.middleOf(`find("[data-key=weapon_cooldown_ticks]")`)))
	b.expectText(".cause", first.Text)
}

func TestAPositionLeadsToTheOrderBehindIt(t *testing.T) {
	b := openSample(t, "#tick=900&entity=1&tab=selection&field=position_x")
	b.expectText(".cause", "No event at that tick")
	b.click(".cause", "Tick ")
	b.expect(`viewer.side.eventsBetween(viewer.tick, viewer.tick)
		.some(e => e.kind === "order" && !e.refused && e.about.includes(viewer.selected))`, "true")
}
