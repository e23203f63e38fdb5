package samples_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/novarec/novarec/internal/dev/samples"
)

var update = flag.Bool("update", false, "write the testdata folder anew")

func TestTestdataIsWhatTheGeneratorWrites(t *testing.T) {
	for name, data := range samples.Testdata() {
		path := filepath.Join("..", "..", "..", "testdata", name)
		if *update {
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				t.Fatal(err)
			} else if err := os.WriteFile(path, data, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if stored, err := os.ReadFile(path); err != nil || !bytes.Equal(stored, data) {
			t.Errorf("%s is out of date (%v): run make testdata", name, err)
		}
	}
}
