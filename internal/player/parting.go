package player

import (
	"slices"

	"github.com/novarec/novarec/internal/builds"
	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// partingBuilds lists the builds that have played like p so far, and may not in the next tick.
func (p *Player) partingBuilds() (parting []*builds.Build) {
	if len(p.alike) == 0 {
		return nil
	}
	cursor := p.cursor
	cursor.Next(&p.ahead)
	var own trialResult
	for _, build := range p.alike {
		always, triggered := p.triggers(build)
		if !always && triggered && own.hash == 0 {
			own = p.tryTick(p.Build)
		}
		if always || triggered && !p.tryTick(build).equals(own) {
			parting = append(parting, build)
		}
	}
	return parting
}

// triggers reports whether a change between p's build and another can show in any tick,
// and whether the next tick has a command that one of the changes touches.
func (p *Player) triggers(other *builds.Build) (always, triggered bool) {
	for _, changed := range builds.Between(other, p.Build) {
		touched := func(record command.Record) bool { return record.Kind() == changed.Trigger }
		always = always || changed.Trigger == 0
		triggered = triggered || slices.ContainsFunc(p.ahead.Records, touched) ||
			slices.ContainsFunc(p.Kernel.Peek().Kernel.Held, touched)
	}
	return always, triggered
}

type trialResult struct {
	hash    nova.Hash
	results []command.Result
}

func (r trialResult) equals(other trialResult) bool {
	return r.hash == other.hash && slices.Equal(r.results, other.results)
}

// tryTick plays the next tick under a build, on a copy. The hash is 0 if the tick fails.
func (p *Player) tryTick(build *builds.Build) trialResult {
	if p.trial == nil {
		p.trial = &sim.Kernel{}
	}
	p.trial.Load(sim.Host{Rules: build.Rules, Active: p.Kernel.Active}, p.Kernel.State())
	if HandOver(p.trial, p.ahead.Records) != nil || p.trial.Run() != nil {
		return trialResult{}
	}
	_, results := p.trial.Executed()
	return trialResult{p.trial.Hash(), slices.Clone(results)}
}
