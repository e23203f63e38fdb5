package diff

import (
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

// describe says what the reader should know of one input.
func (c *comparison) describe(s side, in *Input) {
	switch {
	case in.trace != nil && len(in.trace.Ignored) > 0:
		c.say("These columns of %s hold no hash that novarec knows, and were not read: %s.",
			s, strings.Join(in.trace.Ignored, ", "))
	case in.profile != nil && in.profile.Damage == nil:
		c.say("File %s is the profile of %s.", s, in.profile.Platform.ID)
		if in.profile.SnapshotDigest == "" {
			c.say("There the game's playback of its own replay failed before the end.")
		}
	case in.recording == nil || c.rewound == nil:
	case c.rewound.EndsInState():
		c.say("%s", c.rewound.Note())
	default:
		c.say("The diagnostic differs from the clean run, so its earlier ticks are unknown. " +
			"To compare with the clean run, use the relay's recording, or convert the diagnostic first.")
	}
}

// explainRows gives the conclusion of a comparison of hashes.
func (c *comparison) explainRows() {
	switch rows := &c.rows; {
	case rows.certain != nil:
		c.Summary = rows.explainCertain()
	case rows.doubtful != nil:
		c.Summary = rows.explainDoubtful()
	case rows.inFlight != nil:
		c.say("The hashes differ only by commands in flight, first at %s: the simulations agree.",
			words.Tick(rows.inFlight.tick()))
		c.say("Playback gives every hash exactly once it holds the commands that a live client held. %s", rows.extent())
	case c.Kind != "": // the files end differently, which has been said
	case rows.compared == 0:
		c.cannotCompare(": there is no tick for which both give the same kind of hash")
	case c.Problems != [2]*nova.Error{}:
		c.Summary = []string{"The files agree as far as both can be read and played.", rows.extent()}
	default:
		c.Summary = []string{"The files are equal in every hash that both have.", rows.extent()}
	}
}

// extent says what was compared.
func (f *rowFindings) extent() string {
	ticks := fmt.Sprintf("%d ticks from %d to %d", f.compared, f.first, f.last)
	if f.compared == 1 {
		ticks = fmt.Sprintf("tick %d alone", f.first)
	}
	if f.columns == hashtrace.AllColumns {
		return fmt.Sprintf("The comparison covers the state and every block, at %s.", ticks)
	}
	return fmt.Sprintf("The comparison covers %s, at %s.", columnList(f.columns), ticks)
}

func (f *rowFindings) explainCertain() []string {
	m := f.certain
	what := "in the state hash"
	if blocks := m.columns.Blocks(); blocks != nil {
		what = "in " + blockList(blocks)
	}
	var sentences []string
	switch {
	case m.agreedAt == nil:
		sentences = []string{
			fmt.Sprintf("The files differ at %s, %s.", words.Tick(m.tick()), what),
			"That is the first tick that both have, so they may have diverged earlier, or be of different matches.",
		}
	case *m.agreedAt+1 == m.tick():
		sentences = []string{
			fmt.Sprintf("The files diverge at %s, %s.", words.Tick(m.tick()), what),
			fmt.Sprintf("They last agree at tick %d.", *m.agreedAt),
		}
	default:
		sentences = []string{
			fmt.Sprintf("The files diverge between %s and %s, %s.", words.Tick(*m.agreedAt), words.Tick(m.tick()), what),
			"They agree at the first and differ at the second, and share no tick in between.",
		}
	}
	if f.doubtful != nil && !f.coversSimulation() {
		sentences = append(sentences, fmt.Sprintf(
			"From tick %d there is a difference in %s, which may be commands in flight or a block that was not logged.",
			f.doubtful.tick(), columnList(f.doubtful.columns)))
	}
	return sentences
}

func (f *rowFindings) explainDoubtful() []string {
	m := f.doubtful
	lead := fmt.Sprintf("The files first differ at %s, only in %s.", words.Tick(m.tick()), columnList(m.columns))
	switch {
	case f.coversSimulation():
		return []string{lead,
			"That may be no more than commands in flight, which a live client's state and b1 hashes cover. " +
				"Every other block is equal at every tick that both have."}
	case m.columns == hashtrace.State && m.rows[0].Has&m.rows[1].Has&hashtrace.Kernel != 0:
		return []string{lead, "Commands in flight would show in b1 too, so it lies in a block that was not logged."}
	}
	return []string{lead, "That may be a divergence, or no more than commands in flight, " +
		"which a live client's state and b1 hashes cover. Log b100 to b107 to tell which."}
}

// coversSimulation reports whether every block but the kernel's was compared.
func (f *rowFindings) coversSimulation() bool {
	return f.columns|hashtrace.Live == hashtrace.AllColumns
}

func columnList(columns hashtrace.Columns) string { return words.And(columns.Names()) }

func blockList(blocks []nova.Block) string {
	var names []string
	for _, block := range blocks {
		names = append(names, fmt.Sprintf("%d (%s)", block, block))
	}
	if len(names) == 1 {
		return "block " + names[0]
	}
	return "blocks " + words.And(names)
}
