package repro

import (
	"context"
	"math/bits"
	"slices"

	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A shrinker drops commands from a match for as long as its event still happens.
type shrinker struct {
	trials *trials
	// commands are the fewest so far that bring about the event, which then happens at tick.
	commands []command.Record
	tick     nova.Tick

	progress func(done, total int)
	// pass counts the sweeps over the commands, of which there will be about passes.
	pass, passes int
}

// shrink leaves commands from which no single one can be dropped, unless ctx ends first.
func (s *shrinker) shrink(ctx context.Context) {
	s.passes = bits.Len(uint(len(s.commands))) + 2
	s.trials.setExact(false)
	s.dropGroups(ctx)
	for size := len(s.commands) / 2; size > 1; size = min(size, len(s.commands)) / 2 {
		s.dropRuns(ctx, size)
	}
	s.dropSingles(ctx)

	if len(s.trials.kernels) == 1 { // no throw escapes a quick trial
		return
	}
	// Quick trials compare only now and then, so they can see the event late or miss a brief one.
	s.trials.setExact(true)
	tick, happens := s.trials.run(ctx, s.commands, s.tick, s.tick)
	if happens {
		s.keep(s.commands, tick)
	}
	s.dropSingles(ctx)
}

// dropSingles sweeps until no command can go, since one that goes may free another.
func (s *shrinker) dropSingles(ctx context.Context) {
	for dropped := true; dropped; {
		dropped = s.dropRuns(ctx, 1)
	}
}

// dropGroups tries without each slot, and then without each kind of order of each
// slot. Few events need both players, or more than a few kinds.
func (s *shrinker) dropGroups(ctx context.Context) {
	for slot := range nova.Slot(nova.SlotCount) {
		if s.drop(ctx, func(r command.Record) bool { return r.Slot() == slot }) {
			continue
		}
		for kind := range command.InstallDefenseModule + 1 {
			s.drop(ctx, func(r command.Record) bool { return r.Slot() == slot && r.Kind() == kind })
		}
	}
}

// dropRuns tries without each run of size commands, and reports whether any could go.
// It starts at the end, since a late command often needs an early one but not the other way round.
func (s *shrinker) dropRuns(ctx context.Context, size int) (dropped bool) {
	total := len(s.commands)
	for end := total; end > 0 && ctx.Err() == nil; end = min(end-size, len(s.commands)) {
		first, last := s.commands[max(0, end-size)], s.commands[end-1]
		inRun := func(r command.Record) bool { return command.Compare(first, r) <= 0 && command.Compare(r, last) <= 0 }
		if s.drop(ctx, inRun) {
			dropped = true
		}
		if s.progress != nil {
			const steps = 1000
			s.progress(min(s.pass, s.passes-1)*steps+(total-end)*steps/total, s.passes*steps)
		}
	}
	s.pass++
	return dropped
}

// drop removes the chosen commands if the event happens without them.
func (s *shrinker) drop(ctx context.Context, chosen func(command.Record) bool) bool {
	first := slices.IndexFunc(s.commands, chosen)
	if first < 0 {
		return false
	}
	changedAt := s.commands[first].TargetTick()
	rest := slices.DeleteFunc(slices.Clone(s.commands), chosen)
	tick, happens := s.trials.run(ctx, rest, changedAt, s.tick)
	if happens {
		s.trials.forgetFrom(changedAt)
		s.keep(rest, tick)
	}
	return happens
}

// keep takes commands under which the event happens at tick, and cuts those after it.
func (s *shrinker) keep(commands []command.Record, tick nova.Tick) {
	s.commands = slices.DeleteFunc(commands, func(r command.Record) bool { return r.TargetTick() > tick })
	s.tick = tick
}
