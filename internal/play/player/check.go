package player

import (
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

// Evidence is what the checks have shown so far.
type Evidence struct {
	// Verified counts the recorded hashes that playback met, the last at VerifiedThrough.
	Verified        int
	VerifiedThrough nova.Tick
	// MatchingSlot is the client whose hash at the desync is the played one.
	MatchingSlot *nova.Slot
	// Doubt is the first missed hash that commands absent from the file could explain.
	Doubt *nova.Error
	// Refutation is the first hash or result that playback missed, and that nothing could explain.
	Refutation *nova.Error
}

// Check compares the tick that was just played with what the recording says of
// it. An error refutes the recording; a mere doubt goes into the Evidence.
func (p *Player) Check() *nova.Error {
	problem := p.check()
	if p.Refutation == nil {
		p.Refutation = problem
	}
	return problem
}

func (p *Player) check() *nova.Error {
	r := p.Recording
	if r.Format == recording.Replay {
		return wire.AtTick(p.Tick(), p.checkReplay())
	}
	if p.Tick()%novarec2.CheckpointInterval != 0 {
		return nil
	}
	if r.Desync != nil && r.Desync.Tick == p.Tick() {
		p.checkDesync(r.Desync)
	} else if len(r.Checkpoints) > 0 {
		// Checkpoints have no gaps.
		i := (p.Tick() - r.Checkpoints[0].Tick) / novarec2.CheckpointInterval
		if int64(i) < int64(len(r.Checkpoints)) {
			return wire.AtTick(p.Tick(), p.checkCheckpoint(r.Checkpoints[i].Hash))
		}
	}
	return nil
}

func (p *Player) met() { p.Verified, p.VerifiedThrough = p.Verified+1, p.Tick() }

func (p *Player) doubt(err *nova.Error) {
	if p.Doubt == nil {
		p.Doubt = wire.AtTick(p.Tick(), err)
	}
}

func (p *Player) checkReplay() *nova.Error {
	records, results := p.Kernel.Executed()
	if len(results) != len(p.frame.Results) {
		return failure(nova.ResultMismatch, "playback executes %d commands, and the file has %d",
			len(results), len(p.frame.Results))
	}
	for i, result := range results {
		if recorded := p.frame.Results[i]; result != recorded {
			return failure(nova.ResultMismatch, "%s gives %s, and the file says %s",
				records[i], result, recorded)
		}
	}
	if final := p.Recording.FinalHash; final != nil && p.Done() {
		if hash := p.Kernel.Hash(); hash != *final {
			return failure(nova.FinalStateMismatch, "playback ends with the state hash %s, and the file says %s",
				hash, *final)
		}
		p.met()
	}
	return nil
}

// At a checkpoint each client held its own commands in flight, and both held the
// same. So they held exactly those that were given before it and run after it.
func (p *Player) checkCheckpoint(recorded nova.Hash) *nova.Error {
	inFlight := p.InFlight()
	// A file that another tool wrote from playback has no commands in its hashes.
	if !p.Strict && len(inFlight) > 0 && p.Kernel.LiveHash(inFlight) == recorded || p.Kernel.Hash() == recorded {
		p.met()
		return nil
	}
	if p.Strict {
		err := failure(nova.CheckpointMismatch, "playback gives the state hash %s, and both clients reported %s",
			p.Kernel.Hash(), recorded)
		if len(inFlight) > 0 && p.Kernel.LiveHash(inFlight) == recorded {
			err.Message += ". The match is healthy here: the game's playback leaves out the commands in flight"
		}
		return err
	}
	err := failure(nova.CheckpointMismatch, "playback gives the state hash %s, and both clients reported %s",
		p.Kernel.LiveHash(inFlight), recorded)
	if p.Recording.LastTick-p.Tick() < p.Recording.Fingerprint.InputDelayTicks-1 {
		err.Message += ". The file ends too soon to hold every command that was in flight, so this proves nothing"
		p.doubt(err)
		return nil
	}
	if p.Kernel.Rules != p.Build.Rules {
		return err // the changed rules are the likely reason
	}
	err.Message += ". The clients agreed, so this is probably a build that novarec does not know, " +
		"unless the file was altered"
	return err
}

func (p *Player) checkDesync(desync *novarec2.Desync) {
	hash := p.Kernel.Hash()
	for slot, reported := range desync.Hashes {
		if reported == hash {
			p.MatchingSlot = new(nova.Slot(slot))
			p.met()
			return
		}
	}
	p.doubt(failure(nova.DesyncHashMismatch, "playback gives the state hash %s, which neither client reported. "+
		"Commands in flight, which the file lacks, could explain that", hash))
}
