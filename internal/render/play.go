package render

import (
	"fmt"

	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/playback"
	"github.com/novarec/novarec/pkg/recording"
)

// Play prints where playback got to. player is nil if it never began.
func (p *Printer) Play(name string, r *recording.Recording, player *playback.Player, problem *nova.Error) {
	result := struct {
		File    string     `json:"file"`
		EndTick *nova.Tick `json:"end_tick"`
		EndHash *nova.Hash `json:"end_hash"`
		Winner  *nova.Slot `json:"winner"`
		*playback.Summary
		Problem *nova.Error `json:"problem"`
	}{File: name, Problem: problem}
	if player != nil {
		result.EndTick, result.EndHash, result.Summary = new(player.Tick()), new(player.Hash()), new(player.Summary())
		result.Winner = result.Summary.Winner
	}
	if p.Format == JSON {
		p.json(result)
		return
	}
	if player != nil {
		p.heading("At %s the state hash is %s.", words.Tick(*result.EndTick), result.EndHash)
		p.standing(result.Summary)
	}
	if problem != nil && problem != r.Damage {
		p.Problem(name, problem, "")
	}
	p.Damage(name, r)
}

func (p *Printer) standing(summary *playback.Summary) {
	switch {
	case summary.Winner != nil:
		p.Line("Slot %d won at %s.", *summary.Winner, words.Tick(*summary.DecidedTick))
	case summary.DecidedTick != nil:
		p.Line("The match was drawn at %s: %s.", words.Tick(*summary.DecidedTick), summary.Outcome)
	default:
		p.Line("The match is undecided.")
	}
	var rows [][]string
	for _, own := range summary.Slots {
		rows = append(rows, []string{
			fmt.Sprint(own.Slot), own.Faction.String(), fmt.Sprint(own.Credits), fmt.Sprintf("%d of %d", own.PowerRequired, own.PowerProvided),
			fmt.Sprint(own.Units), fmt.Sprint(own.Buildings), fmt.Sprint(own.Sites),
		})
	}
	p.gap()
	p.grid("  ", []string{"SLOT", "FACTION", "CREDITS", "POWER USED", "UNITS", "BUILDINGS", "SITES"}, rows)
}
