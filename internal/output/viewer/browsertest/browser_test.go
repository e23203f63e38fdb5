package browsertest

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

var patience = flag.Duration("patience", time.Minute, "how long to wait for the page to show something")

// All tests share one browser and its one tab, which the first of them starts.
var (
	browser     context.Context
	stopBrowser = func() {}
)

func startBrowser(t testing.TB) {
	t.Helper()
	if browser != nil {
		return
	}
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(time.Minute))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	browser, _ = chromedp.NewContext(allocator)
	stopBrowser = stop
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
}

// A tab is a page in the browser. Any request or error of the page fails the test.
type tab struct {
	testing.TB
	ctx context.Context
	url string

	mutex      sync.Mutex
	complaints []string
}

// open shows a page in a window of 1280 by 800, and waits for its viewer.
func open(t testing.TB, p page, fragment string) *tab {
	t.Helper()
	startBrowser(t)
	ctx, cancel := context.WithTimeout(browser, 10*time.Minute)
	b := &tab{TB: t, ctx: ctx, url: "file://" + filepath.ToSlash(p.path)}
	t.Cleanup(func() {
		cancel()
		for _, complaint := range b.takeComplaints() {
			t.Error(complaint)
		}
	})
	if err := chromedp.Listen(ctx, b.listen); err != nil {
		t.Fatal(err)
	}
	b.prefer("light")
	b.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate("about:blank"), chromedp.Navigate(b.url+fragment))
	b.eval("await novarec.shown")
	return b
}

func (b *tab) listen(event any) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		if url := event.Request.URL; url != b.url && !strings.HasPrefix(url, "data:") {
			b.complaints = append(b.complaints, "the page asks for "+url)
		}
	case *runtime.EventExceptionThrown:
		b.complaints = append(b.complaints, "the page throws "+event.ExceptionDetails.Exception.Description)
	case *log.EventEntryAdded:
		if event.Entry.Level == log.EntryLevelError {
			b.complaints = append(b.complaints, "the browser logs "+event.Entry.Text)
		}
	}
}

func (b *tab) takeComplaints() []string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	complaints := b.complaints
	b.complaints = nil
	return complaints
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// eval returns an expression's value as a string. It may use viewer, which is the one that is shown,
// and find and all, which look for the elements that are not hidden with their article.
func (b *tab) eval(expression string) string {
	b.Helper()
	const all = `selector => [...document.querySelectorAll(selector)]
		.filter(each => !each.closest(".indexed article:not(.shown)"))`
	script := `(async (viewer, all, find = selector => all(selector)[0]) => String((` + expression + `)))` +
		`(novarec.viewer, ` + all + `)`
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (b *tab) decode(expression string, into any) {
	b.Helper()
	if err := json.Unmarshal([]byte(b.eval("JSON.stringify("+expression+")")), into); err != nil {
		b.Fatal(err)
	}
}

// expect waits until the expression has the value.
func (b *tab) expect(expression, want string) {
	b.Helper()
	b.await(expression, want, func(got string) bool { return got == want })
}

// expectText waits until the element shows the text.
func (b *tab) expectText(selector, want string) {
	b.Helper()
	b.await(`find("`+selector+`")?.innerText`, want, func(got string) bool { return strings.Contains(got, want) })
}

func (b *tab) await(expression, want string, isRight func(string) bool) {
	b.Helper()
	for deadline := time.Now().Add(*patience); !isRight(b.eval(expression)); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("%s is %q, want %q", expression, b.eval(expression), want)
		}
	}
}

// prefer sets the system's colour scheme.
func (b *tab) prefer(scheme string) {
	b.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	if err != nil {
		b.Fatal(err)
	}
}

func (b *tab) press(keys string) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// pointOn returns the window's coordinates of a point in an element. The point is an expression for [x, y].
func (b *tab) pointOn(selector, point string) (x, y float64) {
	b.Helper()
	var corner struct{ X, Y float64 }
	var offset [2]float64
	b.decode(`find("`+selector+`").getBoundingClientRect()`, &corner)
	b.decode(point, &offset)
	return corner.X + offset[0], corner.Y + offset[1]
}

// buttonIn gives the expression for the first visible button or link that has the label.
func buttonIn(within, label string) string {
	return fmt.Sprintf(`[...find(%q).querySelectorAll("button, a")]`+
		`.find(each => each.checkVisibility() && (each.ariaLabel ?? each.innerText).includes(%q))`, within, label)
}

// middleOf scrolls to the element that an expression gives, and returns the window's coordinates of its middle.
func (b *tab) middleOf(element string) (x, y float64) {
	b.Helper()
	var box struct{ X, Y, Width, Height float64 }
	b.decode(`(found => (found.scrollIntoView({block: "nearest"}), found.getClientRects()[0]))(`+element+`)`, &box)
	return box.X + box.Width/2, box.Y + box.Height/2
}

func (b *tab) click(within, label string) {
	b.Helper()
	b.do(chromedp.MouseClickXY(b.middleOf(buttonIn(within, label))))
}

// mouse presses or releases the left button. clicks is 2 for the second half of a double click.
func (b *tab) mouse(kind input.DispatchMouseEventType, x, y float64, clicks int) {
	b.Helper()
	b.do(chromedp.MouseEvent(kind, x, y, chromedp.ButtonLeft, chromedp.ClickCount(clicks)))
}

// followLink changes the address, and waits until the page has followed it.
func (b *tab) followLink(fragment string) {
	b.Helper()
	b.eval(fmt.Sprintf(`await new Promise(done => {
		history.replaceState(null, "", "#elsewhere");
		addEventListener("hashchange", () => done(novarec.shown), {once: true});
		location.hash = %q;
	})`, fragment))
}

// reload opens the present address afresh.
func (b *tab) reload() {
	b.Helper()
	b.do(chromedp.Reload())
	b.eval("await novarec.shown")
}
