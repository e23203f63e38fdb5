package triage

import (
	"path"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/cause/pairing"
)

func TestMatchesGetShortDistinctNames(t *testing.T) {
	const ids = "-9E3779B97F4A0001-1afbe300adc348988d00bd38d5920830.novarec"
	for _, test := range []struct{ files, want []string }{
		{[]string{"match.novarec"}, []string{"match.novarec"}},
		{[]string{"in/bug-1.zip/m.novarec", "in/bug-2.zip/m.novarec"}, []string{"bug-1.zip", "bug-2.zip"}},
		{[]string{"a/x.novaplay", "b/y.novaplay"}, []string{"x.novaplay", "y.novaplay"}},
		{[]string{"in/m.novarec", "in/bug/m.novarec"}, []string{"m.novarec", "bug"}},
		{[]string{"a/relay/m.novarec", "b/relay/m.novarec"}, []string{"a/relay", "b/relay"}},
		{[]string{"night/match-0910" + ids, "night/match-0911" + ids + ".gz"}, []string{"match-0910", "match-0911"}},
		{[]string{"x/m.novarec", "x/m.novarec", "../m.novaplay"}, []string{"m.novarec", "m.novarec (2)", "m.novaplay"}},
	} {
		var matches []*pairing.Match
		for _, name := range test.files {
			m := &pairing.Match{Recording: &pairing.File{Name: name}}
			if path.Ext(name) == ".novarec" {
				m.Diagnostics[0] = &pairing.File{Name: path.Dir(name) + "/slot0.novadiag"}
			}
			matches = append(matches, m)
		}
		if got := namesOf(matches); !slices.Equal(got, test.want) {
			t.Errorf("%q are named %q", test.files, got)
		}
	}
}
