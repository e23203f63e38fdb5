// Package snapshots gathers the snapshots that one run of the game saved, one file a tick, into one input.
//
// A [Run] keeps only each snapshot's hashes in memory, and reads a file again when its state is wanted.
package snapshots

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/snapshot"
)

// A Saved is one snapshot of a run.
type Saved struct {
	// Row has its tick, as the file states it, and its hashes.
	hashtrace.Row
	// Simulation is its [state.SimulationHash].
	Simulation nova.Hash

	file *files.Handle
}

// Name is the path of the file.
func (s *Saved) Name() string { return s.file.Name }

// Snapshot reads the file again. It is nil if s is, or the file has changed or gone. It is safe for concurrent use.
func (s *Saved) Snapshot() (snap *snapshot.Snapshot) {
	if s == nil {
		return nil
	}
	if file, err := s.file.Read(); err == nil {
		snap, _ = snapshot.Parse(file.Data)
	}
	return snap
}

// A Run is one client's state at some ticks of one match.
type Run struct {
	// Name is the folder or archive.
	Name string
	// Saved ascend by tick. There are none if the files mix two runs.
	Saved []*Saved
	// Damage says that the files mix two runs, or names the first that could not be used. It is nil if all is well.
	Damage *nova.Error

	// seed is that of the first snapshot that shows one, and seeded that snapshot's name.
	seed   nova.Seed
	seeded string
	mixed  bool
}

// Is reports whether a file is a snapshot, if perhaps a damaged one.
func Is(file *files.File) bool {
	return file.Err == nil && (recording.Detect(file.Data) == recording.Snapshot ||
		recording.Detect(file.Data) == "" && filepath.Ext(file.Name) == ".novasnap")
}

// Add takes a file for which [Is] holds, and leaves its content to the store. The error is the store's.
func (r *Run) Add(store *files.Store, file *files.File) error {
	parsed := file.Recording()
	if parsed.Damage != nil {
		r.LeaveOut(file.Name, parsed.Damage)
		return nil //nolint:nilerr // the run goes on without a damaged snapshot, and names it
	}
	if !parsed.HasTicks() {
		r.LeaveOut(file.Name, &nova.Error{Code: nova.UnknownBlock, Message: "its tick cannot be read from block 1"})
		return nil
	}
	handle, err := store.Keep(file)
	if err != nil {
		return err
	}
	r.checkSeed(file.Name, parsed.Snapshot)
	r.Saved = append(r.Saved, &Saved{hashtrace.RowOf(parsed.Snapshot), state.SimulationHash(parsed.Snapshot), handle})
	return nil
}

// LeaveOut notes a file of the run that cannot be used. The other files still count.
func (r *Run) LeaveOut(name string, problem *nova.Error) {
	if r.Damage == nil {
		message := fmt.Sprintf("%s was left out: %s", name, problem.Message)
		r.Damage = &nova.Error{Code: problem.Code, Message: message, CutShort: problem.CutShort}
	}
}

func (r *Run) checkSeed(name string, snap *snapshot.Snapshot) {
	switch seed, known := state.SeedOf(snap); {
	case !known:
	case r.seeded == "":
		r.seed, r.seeded = seed, name
	case r.seed != seed:
		r.refuseAsMixed("%s and %s are of matches with different seeds", r.seeded, name)
	}
}

func (r *Run) refuseAsMixed(format string, args ...any) {
	if !r.mixed {
		message := "it holds snapshots of two runs: " + fmt.Sprintf(format, args...) + ". Give each run its own folder"
		r.mixed, r.Damage = true, &nova.Error{Code: nova.TraceMalformed, Message: message}
	}
}

// Finish orders the snapshots, once all have been added. Of several with the same tick and state it keeps one.
func (r *Run) Finish() {
	slices.SortStableFunc(r.Saved, func(a, b *Saved) int { return cmp.Compare(a.Tick, b.Tick) })
	r.Saved = slices.CompactFunc(r.Saved, func(later, earlier *Saved) bool {
		if earlier.Tick == later.Tick && earlier.Simulation != later.Simulation {
			r.refuseAsMixed("%s and %s are different states of tick %d", earlier.Name(), later.Name(), later.Tick)
		}
		return earlier.Tick == later.Tick
	})
	if r.mixed {
		r.Saved = nil
	}
}

// Seed is that of the match, if a snapshot shows it.
func (r *Run) Seed() (seed nova.Seed, known bool) { return r.seed, r.seeded != "" }

// At returns the snapshot of a tick. It is nil if r is nil or lacks the tick.
func (r *Run) At(tick nova.Tick) *Saved {
	if r == nil {
		return nil
	}
	i, found := slices.BinarySearchFunc(r.Saved, tick, func(s *Saved, tick nova.Tick) int {
		return cmp.Compare(s.Tick, tick)
	})
	if !found {
		return nil
	}
	return r.Saved[i]
}

// Trace returns the run's hashes as a log of them would have them.
func (r *Run) Trace() *hashtrace.Trace {
	trace := &hashtrace.Trace{Rows: make([]hashtrace.Row, len(r.Saved)), Damage: r.Damage}
	for i, saved := range r.Saved {
		trace.Rows[i] = saved.Row
		trace.Columns |= saved.Has
	}
	return trace
}

// A Sorter makes one run of the snapshots in each folder, of a disk or an archive. The zero Sorter is ready.
type Sorter struct {
	runs     []*Run
	byFolder map[string]*Run
}

// Add is [Run.Add] for the run of the file's folder.
func (s *Sorter) Add(store *files.Store, file *files.File) error {
	folder := filepath.Dir(file.Name)
	if s.byFolder == nil {
		s.byFolder = map[string]*Run{}
	}
	if s.byFolder[folder] == nil {
		s.byFolder[folder] = &Run{Name: folder}
		s.runs = append(s.runs, s.byFolder[folder])
	}
	return s.byFolder[folder].Add(store, file)
}

// Runs finishes the runs, and returns them in the order in which they were met. A few snapshots that are
// no one run, such as each client's at the desync, become a run each. A run of one has the name of its file.
func (s *Sorter) Runs() (runs []*Run) {
	const few = 8
	for _, run := range s.runs {
		all := slices.Clone(run.Saved)
		run.Finish()
		if len(all) != 1 && (!run.mixed || len(all) > few) {
			runs = append(runs, run)
			continue
		}
		for _, saved := range all {
			single := &Run{Name: saved.Name(), Saved: []*Saved{saved}}
			if snap := saved.Snapshot(); snap != nil {
				single.checkSeed(saved.Name(), snap)
			}
			if !run.mixed {
				single.Damage = run.Damage
			}
			runs = append(runs, single)
		}
	}
	return runs
}
