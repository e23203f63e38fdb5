package player_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sites"
	"github.com/novarec/novarec/internal/play/player"
)

func TestRulesMayNotTurnOffAGeneratedRuleOfABuildFile(t *testing.T) {
	rule := func(site int, value rules.Value) string {
		return rules.Change{Parameter: rules.Generated()[site], Value: value}.String()
	}
	var text strings.Builder
	for _, p := range rules.Generated()[2 : sites.MostChanges+1] {
		fmt.Fprintf(&text, "rules.%q = %q\n", p.Name, p.Format(1))
	}
	path := filepath.Join(t.TempDir(), "seven.toml")
	if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	const refusal = "at most 8 generated rules can be changed at once, and build seven already changes 7"
	for _, c := range []struct {
		build     string
		rules     []string
		isRefused bool
	}{
		{"", []string{rule(0, 1), rule(2, 1), "economy.harvest_rate=3"}, false},
		{"", []string{rule(0, 1), rule(1, 1)}, true},
		{"seven", []string{rule(0, 1), rule(1, 1)}, true},
		{"seven", []string{rule(2, 0), rule(0, 1), rule(1, 1)}, false},
		{builds.Newest.Name, []string{rule(0, 1), rule(1, 1)}, false},
	} {
		_, err := player.ParseOptions(c.build, c.rules, path)
		if (err != nil) != c.isRefused || err != nil && !strings.HasPrefix(err.Error(), refusal) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
