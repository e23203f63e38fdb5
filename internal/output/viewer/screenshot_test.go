package viewer_test

import (
	"flag"
	"os"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/output/viewer"
	"github.com/novarec/novarec/pkg/recording"
)

var screenshot = flag.Bool("screenshot", false, "write docs/viewer.png")

func TestTheManualsScreenshot(t *testing.T) {
	if !*screenshot {
		t.Skip("this only writes docs/viewer.png, and only with -screenshot")
	}
	start := bot.Skirmish(4, state.Size{Width: 72, Height: 52, Capacity: 400, Teams: 2}, 44)
	r, err := recording.Parse(bot.Replay(start, bot.Plan{Seed: 4, Ticks: 1200, Pace: 4, Folly: 0.02}))
	if err != nil {
		t.Fatal(err)
	}
	view := viewOf(t, r, viewer.Options{})
	view.File = "match.novaplay"
	b := open(t, view.WritePage, "")
	b.prefer("dark")
	// The picture has the tick with the most hits, once the fight is under way, and one of their targets.
	b.eval(`window.hits = viewer.match.events.filter(e => e.kind === "hit" && !e.at && e.tick > 150)`)
	b.eval(`hits = [...Map.groupBy(hits, e => e.tick).values()].reduce((a, b) => b.length > a.length ? b : a)`)
	b.eval(`viewer.seek(hits[0].tick), viewer.select(hits[0].about[0]), viewer.camera.showCells(38)`)
	b.click(".parts", "Events")
	b.expectText(".selection .log", " hit ")
	picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile("../../../docs/viewer.png", picture, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}
