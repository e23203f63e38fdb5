package render

import (
	"fmt"

	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/words"
)

// Play prints where playback got to.
func (p *Printer) Play(played *report.Played) {
	if p.Format == JSON {
		p.json(played)
		return
	}
	if played.Summary != nil {
		mark := ""
		if played.Trust.Refutation != nil {
			mark = " (unverified)"
		}
		p.heading("At %s the state hash is %s%s.", words.Tick(*played.EndTick), played.EndHash, mark)
		if played.PlayedBy != "" {
			p.paragraph("", played.PlayedBy)
		}
		p.standing(played.Summary)
	}
	if played.Problem != played.Recording.Damage {
		p.Problem(played.File, played.Problem, played.Trust.Warning())
	} else if played.Trust.Doubt != nil {
		p.Problem(played.File, played.Trust.Doubt, played.Trust.Warning())
	}
	if played.Throw != nil {
		p.Problem(played.File, played.Throw, "Playback ends there.")
	}
	p.Damage(played.File, played.Recording)
}

func (p *Printer) standing(summary *player.Summary) {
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
			fmt.Sprint(own.Slot), own.Faction.String(), fmt.Sprint(own.Credits),
			fmt.Sprintf("%d of %d", own.PowerRequired, own.PowerProvided),
			fmt.Sprint(own.Units), fmt.Sprint(own.Buildings), fmt.Sprint(own.Sites),
		})
	}
	p.gap()
	p.grid("  ", []string{"SLOT", "FACTION", "CREDITS", "POWER USED", "UNITS", "BUILDINGS", "SITES"}, rows)
}
