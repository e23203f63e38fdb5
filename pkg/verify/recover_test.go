package verify_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/replayfile"
	"github.com/novarec/novarec/pkg/verify"
)

func TestRecoverKeepsEveryWholeTick(t *testing.T) {
	tiny := samples.Tiny()
	for _, format := range []recording.Format{recording.Relay, recording.Replay} {
		whole := tiny[format]
		for _, lost := range []int{1, 14, 200} {
			cut := whole[:len(whole)-lost]
			salvage, err := verify.Recover(cut)
			if err != nil {
				t.Fatal(err)
			}
			want := verify.OK
			if format == recording.Relay && parse(cut).Desync == nil {
				want = verify.Incomplete
			}
			expect(t, verify.Check(parse(salvage.Data), verify.Options{}), want, "", nil)
			restored := lost > 1 || bytes.Equal(salvage.Data, whole)
			if salvage.LastTick != parse(cut).LastTick || len(salvage.Supplied) != 1 || !restored {
				t.Errorf("%s less %d bytes: at tick %d with %q", format, lost, salvage.LastTick, salvage.Supplied)
			}
		}
		salvage, err := verify.Recover(append(bytes.Clone(whole), "junk"...))
		if err != nil || !bytes.Equal(salvage.Data, whole) || salvage.DroppedBytes != 4 {
			t.Errorf("%s with junk behind it: %v", format, err)
		}
	}
}

func TestRecoverExcusesNoRefutedReplay(t *testing.T) {
	sound := samples.Tiny()[recording.Replay]
	r := parse(sound)
	writer := replayfile.NewWriter(r.Fingerprint, r.Snapshot)
	for frame := range r.Frames() {
		writer.Frame(frame)
	}
	refuted := writer.Finish(^*r.FinalHash)
	flipped := func(data []byte, fromEnd int) []byte {
		data = bytes.Clone(data)
		data[len(data)-fromEnd] ^= 1
		return data
	}
	for name, c := range map[string]struct{ input, want []byte }{
		"the chain hash is cut":         {refuted[:len(refuted)-1], refuted},
		"the chain hash is gone":        {refuted[:len(refuted)-8], refuted},
		"the chain hash is wiped":       {slices.Concat(refuted[:len(refuted)-8], make([]byte, 99)), refuted},
		"the chain hash is damaged":     {flipped(refuted, 3), refuted},
		"half the final hash is left":   {refuted[:len(refuted)-12], nil},
		"a sound final hash is cut":     {sound[:len(sound)-12], sound},
		"a sound final hash is damaged": {flipped(sound, 12), sound},
	} {
		salvage, err := verify.Recover(c.input)
		if (err != nil) != (c.want == nil) || err == nil && !bytes.Equal(salvage.Data, c.want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// Whatever a crash or a power cut does to a relay's file, the recovered file
// holds only what the relay wrote, and claims no ending that the relay did not.
func TestRecoverInventsNothing(t *testing.T) {
	const endMarkerSize, sectorSize = 14, 512
	random := rand.New(rand.NewPCG(9, 3))
	files := testdata()
	for _, name := range []string{"match.novarec", "desync/match.novarec"} {
		whole := files[name]
		original := parse(whole)
		headerSize := novarec2.NewWriter(original.Fingerprint, original.Snapshot).Size()
		for range 100 {
			at := headerSize + sectorSize + random.IntN(len(whole)-endMarkerSize-headerSize-sectorSize)
			sector := at / sectorSize * sectorSize
			afterHole := whole[min(len(whole), at+sectorSize):]
			for harm, damaged := range map[string][]byte{
				"cut":                whole[:at],
				"cut and padded":     slices.Concat(whole[:at], make([]byte, 4096)),
				"zeros to the end":   slices.Concat(whole[:at], make([]byte, len(whole)-at)),
				"a hole":             slices.Concat(whole[:at], make([]byte, sectorSize), afterHole),
				"last sector zeroed": slices.Concat(whole[:sector], make([]byte, entryEnd(whole, at)-sector)),
			} {
				salvage, err := verify.Recover(damaged)
				if err != nil {
					t.Fatalf("%s, %s at %d: %v", name, harm, at, err)
				}
				sealed, entries := parse(salvage.Data), salvage.Data[:len(salvage.Data)-endMarkerSize]
				if !bytes.HasPrefix(whole, entries) {
					t.Fatalf("%s, %s at %d: the entries are not the relay's", name, harm, at)
				}
				status := verify.Check(sealed, verify.Options{NoPlayback: true}).Status
				if sealed.Desync == nil && status != verify.Incomplete {
					t.Fatalf("%s, %s at %d: sealed as %s", name, harm, at, sealed.End.Reason)
				}
				if sound := parse(whole[:sector]).LastTick; sealed.LastTick+1 < sound {
					t.Fatalf("%s, %s at %d: kept only %d of %d ticks", name, harm, at, sealed.LastTick, sound)
				}
			}
		}
	}
}

// entryEnd returns the first offset from at on where an entry ends.
func entryEnd(data []byte, at int) int {
	var file novarec2.File
	for size := at; file.SoundSize < at; size++ {
		_ = file.Extend(data[:size])
	}
	return file.SoundSize
}

func TestZerosInventNoCommandForAnyReader(t *testing.T) {
	whole := testdata()["match.novarec"]
	given := map[string]bool{}
	for record := range parse(whole).Commands() {
		given[string(record.Bytes())] = true
	}
	for at := len(whole) - 600; at < len(whole); at++ {
		for record := range parse(slices.Concat(whole[:at], make([]byte, 512))).Commands() {
			if !given[string(record.Bytes())] {
				t.Fatalf("zeros from offset %d on make up %s", at, record)
			}
		}
	}
}
