package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestALinkRestoresTheScreen(t *testing.T) {
	const screen = `[find("aside").innerText, find("footer").innerText, find(".stage").innerText, 
		viewer.camera.toMap(0, 0), viewer.selected, all("[aria-pressed=true]").map(each => each.textContent), 
		all("select, input").filter(each => each.checkVisibility()).map(each => each.value)]`
	b := open(t, triagePage(t, sample("desync")), "")
	for _, step := range []struct {
		name   string
		change func()
	}{
		{"the state, Follow and the fog", func() { b.press("vcf>") }},
		{"the list and its search", func() {
			b.click(".tabs", "Events")
			b.eval(`viewer.choose("list", "all")`)
			b.do(chromedp.SendKeys(chromedp.CSS(".filters input"), "hit & #22"))
			b.eval("document.activeElement.blur()")
		}},
		{"a field's cause", func() {
			b.click(".tabs", "Selection")
			b.do(chromedp.MouseClickXY(b.middleOf(`find("[data-key=current_health]")`)))
		}},
		{"no selection and the whole map", func() { b.eval("viewer.select(null), viewer.fit()") }},
	} {
		step.change()
		// The link rounds the view.
		b.eval(`viewer.camera.centre(Math.round(viewer.camera.x), Math.round(viewer.camera.y)), viewer.link.save()`)
		before := b.eval("viewer.render(), " + screen)
		b.reload()
		if after := b.eval(screen); after != before {
			t.Errorf("%s: %s shows\n%q, want\n%q", step.name, b.eval("location.hash"), after, before)
		}
	}
}

func TestTheAddressKeepsUpWithPlayback(t *testing.T) {
	b := openSample(t, "#speed=1")
	b.press(" ")
	b.expect(`viewer.playback.playing && /tick=[1-9]/.test(location.hash)`, "true")
}

func TestALinkThatCannotBeMetSaysWhy(t *testing.T) {
	b := openSample(t, "#tick=1:00&entity=2&fog=1&view=100,110.5,30")
	b.expect(`[viewer.tick, `+selectedName+`, viewer.camera.y, find(".complaint").hidden]`, "600,HQ #2,110.5,true")
	for link, complaint := range map[string]string{
		"tick=99999": "has ticks 0 to 1500, not 99999", "tick=soon": `"soon" is no tick`,
		"entity=900": `no entity "900"`, "entity=2.7": `no entity "2.7"`, "state=1": `no state "1"`,
		"fog=9": `no fog "9"`, "tab=differences": `no tab "differences"`, "view=1,NaN": "is no view",
		"match=2": "no match 2", "tik=5": `no part "tik"`, "follow=1": "on or off", "field=mana": `no field "mana"`,
	} {
		b.followLink("#" + link)
		b.expectText(".complaint", complaint)
	}
	b.followLink("#tick=5")
	b.expect(`find(".complaint").hidden`, "true")
}
