package words

import "testing"

func TestAFileNameSurvivesEachShell(t *testing.T) {
	for _, c := range []struct{ name, unix, windows string }{
		{"bug/match-1.novarec", "bug/match-1.novarec", "bug/match-1.novarec"},
		{"-", "-", "-"},
		{"-o", "./-o", "./-o"},
		{"Bob's match & more.zip", `"Bob's match & more.zip"`, `"Bob's match & more.zip"`},
		{`C:\bugs\a.zip`, `'C:\bugs\a.zip'`, `"C:\bugs\a.zip"`},
		{"$(it's)", `'$(it'\''s)'`, `"?(it's)"`},
		{"%PATH%", `"%PATH%"`, `"?PATH?"`},
	} {
		unix, windows := shellArgument(c.name, false), shellArgument(c.name, true)
		if unix != c.unix || windows != c.windows {
			t.Errorf("%s gives %s and %s, want %s and %s", c.name, unix, windows, c.unix, c.windows)
		}
	}
}
