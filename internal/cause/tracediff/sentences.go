package tracediff

import (
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/diff"
	"github.com/novarec/novarec/pkg/nova"
)

// findings are what a comparison learned beyond its Report. This file turns both into English.
type findings struct {
	// unreadable means that one file gave no hashes at all.
	unreadable bool
	rows       rowFindings
	// shorter is the side that ends first, if the kind is Length.
	shorter         int
	snapshotsDiffer bool
	// rewound is the match of a diagnostic, if one was played.
	rewound *rewind.Timeline
	// refutation is where the file that was played disagrees with its playback.
	refutation *nova.Error
}

var sideNames = [2]string{"a", "b"}

func (c *comparison) sentences() []string {
	sentences := c.conclusion()
	for side, in := range c.inputs {
		switch {
		case in.Trace != nil && len(in.Trace.Ignored) > 0:
			sentences = append(sentences,
				fmt.Sprintf("These columns of %s are no part of a trace, and were not read: %s.",
					sideNames[side], strings.Join(in.Trace.Ignored, ", ")))
		case in.Profile != nil && in.Profile.Damage == nil:
			sentences = append(sentences,
				fmt.Sprintf("File %s is the profile of %s.", sideNames[side], in.Profile.Platform.ID))
			if in.Profile.SnapshotDigest == "" {
				sentences = append(sentences, "There the game's playback of its own replay failed before the end.")
			}
		}
	}
	if rewound := c.findings.rewound; rewound != nil && rewound.EndsInState() {
		sentences = append(sentences, rewound.Note())
	} else if rewound != nil {
		sentences = append(sentences, "The diagnostic differs from the clean run, so its earlier ticks are unknown. "+
			"To compare with the clean run, use the relay's recording, or convert the diagnostic first.")
	}
	if c.findings.refutation != nil {
		sentences = append(sentences, words.RefutedPlayback(sideNames[c.playback.side], c.findings.refutation))
	}
	return sentences
}

func (c *comparison) conclusion() []string {
	rows := &c.findings.rows
	switch {
	case c.findings.unreadable:
		return []string{"The files cannot be compared."}
	case c.Kind == diff.Fingerprint:
		return []string{"The files are of different matches or builds: the hashes of their fingerprints differ."}
	case rows.certain != nil:
		return rows.explainCertain()
	case rows.doubtful != nil:
		return rows.explainDoubtful()
	case rows.inFlight != nil:
		return []string{
			fmt.Sprintf("The hashes differ only by commands in flight, first at %s: the simulations agree.",
				words.Tick(rows.inFlight.tick())),
			"Playback gives every hash exactly once it holds the commands that a live client held. " + rows.extent(),
		}
	case c.Kind == diff.Length:
		ends := fmt.Sprintf("File %s ends at %s, and %s goes on.",
			sideNames[c.findings.shorter], words.Tick(*c.FirstDivergingTick-1), sideNames[1-c.findings.shorter])
		if rows.compared == 0 {
			return []string{ends, "There is no tick for which both give a hash."}
		}
		return []string{fmt.Sprintf("The files agree through %s, the last that was compared.", words.Tick(rows.last)), ends}
	case c.findings.snapshotsDiffer:
		return []string{"Every checkpoint is equal, but the final snapshots differ."}
	case c.Kind == diff.FinalHash:
		return []string{"Every checkpoint and the final snapshot are equal, but the replays differ: " +
			"in a command or result that left no mark on them."}
	case rows.compared == 0:
		return []string{"The files cannot be compared: there is no tick for which both give the same kind of hash."}
	case c.Equal == nil:
		return []string{"The files agree as far as both can be read and played.", rows.extent()}
	}
	return []string{"The files are equal in every hash that both have.", rows.extent()}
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
			"That is the first tick that both have, so they may have parted earlier, or be of different matches.",
		}
	case *m.agreedAt+1 == m.tick():
		sentences = []string{
			fmt.Sprintf("The files part at %s, %s.", words.Tick(m.tick()), what),
			fmt.Sprintf("They last agree at tick %d.", *m.agreedAt),
		}
	default:
		sentences = []string{
			fmt.Sprintf("The files part between %s and %s, %s.", words.Tick(*m.agreedAt), words.Tick(m.tick()), what),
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
