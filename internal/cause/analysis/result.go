// Package analysis judges one match: it plays the clean run, compares it with each client, and has the causes of a
// difference searched for. Its findings are typed values, and package explain puts them into words.
//
// A client is blamed only when the other client's evidence shows that novarec's own simulation is right.
package analysis

import (
	"slices"

	"github.com/novarec/novarec/internal/cause/learn"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A Verdict is the conclusion about one match. Package triage says what each means.
type Verdict string

// The verdicts.
const (
	Diverged     Verdict = "diverged"
	Timing       Verdict = "timing"
	Crashed      Verdict = "crash"
	Undetermined Verdict = "undetermined"
	None         Verdict = "none"
)

// A File is a parsed input, which may be damaged.
type File struct {
	Name      string
	Recording *recording.Recording
}

// A Copy is a whole, cut or converted copy of one of the match's files.
type Copy struct {
	Name string
	// Refutation is set for a replay whose own results or final hash playback does not meet.
	Refutation *nova.Error
}

// A Result is all that is known of one match. What is unknown is nil.
type Result struct {
	// Name tells the match from the others of its batch.
	Name string
	// Source, if set, is a folder or archive that the user named, and that holds this match and no other.
	Source      string
	Recording   *File
	Diagnostics [2]*File
	Copies      []Copy
	// Contradicting names a diagnostic of the other slot that has the same seed and tick, but other commands.
	Contradicting string
	// Forced holds the build and the rules that the user asked for.
	Forced player.Options

	Verdict Verdict
	// Likely is the probable verdict of an Undetermined match, or "".
	Likely Verdict
	// Obstacle says why there is no clean run to judge the clients by.
	Obstacle *Obstacle
	// DesyncTick is the tick of the differing hashes, and LastAgreed the last with equal ones
	// before it, or before a crash.
	DesyncTick, LastAgreed *nova.Tick
	// Verified counts the checkpoints that the clean run met.
	Verified int
	// UnstoredTerrain counts the cells that are blocked in the recording's opening, and not in the clean run.
	UnstoredTerrain int

	// The clean run plays Commands from Start on Host, whose rules are those of Build with any changes.
	// Window is its end, and nil if there is an Obstacle.
	Build    *builds.Build
	Start    *state.State
	Host     sim.Host
	Commands player.Script
	Window   *search.Window
	// Learned is set if Build was learned from the match itself.
	Learned *learn.Result

	Clients [2]*Client
	// BetweenClients has the differences of slot 1 from slot 0, if there is an Obstacle and both states are known.
	BetweenClients []state.Difference
	Crash          *Crash
	// BetweenTraces compares slot 1's trace with slot 0's, if there is no clean run and they differ.
	BetweenTraces *Divergence
	// Mistakes has the logs that fit the clean run only once a mistake in them is undone.
	Mistakes map[*Trace]hashtrace.Mistake
	// Cutoff says what stopped the work before it was done.
	Cutoff Cutoff

	// stored is the comparison that BetweenClients comes from.
	stored *state.Comparison
}

// A Cutoff is what can stop an analysis early.
type Cutoff int

// The cutoffs.
const (
	NotCutOff Cutoff = iota
	SearchSkipped
	// OutOfWork means that the search used up its allowance before it had a proof.
	OutOfWork
	OutOfTime
	Interrupted
)

// A Crash is where the game throws.
type Crash struct {
	Throw *sim.Throw
	// Command is the one that throws, or that gave the unit its goal.
	Command *command.Record
	// Entity is the index of the entity that a system was working on.
	Entity *int
}

// CleanRunHolds reports whether a client confirms the clean run's window: by its state, or by a proven cause.
// Otherwise the window shows only what a known build would have done.
func (r *Result) CleanRunHolds() bool {
	return r.Window != nil && (r.Crash != nil || slices.ContainsFunc(r.Clients[:], r.bearsOutCleanRun))
}

func (r *Result) bearsOutCleanRun(c *Client) bool {
	// To overwrite the fields that differ would also make up for a wrong guess at the opening.
	isTelling := func(f search.Finding) bool { return r.Recording != nil || !f.Overwrites }
	return c.IsSound() || slices.ContainsFunc(c.Causes, isTelling)
}

// ChangedRules lists how the rules of the clean run differ from those of its build.
func (r *Result) ChangedRules() []rules.Change { return r.Build.Rules.ChangesTo(r.Host.Rules) }

// Files lists the files that the match has.
func (r *Result) Files() []*File {
	all := []*File{r.Recording, r.Diagnostics[0], r.Diagnostics[1]}
	return slices.DeleteFunc(all, func(f *File) bool { return f == nil })
}

// Faulty lists the clients that the verdict blames.
func (r *Result) Faulty() []*Client {
	switch {
	case r.Verdict != Diverged:
		return nil
	case r.Outdated() != nil:
		return []*Client{r.Outdated()}
	}
	return r.clientsWhere(func(c *Client) bool { return !c.IsSound() })
}

// Suspects lists the clients whose state differs from a clean run which can be trusted.
// A client that is faulty by its hash alone is none of them.
func (r *Result) Suspects() []*Client {
	return r.clientsWhere(func(c *Client) bool { return r.Obstacle == nil && c.Differs() })
}

func (r *Result) clientsWhere(holds func(*Client) bool) (clients []*Client) {
	for _, c := range r.Clients {
		if holds(c) {
			clients = append(clients, c)
		}
	}
	return clients
}
