package triage

import (
	"cmp"
	"context"
	"fmt"

	"github.com/novarec/novarec/internal/player"
	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

const relayRecording = "the relay's recording (.novarec)"

// An inquiry is the triage of one match while it runs.
type inquiry struct {
	*Report
	*Match
	options Options

	clients [2]*client
	// commands are all that the relay forwarded for the ticks through the desync.
	commands []command.Record
	window   *window
}

// Triage judges the match. If ctx ends first, it reports what it has found so far.
func (m *Match) Triage(ctx context.Context, options Options) *Report {
	q := &inquiry{Match: m, options: options, Report: &Report{
		Verdict: Undetermined, Differences: []Difference{}, Causes: []Cause{}, Leads: []Cause{},
		Needs: []string{}, InFlight: []Flight{}, Orders: []Order{}, Problems: []Problem{},
	}}
	q.Recording = q.admit(m.timeline)
	for slot, f := range m.diagnostics {
		q.Diagnostics[slot] = q.admit(f)
		q.clients[slot] = newClient(nova.Slot(slot), f, m.timeline)
	}
	if diagnostic := cmp.Or(m.diagnostics[0], m.diagnostics[1]); diagnostic != nil {
		q.examineDesync(ctx, diagnostic.Recording.LastTick)
	} else if desync := m.timeline.Recording.Desync; desync != nil {
		q.examineDesync(ctx, desync.Tick)
	} else {
		q.examineWithoutDesync(ctx)
	}
	if options.Scene && q.window != nil {
		q.Scene = q.film()
	}
	return q.Report
}

// admit returns the file's name, and notes its damage.
func (q *inquiry) admit(f *File) *string {
	if f == nil {
		return nil
	}
	if f.Recording.Damage != nil {
		q.Problems = append(q.Problems, Problem{f.Name, f.Recording.Damage})
	}
	return &f.Name
}

func (q *inquiry) say(format string, args ...any) {
	q.Summary = append(q.Summary, fmt.Sprintf(format, args...))
}

func (q *inquiry) conclude(verdict Verdict, faulty ...nova.Slot) {
	q.Verdict, q.FaultySlots = verdict, append([]nova.Slot{}, faulty...)
}

func (q *inquiry) examineWithoutDesync(ctx context.Context) {
	r := q.timeline.Recording
	if len(r.Checkpoints) > 0 {
		q.LastGoodCheckpoint = new(r.Checkpoints[len(r.Checkpoints)-1].Tick)
	}
	p, problem := q.playRecording(ctx, player.EndOf(r))
	switch {
	case p != nil && p.Fault != nil:
		q.reportCrash(p.Fault)
	case problem != nil:
		q.say("The file holds no desync. %s", explainFailure(problem))
	case r.Damage != nil:
		q.say("No desync through %s, where the sound part of the file ends. What came after is unknown.", words.Tick(r.LastTick))
		q.Needs = append(q.Needs, "the whole recording, or the clients' diagnostics (.novadiag) if they wrote any")
	case r.Format == recording.Replay:
		q.conclude(None)
		q.say("No desync: this is a local match, and the re-simulation bears it out through %s.", words.Tick(r.LastTick))
	default:
		q.conclude(None)
		q.say("No desync. The recording ends at %s with the reason %s, and the re-simulation meets %d of its %s.",
			words.Tick(r.LastTick), r.End.Reason, p.Verified, words.Count(len(r.Checkpoints), "checkpoint"))
	}
}

// playRecording plays with every check. The player is nil if it never began.
func (q *inquiry) playRecording(ctx context.Context, to nova.Tick) (*player.Player, *nova.Error) {
	p, problem := player.Open(q.timeline.Recording)
	if problem != nil {
		return nil, problem
	}
	p.Progress = q.options.Progress
	for problem = p.PlayTo(p.Tick()); problem == nil && !p.Done() && p.Tick() != to; {
		if problem = p.PlayTo(p.Tick() + 1); ctx.Err() != nil {
			return nil, interruption()
		}
	}
	return p, problem
}

const interruptedCode nova.Code = "Interrupted"

func interruption() *nova.Error { return &nova.Error{Code: interruptedCode} }

// explainFailure says why the re-simulation cannot stand as the reference.
func explainFailure(problem *nova.Error) string {
	switch {
	case problem.Code == interruptedCode:
		return "The re-simulation was interrupted."
	case problem.Code == nova.CheckpointMismatch:
		return fmt.Sprintf("The re-simulation misses the checkpoint at %s, on which both clients agreed. "+
			"This is probably another build of the game, with a rule change that its fingerprint does not show. Nobody is blamed.", words.Tick(*problem.Tick))
	case player.IsUnsupported(problem):
		return fmt.Sprintf("It is probably another build of the game, and nobody is blamed. The recording cannot be played: %s.", problem.Message)
	}
	return fmt.Sprintf("The match cannot be re-simulated: %v.", problem)
}

func (q *inquiry) examineDesync(ctx context.Context, tick nova.Tick) {
	// The relay announces the first hashes that differ, so those before agreed.
	agreed := (max(tick, 1) - 1) / novarec2.CheckpointInterval * novarec2.CheckpointInterval
	if q.timeline != nil {
		agreed = max(agreed, q.timeline.Recording.FirstTick)
	}
	q.DesyncTick, q.LastGoodCheckpoint = &tick, &agreed
	fault, obstacle := q.resimulate(ctx, agreed, tick)
	if fault != nil {
		q.reportCrash(fault)
		q.say("The clients went on from the half-run tick, and desynced at %s.", words.Tick(tick))
		return
	}
	q.say("Desync at %s. The peers last agreed at tick %d.", words.Tick(tick), agreed)
	if obstacle != "" {
		q.say("%s", obstacle)
		q.compareClients()
	} else {
		q.judge(ctx)
		q.listOrders()
	}
	q.compareCommandLists()
	q.listFlights()
	if ctx.Err() != nil && obstacle == "" {
		q.say("The search was interrupted.")
	}
}

func (q *inquiry) reportCrash(fault *sim.Fault) {
	r := q.timeline.Recording
	q.conclude(Crash)
	q.DesyncTick, q.LastGoodCheckpoint, q.Crash = &fault.Tick, nil, &Exception{Tick: fault.Tick, Condition: fault.Condition}
	for _, checkpoint := range r.Checkpoints {
		if checkpoint.Tick < fault.Tick {
			q.LastGoodCheckpoint = new(checkpoint.Tick)
		}
	}
	q.say("Crash at %s: the game throws in %s.", words.Tick(fault.Tick), fault.Place)
	q.say("The broken condition: %s. Every client throws alike, so none is at fault.", fault.Condition)

	q.commands = commandsThrough(r, fault.Tick)
	culprit := fault.Command
	if p, problem := player.Open(r); problem == nil && p.SkipTo(fault.Tick-1-min(fault.Tick-1-r.FirstTick, novarec2.CheckpointInterval)) == nil {
		q.window, _ = newWindow(&p.Kernel, q.commands, fault.Tick-1)
	}
	if fault.Entity >= 0 && q.window != nil {
		q.Crash.Entity, culprit = &fault.Entity, q.lastOrder(fault.Entity, fault.Tick)
	}
	if culprit != nil {
		q.Crash.Command = nameCommand(*culprit)
		q.say("The order behind it: %s, by slot %d for tick %d (sequence %d).", words.Order(*culprit), culprit.Slot(), culprit.TargetTick(), culprit.Sequence())
	}
}

func nameCommand(record command.Record) *Command {
	return &Command{record.Slot(), record.Sequence(), record.TargetTick(), record.Kind(), words.Order(record)}
}
