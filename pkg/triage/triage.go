package triage

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// Triage judges the match. If ctx ends first, it reports what it has found so far.
// Where [Match.Examine] fails, the verdict is [Undetermined] and the summary says why.
func (m *Match) Triage(ctx context.Context, options Options) *Report {
	report, _, err := m.Examine(ctx, options)
	if err != nil {
		report = emptyReport(Undetermined)
		report.Summary = []string{err.Error()}
	}
	return report
}

// Examine is [Match.Triage] with an error: the Options name no build or rule, a file has changed since [Open], or
// the Match is the zero one. It also returns the findings from which novarec draws its page and writes a reproduction.
// Their type is internal, and may change with any release.
func (m *Match) Examine(ctx context.Context, options Options) (*Report, *analysis.Result, error) {
	if m.inputs == nil {
		return nil, nil, errors.New("the match has no files")
	}
	playing, err := player.ParseOptions(options.Build, options.Rules, options.Builds...)
	if err != nil {
		return nil, nil, err
	}
	playing.Progress = options.Progress
	result, err := analysis.Run(ctx, &m.files, analysis.Options{
		Budget: options.Budget, Playing: playing, Traces: m.inputs.evidence.traces,
	})
	if err != nil {
		return nil, nil, err
	}
	result.Name, result.Source = m.Name, m.source
	m.inputs.evidence.claim(result)
	report := newReport(result)
	report.Skipped = append(report.Skipped, m.inputs.Skipped...)
	return report, result, nil
}

// emptyReport has lists that are empty and not nil, so that JSON has [] for them.
func emptyReport(verdict Verdict) *Report {
	return &Report{
		Verdict: verdict, Differences: []Difference{}, Causes: []Cause{}, Leads: []Cause{},
		Needs: []string{}, InFlight: []Flight{}, Orders: []Order{}, Problems: []Problem{}, Skipped: []Problem{},
		Systems: []string{}, SharedRules: []Rule{}, Places: []string{}, Copies: []string{}, Traces: []Trace{},
	}
}

func newReport(r *analysis.Result) *Report {
	report := emptyReport(Verdict(r.Verdict))
	report.Name, report.DesyncTick, report.LastGoodCheckpoint = r.Name, r.DesyncTick, r.LastAgreed
	report.Summary, report.Needs = append(explain.Summary(r), explain.Advice(r)...), explain.Needs(r)
	report.SearchComplete = r.Cutoff == analysis.NotCutOff
	if r.Likely != "" {
		report.Likely = new(Verdict(r.Likely))
	}
	if r.Crash != nil {
		throw := r.Crash.Throw
		report.DesyncTick = &throw.Tick
		report.Crash = &Exception{throw.Tick, nameCommand(r.Crash.Command), r.Crash.Entity, throw.Condition}
	}
	report.addSuspects(r)
	report.addCauses(r)
	report.addDifferences(r)
	for _, f := range r.Flights() {
		report.InFlight = append(report.InFlight, Flight{*nameCommand(&f.Record), f.Record.EnqueueTick(), f.Held})
	}
	for _, order := range r.Orders() {
		report.Orders = append(report.Orders, Order{*nameCommand(&order.Record), order.Result})
	}
	report.Recording = report.addFile(r.Recording)
	for slot, f := range r.Diagnostics {
		report.Diagnostics[slot] = report.addFile(f)
	}
	report.Traces = tracesOf(r)
	for _, c := range r.Copies {
		report.Copies = append(report.Copies, c.Name)
		if c.Refutation != nil {
			report.Problems = append(report.Problems, Problem{c.Name, c.Refutation})
		}
	}
	return report
}

// addFile notes a file's damage, and returns its name.
func (report *Report) addFile(f *analysis.File) *string {
	if f == nil {
		return nil
	}
	if f.Recording.Damage != nil {
		report.Problems = append(report.Problems, Problem{f.Name, f.Recording.Damage})
	}
	return new(f.Name)
}

