package player_test

import (
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/replayfile"
)

// strayingMatch has clients that agree on a reserve that playback lacks, from tick 120 to the end at 230.
func strayingMatch() *recording.Recording {
	m := samples.Network(1, 230)
	gift := samples.Before(120, func(s *state.State) { s.Economy.Fields[4].Remaining += 7 })
	m.Tampers = [2]lockstep.Tamper{gift, gift}
	r, _ := recording.Parse(m.Play().Recording)
	return r
}

func TestTheNextHashVouchesForATickOrRefutesIt(t *testing.T) {
	r := strayingMatch()
	for _, c := range []struct {
		build       string
		to, through nova.Tick
		isRefuted   bool
	}{
		{"", 0, 0, false}, {"", 1, 50, false}, {"", 100, 100, false}, {"", 101, 100, true}, {"", 150, 100, true},
		{builds.Newest.Name, 149, 100, false}, {builds.Newest.Name, 150, 100, true},
	} {
		p := open(t, r, c.build)
		_ = p.PlayTo(c.to) // the trust has the refutation
		trust := p.Vouch(t.Context())
		if trust.Through != c.through || (trust.Refutation != nil) != c.isRefuted || p.Tick() != c.to {
			t.Errorf("%+v: at tick %d with %+v", c, p.Tick(), trust)
		}
	}
}

func TestAThrowBeforeTheNextHashRefutesNothing(t *testing.T) {
	// The store is full, so the first building throws. The replay's writer had room for it.
	crash, err := recording.Open("../../../testdata/crash.novarec")
	if err != nil {
		t.Fatal(err)
	}
	writer := replayfile.NewWriter(crash.Fingerprint, crash.Snapshot)
	p := open(t, crash, "")
	for frame := range crash.Frames() {
		frame.Results = slices.Repeat([]command.Result{command.Applied}, len(frame.Records))
		if p.Step() == nil {
			_, results := p.Kernel.Executed()
			frame.Results = slices.Clone(results)
		}
		writer.Frame(frame)
	}
	replay, _ := recording.Parse(writer.Finish(0))
	p = open(t, replay, "")
	problem := p.PlayTo(1)
	if trust := p.Vouch(t.Context()); problem != nil || trust.Refutation != nil || trust.Covers(1) ||
		trust.Doubt == nil || trust.Doubt.Code != nova.SimulationFault {
		t.Errorf("%+v: %v", trust, problem)
	}
}

func TestKeepGoingPlaysToTheEndAndKeepsTheRefutation(t *testing.T) {
	for _, observe := range []func(*player.Player) error{nil, func(*player.Player) error { return nil }} {
		p, _ := player.Options{KeepGoing: true}.Open(strayingMatch())
		problem := wire.Located(p.Play(t.Context(), player.Run{To: p.End(), Observe: observe}))
		if p.Tick() != 230 || problem == nil || *problem.Tick != 150 || p.Vouch(t.Context()).Through != 100 {
			t.Errorf("it ends at tick %d: %v", p.Tick(), problem)
		}
	}
}
