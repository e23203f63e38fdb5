package replayfile_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"testing"

	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/replayfile"
	"github.com/novarec/novarec/pkg/snapshot"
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
	for _, c := range []struct {
		lostBytes, lostFrames int
		keepsFinalHash        bool
	}{{1, 0, true}, {8, 0, true}, {9, 0, false}, {trailerSize, 0, false}, {trailerSize + 1, 1, false}} {
		file, err := replayfile.Parse(data[:len(data)-c.lostBytes])
		if !errors.Is(err, io.ErrUnexpectedEOF) || file.FrameCount != whole.FrameCount-c.lostFrames {
			t.Errorf("less %d bytes it has %d of %d frames: %v", c.lostBytes, file.FrameCount, whole.FrameCount, err)
		}
		if kept := file.FinalHash != nil && *file.FinalHash == *whole.FinalHash; kept != c.keepsFinalHash {
			t.Errorf("less %d bytes the final hash is %v", c.lostBytes, file.FinalHash)
		}
	}
}

func TestAFinalHashThatTheRestOfItsChainHashDeniesIsDropped(t *testing.T) {
	data, _ := sample(t)
	data[len(data)-9]++
	if file, err := replayfile.Parse(data[:len(data)-1]); err == nil || file.FinalHash != nil {
		t.Errorf("the final hash is %v: %v", file.FinalHash, err)
	}
}

// withFrame returns a replay of one frame, for tick 1, whose orders all have this result.
func withFrame(header *replayfile.File, result command.Result, payloads ...command.Payload) []byte {
	frame := command.Frame{Tick: 1}
	for i, payload := range payloads {
		record := command.New(command.Header{TargetTick: 1, Sequence: nova.Sequence(i + 1)}, payload)
		frame.Records = append(frame.Records, record)
		frame.Results = append(frame.Results, result)
	}
	writer := replayfile.NewWriter(header.Fingerprint, header.Snapshot)
	writer.Frame(&frame)
	return writer.Finish(7)
}

func codeOf(err error) nova.Code {
	if problem, is := errors.AsType[*nova.Error](err); is {
		return problem.Code
	}
	return ""
}

var sell = command.Payload{Kind: command.Sell, Actors: []nova.EntityID{1024}}

func TestEveryResultCodeRoundTripsAndNoOtherReads(t *testing.T) {
	_, header := sample(t)
	for result := range command.RejectedOnCooldown + 2 {
		file, err := replayfile.Parse(withFrame(header, result, sell))
		if result == 0 || result > command.RejectedOnCooldown {
			if codeOf(err) != nova.UnknownResultCode {
				t.Errorf("%s gives %v", result, err)
			}
			continue
		}
		var frame command.Frame
		if cursor := file.Cursor(); err != nil || !cursor.Next(&frame) || frame.Results[0] != result {
			t.Errorf("%s reads back as %v: %v", result, frame.Results, err)
		}
	}
}

func TestAFrameHoldsUpTo256Commands(t *testing.T) {
	_, header := sample(t)
	for count, want := range map[int]nova.Code{256: "", 257: nova.RecordCountExceeded} {
		_, err := replayfile.Parse(withFrame(header, command.Applied, slices.Repeat([]command.Payload{sell}, count)...))
		if codeOf(err) != want {
			t.Errorf("%d commands give %v, want %q", count, err, want)
		}
	}
}

// A newer build's command may be as short or as long as the format allows, and have a result of its own.
func TestANewerBuildsCommandsAndResultsAreKept(t *testing.T) {
	_, header := sample(t)
	header.Snapshot = snapshot.New(append(slices.Clone(header.Snapshot.Blocks), snapshot.Block{ID: 108}))
	header.Fingerprint.InitialStateHash = header.Snapshot.StateHash
	const longest = command.MaxRecordSize - command.HeaderSize
	for size, want := range map[int]nova.Code{0: "", longest: "", longest + 1: nova.RecordLengthInvalid} {
		_, err := replayfile.Parse(withFrame(header, 9, command.Payload{Kind: 18, Raw: make([]byte, size)}))
		if codeOf(err) != want {
			t.Errorf("a payload of %d bytes gives %v, want %q", size, err, want)
		}
	}
}
