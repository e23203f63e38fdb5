package words

import (
	"runtime"
	"strings"
	"unicode"
)

// ShellArgument makes a file name fit for a suggested command. It uses double
// quotes where it can, since cmd.exe, PowerShell and the Unix shells all take those.
func ShellArgument(name string) string { return shellArgument(name, runtime.GOOS == "windows") }

func shellArgument(name string, onWindows bool) string {
	if len(name) > 1 && name[0] == '-' {
		name = "./" + name
	}
	needsQuotes := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./:", r)
	}
	switch {
	case !strings.ContainsFunc(name, needsQuotes):
		return name
	case onWindows:
		// No quoting keeps these from both of its shells. novarec expands the wildcard itself.
		return `"` + strings.Map(func(r rune) rune {
			if strings.ContainsRune("$`%\"“”„", r) {
				return '?'
			}
			return r
		}, name) + `"`
	case strings.ContainsAny(name, "$`!\"\\"): // a Unix shell reads these even in double quotes
		return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
	}
	return `"` + name + `"`
}
