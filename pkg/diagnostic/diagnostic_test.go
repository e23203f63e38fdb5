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
		ticks = append(ticks, frame.Tick)
		records = append(records, frame.Records...)
	}
	if !slices.Equal(ticks, []nova.Tick{5, 9}) || !bytes.Equal(diagnostic.Encode(1, file.Snapshot, records), sample()) {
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
