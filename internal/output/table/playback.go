package table

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// playTo plays and checks, and calls observe after each tick for as long as that returns true.
func playTo(p *player.Player, tick nova.Tick, observe func() bool) *nova.Error {
	return wire.Located(p.Play(context.Background(), player.Run{To: tick, Observe: func(*player.Player) error {
		if !observe() {
			return player.ErrStop
		}
		return nil
	}}))
}

// vouch is called after the last row that came from p. The next recorded hash says whether the rows are true.
func (t *Table) vouch(p *player.Player) {
	trust := p.Vouch(context.Background())
	switch {
	case trust.Refutation != nil:
		t.Problem, t.Loss = trust.Refutation, strings.TrimSpace(trust.Warning()+" "+t.Loss)
		if p.Refutation != nil && !p.KeepGoing && !p.Done() {
			t.Loss += " --keep-going plays on past the miss."
		}
		if p.Throw != nil {
			t.Loss += fmt.Sprintf(" Playback ends where the game would throw, in %s.", words.Tick(p.Throw.Tick))
		}
	case t.Problem == nil && trust.Doubt != nil:
		t.Problem, t.Loss, t.Harmless = trust.Doubt, trust.Warning(), true
	}
}

// markUnverified adds a column under --keep-going, which says whether a hash vouches
// for the row's tick. Rows stream, so another playback must learn that first.
func (t *Table) markUnverified(r *recording.Recording, q *Query) {
	if !q.Play.KeepGoing || t.Rows == nil {
		return
	}
	trust := player.Trust{Through: r.FirstTick}
	if q.Play.Rewound != nil {
		trust = *q.Play.Rewound
	} else if p, problem := q.Play.Open(r); problem == nil {
		p.KeepGoing = false
		_ = p.PlayTo(p.End()) // the table's own playback reports the problem
		trust = p.Vouch(context.Background())
	}
	t.Columns = slices.Insert(slices.Clone(t.Columns), 1,
		Column{Name: "unverified", Audience: Programs}, Column{Name: "check", Width: 10, Audience: People})
	rows := t.Rows
	t.Rows = func(yield func([]Cell) bool) {
		var marked []Cell
		for row := range rows {
			isUnverified, word := !trust.Covers(nova.Tick(row[0].Number)), "verified"
			if isUnverified {
				word = "unverified"
			}
			marked = append(append(marked[:0], row[0], truth(isUnverified), text(word)), row[1:]...)
			if !yield(marked) {
				return
			}
		}
	}
}
