package viewer_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/output/render"
	"github.com/novarec/novarec/internal/output/viewer"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

func viewOf(t testing.TB, r *recording.Recording, options viewer.Options) render.View {
	t.Helper()
	match, err := viewer.Record(t.Context(), r, options)
	if err != nil {
		t.Fatal(err)
	}
	return render.View{File: "match", Recording: r, Match: match}
}

// skirmish is a fight on a map whose width fills no whole word, with more credits than a float holds.
func skirmish(t *testing.T) *recording.Recording {
	t.Helper()
	k := bot.Skirmish(5, state.Size{Width: 70, Height: 45, Capacity: 200, Teams: 2}, 25)
	k.Edit(func(s *state.State) { s.Economy.Players[1].Credits = math.MaxInt64 / 1001 })
	r, err := recording.Parse(bot.Replay(k, bot.Plan{Seed: 5, Ticks: 600, Pace: 2, Folly: 0.1}))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func stateAt(t *testing.T, r *recording.Recording, tick nova.Tick) *state.State {
	t.Helper()
	p, problem := player.Open(r)
	if problem == nil {
		problem = p.SkipTo(tick)
	}
	if problem != nil {
		t.Fatal(problem)
	}
	return p.Kernel.State()
}

// shownFields lists the page's values under the paths that the state has for them.
const shownFields = `Object.fromEntries(Object.entries({
	entities: "entities", slots: "economy.players", fields: "economy.fields", sites: "construction.sites",
	repairs: "construction.repairs", producers: "production.producers",
}).flatMap(([name, path]) => [...rowsBySubject(viewer.scene.run, name).values()].flatMap(row =>
	Object.entries(row).map(([column, value]) => [path + "[" + row.index + "]." + column, String(value)]))))`

var (
	heldTable = regexp.MustCompile(`^(entities|economy\.\w+|construction\.(sites|repairs)|production\.producers)\[`)
	// The page has these only by way of the entity's index and position.
	impliedField = regexp.MustCompile(`\.(id\.index|origin_.)$`)
)

// expectState compares what the page shows with every field of s that it should have, and with every fog cell.
func (b *tab) expectState(s *state.State) {
	b.Helper()
	b.expect(`find(".tick input").value`, fmt.Sprint(s.Kernel.Tick))
	var shown map[string]string
	b.decode(shownFields, &shown)
	compared := 0
	for _, field := range s.Fields() {
		path := field.Path.String()
		if !heldTable.MatchString(path) || impliedField.MatchString(path) {
			continue
		}
		got, listed := shown[path]
		if !listed && field.Path.Name == "active" {
			got = "0"
		}
		compared++
		if got != fmt.Sprint(field.Raw) {
			b.Fatalf("at tick %d, the page has %q for %s, which is %d", s.Kernel.Tick, got, path, field.Raw)
		}
	}
	if compared == 0 {
		b.Fatal("no field was compared")
	}
	b.expect(`["sites", "repairs"].map(name => viewer.scene.run.rows(name).length)`,
		fmt.Sprintf("%d,%d", len(s.Construction.Sites), len(s.Construction.Repairs)))
	for team := range s.Vision.Teams {
		var cells strings.Builder
		for n := range int(s.Vision.Width) * int(s.Vision.Height) {
			cells.WriteByte('0' + byte(s.Vision.CellField(team, n).Raw))
		}
		if b.eval(fmt.Sprintf(`fogCells(viewer.match, viewer.scene.run, %d).join("")`, team)) != cells.String() {
			b.Fatalf("at tick %d, the fog of team %d is wrong", s.Kernel.Tick, team)
		}
	}
}

func (b *tab) seek(tick nova.Tick) {
	b.Helper()
	b.eval(fmt.Sprintf("viewer.seek(%d)", tick))
}

func TestThePageHasTheExactStateInEitherDirection(t *testing.T) {
	r := skirmish(t)
	b := open(t, viewOf(t, r, viewer.Options{}).WritePage, "")
	for _, tick := range []nova.Tick{0, 1, 600, 333, 332, 77, 451} {
		b.seek(tick)
		b.expectState(stateAt(t, r, tick))
	}
	b.expect(`find(".notice").hidden`, "true")
}

func TestASampledPageSaysSoAndStaysExact(t *testing.T) {
	r := skirmish(t)
	view := viewOf(t, r, viewer.WithBudget(30_000))
	b := open(t, view.WritePage, "")
	b.expectText(".warning", fmt.Sprintf("sampled: it leaves out %d ticks", view.Match.SkippedTicks))
	var kept []nova.Tick
	b.decode("viewer.match.run.ticks", &kept)
	before, after := kept[len(kept)-3], kept[len(kept)-2]
	if len(kept)+view.Match.SkippedTicks != 601 || before < 450 || after == before+1 {
		t.Fatalf("the ticks kept are %v", kept)
	}
	b.seek(after - 1)
	b.expectText(".notice", fmt.Sprintf("Sampled: this is tick %d, and the next one kept is %d", before, after))
	b.expectState(stateAt(t, r, before))
	b.click(".transport", "Step forward")
	b.expectState(stateAt(t, r, after))
	b.seek(600)
	b.expectState(stateAt(t, r, 600))
}

func TestAStretchBeginsWithItsOwnState(t *testing.T) {
	r := skirmish(t)
	b := open(t, viewOf(t, r, viewer.Options{From: new(nova.Tick(201)), To: new(nova.Tick(250))}).WritePage, "")
	b.expectState(stateAt(t, r, 201))
	b.seek(600)
	b.expectState(stateAt(t, r, 250))
}

func TestTheGamesLongMatchIsSmallAndExact(t *testing.T) {
	r := longMatch(t)
	view := viewOf(t, r, viewer.Options{})
	var page bytes.Buffer
	if err := view.WritePage(&page); err != nil {
		t.Fatal(err)
	}
	if m := view.Match; page.Len() >= 3_000_000 || m.SkippedTicks+m.SkippedEvents > 0 {
		t.Errorf("the page has %d bytes, without %d ticks and %d events", page.Len(), m.SkippedTicks, m.SkippedEvents)
	}
	b := open(t, view.WritePage, "#tick=40:00.1")
	b.expectState(stateAt(t, r, 24001))
}

func BenchmarkLongMatch(b *testing.B) {
	r := longMatch(b)
	var page bytes.Buffer
	for b.Loop() {
		page.Reset()
		if err := viewOf(b, r, viewer.Options{}).WritePage(&page); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(page.Len())/1e6, "MB/page")
}

func longMatch(t testing.TB) *recording.Recording {
	t.Helper()
	unpacked, err := gzip.NewReader(bytes.NewReader(corpus.Bytes(t, "shipped", "45-minutes.novarec.gz")))
	if err != nil {
		t.Fatal(err)
	}
	r, err := recording.Read(unpacked)
	if err != nil {
		t.Fatal(err)
	}
	return r
}
