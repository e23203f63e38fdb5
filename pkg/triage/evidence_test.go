package triage_test

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/diagnostic"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/triage"
	"github.com/novarec/novarec/pkg/verify"
)

// A rematch is one of several matches with one seed and opening.
type rematch struct {
	// files are the diagnostics of slots 0 and 1, and then the recording.
	files  [3][]byte
	faulty []nova.Slot
}

// losing plays a match in which a client never runs, nor lists, the last command before the desync at tick 150.
func losing(m lockstep.Match, slot nova.Slot) lockstep.Files {
	m.Tampers[slot] = richer(120, 4)
	sound, _ := recording.Parse(m.Play().Diagnostics[1-slot])
	commands := slices.Collect(sound.Commands())
	if len(commands) == 0 || commands[len(commands)-1].TargetTick() <= 100 {
		return m.Play()
	}
	lost := commands[len(commands)-1]
	m.Tampers[slot] = both(richer(120, 4), func(_ *sim.Kernel, batch []command.Record) []command.Record {
		return slices.DeleteFunc(batch, lost.Equal)
	})
	files := m.Play()
	own, _ := recording.Parse(files.Diagnostics[slot])
	files.Diagnostics[slot] = diagnostic.Encode(slot, own.Snapshot,
		slices.DeleteFunc(slices.Collect(own.Commands()), lost.Equal))
	return files
}

// rematches all desync at tick 150, by a fault or a lost command on either slot, and their players differ.
func rematches() (all []rematch) {
	for i := range uint64(8) {
		m := samples.Network(7, 150)
		m.Seed, m.Pace = 100+i, 3
		slot := nova.Slot(i % 2)
		m.Tampers[slot] = richer(120, 4)
		files := m.Play()
		if i%4 >= 2 {
			files = losing(m, slot)
		}
		all = append(all, rematch{
			[3][]byte{files.Diagnostics[0], files.Diagnostics[1], files.Recording}, []nova.Slot{slot},
		})
	}
	return all
}

// mistreat returns a file as it may arrive: whole, cut, padded or recovered. It is nil if it never does.
func mistreat(random *rand.Rand, data []byte) []byte {
	cut := data[:len(data)-1-random.IntN([]int{4, 60, 900}[random.IntN(3)])]
	switch random.IntN(6) {
	case 0:
		return nil
	case 1, 2:
		return cut
	case 3:
		return slices.Concat(data, make([]byte, 1+random.IntN(600)))
	case 4:
		if salvage, err := verify.Recover(cut); err == nil {
			return salvage.Data
		}
	}
	return data
}

func TestLessEvidenceNeverBlamesTheInnocent(t *testing.T) {
	all, blamed := rematches(), 0
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 9))
		chosen := random.Perm(len(all))[:3]
		whole := chosen[0]
		var files []triage.File
		for _, match := range chosen {
			for kind, data := range all[match].files {
				if match != whole {
					data = mistreat(random, data)
				}
				if data != nil { // all in one folder, with the match's number as the extension
					files = append(files, parsed(fmt.Sprintf("%d-%d.%d", random.Uint32(), kind, match), data))
				}
			}
		}
		random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
		matches, _ := triage.Gather(files)
		kept := false
		for _, m := range matches {
			report := m.Triage(t.Context(), noSearch)
			origin := func(name *string) int { return int(path.Ext(*name)[1] - '0') }
			for _, slot := range report.FaultySlots {
				blamed++
				if name := report.Diagnostics[slot]; name == nil || !slices.Contains(all[origin(name)].faulty, slot) {
					t.Errorf("seed %d: slot %d is blamed: %q", seed, slot, report.Summary)
				}
			}
			if report.Verdict == triage.None || report.Verdict == triage.Timing {
				t.Errorf("seed %d: every match diverged, and the verdict is %s: %q", seed, report.Verdict,
					report.Summary)
			}
			if report.Recording != nil && origin(report.Recording) == whole {
				kept = slices.Equal(report.FaultySlots, all[whole].faulty)
			}
		}
		if !kept {
			t.Errorf("seed %d: the whole report lost its verdict", seed)
		}
	}
	if blamed <= 60 {
		t.Error("no mistreated report got a verdict, so little was checked")
	}
}

func TestTheBestSupportedPairIsMadeFirst(t *testing.T) {
	all := rematches()
	// The cut diagnostic lists no command, so it contradicts nothing.
	stranger, _ := recording.Parse(all[1].files[1])
	empty := diagnostic.Encode(1, stranger.Snapshot, nil)
	matches, _ := triage.Gather([]triage.File{
		parsed("a", empty[:len(empty)-1]), parsed("b", all[0].files[0]), parsed("c", all[0].files[1]),
	})
	report := matches[1].Triage(t.Context(), noSearch)
	if len(matches) != 2 || !slices.Equal(report.FaultySlots, all[0].faulty) {
		t.Errorf("%d matches: %q", len(matches), report.Summary)
	}
}

func TestWhatRecoverSuppliesIsNeverReadAsFact(t *testing.T) {
	match := playWith(nil, richer(220, 4))
	whole := filesOf(match)
	first := len(match.Recording) - 1
	for size := first; size > first-1800; size -= 1 + (first-size)/4 {
		salvage, err := verify.Recover(match.Recording[:size])
		if err != nil {
			t.Fatal(err)
		}
		recovered := parsed("recovered", salvage.Data)
		alone := triageOne(t, []triage.File{recovered}, noSearch)
		if alone.Verdict != triage.Undetermined || strings.Contains(strings.Join(alone.Summary, " "), "No desync") {
			t.Errorf("cut to %d bytes, alone: %q", size, alone.Summary)
		}
		for _, timeline := range []triage.File{recovered, sealedAsTheFirstReleaseDid(salvage.Data)} {
			report := triageOne(t, []triage.File{whole[0], whole[1], timeline}, noSearch)
			if !slices.Equal(report.FaultySlots, []nova.Slot{1}) {
				t.Errorf("cut to %d bytes, %s with the diagnostics: %q", size, timeline.Name, report.Summary)
			}
		}
	}
}

func sealedAsTheFirstReleaseDid(data []byte) triage.File {
	file, _ := novarec2.Parse(data)
	if file.Desync != nil {
		return parsed("old", data)
	}
	writer := novarec2.NewWriter(file.Fingerprint, file.Snapshot)
	for entry := range file.Entries() {
		writer.Add(entry)
	}
	return parsed("old", writer.Finish(novarec2.End{Reason: novarec2.ServerStopped}))
}