func (report *Report) addCauses(r *analysis.Result) {
	list := &report.Leads
	if r.Verdict != analysis.Undetermined {
		list, report.FaultySlots = &report.Causes, []nova.Slot{}
		for _, c := range r.Faulty() {
			report.FaultySlots = append(report.FaultySlots, c.Slot)
		}
	}
	for _, c := range explain.Causes(r) {
		*list = append(*list, newCause(r, c))
	}
	if c := r.Outdated(); c != nil {
		*list = append(*list, Cause{
			Slot: c.Slot, Kind: OlderBuild, FirstTick: *r.DesyncTick, LastTick: *r.DesyncTick, Proven: true,
			Description: explain.OtherHashForms(r), Class: explain.HashFormClass, System: rules.Execution.String(),
			Places: []string{"RelayMatchClient.TryStepTick"},
		})
		report.Systems, report.Places = []string{(*list)[0].System}, slices.Clone((*list)[0].Places)
	}
}

func (report *Report) addSuspects(r *analysis.Result) {
	for slot, c := range r.Clients {
		if c.Builds != nil && r.Learned == nil {
			report.ClientBuilds[slot] = builds.Names(c.Builds)
		}
		if form, known := c.ExchangedHash(); known {
			report.ExchangedHashes[slot] = new(form.String())
		}
	}
	if r.Learned != nil {
		for _, shared := range r.Learned.Changes {
			report.SharedRules = append(report.SharedRules, newRule(shared.Change, shared.Was))
		}
	}
	report.Places = append(report.Places, r.Places()...)
	report.Systems = append(report.Systems, words.Names(r.Systems())...)
}

func newRule(change rules.Change, was rules.Value) Rule {
	p := change.Parameter
	return Rule{Name: p.Name, Was: RuleValue(p.Format(was)), Now: RuleValue(p.Format(change.Value))}
}

func newCause(r *analysis.Result, c explain.Cause) Cause {
	cause := Cause{
		Slot: c.Slot, Kind: CauseKind(c.Kind), FirstTick: c.FirstTick, LastTick: c.LastTick, Proven: c.Finding != nil,
		Description: c.Description, Class: c.Class, Entity: c.Entity, Checks: c.Checks, System: c.System.String(),
		Places: append([]string{}, places.Methods(c.Places)...), Command: nameCommand(c.Command),
	}
	if c.Rule != nil {
		cause.Rule = new(newRule(*c.Rule, c.Rule.Parameter.Get(r.Host.Rules)))
	}
	if c.Field != nil {
		cause.Path = new(c.Field.Path.String())
	} else if cause.Kind == EntityMissing || cause.Kind == EntityExtra {
		cause.Path = new(fmt.Sprintf("entities[%d]", *c.Entity))
	}
	if c.Finding == nil {
		return cause
	}
	if h, ok := c.Finding.Hypothesis.(search.WrongField); ok {
		right, wrong := h.Values(r.Window.At(c.Finding.After))
		cause.Amount, cause.AfterTick = new(wrong.Raw-right.Raw), new(c.Finding.After)
	}
	return cause
}

func (report *Report) addDifferences(r *analysis.Result) {
	report.BetweenClients = r.BetweenClients != nil
	for _, c := range r.Comparisons() {
		for _, d := range c.Differences {
			f := d.Field()
			listed := Difference{
				Path: f.Path.String(), Of: d.Subject(c.Expected, c.Actual), Slot: c.Slot, Block: f.Block,
			}
			listed.Expected, listed.Actual = d.Values()
			if f.Entity >= 0 {
				listed.Entity = new(f.Entity)
			}
			report.Differences = append(report.Differences, listed)
		}
	}
}

func nameCommand(record *command.Record) *Command {
	if record == nil {
		return nil
	}
	return &Command{record.Slot(), record.Sequence(), record.TargetTick(), record.Kind(), words.Order(*record)}
}
