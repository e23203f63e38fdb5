package learn_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/cause/learn"
	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

func gameFile(t *testing.T, path string) *recording.Recording {
	t.Helper()
	file, err := new(files.Finder).One(path)
	if err != nil {
		t.Fatal(err)
	}
	return file.Recording()
}

func TestLearnsTheGamesNextBuilds(t *testing.T) {
	for folder, want := range map[string]struct {
		changes []string
		form    state.HashForm
		fields  int
	}{
		"n1": {fields: 5, changes: []string{
			"production.legion.basic_infantry.cost=75", "combat.alliance.basic_infantry.damage=12",
			"economy.legion.harvester.cargo=320",
			"construction.alliance.barracks.build_ticks=150", "production.legion.light_tank.max_health=520",
		}},
		"n2": {fields: 5, changes: []string{
			"economy.harvest_rate=3", "combat.kinetic_against_light_percent=60", "construction.sell_refund_percent=60",
		}},
		"n3":           {fields: 11},
		"n4":           {fields: 5, form: state.NoIngress},
		"n4/canonical": {fields: 5, form: state.NothingInFlight},
	} {
		t.Run(folder, func(t *testing.T) {
			result := learn.Learn(
				t.Context(),
				evidenceOf(gameFile(t, corpus.Path(t, "next", folder, "healthy-1.novarec.gz"))),
				learn.Options{Name: "next"},
			)
			requireBuild(t, result, buildWith(want.changes...))
			known, err := builds.All.Parse("next.toml", result.Build.Text(nil))
			if err != nil {
				t.Fatal(err)
			}
			stored := known[len(known)-1]
			if stored.ExchangedHash != want.form || len(stored.Setup.Fields) != want.fields ||
				len(result.Unconfirmed) > 0 {
				t.Errorf("the build is\n%s", result.Build.Text(nil))
			}
			if !plays(stored, gameFile(t, corpus.Path(t, "next", folder, "healthy-2.novarec.gz"))) {
				t.Error("the second match does not play under it")
			}
		})
	}
}

func TestLearnsNoRuleForTerrainNewCodeOrDamage(t *testing.T) {
	forged, _ := filepath.Glob(filepath.Join(corpus.Path(t, "damaged"), "forged-*"))
	unexplained := []string{
		corpus.Path(
			t,
			"next",
			"n3",
			"terrain",
			"healthy-1.novarec.gz",
		),
		corpus.Path(t, "next", "n5", "healthy-1.novarec.gz"),
		corpus.Path(t, "next", "n6", "healthy-1.novarec.gz"),
		corpus.Path(t, "damaged", "forged-payload.novarec"),
		corpus.Path(t, "damaged", "forged-checkpoint.novarec"),
		corpus.Path(t, "damaged", "forged-result.novaplay"),
	}
	for _, path := range slices.Concat(unexplained[:3], forged) {
		if r := gameFile(t, path); r.Format != recording.Diagnostic {
			result := learn.Learn(t.Context(), evidenceOf(r), learn.Options{Work: learn.DefaultWork / 10})
			if len(result.Changes) > 0 || result.IsComplete() && slices.Contains(unexplained, path) {
				t.Errorf("%s: the result is %+v", path, result)
			}
			hasSplash := path == unexplained[1]
			if hasSplash && !slices.Contains(result.Problems[0].AtWork, rules.Combat) {
				t.Errorf("%s: the systems at work are %v", path, result.Problems[0].AtWork)
			}
		}
	}
}

func TestTheGamesTerrainPlaysWithABuildFile(t *testing.T) {
	text := "terrain.blocked = ["
	for x := range 128 {
		for y := range 128 {
			if dx, dy := max(x-62, 62-x), max(y-62, 62-y); (max(dx, dy) == 11 || max(dx, dy) == 12) && min(dx, dy) > 2 {
				text += fmt.Sprintf("[%d, %d],", x, y)
			}
		}
	}
	known, err := builds.All.Parse("wall.toml", []byte(text+"]"))
	if err != nil {
		t.Fatal(err)
	}
	r := gameFile(t, corpus.Path(t, "next", "n3", "terrain", "healthy-1.novarec.gz"))
	result := learn.Learn(t.Context(), evidenceOf(r), learn.Options{Playing: player.Options{Builds: known}})
	requireBuild(t, result, known[len(known)-1])
	if result.Build.Opening(r.Fingerprint.StartSeed, [2]nova.Faction(r.Fingerprint.SlotFaction[:])).
		Hash() !=
		r.Fingerprint.InitialStateHash {
		t.Error("the learned opening is not the recording's")
	}
}
