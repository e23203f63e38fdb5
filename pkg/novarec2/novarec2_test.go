package novarec2_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"reflect"
	"testing"

	"github.com/novarec/novarec/pkg/novarec2"
)

func sample(t *testing.T) ([]byte, *novarec2.File) {
	data, err := os.ReadFile("../../testdata/desync/match.novarec")
	if err != nil {
		t.Fatal(err)
	}
	file, err := novarec2.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return data, file
}

func TestWritingTheEntriesGivesTheSameBytes(t *testing.T) {
	data, file := sample(t)
	writer := novarec2.NewWriter(file.Fingerprint, file.Snapshot)
	for entry := range file.Entries() {
		writer.Add(entry)
	}
	if !bytes.Equal(writer.Finish(*file.End), data) {
		t.Error("the bytes differ")
	}
}

func TestAFileThatGrowsInSmallStepsReadsLikeTheWhole(t *testing.T) {
	data, whole := sample(t)
	var growing novarec2.File
	for length := 0; length < len(data); length += 11 {
		if err := growing.Extend(data[:length]); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Fatalf("%d bytes give %v", length, err)
		}
	}
	if err := growing.Extend(data); err != nil || !reflect.DeepEqual(&growing, whole) {
		t.Errorf("it has %d commands up to tick %d: %v", growing.RecordCount, growing.LastTick, err)
	}
}
