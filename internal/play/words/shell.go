package words

import (
	"strings"
	"unicode"
)

// ShellArgument makes a file name fit for a suggested shell command.
func ShellArgument(name string) string {
	if len(name) > 1 && name[0] == '-' {
		name = "./" + name
	}
	needsQuotes := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./:", r)
	}
	if !strings.ContainsFunc(name, needsQuotes) {
		return name
	}
	return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
}
