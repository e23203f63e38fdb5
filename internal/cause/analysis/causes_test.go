package analysis_test

import (
	"testing"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/state"
)

func TestTheSearchSaysThatItRanOutOfWorkOnlyBeforeAProof(t *testing.T) {
	for want, tamper := range map[analysis.Cutoff]lockstep.Tamper{
		analysis.NotCutOff: samples.Before(20, func(s *state.State) { s.Kernel.PRNG[0]++ }),
		analysis.OutOfWork: richer(20, 1, 2, 3),
	} {
		r := tampered(nil, tamper).judge(t)
		r.Cutoff = analysis.NotCutOff
		r.SearchWith(t.Context(), r.Clients[slot1], search.DefaultWork/50)
		if r.Cutoff != want {
			t.Errorf("with the causes %v, the cutoff is %d, not %d", r.Clients[slot1].Causes, r.Cutoff, want)
		}
	}
}
