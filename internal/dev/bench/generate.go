//go:build linux

package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/replayfile"
)

func generate(folder string) {
	write := func(name string, data []byte) {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600)); err != nil {
			log.Fatal(err)
		}
	}
	relay, replay := largest()
	write("large.novarec", relay)
	write("large.novaplay", replay)
	write("bomb.gz", append(gzipped([]byte(novarec2.Magic)), bytes.Repeat(gzipped(make([]byte, 1<<20)), 600)...))
	match := samples.Network(1, 3000).Play().Recording
	for i := range 1000 {
		write(fmt.Sprintf("folder/%d.novarec", i), match)
	}
	long := marching(50, 30000)
	write("ticks-3000", marching(50, 3000))
	write("ticks-30000", long)
	write("diverged", withoutLastCommand(long))
	write("units-100", marching(50, 2000))
	write("units-1000", marching(500, 2000))
}

func gzipped(data []byte) []byte {
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	must(writer.Write(data))
	_ = writer.Close() // a buffer cannot fail
	return out.Bytes()
}

// largest fills both formats to the size limit, with eight orders to three units in each tick.
func largest() (relay, replay []byte) {
	k := bot.Armies(1, 3)
	fingerprint, initial := k.Fingerprint(1), k.State().Snapshot()
	relayWriter, replayWriter := novarec2.NewWriter(fingerprint, initial), replayfile.NewWriter(fingerprint, initial)
	for tick := nova.Tick(1); relayWriter.Size() < nova.MaxFileSize-1024; tick++ {
		frame := command.Frame{Tick: tick}
		for i := range uint32(8) {
			frame.Records = append(frame.Records, command.New(
				command.Header{
					EnqueueTick: tick - 1, TargetTick: tick, Sequence: 8*nova.Sequence(tick) + nova.Sequence(i),
				},
				command.Payload{
					Kind: command.Move, Actors: []nova.EntityID{1028, 1030, 1032}, X: nova.Fixed(20+i) << 16,
					Y: 30 << 16,
				}))
			frame.Results = append(frame.Results, command.Applied)
		}
		relayWriter.Add(novarec2.Entry{Frame: &frame})
		// A replay's frame is 7 bytes longer, so it is full sooner.
		if relayWriter.Size()+7*int(tick) < nova.MaxFileSize-1024 {
			replayWriter.Frame(&frame)
		}
	}
	return relayWriter.Finish(novarec2.End{Reason: novarec2.PeerLost}), replayWriter.Finish(0)
}

// marching keeps two armies in step without their meeting, so that the load stays even.
func marching(units int, ticks nova.Tick) []byte {
	k := bot.Armies(1, units)
	writer := replayfile.NewWriter(k.Fingerprint(1), k.State().Snapshot())
	for tick := range ticks {
		for slot := range nova.Slot(2) {
			if squad := int(tick % 100); squad < units/10 {
				order := command.Payload{
					Kind: command.Move, X: nova.Fixed(12+4*(squad%8)+80*int(slot)) << 16,
					Y: nova.Fixed(20+3*(squad/8)+60*int(tick/100%2)) << 16,
				}
				for i := range 10 {
					order.Actors = append(order.Actors, nova.EntityID(1028+2*(10*squad+i)+int(slot)))
				}
				(&bot.Session{Kernel: k, Slot: slot, Delay: 1}).Issue(order)
			}
		}
		k.RunWith(k.Seal(tick + 1))
		records, results := k.Executed()
		writer.Frame(&command.Frame{Tick: k.Tick(), Records: records, Results: results})
	}
	return writer.Finish(k.Hash())
}

func withoutLastCommand(data []byte) []byte {
	r := must(recording.Parse(data))
	writer, left := replayfile.NewWriter(r.Fingerprint, r.Snapshot), r.RecordCount
	for frame := range r.Frames() {
		left -= len(frame.Records)
		if left == 0 && len(frame.Records) > 0 {
			frame.Records = frame.Records[:len(frame.Records)-1]
		}
		writer.Frame(frame)
	}
	return writer.Finish(0)
}
