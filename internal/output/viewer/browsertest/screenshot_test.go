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
	b := open(t, triagePage(t, sample("desync")), "")
	b.prefer("dark")
	picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(projectRoot+"/docs/viewer.png", picture, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}
