package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	shownTick         = `find(".tick input").value`
	selectedName      = "viewer.scene.nameOf(viewer.selected)"
	selectionIsInView = `viewer.camera.zoom > 2 &&
		viewer.camera.sees(...viewer.map.placeOf(viewer.scene.get(viewer.selected)), 0)`
	hostile = "<img src=x onerror=alert(1)>\"'\u202e<!--<script>"
)

func openSample(t *testing.T, fragment string) *tab {
	t.Helper()
	return open(t, viewPage(t, sample("match.novarec")), fragment)
}

// pixelOf gives the expression for the colour of a canvas at a point, which is an expression for [x, y].
func pixelOf(canvas, point string) string {
	pixel := fmt.Sprintf(`find(%q).getContext("2d").getImageData(...%s, 1, 1).data`, canvas, point)
	return `("rgb(" + ` + pixel + `.slice(0, 3).join(", ") + ")")`
}

// pixelAt is pixelOf for a place on the map, in cells.
func pixelAt(x, y float64) string {
	return pixelOf(".map", fmt.Sprintf("viewer.camera.toScreen(%v, %v)", x, y))
}

func TestTheKeyboardReachesEverything(t *testing.T) {
	b := openSample(t, "")
	for _, step := range []struct{ keys, expression, want string }{
		{kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft, shownTick, "1"},
		{kb.End, `find(".clock").innerText`, "2:30.0 / 2:30.0"},
		// The driver types the g into the box, as a real keyboard does not.
		{"g" + kb.Backspace + "1:05.3" + kb.Enter, shownTick, "653"},
		{"gsoon" + kb.Enter + kb.Escape, shownTick, "653"},
		{kb.Home + "nnp", `find(".card b").innerText`, "HQ #0"},
		{kb.Escape, `viewer.selected`, "null"},
		{"++-", `viewer.camera.zoom`, "1.5"},
		{"ds", `viewer.camera.x > 64 && viewer.camera.y > 64`, "true"},
		{"0", `[viewer.camera.zoom, viewer.camera.x]`, "1,64"},
		{"f", `find(".fog [aria-pressed=true]").innerText`, "Slot 0"},
		{"?", `find("dialog").open`, "true"},
		{kb.Escape, `find("dialog").open`, "false"},
		{">>>> ", `viewer.tick > 10`, "true"},
		{"", shownTick + ` + find(".play").ariaLabel`, "1500Play"},
		{"<<<<<< ", `[viewer.tick < 1500, find(".play").ariaLabel]`, "true,Pause"},
		{" ", `find(".play").ariaLabel`, "Play"},
	} {
		b.press(step.keys)
		b.expect(step.expression, step.want)
	}
}

func TestTheMouseScrubsZoomsPansAndSelects(t *testing.T) {
	b := openSample(t, "")
	b.do(chromedp.MouseClickXY(b.pointOn(".timeline canvas", "[viewer.timeline.xOf(750), 60]")))
	b.expect("Math.abs(viewer.tick - 750) <= 1", "true")

	const onHQ = "viewer.map.placeOf(viewer.scene.atIndex(2))"
	x, y := b.pointOn(".map", onHQ)
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseWheel, x, y,
		func(p *input.DispatchMouseEventParams) { p.DeltaX, p.DeltaY = 1, -600 }))
	b.expect("viewer.camera.zoom > 2", "true")
	b.do(chromedp.DragAndDropXY(x, y, x-150, y-100))
	b.expect("viewer.selected", "null")
	b.do(chromedp.MouseClickXY(x-150, y-100))
	b.expectText(".card", "HQ #2")
	b.expectText(".fields", "role\tHQ (3)")

	b.click(".parts", "Orders")
	b.expectText(".selection .log", "AttackTarget #2 on")
	b.click(".tabs", "Units")
	b.click(".units", "#0")
	b.expectText(".card", "HQ #0")
}

func TestAButtonWorksWhileTheMatchPlays(t *testing.T) {
	b := open(t, viewPage(t, skirmish()), "")
	// The viewer starts to play only once the button is down, so that the test knows what was pressed.
	hold := func(button string) {
		t.Helper()
		x, y := b.middleOf(button)
		b.mouse(input.DispatchMouseEventTypeMousePressed, x, y, 1)
		from := b.eval("viewer.togglePlay(), viewer.tick")
		b.expect("viewer.tick >= 25 + "+from, "true")
		b.mouse(input.DispatchMouseEventTypeMouseReleased, x, y, 1)
	}
	b.eval(`window.hit = viewer.side.events.find(e => e.kind === "hit" && !e.at)`)
	b.eval(`viewer.seek(hit.tick - 1), viewer.select(hit.about[0])`)
	hold(buttonIn(".card", "Follow"))
	b.expect("viewer.following", "true")

	b.followLink("#tick=200&list=all")
	row := `find(".events hr").nextElementSibling`
	tick := strings.TrimPrefix(b.eval(row+".title"), "Go to tick ")
	hold(row)
	b.expect("[viewer.tick, viewer.playback.playing]", tick+",false")

	b.followLink("#tick=200&tab=units")
	unit := `all(".units button").at(-1)`
	name := b.eval(unit + ".innerText")
	hold(unit)
	b.expectText(".card .title", name)
}

