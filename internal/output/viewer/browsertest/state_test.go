package browsertest

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

func skirmish() string { return generated("skirmish.novaplay") }

// openSampled shows the skirmish on a page that leaves out ticks and events.
func openSampled(t *testing.T) *tab {
	t.Helper()
	return open(t, page{path: generated("sampled.html")}, "")
}

// shownFields lists the page's values under the paths that the state has for them.
const shownFields = `Object.fromEntries(Object.entries({
	entities: "entities", slots: "economy.players", fields: "economy.fields", sites: "construction.sites",
	repairs: "construction.repairs", producers: "production.producers",
}).flatMap(([name, path]) => {
	const { run } = viewer.scene, table = run.tables[name];
	const rows = [...Array(table.rows).keys()].filter(row => name === "slots" || run.uses(table, row));
	return rows.flatMap(row => table.columns.map(column =>
		[path + "[" + row + "]." + column.name, String(run.exact(name, row, column.name))]));
}))`

var (
	heldTable = regexp.MustCompile(`^(entities|economy\.\w+|construction\.(sites|repairs)|production\.producers)\[`)
	// The page has these only by way of the entity's index and position.
	impliedField  = regexp.MustCompile(`\.(id\.index|origin_.)$`)
	countedTables = map[string]string{"construction.site_count": "sites", "construction.repair_count": "repairs"}
)

// expectState compares what the page shows with every field that it should have of what dump prints.
func (b *tab) expectState(tick int, dumpArgs ...string) {
	b.Helper()
	b.expect(shownTick, fmt.Sprint(tick))
	var shown map[string]string
	b.decode(shownFields, &shown)
	compared := 0
	dumped := novarec(b, append([]string{"dump", "--table=fields", "--format=json"}, dumpArgs...)...)
	for line := range strings.Lines(dumped) {
		var field struct {
			Path  string
			Value json.RawMessage
		}
		if err := json.Unmarshal([]byte(line), &field); err != nil {
			b.Fatal(err)
		}
		if table, isCount := countedTables[field.Path]; isCount {
			b.expect(`viewer.scene.run.rows("`+table+`").length`, string(field.Value))
		}
		if !heldTable.MatchString(field.Path) || impliedField.MatchString(field.Path) {
			continue
		}
		got, listed := shown[field.Path]
		if !listed && strings.HasSuffix(field.Path, ".active") {
			got = "0"
		}
		compared++
		if want := strings.Trim(string(field.Value), `"`); got != want {
			b.Fatalf("at tick %d, the page has %q for %s, which is %s", tick, got, field.Path, want)
		}
	}
	if compared == 0 {
		b.Fatal("no field was compared")
	}
}

// expectSkirmishAt also compares every fog cell.
func (b *tab) expectSkirmishAt(tick int) {
	b.Helper()
	b.expectState(tick, fmt.Sprint("--at=", tick), skirmish())
	fog, err := os.ReadFile(generated("skirmish.fog"))
	if err != nil {
		b.Fatal(err)
	}
	const shownFog = `[0, 1].map(team => viewer.scene.fogCells(team).join("")).join("")`
	if b.eval(shownFog) != strings.Fields(string(fog))[tick] {
		b.Fatalf("at tick %d, the fog is wrong", tick)
	}
}

func (b *tab) seek(tick int) {
	b.Helper()
	b.eval(fmt.Sprintf("viewer.seek(%d)", tick))
}

func TestThePageHasTheExactStateInEitherDirection(t *testing.T) {
	b := open(t, viewPage(t, skirmish()), "")
	for _, tick := range []int{0, 1, 600, 333, 332, 77, 451} {
		b.seek(tick)
		b.expectSkirmishAt(tick)
	}
	b.expect(`find(".notice").hidden`, "true")
}

func TestASampledPageSaysSoAndStaysExact(t *testing.T) {
	b := openSampled(t)
	var kept []int
	b.decode("viewer.side.ticks", &kept)
	b.expectText(".note", fmt.Sprintf("sampled: it leaves out %d ticks", 601-len(kept)))
	before, after := kept[len(kept)-3], kept[len(kept)-2]
	if before < 450 || after == before+1 {
		t.Fatalf("the ticks kept are %v", kept)
	}
	b.seek(after - 1)
	b.expectText(".notice", fmt.Sprintf("Sampled: this is tick %d, and the next one kept is %d", before, after))
	b.expectSkirmishAt(before)
	b.click(".transport", "Step forward")
	b.expectSkirmishAt(after)
	b.seek(600)
	b.expectSkirmishAt(600)
}

func TestAStretchBeginsWithItsOwnState(t *testing.T) {
	b := open(t, viewPage(t, "--from=201", "--to=250", skirmish()), "")
	b.expectSkirmishAt(201)
	b.seek(600)
	b.expectSkirmishAt(250)
}

func TestASiteOfAnOldBuildCountsAsABuilding(t *testing.T) {
	b := open(t, viewPage(t, generated("oldest-build.novaplay")), "#tick=60")
	const sites = `[...viewer.scene.entities.values()].filter(each => each.site && each.owner === 0)`
	b.expect(sites+`.length > 0 && `+sites+`.every(site => site.stored.role === 0)`, "true")
	// The builder is the one unit, and there is no army.
	buildings := b.eval("1 + " + sites + ".length")
	b.expect(`[...find(".players tr + tr").cells].slice(3).map(cell => cell.innerText)`, "1,0,"+buildings)
}

func TestTheTicksThatAHashRefutesAreMarkedUnverified(t *testing.T) {
	b := open(t, viewPage(t, "--keep-going", generated("refuted.novarec")), "#list=all")
	b.expect("viewer.match.lastTick", "1000")
	var first int
	b.decode("viewer.match.firstUnverified", &first)
	b.expectText("header", fmt.Sprintf("after tick %d (", first-1))
	b.seek(first - 1)
	b.expect(`[find(".notice").hidden, find(".whose").hidden]`, "true,true")
	for _, tick := range []int{first, 1000} {
		b.seek(tick)
		b.expectText(".notice", "Unverified")
		b.expectText(".whose", "Unverified")
	}
	b.expect(`all(".events .rows span").slice(-20).every(row => row.innerText.endsWith("(unverified)"))`, "true")
}

func TestTheGamesLongMatchIsSmallAndExact(t *testing.T) {
	match := inCorpus(t, "shipped/45-minutes.novarec.gz")
	p := viewPage(t, match)
	info, err := os.Stat(p.path)
	if err != nil || info.Size() >= 3_000_000 || strings.Contains(p.printed, "leaves out") {
		t.Errorf("the page is large or sampled: %v, %v, %s", info, err, p.printed)
	}
	open(t, p, "#tick=40:00.1").expectState(24001, "--at=24001", match)
}
