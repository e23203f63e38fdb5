package browsertest

import (
	"flag"
	"os"
	"testing"

	"github.com/chromedp/chromedp"
)

var screenshot = flag.Bool("screenshot", false, "write docs/viewer.png")

func TestTheManualsScreenshot(t *testing.T) {
	if !*screenshot {
		t.Skip("this only writes docs/viewer.png, and only with -screenshot")
	}
	b := open(t, triagePage(t, sample("desync")), "#state=1&tab=selection&field=current_health&view=82,73,16")
	b.prefer("dark")
	b.expect("viewer.colours.ground", "rgb(27, 37, 48)")
	b.expectText(".cause", " hit ")
	picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(projectRoot+"/docs/viewer.png", picture, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}
