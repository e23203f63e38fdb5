package builds_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sites"
)

// load writes pairs of a name and a text to a folder, and loads that.
func load(t *testing.T, pairs ...string) (builds.List, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	for pair := range slices.Chunk(pairs, 2) {
		if err := os.WriteFile(pair[0], []byte(pair[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return builds.Load(".")
}

func mustLoad(t *testing.T, pairs ...string) builds.List {
	t.Helper()
	list, err := load(t, pairs...)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func describe(b *builds.Build) string {
	return fmt.Sprintln(b.Name, b.Base, b.Change, b.ExchangedHash, b.Base.Rules.ChangesTo(b.Rules),
		b.Rules.Build, b.Setup, b.Rules.Terrain.Cells())
}

func TestAStoredFileKeepsItsMeaningHoweverItIsSaved(t *testing.T) {
	const want = "sprint-22 75973d3 a balance pass no_ingress [execution.stop_clears=moving+attack_target " +
		"economy.caps_credits=off economy.harvest_rate=3 construction.anchor_roles=HQ+Power " +
		"construction.sites_have_role=off production.legion.basic_infantry.cost=75 movement.separation_weight=0.75 " +
		"combat.kinetic_against_light_percent=60] " +
		"{2 3 4 5 6 Q16_16_V2 20 Other 04b822119b9e8537 cfc69850592b5d63 0000000000000001} " +
		"{2500 [{1 {7 9} 12000} {4 {100 84} 9000}] [{5 5} {110 110}] [{14 8} {105 111}]} [[50 50] [50 51]]\n"
	stored, err := os.ReadFile(filepath.Join("testdata", "format1.toml"))
	if err != nil {
		t.Fatal(err)
	}
	windows := strings.ReplaceAll(string(stored), "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	written := mustLoad(t, "a.toml", string(stored))[len(builds.All)].Text(builds.Comments{
		"head": "A comment\nof two lines", "economy.harvest_rate": strings.Repeat("long ", 50), "foot": "a \x1b bell",
	})
	for form, text := range map[string]string{
		"as stored": string(stored), "Notepad": "\ufeff" + windows, "PowerShell": wide,
		"written again": string(written),
	} {
		if got := describe(mustLoad(t, "a.TOML", text)[len(builds.All)]); got != want {
			t.Errorf("%s:\n got %q\nwant %q", form, got, want)
		}
	}
}

func TestAMistakeGetsItsFileItsLineAndASuggestion(t *testing.T) {
	for _, mistake := range []struct{ text, want string }{
		{"\nbsae = 'adff15f'", `2: unknown key "bsae"; did you mean "base"?`},
		{"[rule]\n", `1: unknown key "rule"; did you mean "rules"?`},
		{"economy.harvest_rate = 3", `1: unknown key "economy" here; it belongs under [rules]`},
		{"[rules]\nbase = 'adff15f'", `2: there is no rule "base"; that key belongs at the top`},
		{
			"[rules]\n\neconomy.harvest_rat = 3",
			`3: there is no rule "economy.harvest_rat"; did you mean economy.harvest_rate`,
		},
		{"[rules.economy]\nharvest_rate = -3", `2: economy.harvest_rate takes a whole number from 0 to`},
		{"[rules]\neconomy.harvest_rate = true", `2: economy.harvest_rate takes a whole number`},
		{"[rules]\neconomy.harvest_rate = nan", `2: economy.harvest_rate takes a whole number`},
		{"[rules]\neconomy.caps_credits = off", `2: "economy.caps_credits = off" is not valid TOML`},
		{"[rules]\neconomy.harvest_rate = 3\n'Economy.harvest_rate' = 4", `3: economy.harvest_rate is given twice`},
		{"name = 'x'\nname = 'y'", `2: `},
		{"[opening]\nhqs = [[4, 4], [5, 5]]", `2: an HQ has no room`},
		{"change = \"caf\xe9\"", `1: "change = \"caf\xe9\"" is not valid TOML: save the file as UTF-8`},
		{"rules = 3", `1: rules takes a table; not 3`},
		{"name = \"a\\u001b[2J\"", `1: name takes text in quotes`},
		{"name = '31fdeba'", `1: the name "31fdeba" is taken by the built-in build adff15f`},
		{
			"\nbase = 'adf15f'",
			`2: the base "adf15f" is neither built in nor in a file given with --builds; did you mean "adff15f"?`,
		},
		{"base = 'a'", `1: the bases form a circle: a -> a`},
		{"format = 2\nnew = 1", `1: this file has format 2, which needs a newer novarec`},
		{
			"exchanged_hash = 'noingress'",
			`1: "noingress" is no form of the exchanged hash; did you mean "no_ingress"?`,
		},
		{"[fingerprint]\nrules_hash = 12", `2: fingerprint.rules_hash takes 16 hex digits`},
		{"[opening]\ncredits = 1.5", `2: opening.credits takes a whole number`},
		{"[opening]\nfields = [\n{id = 1, x = 1, y = 1},\n]", `3: a field needs all of`},
		{
			"[[opening.fields]]\nid=1\nx=1\ny=1\nreserve=1\n[[opening.fields]]\nid=1\nx=1\ny=1\nreserve=1",
			`6: two fields have the id 1`,
		},
		{
			"[terrain]\nblocked = [\n[1, 1],\n[1, 128],\n]",
			`4: terrain.blocked takes a whole number from 0 to 127; not 128`,
		},
		{"[terrain]\nblocked = [\n[1, 1],\n[1],\n]", `4: terrain.blocked takes cells of two numbers each`},
		{"NOVAREC2\x00", ` not a build file`},
		{strings.Repeat("#", 2<<20), ` too large`},
		{"a = " + strings.Repeat("[", 500_000), `1: `},
	} {
		text, want := mistake.text, "a.toml:"+mistake.want
		if _, err := load(t, "a.toml", text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.60q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestRefusesMoreGeneratedRulesThanCanBeOn(t *testing.T) {
	var lines []string
	for _, p := range rules.Generated()[:sites.MostChanges+1] {
		lines = append(lines, fmt.Sprintf("rules.%q = %q\n", p.Name, p.Format(1)))
	}
	full, extra := strings.Join(lines[1:], ""), lines[0]
	// A rule that is on already takes no more room.
	list := mustLoad(t, "a.toml", full, "b.toml", "base = 'a'\n"+lines[1])
	if on := list[len(list)-1].Rules.Sites.On(); len(on) != sites.MostChanges {
		t.Errorf("%d generated rules are on", len(on))
	}
	for line, files := range map[string][]string{
		"a.toml:9: ": {"a.toml", full + extra},
		"b.toml:2: ": {"a.toml", full, "b.toml", "base = 'a'\n" + extra},
	} {
		want := line + "a build and its bases can change at most 8 generated rules"
		if _, err := load(t, files...); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestFilesBuildOnEachOtherInAnyOrder(t *testing.T) {
	list := mustLoad(t,
		"a.toml", "base = 'b'\nrules.economy.harvest_reach = 2",
		"b.toml", "rules.economy.harvest_rate = 3\nfingerprint.rules_hash = '0000000000000007'",
		"c.toml", "base = '75973d3'")
	b, a, c := list[12], list[13], list[14]
	if a.Name != "a" || a.Base != b || a.Rules.Economy.HarvestRate != 3 || a.Rules.Build.RulesHash != 7 {
		t.Errorf("a does not build on b: %s", describe(a))
	}
	if got := builds.Names(builds.Between(a, c)); !slices.Equal(got, []string{"adff15f", "b", "a", "c"}) {
		t.Errorf("between a and c lie %v", got)
	}
	if again, err := builds.Load(".", "b.toml"); len(again) != len(list) {
		t.Errorf("a file that is named twice gives %v: %v", again, err)
	}
	if _, err := load(
		t,
		"a.toml",
		"",
		"b.toml",
		"name = 'A'",
	); err == nil ||
		!strings.Contains(err.Error(), "in a.toml") {
		t.Errorf("two builds of one name give %v", err)
	}
}

func TestChangedFiguresThatGiveAFingerprintAreItsBuild(t *testing.T) {
	changes, _ := rules.ParseChanges("production.legion.basic_infantry.cost=75")
	stated := rules.Current.With(changes...).Fingerprint(rules.CurrentHashing)
	if family, _ := builds.All.Family(stated); family != nil {
		t.Errorf("without the change, the family is %v", family)
	}
	if family, _ := builds.All.Family(stated, changes...); !slices.Contains(family, builds.Newest) {
		t.Errorf("with the change, the family is %v", family)
	}
	list := mustLoad(t, "a.toml", "[rules]\nproduction.legion.basic_infantry.cost = 75")
	if family, _ := list.Family(stated); !slices.Equal(family, list[12:]) {
		t.Errorf("with the file, the family is %v", family)
	}
}

func TestAnOpeningRulesOutOnlyBuildsThatPlayAlikeOrOnOtherTerrain(t *testing.T) {
	list := mustLoad(t, "poor.toml", "opening.credits = 1", "rate.toml", "rules.economy.harvest_rate = 3",
		"wall.toml", "terrain.blocked = [[50, 50]]")
	for writer, want := range map[string]string{
		"adff15f": "4cdcf07 75973d3 adff15f rate", "poor": "poor rate", "wall": "wall",
	} {
		build, _ := list.Find(writer)
		got, _ := list.Candidates(build.Opening(1, factions).Fingerprint(3))
		if strings.Join(builds.Names(got), " ") != want {
			t.Errorf("the opening of %s leaves %v, want %s", writer, got, want)
		}
	}
}
