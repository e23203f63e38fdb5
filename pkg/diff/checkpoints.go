package diff

import (
	"fmt"

	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A hashReport is what the two clients told the relay at one tick: a checkpoint, or the desync.
type hashReport struct {
	tick   nova.Tick
	hashes [2]nova.Hash
}

func (r *hashReport) isDesync() bool { return r != nil && r.hashes[0] != r.hashes[1] }

// hashOf takes nil for a report that the file lacks.
func (r *hashReport) hashOf(slot nova.Slot) nova.Value {
	if r == nil {
		return nova.Value{}
	}
	return text(r.hashes[slot])
}

// nthHashReport returns nil if the file has fewer.
func nthHashReport(r *recording.Recording, n int) *hashReport {
	switch {
	case n < len(r.Checkpoints):
		checkpoint := r.Checkpoints[n]
		return &hashReport{checkpoint.Tick, [2]nova.Hash{checkpoint.Hash, checkpoint.Hash}}
	case n == len(r.Checkpoints) && r.Desync != nil:
		return &hashReport{r.Desync.Tick, r.Desync.Hashes}
	}
	return nil
}

// unequalReports are the first hash reports that are not the same in both files.
// One is nil if its file has no more, and both are if all were the same.
type unequalReports struct {
	of       [2]*hashReport
	agreedAt nova.Tick
}

func firstUnequalReports(a, b *recording.Recording) unequalReports {
	agreedAt := a.FirstTick
	for n := 0; ; n++ {
		x, y := nthHashReport(a, n), nthHashReport(b, n)
		if x == nil || y == nil || *x != *y {
			return unequalReports{[2]*hashReport{x, y}, agreedAt}
		}
		agreedAt = x.tick
	}
}

func (u unequalReports) inBoth() bool { return u.of[sideA] != nil && u.of[sideB] != nil }

func (u unequalReports) inEither() bool { return u.of[sideA] != nil || u.of[sideB] != nil }

func (c *comparison) explainHashes(u unequalReports) {
	a, b := u.of[sideA], u.of[sideB]
	c.LastAgreeingTick = &u.agreedAt
	if !a.isDesync() && !b.isDesync() {
		c.addDifference("checkpoint.state_hash", "", a.hashOf(0), b.hashOf(0))
	} else {
		for slot := range nova.Slot(2) {
			if x, y := a.hashOf(slot), b.hashOf(slot); x != y {
				c.addDifference(fmt.Sprintf("desync.slot%d_hash", slot), fmt.Sprint("slot ", slot), x, y)
			}
		}
	}
	if !u.inBoth() {
		has := sideA
		if a == nil {
			has = sideB
		}
		c.divergeAt(Checkpoint, u.of[has].tick)
		entry := "checkpoint"
		if u.of[has].isDesync() {
			entry = "desync"
		}
		c.say("The files diverge at %s: the commands are the same, but only %s has the %s there.",
			words.Tick(u.of[has].tick), has, entry)
		return
	}
	c.divergeAt(Checkpoint, a.tick)
	c.say("The files diverge at %s: the commands are the same, but the clients reported different hashes.",
		words.Tick(a.tick))
	p := c.playThrough(a.tick)
	if p != nil {
		form, _ := p.Form()
		live := p.Kernel.ExchangedHash(form, p.InFlight())
		c.playbackAgrees(a.hashes == [2]nova.Hash{live, live}, b.hashes == [2]nova.Hash{live, live})
	}
}
