package render_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/novarec/novarec/internal/render"
	"github.com/novarec/novarec/internal/report"
	"github.com/novarec/novarec/internal/table"
	"github.com/novarec/novarec/internal/testkit/samples"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/triage"
)

const hostile = "=cmd|'x',\"\x1b[2J\n\u009b\u202e\xff</script><img src=x onerror=alert(1)>"

func printed(format render.Format, use func(*render.Printer)) string {
	var out bytes.Buffer
	p := render.New(&out, format, false)
	use(p)
	_ = p.Flush()
	return out.String()
}

func TestTextStaysText(t *testing.T) {
	r, _ := recording.Parse(samples.Tiny()[recording.Relay][:3000])
	info := func(p *render.Printer) { p.Info(report.Describe(hostile, r)) }
	if text := printed(render.Table, info); strings.ContainsAny(text, "\x1b\u009b\u202e") || !strings.Contains(text, `\x1b[2J\n\u009b\u202e\xff`) {
		t.Errorf("the terminal gets %q", text)
	}
	dump := func(p *render.Printer) {
		p.Dump(&table.Table{Columns: []table.Column{{Name: "text"}}, Rows: slices.Values([][]table.Cell{{{Kind: table.Text, Text: hostile}}})})
	}
	for _, text := range []string{printed(render.JSON, info), printed(render.JSON, dump)} {
		if !json.Valid([]byte(text)) || strings.Count(text, "\n") != 1 {
			t.Errorf("this is not one line of JSON: %q", text)
		}
	}
	if rows, err := csv.NewReader(strings.NewReader(printed(render.CSV, dump))).ReadAll(); err != nil || !strings.HasPrefix(rows[1][0], "'=cmd|'x',\"") {
		t.Errorf("the CSV reads as %q: %v", rows, err)
	}
}

func TestProgressShowsOnlyOnATerminalAndOnlyWhenSlow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, terminal := range []bool{true, false} {
			var out bytes.Buffer
			track := render.NewMeter(&out, terminal).Job("match", 4).Track(1)
			track(1, 4)
			if out.Len() > 0 {
				t.Errorf("quick work shows %q", &out)
			}
			time.Sleep(4 * time.Second)
			track(2, 4)
			if strings.Contains(out.String(), " 25% of all,  50%  match 2 of 4") != terminal {
				t.Errorf("with terminal %v, slow work shows %q", terminal, &out)
			}
			track(1, 4002)
			track(2, 4002)
			if strings.Contains(out.String(), "minutes") {
				t.Errorf("a new step is judged by the clock of the last: %q", &out)
			}
			time.Sleep(4 * time.Second)
			track(3, 4002)
			if !strings.Contains(out.String(), "about 133 minutes more") {
				t.Errorf("hours of work are announced as %q", &out)
			}
		}
	})
}

// probe moves the slider, and writes into the page what the tick, the table and the canvases then show.
const probe = `<script>
const slider = document.querySelector("input"), seen = [];
for (const tick of [slider.min, slider.max]) {
  slider.value = tick;
  slider.dispatchEvent(new Event("input"));
  const [, expected, actual] = [...document.querySelectorAll("canvas")].map(c => c.toDataURL());
  seen.push([document.querySelector("output").textContent, expected === actual ? "alike" : "unlike", document.querySelector(".now td").textContent].join(" "));
}
document.title = seen.join("; ") + "; images " + document.images.length;
</script>`

func TestThePageWorksInABrowser(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("NOVAREC_BROWSER_REQUIRED") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("chromium is not on the PATH")
	}
	var files []triage.File
	for name, data := range samples.Testdata() {
		if r, _ := recording.Parse(data); strings.HasPrefix(name, "desync/") {
			files = append(files, triage.File{Name: hostile + name, Recording: r})
		}
	}
	matches, _ := triage.Gather(files)
	var page bytes.Buffer
	if err := render.Page(&page, []render.TriagedMatch{{Report: matches[0].Triage(t.Context(), triage.Options{Scene: true})}}, nil); err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	path := filepath.Join(folder, "report.html")
	if err := os.WriteFile(path, append(page.Bytes(), probe...), 0o600); err != nil {
		t.Fatal(err)
	}
	flags := strings.Fields("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --dump-dom")
	if os.Geteuid() == 0 { // the sandbox does not start under root
		flags = append(flags, "--no-sandbox")
	}
	dom, err := exec.CommandContext(t.Context(), browser, append(flags, "--user-data-dir="+folder, "file://"+path)...).Output()
	const want = "<title>tick 1900 (3:10.0) alike BasicInfantry #19; tick 1950 (3:15.0) unlike BasicInfantry #19; images 0</title>"
	if got := regexp.MustCompile("<title>.*</title>").Find(dom); err != nil || string(got) != want {
		t.Errorf("got %s (%v)", got, err)
	}
}
