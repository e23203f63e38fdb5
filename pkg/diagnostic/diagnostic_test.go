package diagnostic_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/diagnostic"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// atTick50 has as much of a kernel block as tells the tick.
var atTick50 = snapshot.New([]snapshot.Block{{ID: nova.BlockKernel, Content: []byte{1, 50, 0, 0, 0}}})

// sample has slot 1's diagnostic with commands at ticks 5, 5 and 9.
func sample() []byte {
	var records []command.Record
	for i, tick := range []nova.Tick{5, 5, 9} {
		header := command.Header{TargetTick: tick, Sequence: nova.Sequence(i + 1)}
		records = append(records, command.New(header, command.Payload{
			Kind: command.Sell, Actors: []nova.EntityID{1024},
		}))
	}
	return diagnostic.Encode(1, atTick50, records)
}

func TestTheCommandsComeBackByTick(t *testing.T) {
	file, err := diagnostic.Parse(sample())
	if err != nil || file.Slot != 1 || file.Tick != 50 {
		t.Fatalf("read %+v: %v", file, err)
	}
	var frame command.Frame
	var ticks []nova.Tick
	var records []command.Record
	for cursor := file.Cursor(); cursor.Next(&frame); {
		ticks = append(ticks, slices.Repeat([]nova.Tick{frame.Tick}, len(frame.Records))...)
		records = append(records, frame.Records...)
	}
	if !slices.Equal(ticks, []nova.Tick{5, 5, 9}) ||
		!bytes.Equal(diagnostic.Encode(1, file.Snapshot, records), sample()) {
		t.Errorf("read %v at ticks %v", records, ticks)
	}
}

func TestACutFileKeepsItsStateAndItsWholeCommands(t *testing.T) {
	data := sample()
	file, err := diagnostic.Parse(data[:len(data)-1])
	if !errors.Is(err, io.ErrUnexpectedEOF) || file.RecordCount != 2 || file.Snapshot.StateHash != atTick50.StateHash {
		t.Errorf("read %+v: %v", file, err)
	}
}

func sell(tick nova.Tick, slot nova.Slot, sequence nova.Sequence) command.Record {
	header := command.Header{TargetTick: tick, Slot: slot, Sequence: sequence}
	return command.New(header, command.Payload{Kind: command.Sell, Actors: []nova.EntityID{1024}})
}

func TestEachLimitIsWhereTheGameHasIt(t *testing.T) {
	type records = []command.Record
	for _, c := range []struct {
		name    string
		writer  nova.Slot
		records records
		want    nova.Code
	}{
		{"no commands", 0, nil, ""},
		{"the last writer", 7, nil, ""},
		{"a writer past it", 8, nil, nova.SlotInvalid},
		{"the last issuer", 0, records{sell(5, 7, 1)}, ""},
		{"an issuer past it", 0, records{sell(5, 8, 1)}, nova.RecordBindingInvalid},
		{"the tick of the desync", 0, records{sell(50, 0, 1)}, ""},
		{"the tick after it", 0, records{sell(51, 0, 1)}, nova.RecordBindingInvalid},
		{"sequence 0", 0, records{sell(5, 0, 0)}, nova.RecordBindingInvalid},
		{"a gap in the sequence", 0, records{sell(5, 0, 1), sell(6, 0, 3)}, ""},
		{"a repeated sequence", 0, records{sell(5, 0, 1), sell(6, 0, 1)}, nova.RecordBindingInvalid},
		{"a sequence for each slot", 0, records{sell(5, 0, 1), sell(5, 1, 1)}, ""},
		{"slots out of order", 0, records{sell(5, 1, 1), sell(5, 0, 1)}, nova.NonCanonicalRecordOrder},
	} {
		file, err := diagnostic.Parse(diagnostic.Encode(c.writer, atTick50, c.records))
		problem, _ := errors.AsType[*nova.Error](err)
		switch {
		case c.want == "" && (err != nil || file.RecordCount != len(c.records) || file.Slot != c.writer):
			t.Errorf("%s: read %+v: %v", c.name, file, err)
		case c.want != "" && (problem == nil || problem.Code != c.want):
			t.Errorf("%s: got %v, want %s", c.name, err, c.want)
		case c.want == nova.RecordBindingInvalid && *problem.Tick != c.records[len(c.records)-1].TargetTick():
			t.Errorf("%s: the problem is placed at tick %d", c.name, *problem.Tick)
		}
	}
}

func TestAWrongHeaderOrCountIsPlacedAtItsField(t *testing.T) {
	const slotAt, tickAt, hashAt, snapshotAt = 9, 10, 14, 22
	countAt := snapshotAt + 4 + len(atTick50.Bytes())
	const recordSize = 4 + 24
	for _, c := range []struct {
		at     int
		value  byte
		want   nova.Code
		offset int
	}{
		{slotAt, 8, nova.SlotInvalid, slotAt},
		{tickAt, 51, nova.SnapshotIdentityMismatch, tickAt},
		{hashAt, 0, nova.SnapshotIdentityMismatch, tickAt},
		{countAt, 2, nova.TrailingBytes, countAt + 4 + 2*recordSize},
		{countAt, 4, nova.RecordCountInvalid, countAt},
	} {
		data := sample()
		data[c.at] = c.value
		_, err := diagnostic.Parse(data)
		if problem, _ := errors.AsType[*nova.Error](err); problem == nil || problem.Code != c.want ||
			*problem.Offset != c.offset {
			t.Errorf("byte %d as %d gives %v, want %s at %#x", c.at, c.value, err, c.want, c.offset)
		}
	}
}
