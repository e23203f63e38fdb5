package browsertest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const listedNames = `all(".matches a").filter(link => link.checkVisibility()).map(link => link.innerText).sort()`

// manyPage has a match of each verdict but undetermined, and two that diverged.
func manyPage(t testing.TB) page {
	t.Helper()
	return triagePage(t,
		sample("crash.novarec"), sample("timing"), sample("match.novarec"), generated("credits"), sample("desync"))
}

func TestTheIndexLeadsToOneMatchAtATime(t *testing.T) {
	b := open(t, manyPage(t), "")
	b.expect(`[viewer, document.querySelectorAll("article").length, all("article").length]`, ",5,0")
	b.expect(`new Set(`+listedNames+`).size`, "5")
	b.expectText(".totals", "5 matches")

	b.do(chromedp.SendKeys(chromedp.CSS(".filter input"), "diverged"))
	b.expect(listedNames, "credits,desync")
	b.expectText(".count", "2 of 5")
	// A click anywhere in a row follows its link.
	b.do(chromedp.MouseClickXY(b.middleOf(`find(".matches tbody tr:not([hidden]) td:last-child")`)))
	b.expect(`[viewer?.match.clients.length, find(".index").hidden]`, "1,true")
	first, tick := b.eval(`find(".name b").innerText`), b.eval("viewer.tick - 1")
	b.press(kb.ArrowLeft)
	b.expect(`/^#match=\d&tick=`+tick+`$/.test(location.hash)`, "true")

	b.click("nav", "Next")
	b.expect(`viewer !== null && find(".name b").innerText !== "`+first+`"`, "true")
	b.expect(`[find(".name .verdict").innerText, find("nav .next").hasAttribute("href")]`, "diverged,false")
	b.expect(`document.querySelectorAll(".map").length`, "1")
	b.eval("history.back()")
	b.expect(`[find(".name b").innerText, viewer?.tick]`, first+","+tick)
	b.click("nav", "All matches")
	b.expect(listedNames, "credits,desync")

	b.click(".totals", "commands in flight")
	b.expect(listedNames, "timing")
	b.followLink("#match=6")
	b.expectText(".index .complaint", "matches 1 to 5")
}

func TestAnUnreadableInputIsOnThePage(t *testing.T) {
	broken := filepath.Join(t.TempDir(), "broken.novarec")
	if err := os.WriteFile(broken, []byte("no recording"), 0o600); err != nil {
		t.Fatal(err)
	}
	const badge = `getComputedStyle(find(".name .verdict")).backgroundColor === viewer.colours.healthy`
	t.Run("without it", func(t *testing.T) {
		open(t, triagePage(t, sample("match.novarec")), "").expect(badge, "true")
	})
	t.Run("one match", func(t *testing.T) {
		b := open(t, triagePage(t, sample("match.novarec"), broken), "")
		b.expectText("header", "broken.novarec:")
		b.expect(`document.title.includes("1 unreadable input")`, "true")
		b.expect(badge, "false")
	})
	t.Run("several", func(t *testing.T) {
		b := open(t, triagePage(t, sample("match.novarec"), sample("timing"), broken), "")
		b.expectText(".index .warning", "broken.novarec")
	})
}

// It measures the time from a blank tab to the index, and on to one match's viewer.
func BenchmarkOpeningAHundredMatches(b *testing.B) {
	folder := generated("hundred")
	run(generated("viewerfiles"), "-desyncs", "100", "-folder", folder)
	p := triagePage(b, "--budget=0s", folder) // the search would take minutes, and adds little to the page
	browser := open(b, p, "")
	for b.Loop() {
		browser.do(chromedp.Navigate("about:blank"), chromedp.Navigate(browser.url))
		browser.expectText(".count", "100 of 100")
		browser.followLink("#match=100")
		browser.expectText(".differences", "Slot 1 at tick")
	}
	if info, err := os.Stat(p.path); err == nil {
		b.ReportMetric(float64(info.Size())/1e6, "MB/page")
	}
}
