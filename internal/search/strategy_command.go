package search

import (
	"cmp"

	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
)

// maxLag is the most that a command can be late and still run within the window.
const maxLag = novarec2.CheckpointInterval

// commandTrials gives each command of the window each mishap, with lags from shortest to longest.
func commandTrials(shortest, longest nova.Tick) proposer {
	return func(s *searcher) (trials []trial) {
		for lag := shortest; lag <= longest; lag++ {
			for _, record := range s.Commands {
				tick := record.TargetTick()
				if tick <= s.First || lag > s.Last-tick || tick-1 > s.latest {
					continue
				}
				for _, h := range s.mishapsOf(record, lag) {
					trials = append(trials, trying(h, tick-1))
				}
			}
		}
		return trials
	}
}

func (s *searcher) mishapsOf(record command.Record, lag nova.Tick) (faults []WrongCommand) {
	mishaps := []Mishap{Late, Repeated}
	if lag == 0 {
		mishaps = []Mishap{Skipped, Unreceived, Repeated}
	}
	for _, mishap := range mishaps {
		faults = append(faults, WrongCommand{Record: record, Mishap: mishap, Lag: lag})
	}
	others := CommandsOf(s.Commands, record.TargetTick()+lag)
	if len(others) > 0 && !others[len(others)-1].Equal(record) {
		for _, mishap := range []Mishap{Late, Repeated} {
			faults = append(faults, WrongCommand{Record: record, Mishap: mishap, Lag: lag, RanLast: true})
		}
	}
	return faults
}

// ownCommandTrials runs the client's own list, if that is not the relay's.
func (s *searcher) ownCommandTrials() []trial {
	own := s.target.Commands
	if own == nil {
		return nil
	}
	ofRelay, ofClient := FirstMismatch(s.Commands, own)
	lacksJustOne := ofClient == nil && len(own) == len(s.Commands)-1 // commandTrials covers that
	if ofRelay == nil && ofClient == nil || lacksJustOne {
		return nil
	}
	return []trial{trying(OwnCommands{Commands: own, First: *cmp.Or(ofClient, ofRelay)}, s.First)}
}
