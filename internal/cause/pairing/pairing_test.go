package pairing_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/novarec/novarec/internal/cause/pairing"
	"github.com/novarec/novarec/internal/cause/repro"
	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/verify"
)

// play gives a match of one seed whose players differ by their own seed. It desyncs at tick 150 if faulty is set.
func play(players uint64, faulty bool) lockstep.Files {
	m := samples.Network(1, 200)
	m.Seed, m.Pace = players, 2
	if faulty {
		m.Tampers[1] = samples.Before(120, func(s *state.State) { s.Economy.Players[0].Credits++ })
	}
	return m.Play()
}

var healthy, rematch, desync, otherDesync = once(1, false), once(2, false), once(3, true), once(4, true)

func once(players uint64, faulty bool) func() lockstep.Files {
	return sync.OnceValue(func() lockstep.Files { return play(players, faulty) })
}

func parse(data []byte) *recording.Recording {
	r, _ := recording.Parse(data)
	return r
}

func cut(data []byte, bytes int) []byte { return data[:len(data)-bytes] }

func converted(t *testing.T, data []byte, to *nova.Tick) []byte {
	out, err := repro.Convert(t.Context(), parse(data), to, player.Options{})
	if err != nil || out.Data == nil {
		t.Fatal(out, err)
	}
	return out.Data
}

func recovered(data []byte) []byte {
	salvage, _ := verify.Recover(data)
	return salvage.Data
}

// withoutLastCommands drops the commands of the last tick that has any, and ends the recording with that tick.
func withoutLastCommands(data []byte, drop bool) []byte {
	file, _ := novarec2.Parse(data)
	last := slices.MaxFunc(slices.Collect(parse(data).Commands()), command.Compare).TargetTick()
	writer := novarec2.NewWriter(file.Fingerprint, file.Snapshot)
	for entry := range file.Entries() {
		if entry.Frame != nil && entry.Frame.Tick == last {
			if drop {
				entry.Frame.Records = nil
			}
			writer.Add(entry)
			break
		}
		writer.Add(entry)
	}
	return writer.Finish(novarec2.End{Reason: novarec2.RecordingLimitExceeded})
}

type folder map[string][]byte

func (files folder) sort(names []string) ([]*pairing.Match, []pairing.Stray) {
	var inputs []*pairing.File
	for _, name := range names {
		f := pairing.NewFile(name, parse(files[name]), nil)
		f.ReadHeader(files[name])
		inputs = append(inputs, f)
	}
	return pairing.Sort(inputs)
}

