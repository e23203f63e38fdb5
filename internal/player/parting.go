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
	records := p.nextFrame().Records
	var own trialResult
	for _, build := range p.alike {
		switch {
		case p.mayPartAtAnyTick(build):
			parting = append(parting, build)
		case p.mayPartNext(build, records):
			if own.hash == 0 {
				own = p.tryTick(p.Build)
			}
			if !p.tryTick(build).equals(own) {
				parting = append(parting, build)
			}
		}
	}
	return parting
}

func (p *Player) mayPartAtAnyTick(other *builds.Build) bool {
	return slices.ContainsFunc(builds.Between(other, p.Build), func(b *builds.Build) bool { return b.Trigger == 0 })
}

func (p *Player) mayPartNext(other *builds.Build, records []command.Record) bool {
	// Commands that the initial snapshot holds are rare enough to be tried without a look.
	return len(p.Kernel.Peek().Kernel.Held) > 0 ||
		slices.ContainsFunc(builds.Between(other, p.Build), func(b *builds.Build) bool {
			return b.MayShowIn(&p.Kernel, records)
		})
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
	if HandOver(p.trial, p.nextFrame().Records) != nil || p.trial.Run() != nil {
		return trialResult{}
	}
	_, results := p.trial.Executed()
	return trialResult{p.trial.Hash(), slices.Clone(results)}
}
