package player

import (
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

// Evidence is what the checks have shown so far.
type Evidence struct {
	// Verified counts the recorded hashes that playback met, the last at VerifiedThrough.
	Verified        int
	VerifiedThrough nova.Tick
	// Forms are those of the exchanged hash in which playback met them all.
	Forms Forms
	// MatchingSlot is the client whose hash at the desync is the played one.
	MatchingSlot *nova.Slot
	// Doubt is the first missed hash that refutes nothing: commands that the file lacks could explain it.
	Doubt *nova.Error
	// Refutation is the first hash or result that playback missed, and that nothing could explain.
	Refutation *nova.Error
}

// check compares the tick that was just played with what the recording says of
// it. An error refutes the recording; a mere doubt goes into the Evidence.
func (p *Player) check() *nova.Error {
	var problem *nova.Error
	switch r := p.Recording; {
	case r.Format == recording.Replay:
		problem = p.checkReplay()
	case p.Tick()%novarec2.CheckpointInterval != 0:
	case r.Desync != nil && r.Desync.Tick == p.Tick():
		p.checkDesync(r.Desync)
	case len(r.Checkpoints) > 0:
		// Checkpoints have no gaps.
		i := (p.Tick() - r.Checkpoints[0].Tick) / novarec2.CheckpointInterval
		if int64(i) < int64(len(r.Checkpoints)) {
			problem = p.checkCheckpoint(r.Checkpoints[i].Hash)
		}
	}
	if problem != nil && p.Refutation == nil {
		p.Refutation = problem
	}
	return wire.AtTick(p.Tick(), problem)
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
	if p.Strict {
		return p.checkStrictly(recorded, inFlight)
	}
	if p.meets(inFlight, recorded) >= 0 {
		return nil
	}
	form, _ := p.Form()
	err := missedCheckpoint(p.Kernel.ExchangedHash(form, inFlight), recorded)
	switch {
	case p.Forms.Has(state.Whole) && !HoldsAllInFlight(p.Recording, p.Tick()):
		err.Message += ". The file ends too soon to hold every command that was in flight, so this proves nothing"
		p.doubt(err)
		return nil
	case !p.isForced: // otherwise the user's choice of build or rules is the likely reason
		err.Message += ". The clients agreed, so this is probably a build that novarec does not know, " +
			"unless the file was altered"
	}
	return err
}

func missedCheckpoint(played, recorded nova.Hash) *nova.Error {
	return failure(nova.CheckpointMismatch, "playback gives the state hash %s, and both clients reported %s",
		played, recorded)
}

// HoldsAllInFlight reports whether a relay recording goes on long enough
// after a tick to hold every command that was in flight then.
func HoldsAllInFlight(r *recording.Recording, tick nova.Tick) bool {
	return r.LastTick-tick >= r.Fingerprint.InputDelayTicks-1
}

// checkStrictly hashes as the build's own playback does, which has nothing in flight.
func (p *Player) checkStrictly(recorded nova.Hash, inFlight []command.Record) *nova.Error {
	hash := p.Kernel.ExchangedHash(p.Build.ExchangedHash, nil)
	if hash == recorded {
		p.met()
		return nil
	}
	err := missedCheckpoint(hash, recorded)
	if p.Kernel.ExchangedHash(p.Build.ExchangedHash, inFlight) == recorded {
		err.Message += ". The match is healthy here: the game's playback leaves out the commands in flight"
	}
	return err
}

func (p *Player) checkDesync(desync *novarec2.Desync) {
	// The file ends at the desync, so it lacks the commands that were in flight.
	if slot := p.meets(nil, desync.Hashes[:]...); slot >= 0 {
		p.MatchingSlot = new(nova.Slot(slot))
		return
	}
	form, _ := p.Form()
	err := failure(nova.DesyncHashMismatch, "playback gives the state hash %s, which neither client reported",
		p.Kernel.ExchangedHash(form, nil))
	if p.Forms.Has(state.Whole) {
		err.Message += ". Commands in flight, which the file lacks, could explain that"
	}
	p.doubt(err)
}