func TestADoubleClickOnAnEventLandsOnThatEvent(t *testing.T) {
	b := open(t, viewPage(t, skirmish()), "#tick=200&list=orders")
	row := `find(".events hr").nextElementSibling.nextElementSibling.nextElementSibling`
	title := b.eval(row + ".title")
	x, y := b.middleOf(row)
	for _, clicks := range []int{1, 2} {
		b.mouse(input.DispatchMouseEventTypeMousePressed, x, y, clicks)
		b.mouse(input.DispatchMouseEventTypeMouseReleased, x, y, clicks)
		b.expect(`"Go to tick " + viewer.tick`, title)
		b.expect(fmt.Sprintf(`document.elementFromPoint(%v, %v).closest("button").title`, x, y), title)
	}
}

func TestTheKeysWorkAfterChoosingASpeedAndTheFocusSurvivesRedraws(t *testing.T) {
	b := open(t, viewPage(t, skirmish()), "#tick=100&entity=0&tab=selection")
	b.eval(`find(".speed").focus()`)
	b.press(kb.ArrowDown + kb.ArrowRight)
	b.expect(`[viewer.settings.speed, viewer.tick]`, "8,101")

	for _, place := range []struct{ link, button string }{
		{"#tick=100&entity=0&tab=selection", buttonIn(".card", "Follow")},
		{"#tick=100&tab=units", `all(".units button").findLast(each => each.innerText === "#1")`},
		{"#tick=100", `find(".events hr").nextElementSibling`},
	} {
		b.followLink(place.link)
		label := b.eval(place.button + ".innerText")
		b.eval(place.button + ".focus()")
		for tick := 101; tick < 300; tick += 20 {
			b.seek(tick)
		}
		b.expect("document.activeElement.innerText", label)
	}
}

func TestZoomKeepsTheSelectionInView(t *testing.T) {
	b := openSample(t, "#entity=2")
	b.press("++++")
	b.expect(selectionIsInView, "true")
}

func TestTheMapShowsEachTeamsFog(t *testing.T) {
	b := openSample(t, "#tick=10&fog=off")
	nearSlot0, nearSlot1, inHQ := pixelAt(12.5, 3.5), pixelAt(115.5, 124.5), pixelAt(4.7, 4.7)
	b.eval("viewer.fit()")
	ground := b.eval("viewer.colours.ground")
	b.expect(nearSlot0, ground)
	b.expect(nearSlot1, ground)
	b.expect(inHQ, b.eval("viewer.colours.slot(0)"))
	// The map's colours have three digits in each part, so as text they sort by brightness.
	b.click(".fog", "Slot 0")
	b.expect(nearSlot0+">"+nearSlot1, "true")
	b.click(".fog", "Slot 1")
	b.expect(nearSlot0+"<"+nearSlot1, "true")
}

func TestThePageFitsANarrowWindowAndFollowsDarkMode(t *testing.T) {
	b := openSample(t, "#tick=900&entity=0&fog=off")
	light := b.eval(pixelAt(60.5, 20.5))
	b.prefer("dark")
	b.expect(pixelAt(60.5, 20.5), "rgb(27, 37, 48)")
	b.press("t")
	b.expect(pixelAt(60.5, 20.5), light)

	b.do(chromedp.EmulateViewport(340, 640))
	b.expect(`find(".map").width >= 320`, "true")
	b.expect(`all("body *").filter(each => each.getBoundingClientRect().right > 340.5)`, "")
}

func TestEveryBadgeHasTheContrastThatTextNeeds(t *testing.T) {
	b := openSample(t, "")
	const faintBadges = `["verdict none", "verdict none warned", "verdict diverged", "verdict crash", "verdict timing",
		"verdict undetermined", "standing recorded", "standing possible", "standing unknown"].filter(className => {
		const badge = Object.assign(document.createElement("i"), {className});
		const style = getComputedStyle(document.body.appendChild(badge));
		const [dark, light] = [style.color, style.backgroundColor].map(colour => colour.match(/\d+/g)
			.map(part => ((part / 255 + 0.055) / 1.055) ** 2.4)
			.reduce((sum, part, i) => sum + part * [0.2126, 0.7152, 0.0722][i], 0.05)).sort();
		return !(light / dark >= 4.5);
	})`
	b.expect(faintBadges, "")
	b.prefer("dark")
	b.expect(faintBadges, "")
}

func TestAFileNameStaysTextAndThePolicyBarsLoading(t *testing.T) {
	b := open(t, viewPage(t, copied(t, sample("desync/slot1.novadiag"), hostile)), "")
	b.expect(`find("h1").innerText`, strings.ReplaceAll(hostile, "\u202e", `\u202e`))
	b.expect("document.images.length", "0")
	b.expect(`await fetch("data:,text").then(() => "loaded", () => "refused")`, "refused")
	b.eval(`document.body.append(Object.assign(document.createElement("script"), {text: "window.ran = true"}))`)
	b.expect("window.ran", "undefined")
	for _, complaint := range b.takeComplaints() {
		if !strings.Contains(complaint, "Content Security Policy") {
			t.Error(complaint)
		}
	}
}
