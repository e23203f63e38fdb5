package replayfile_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"testing"

	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/replayfile"
)

func sample(t *testing.T) ([]byte, *replayfile.File) {
	data, err := os.ReadFile("../../testdata/local.novaplay")
	if err != nil {
		t.Fatal(err)
	}
	file, err := replayfile.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return data, file
}

func TestWritingTheFramesGivesTheSameBytes(t *testing.T) {
	data, file := sample(t)
	writer := replayfile.NewWriter(file.Fingerprint, file.Snapshot)
	var frame command.Frame
	for cursor := file.Cursor(); cursor.Next(&frame); {
		writer.Frame(&frame)
	}
	if !bytes.Equal(writer.Finish(*file.FinalHash), data) {
		t.Error("the bytes differ")
	}
}

func TestACutFileKeepsItsWholeFrames(t *testing.T) {
	const trailerSize = 16
	data, whole := sample(t)
	for lostBytes, lostFrames := range map[int]int{1: 0, trailerSize: 0, trailerSize + 1: 1} {
		file, err := replayfile.Parse(data[:len(data)-lostBytes])
		if !errors.Is(err, io.ErrUnexpectedEOF) || file.FinalHash != nil ||
			file.FrameCount != whole.FrameCount-lostFrames {
			t.Errorf("less %d bytes it has %d of %d frames: %v", lostBytes, file.FrameCount, whole.FrameCount, err)
		}
	}
}
