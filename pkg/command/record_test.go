package command_test

import (
	"encoding/hex"
	"reflect"
	"strings"
	"testing"

	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

var (
	header = command.Header{EnqueueTick: 7, TargetTick: 10, Slot: 1, Sequence: 0x0102}
	pair   = []nova.EntityID{0x401, 0x802}
	single = pair[:1]
)

// golden has each kind's payload, written out from the game's layout.
var golden = map[command.Kind]struct {
	command.Payload
	bytes string
}{
	command.Move: {
		command.Payload{Actors: pair, X: 0x18000, Y: -1}, "0200 01040000 02080000 00800100 ffffffff",
	},
	command.Stop:                 {command.Payload{Actors: pair}, "0200 01040000 02080000"},
	command.AttackTarget:         {command.Payload{Actors: single, Target: 0x403}, "0100 01040000 03040000"},
	command.Harvest:              {command.Payload{Actors: single, Field: 5}, "0100 01040000 0500"},
	command.ReturnCargo:          {command.Payload{Actors: single}, "0100 01040000"},
	command.PlaceBuilding:        {command.Payload{Definition: 22, GridX: 3, GridY: 0x104}, "1600 0300 0401"},
	command.CancelConstruction:   {command.Payload{Actors: single}, "01040000"},
	command.Repair:               {command.Payload{Actors: single, Target: 0x400}, "0100 01040000 00040000"},
	command.Sell:                 {command.Payload{Actors: single}, "01040000"},
	command.QueueUnit:            {command.Payload{Actors: single, Definition: 12, Count: 2}, "01040000 0c00 0200"},
	command.CancelProduction:     {command.Payload{Actors: single, QueueIndex: 4}, "01040000 0400"},
	command.SetRallyPoint:        {command.Payload{Actors: single, X: 1, Y: 0x20000}, "01040000 01000000 00000200"},
	command.InstallDefenseModule: {command.Payload{Actors: single, Module: 9}, "01040000 0900"},
}

func TestEveryKindHasGoldenBytesAndRoundTrips(t *testing.T) {
	for kind := command.Move; !kind.IsSessionAction(); kind++ {
		t.Run(kind.String(), func(t *testing.T) {
			c, listed := golden[kind]
			c.Kind = kind
			if !listed {
				t.Fatal("this kind has no case")
			}
			payload, _ := hex.DecodeString(strings.ReplaceAll(c.bytes, " ", ""))
			want := append([]byte{
				byte(20 + len(payload)), 0, 7, 0, 0, 0, 10, 0, 0, 0, 1, 2, 1, 0, 0, byte(kind), 0, 1,
				byte(len(payload)), 0,
			}, payload...)
			if got := command.New(header, c.Payload).Bytes(); string(got) != string(want) {
				t.Fatalf("got %x, want %x", got, want)
			}
			record, reason := command.Parse(want)
			var decoded command.Payload
			record.Decode(&decoded)
			read := command.Header{
				EnqueueTick: record.EnqueueTick(), TargetTick: record.TargetTick(), Slot: record.Slot(),
				Sequence: record.Sequence(),
			}
			if reason != 0 || record.Validate() != 0 || read != header || !reflect.DeepEqual(decoded, c.Payload) {
				t.Errorf("read %+v %+v: %s, %s", read, decoded, reason, record.Validate())
			}
		})
	}
}

func TestAPayloadOfAnyOtherLengthIsMalformed(t *testing.T) {
	for kind, c := range golden {
		c.Kind = kind
		whole := command.New(header, c.Payload).Bytes()
		for length := command.HeaderSize; length <= len(whole)+4; length++ {
			data := append(whole[:len(whole):len(whole)], 0, 0, 0, 0)[:length]
			if _, reason := command.Parse(data); (reason == 0) != (length == len(whole)) {
				t.Errorf("%s in %d bytes is framed as %s", kind, length, reason)
			}
			data[0], data[18] = byte(length), byte(length-command.HeaderSize)
			record, _ := command.Parse(data)
			if (record.Validate() == command.PayloadMalformed) == (length == len(whole)) {
				t.Errorf("%s with its lengths set to %d is %s", kind, length, record.Validate())
			}
		}
	}
}

func TestAnIDOfGenerationZeroIsInvalid(t *testing.T) {
	for kind, c := range golden {
		c.Kind, c.Actors = kind, []nova.EntityID{1023}
		if kind != command.PlaceBuilding && command.New(header, c.Payload).Validate() != command.InvalidEntityID {
			t.Errorf("%s takes it as an actor", kind)
		}
		if c.Target != 0 {
			c.Actors, c.Target = single, 0
			if command.New(header, c.Payload).Validate() != command.InvalidEntityID {
				t.Errorf("%s takes it as a target", kind)
			}
		}
	}
}