// describe gives the files of each match, with its copies in brackets.
func describe(matches []*pairing.Match) string {
	names := func(files []*pairing.File) (list []string) {
		for _, f := range files {
			list = append(list, f.Name)
		}
		return list
	}
	var all []string
	for _, m := range matches {
		copies := slices.Sorted(slices.Values(names(m.Copies())))
		all = append(all, fmt.Sprint(strings.Join(names(m.Files()), "+"), copies))
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func TestWhichFilesAreOneMatch(t *testing.T) {
	whole, bad := healthy().Recording, desync()
	local := func(players uint64) []byte {
		return bot.Replay(samples.Network(1, 0).Start, bot.Plan{Seed: players, Ticks: 100, Pace: 2})
	}
	newer := samples.Network(1, 200)
	newer.Hashing = [2]lockstep.Hashing{{Form: state.NoIngress}, {Form: state.NoIngress}}
	newer.Tampers[1] = samples.Before(70, func(s *state.State) { s.Economy.Fields[0].Remaining++ })
	other := newer.Play()
	for name, c := range map[string]struct {
		files folder
		want  string
	}{
		"a report": {
			folder{"r": bad.Recording, "0": bad.Diagnostics[0], "1": bad.Diagnostics[1]}, "r+0+1[]",
		},
		"another form of hash": {
			folder{"r": other.Recording, "0": other.Diagnostics[0], "1": other.Diagnostics[1]}, "r+0+1[]",
		},
		"a partial":          {folder{"r": whole, "p": cut(whole, 300)}, "r[p]"},
		"a cut in the state": {folder{"r": whole, "p": whole[:1000]}, "r[p]"},
		"a recovered file":   {folder{"r": whole, "p": recovered(cut(whole, 300))}, "r[p]"},
		"a conversion":       {folder{"r": whole, "c": converted(t, whole, nil)}, "r[c]"},
		"short conversions": {
			folder{"c": converted(t, whole, nil), "d": converted(t, whole, new(nova.Tick(90)))}, "c[d]",
		},
		"a conversion and a partial": {folder{"p": cut(whole, 300), "c": converted(t, whole, nil)}, "p[c]"},
		"a converted diagnostic": {
			folder{"0": bad.Diagnostics[0], "c": converted(t, bad.Diagnostics[0], nil)}, "0[c]",
		},
		"cut diagnostics": {
			folder{"r": bad.Recording, "0": cut(bad.Diagnostics[0], 40), "1": bad.Diagnostics[1][:500]}, "r+0[1]",
		},
		"a diagnostic twice": {folder{"0": bad.Diagnostics[0], "cut": cut(bad.Diagnostics[0], 40)}, "0[cut]"},
		"a recording cut before the desync": {
			folder{"r": cut(bad.Recording, 900), "0": bad.Diagnostics[0], "1": bad.Diagnostics[1]}, "r+0+1[]",
		},
		"a rematch":              {folder{"a": whole, "b": rematch().Recording}, "a[] b[]"},
		"a converted rematch":    {folder{"a": whole, "b": converted(t, rematch().Recording, nil)}, "a[] b[]"},
		"two local matches":      {folder{"a": local(1), "b": local(2)}, "a[] b[]"},
		"diagnostics of rematch": {folder{"0": bad.Diagnostics[0], "1": otherDesync().Diagnostics[1]}, "0[] 1[]"},
		"commands that differ only in the last tick": {
			folder{"a": withoutLastCommands(whole, false), "b": withoutLastCommands(whole, true)}, "a[] b[]",
		},
	} {
		names := slices.Sorted(maps.Keys(c.files))
		for range 2 {
			if matches, _ := c.files.sort(names); describe(matches) != c.want {
				t.Errorf("%s, as %v: got %s, want %s", name, names, describe(matches), c.want)
			}
			slices.Reverse(names)
		}
	}
}

func TestCopyingCuttingAndConvertingLeaveTheCountOfMatches(t *testing.T) {
	originals := folder{"a": healthy().Recording, "b": rematch().Recording, "local": samples.Local(150)}
	for name, match := range map[string]lockstep.Files{"c": desync(), "d": otherDesync()} {
		originals[name+"0"], originals[name+"1"] = match.Diagnostics[0], match.Diagnostics[1]
	}
	originals["c"] = desync().Recording
	sources := slices.Sorted(maps.Keys(originals))
	for seed := range uint64(40) {
		random, files := rand.New(rand.NewPCG(seed, 0)), maps.Clone(originals)
		for i := range 6 {
			name := sources[random.IntN(len(sources))]
			data := files[name]
			switch random.IntN(4) {
			case 0:
				data = data[:random.IntN(len(data))]
			case 1:
				data = cut(data, random.IntN(600))
			case 2:
				data = converted(t, data, new(nova.Tick(1+random.IntN(100))))
			}
			files[fmt.Sprintf("copy %d of %s", i, name)] = data
		}
		names := slices.Sorted(maps.Keys(files))
		random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		matches, strays := files.sort(names)
		placed := len(strays)
		for _, m := range matches {
			placed += len(m.Files())
		}
		if len(matches) != 5 || placed != len(files) {
			t.Errorf("seed %d: %d of %d files have a place, in %s", seed, placed, len(files), describe(matches))
		}
	}
}
