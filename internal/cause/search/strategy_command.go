package search

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/play/player"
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
					trials = append(trials, s.trying(h, tick-1))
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
	others := player.CommandsOf(s.Commands, record.TargetTick()+lag)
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
	return []trial{s.trying(OwnCommands{Commands: own, First: *cmp.Or(ofClient, ofRelay)}, s.First)}
}

// acceptedCommandTrials let each command through that the clean run rejects.
func (s *searcher) acceptedCommandTrials() (trials []trial) {
	for i, record := range s.Commands {
		if tick := record.TargetTick(); s.Results[i] == command.Applied || tick <= s.First || tick-1 > s.latest {
			continue
		}
		trials = append(trials, func(w *Worker) *Proof {
			h, possible := s.waiveChecks(w, record)
			if !possible {
				return nil
			}
			return s.try(w, h, record.TargetTick()-1)
		})
	}
	return trials
}

// waiveChecks turns off the checks that a command fails, until it passes. That is not possible if it fails one that
// it cannot be applied without, such as that its actors are alive.
func (s *searcher) waiveChecks(w *Worker, record command.Record) (h AcceptedCommand, possible bool) {
	clean := s.base
	for set := clean; w.pay(loadPrice(s.End())); {
		failed := slices.DeleteFunc(s.checksUnder(set, record), func(c sim.CheckResult) bool { return c.Passed })
		if len(failed) == 0 {
			return AcceptedCommand{record, clean.ChangesTo(set), set.ChangesTo(clean)}, set != clean
		}
		next := set.With()
		next.Checks[failed[0].Check] = false
		if len(set.ChangesTo(next)) == 0 { // only the checks that can be left out are parameters
			break
		}
		set = next
	}
	return h, false
}

// ChecksOf returns the checks that one of the window's commands is put through, with their values.
func (w *Window) ChecksOf(record command.Record) []sim.CheckResult {
	return w.checksUnder(w.Host.Rules, record)
}

func (w *Window) checksUnder(set *rules.Set, record command.Record) []sim.CheckResult {
	host := w.Host
	host.Rules = set
	k := sim.New(host, w.At(record.TargetTick()-1))
	k.Listen(true)
	_ = player.Script(w.Commands).Step(k, player.Hooks{}) // the checks are logged even if the game then throws
	executed, _ := k.Executed()
	return k.Checks(slices.IndexFunc(executed, record.Equal))
}
