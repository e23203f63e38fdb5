// Package triage finds out why a match desynced: which client went wrong, when,
// and under which rule or build.
//
// [Open] reads bug reports, and sorts their files into matches by content. [Gather] does
// that for files in memory. [Match.Triage] plays a match again, compares the result with
// each client's, and searches for a build, a changed rule or a one-off fault that
// reproduces a wrong client's state hash. It learns a build that both clients ran.
//
// A client is blamed only when the other client's evidence shows that novarec's own
// simulation is right. Otherwise the verdict is [Undetermined].
package triage

import (
	"encoding/json"
	"time"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Verdict is the conclusion about one match.
type Verdict analysis.Verdict

// The verdicts.
const (
	// Diverged means that a client's simulation went wrong, or that the clients ran different builds.
	Diverged = Verdict(analysis.Diverged)
	// Timing means that the simulations agree, and only the bookkeeping of commands differs.
	Timing = Verdict(analysis.Timing)
	// Crash means that the game throws at a recorded tick.
	Crash = Verdict(analysis.Crashed)
	// Undetermined means that the files at hand cannot settle it.
	Undetermined = Verdict(analysis.Undetermined)
	// None means that the match did not desync.
	None = Verdict(analysis.None)
)

// The default search is bounded by a fixed amount of work. On two cores it takes no longer than DefaultBudget, or
// DefaultHashOnlyBudget with no diagnostic: most desyncs are timing, which no search can show from a hash.
const (
	DefaultBudget         = 20 * time.Second
	DefaultHashOnlyBudget = 2 * time.Second
)

// Options adjust a triage. The zero Options are the usual ones.
type Options struct {
	// Budget, if set, is the most time that the match may take, though playback always gets a second.
	// A long one also lets the search go further. 0 skips the search.
	Budget *time.Duration
	// Build, if set, names the one build that the clean run is played by. Rules are changes to that
	// build, or to the one that is found, each as NAME=VALUE.
	Build string
	Rules []string
	// Builds are the paths of build files, or of folders of them. Their builds are known like the built-in ones.
	Builds []string
	// Progress, if set, is told now and then how far playback or the search has
	// come. The search calls it from several goroutines.
	Progress func(done, total int)
}

// A Report is the outcome of one match's triage. What is unknown is nil.
type Report struct {
	Verdict Verdict `json:"verdict"`
	// DesyncTick is the tick of the differing hashes, or of the crash.
	DesyncTick *nova.Tick `json:"desync_tick"`
	// LastGoodCheckpoint is the last tick before that at which the clients agreed.
	LastGoodCheckpoint *nova.Tick `json:"last_good_checkpoint"`
	// FaultySlots is nil if the verdict is Undetermined, and otherwise never.
	FaultySlots []nova.Slot `json:"faulty_slots"`
	// Differences has, for each slot, the likely origin first.
	Differences []Difference `json:"differences"`
	// BetweenClients reports that Differences compares slot 1 with slot 0, not with the re-simulation.
	BetweenClients bool `json:"between_clients"`
	// Causes explains the faulty slots. Several for one slot are alternatives, the likeliest first.
	Causes []Cause `json:"causes"`
	// Leads are the proven faults that would be Causes if the verdict were not Undetermined.
	Leads []Cause `json:"leads"`

	// Summary is the conclusion, in paragraphs.
	Summary []string `json:"summary"`
	// Needs names the files that would settle an Undetermined verdict.
	Needs []string `json:"needs"`
	// InFlight lists the commands that a client held when it took its hash.
	InFlight []Flight `json:"in_flight"`
	// Orders are those that the affected units had.
	Orders []Order    `json:"orders"`
	Crash  *Exception `json:"crash"`

	// Recording and Diagnostics name the files of the match, and Problems says which are damaged.
	// A replay among the Copies is a problem too if it refutes the re-simulation.
	Recording   *string    `json:"recording"`
	Diagnostics [2]*string `json:"diagnostics"`
	Problems    []Problem  `json:"problems"`

	// Skipped lists the inputs that could not be read, any of which might have belonged to this match.
	Skipped []Problem `json:"skipped"`

	// Likely is the probable verdict of an Undetermined match.
	Likely *Verdict `json:"likely"`
	// ClientBuilds has, for each slot, the builds that reproduce its state, oldest first.
	ClientBuilds [2][]string `json:"client_builds"`
	// Systems are the parts of the game that may have made the clients differ, the likeliest first.
	Systems []string `json:"systems"`
	// SharedRules are changes that both clients have, and no known build has. The clean run is played with them.
	SharedRules []Rule `json:"shared_rules"`
	// SearchComplete is false if the search was skipped, or stopped before a proof: by its limit of work, the clock
	// or an interrupt. A longer Budget may then find more.
	SearchComplete bool `json:"search_complete"`
	// Places are up to 8 methods of the game to look at, the likeliest first, each as "Class.Method".
	Places []string `json:"places"`
	// Name is that of the [Match].
	Name string `json:"name"`
	// Copies names the match's other files: whole, cut or converted copies.
	Copies []string `json:"copies"`
	// Traces are the logs and snapshots that were shown to be a client's.
	Traces []Trace `json:"traces"`
	// ExchangedHashes has, for each slot, the form of its hash if the files show it:
	// "whole", "nothing_in_flight" or "no_ingress".
	ExchangedHashes [2]*string `json:"exchanged_hashes"`
}

// A Difference is a field in which a client differs from what was expected.
type Difference struct {
	// Path reads like "entities[17].position_x", and Of like "Harvester #17".
	Path     string     `json:"path"`
	Of       string     `json:"of"`
	Slot     nova.Slot  `json:"slot"`
	Expected nova.Value `json:"expected"`
	Actual   nova.Value `json:"actual"`
	Block    nova.Block `json:"block"`
	// Entity is the index of the entity that the field is about.
	Entity *int `json:"entity"`
}

// A CauseKind says what went wrong. More may follow.
type CauseKind string

// The kinds of cause.
const (
	Field           CauseKind = "field"
	EntityMissing   CauseKind = "entity_missing"
	EntityExtra     CauseKind = "entity_extra"
	CommandSkipped  CauseKind = "command_skipped"
	CommandLate     CauseKind = "command_late"
	CommandRepeated CauseKind = "command_repeated"
	// CommandAltered is a command that differs between the client's list and the relay's.
	CommandAltered CauseKind = "command_altered"
	// CommandAccepted is a command that the client applied, and the clean run rejects.
	CommandAccepted CauseKind = "command_accepted"
	// ChangedRule is one rule with another value, for the whole match.
	ChangedRule CauseKind = "rule"
	// OlderBuild is a client that ran an older build than the other. Neither is broken.
	OlderBuild CauseKind = "build"
	// Outside is code that is no part of the tick, and wrote to the state.
	Outside CauseKind = "outside"
)

// A Cause is one fault on one client.
type Cause struct {
	Slot    nova.Slot `json:"slot"`
	Kind    CauseKind `json:"kind"`
	Path    *string   `json:"path"`
	Command *Command  `json:"command"`
	// FirstTick and LastTick span every tick at which the fault reproduces the
	// hash. A change between two ticks counts for both.
	FirstTick nova.Tick `json:"first_tick"`
	LastTick  nova.Tick `json:"last_tick"`
	// Proven reports that a re-simulation with this fault gave the client's state
	// hash. That shows it to be enough, not to be the only fault that is.
	Proven bool `json:"proven"`

	Description string `json:"description"`
	// Class groups like causes, as in "entities: position_x".
	Class string `json:"class"`
	// Entity is the index of the entity that the fault touched.
	Entity *int `json:"entity"`
	// Amount added to the field at Path, after the tick AfterTick, is one way to reproduce it.
	Amount    *int64     `json:"amount"`
	AfterTick *nova.Tick `json:"after_tick"`
	// Checks are those of a skipped or accepted command in the clean run, each with its values.
	Checks []string `json:"checks"`

	// System is the part of the game that the cause lies in, such as "combat".
	System string `json:"system"`
	// Rule is the one in which the client differs, for the kinds ChangedRule and OlderBuild.
	Rule *Rule `json:"rule"`
	// Places are the methods of the game that the cause lies in.
	Places []string `json:"places"`
}

// A Rule is a parameter of the simulation with another value. Name and Now are what Options.Rules takes.
type Rule struct {
	Name string `json:"name"`
	// Was is the value in the clean run, and Now on the client.
	Was RuleValue `json:"was"`
	Now RuleValue `json:"now"`
}

// A RuleValue is a number or the name of a choice. In JSON a number is written as one.
type RuleValue string

// MarshalJSON implements [json.Marshaler].
func (v RuleValue) MarshalJSON() ([]byte, error) { return rules.Text(v).MarshalJSON() }

// UnmarshalJSON reads what MarshalJSON writes.
func (v *RuleValue) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*json.Number)(v)) == nil {
		return nil
	}
	return json.Unmarshal(data, (*string)(v))
}

// A Command names one record.
type Command struct {
	Slot     nova.Slot     `json:"slot"`
	Sequence nova.Sequence `json:"sequence"`
	Tick     nova.Tick     `json:"tick"`
	Kind     command.Kind  `json:"kind"`
	// Text is the order in words.
	Text string `json:"text"`
}

// A Flight is a command that had been given, and not yet run, at the desync.
type Flight struct {
	Command
	EnqueueTick nova.Tick `json:"enqueue_tick"`
	// Held says for slots 0 and 1 whether the command was in that client's hash.
	Held [2]*bool `json:"held"`
}

// An Order is a command with its result in the re-simulation.
type Order struct {
	Command
	Result *command.Result `json:"result"`
}

// An Exception is where and why the game throws.
type Exception struct {
	Tick nova.Tick `json:"tick"`
	// Command is the one that throws, or that gave the unit its goal.
	Command *Command `json:"command"`
	// Entity is the index of the entity that a system was working on.
	Entity    *int   `json:"entity"`
	Condition string `json:"condition"`
}

// A Problem is the damage in one file. Triage uses what comes before it.
type Problem struct {
	File    string      `json:"file"`
	Problem *nova.Error `json:"problem"`
}
