// Package corpus gives tests the files that the game itself wrote. They are not
// part of the project: the variable NOVAREC_CORPUS names their folder.
package corpus

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/novarec/novarec/pkg/recording"
)

// Path returns a path inside the corpus, and skips the test if there is none.
func Path(tb testing.TB, parts ...string) string {
	tb.Helper()
	root := os.Getenv("NOVAREC_CORPUS")
	if root == "" {
		tb.Skip("NOVAREC_CORPUS is not set, so there are no files from the game to check against")
	}
	return filepath.Join(append([]string{root}, parts...)...)
}

// Bytes reads a file of the corpus.
func Bytes(tb testing.TB, parts ...string) []byte {
	tb.Helper()
	data, err := os.ReadFile(Path(tb, parts...))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// Recording parses a file of the corpus, damaged or not.
func Recording(tb testing.TB, parts ...string) *recording.Recording {
	tb.Helper()
	r, _ := recording.Parse(Bytes(tb, parts...))
	return r
}

// Manifest reads a list of expectations, which must not be empty.
func Manifest[Entry any](tb testing.TB, parts ...string) (entries []Entry) {
	tb.Helper()
	if err := json.Unmarshal(Bytes(tb, parts...), &entries); err != nil || len(entries) == 0 {
		tb.Fatalf("%v has %d entries: %v", parts, len(entries), err)
	}
	return entries
}
