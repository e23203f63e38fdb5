package novarec2_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"reflect"
	"testing"

	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/snapshot"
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

func TestEachLimitIsWhereTheGameHasIt(t *testing.T) {
	type match struct {
		delay, ticks nova.Tick
		orders       int
		end          novarec2.End
	}
	stopped := novarec2.End{Reason: novarec2.ServerStopped}
	for m, want := range map[match]nova.Code{
		{1, 1, 1, stopped}:   "",
		{0, 1, 0, stopped}:   nova.InputDelayUnsupported,
		{60, 60, 1, stopped}: "",
		{61, 61, 0, stopped}: nova.InputDelayUnsupported,
		{3, 3, 256, stopped}: "",
		{3, 3, 257, stopped}: nova.RecordCountExceeded,

		{3, 3, 0, novarec2.End{Reason: 0}}:                                                nova.EndInvalid,
		{3, 3, 0, novarec2.End{Reason: novarec2.RecordingLimitExceeded, TerminalTick: 4}}: "",
		{3, 3, 0, novarec2.End{Reason: novarec2.RecordingLimitExceeded + 1}}:              nova.EndInvalid,
		{3, 3, 0, novarec2.End{Reason: novarec2.PeerLost, TerminalTick: 4}}:               nova.EndInvalid,
		{3, 3, 0, novarec2.End{Reason: novarec2.Desynced}}:                                nova.EndInvalid,
	} {
		_, header := sample(t)
		header.Fingerprint.InputDelayTicks = m.delay
		writer := novarec2.NewWriter(header.Fingerprint, header.Snapshot)
		for tick := nova.Tick(1); tick <= m.ticks; tick++ {
			frame := &command.Frame{Tick: tick}
			for i := 0; tick == m.ticks && i < m.orders; i++ {
				frame.Records = append(frame.Records, command.New(
					command.Header{EnqueueTick: tick - m.delay, TargetTick: tick, Sequence: nova.Sequence(i + 1)},
					command.Payload{Kind: command.Sell, Actors: []nova.EntityID{1024}}))
			}
			writer.Add(novarec2.Entry{Frame: frame})
		}
		file, err := novarec2.Parse(writer.Finish(m.end))
		problem, _ := errors.AsType[*nova.Error](err)
		if want == "" && (err != nil || file.RecordCount != m.orders || file.LastTick != m.ticks) ||
			want != "" && (problem == nil || problem.Code != want) {
			t.Errorf("%+v gives %v, want %q", m, err, want)
		}
	}
}

func TestTheFirstFrameDatesASnapshotOfAnUnknownKernelBlock(t *testing.T) {
	_, header := sample(t)
	initial := snapshot.New([]snapshot.Block{{ID: nova.BlockKernel, Content: []byte{2}}})
	header.Fingerprint.InitialStateHash = initial.StateHash
	writer := novarec2.NewWriter(header.Fingerprint, initial)
	writer.Add(novarec2.Entry{Frame: &command.Frame{Tick: 8}})
	if file, err := novarec2.Parse(writer.Finish(novarec2.End{Reason: novarec2.PeerLost})); err != nil ||
		file.FirstTick != 7 {
		t.Errorf("it begins at tick %d: %v", file.FirstTick, err)
	}
}
