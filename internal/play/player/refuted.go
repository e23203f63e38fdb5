package player

import "github.com/novarec/novarec/pkg/nova"

// PlayPastRefutation plays to a tick even if the recording disagrees on the way, which
// the Evidence then shows. It fails only where playback cannot go on.
func (p *Player) PlayPastRefutation(tick nova.Tick) *nova.Error {
	if p.Refutation == nil {
		problem := p.PlayTo(tick)
		if p.Refutation == nil {
			return problem
		}
	}
	return p.SkipTo(tick)
}

// FindRefutation plays on to the end, unless the recording is refuted already. A hash
// that is missed later also puts the ticks before it in doubt, but a throw does not.
func (p *Player) FindRefutation() *nova.Error {
	if p.Refutation == nil && p.Throw == nil {
		_ = p.PlayTo(p.End()) // only a refutation matters, and the Evidence keeps that
	}
	return p.Refutation
}
