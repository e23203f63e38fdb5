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
	shownTick = `find(".tick input").value`
	hostile   = "<img src=x onerror=alert(1)>\"'\u202e<!--<script>"
)

func openSample(t *testing.T, fragment string) *tab {
	t.Helper()
	return open(t, viewPage(t, sample("match.novarec")), fragment)
}

// pixelAt gives the expression for the colour that the map has at a place, in cells.
func pixelAt(x, y float64) string {
	return fmt.Sprintf(`"rgb(" + find(".map").getContext("2d")`+
		`.getImageData(...viewer.camera.toScreen(%v, %v), 1, 1).data.slice(0, 3).join(", ") + ")"`, x, y)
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

func TestALinkLeadsBackToTheSameMoment(t *testing.T) {
	b := openSample(t, "#tick=1:00&entity=2&fog=1&view=100,110.5,30")
	b.expectText(".card", "HQ #2")
	b.press(kb.ArrowRight)
	b.expect("location.hash", "#tick=601&entity=2.1&fog=1&view=100,110.5,30")
	b.eval(`location.hash = "tick=99999&entity=x&fog=9&view=1,NaN"`)
	b.expect(shownTick, "1500")
}

func TestTheMapShowsEachTeamsFog(t *testing.T) {
	b := openSample(t, "#tick=10&fog=off")
	nearSlot0, nearSlot1, inHQ := pixelAt(12.5, 3.5), pixelAt(115.5, 124.5), pixelAt(4.7, 4.7)
	b.eval("viewer.zoomIn(), viewer.fit()")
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
	b.expect(`[...document.querySelectorAll("body *")].filter(each => each.getBoundingClientRect().right > 340.5)`, "")
}

func TestAFileNameStaysTextAndThePolicyBarsLoading(t *testing.T) {
	b := open(t, viewPage(t, copied(t, sample("desync/slot1.novadiag"), hostile)), "")
	b.expect(`find("h1").innerText`, strings.ReplaceAll(hostile, "\u202e", `\u202e`))
	b.expect("document.images.length", "0")
	b.expect(`await fetch("data:,text").then(() => "loaded", () => "refused")`, "refused")
	b.expect(`(document.body.append(element("script", {}, "window.ran = true")), window.ran)`, "undefined")
	for _, complaint := range b.takeComplaints() {
		if !strings.Contains(complaint, "Content Security Policy") {
			t.Error(complaint)
		}
	}
}
