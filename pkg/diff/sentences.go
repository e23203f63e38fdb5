package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

// This file puts a scan into words.

// describe says what the reader should know of one input.
func (c *comparison) describe(s side, in *Input) {
	switch {
	case in.trace != nil:
		if in.trace.PassedOver > 0 {
			c.say("In %s, novarec passed over %s with no row of hashes.", s, words.Count(in.trace.PassedOver, "line"))
		}
		if len(in.trace.Ignored) > 0 {
			c.say("These columns of %s were not read: %s.", s, strings.Join(in.trace.Ignored, ", "))
		}
	case in.profile != nil && in.profile.Damage == nil:
		c.say("File %s is the profile of the platform %s.", s, in.profile.Platform.ID)
		if in.profile.SnapshotDigest == "" {
			c.say("There the game's playback of its own replay failed before the end.")
		}
	case in.recording == nil || c.rewound == nil:
	case c.rewound.EndsInState():
		c.say("%s", c.rewound.Note())
	default:
		c.say("The diagnostic differs from our playback, so its earlier ticks are unknown. " +
			"To compare those, use the relay's recording.")
	}
}

// describeRuns says which part of a log was compared, and how its other runs fare.
func (c *comparison) describeRuns(found *scan, candidates [2][]*series) {
	const mostListed = 4
	for s, runs := range candidates {
		chosen := slices.Index(runs, found.sides[s])
		switch {
		case chosen < 0:
			c.say("The rows of %s before tick %d fit nowhere, and are taken for another match.",
				side(s), found.sides[s].rows.Rows[0].Tick)
		case len(runs) > 1 && c.LogMistake == nil:
			c.say("File %s holds %d runs, and this is about %s.", side(s), len(runs), runName(runs, chosen))
			for i, run := range runs[:min(len(runs), mostListed)] {
				if sides := found.sides; i != chosen {
					sides[s] = run
					name := runName(runs, i)
					c.say("%s %s.", strings.ToUpper(name[:1])+name[1:], compareSeries(sides, false).outcome())
				}
			}
		}
	}
}

func runName(runs []*series, i int) string {
	run, slot := runs[i].rows, ""
	if run.Slot != nil {
		slot = fmt.Sprintf("slot %d, ", *run.Slot)
	}
	return fmt.Sprintf("run %d (%s%s)", i+1, slot, span(run.Rows[0].Tick, run.Rows[len(run.Rows)-1].Tick))
}

func span(first, last nova.Tick) string {
	if first == last {
		return fmt.Sprintf("tick %d", first)
	}
	return fmt.Sprintf("ticks %d to %d", first, last)
}

func (f *scan) outcome() string {
	switch {
	case f.compared == 0:
		return "shares no tick with the other file"
	case !f.diverges():
		return "agrees"
	case f.agreeing == 0 && f.sides[sideA].rows.Slot == nil && f.sides[sideB].rows.Slot == nil:
		return "differs from its start: it is another match, or it diverged earlier"
	}
	return fmt.Sprintf("differs at tick %d", f.decisive().tick())
}

func (c *comparison) explainAgreement(found *scan, played side) {
	switch trust := c.trust[played]; {
	case found.compared == 0:
		c.cannotCompare(": there is no tick for which both give the same kind of hash")
		return
	case trust.Refutation != nil && !c.forced:
		c.say("File %s agrees with our playback of %s.", played.other(), played)
	case c.Problems != [2]*nova.Error{}:
		c.say("The files agree as far as both can be read and played.")
	case found.count[setAside] > 0:
		c.say("The simulations agree at every tick that both have.")
	default:
		c.say("The files are equal in every hash that both have.")
	}
	c.say("%s", found.extent())
	if n := found.count[setAside]; n > 0 {
		c.say("Commands in flight, which differ at %s, are set aside.", words.Count(n, "tick"))
	}
}

// explainUnplayed serves a recording that cannot be played. Its checkpoints hold commands in flight,
// which the other input may lack, so they can show agreement but no divergence.
func (c *comparison) explainUnplayed(found *scan, unplayed side) {
	c.LastAgreeingTick = nil
	c.cannotCompare(fmt.Sprintf(" tick by tick, since %s cannot be played", unplayed))
	if found.agreeing > 0 {
		c.LastAgreeingTick = &found.agreedThrough
		c.say("File %s has the hash that %s stores at %d of the %s that both have, last at tick %d.", unplayed.other(),
			unplayed, found.agreeing, words.Count(found.compared, "tick"), found.agreedThrough)
	}
	c.say("Two runs of snapshots, or two logs, need no playback.")
}

// extent says what was compared.
func (f *scan) extent() string {
	ticks := fmt.Sprintf("%d ticks from %d to %d", f.compared, f.first, f.last)
	if f.compared == 1 {
		ticks = fmt.Sprintf("tick %d alone", f.first)
	}
	if f.columns == hashtrace.AllColumns {
		return fmt.Sprintf("The comparison covers the state and every block, at %s.", ticks)
	}
	return fmt.Sprintf("The comparison covers %s, at %s.", columnList(f.columns), ticks)
}

func (c *comparison) explainCertain(found *scan, subject string) {
	m, what := found.firstOf[certain], "the state hash"
	if c.Blocks != nil {
		what = blockList(c.Blocks)
	}
	switch {
	case m.agreedAt == nil:
		c.say("%s differ at %s, in %s.", subject, words.Tick(m.tick()), what)
		c.say("That is the first tick that both have, so they may have diverged earlier, or be of different matches.")
	case *m.agreedAt+1 == m.tick():
		c.say("%s diverge at %s, in %s.", subject, words.Tick(m.tick()), what)
		c.say("They last agree at tick %d.", *m.agreedAt)
	default:
		c.say("%s diverge between %s and %s, in %s.", subject, words.Tick(*m.agreedAt), words.Tick(m.tick()), what)
		c.say("They agree at the first and differ at the second, and share no tick in between.")
	}
	if earlier := found.firstOf[doubtful]; earlier != nil && earlier.tick() < m.tick() && !found.coversSimulation() {
		c.say("From tick %d there is a difference in %s, which may be commands in flight or a block that was not "+
			"logged.", earlier.tick(), columnList(earlier.columns))
	}
}

func (c *comparison) explainHealing(found *scan) {
	switch {
	case found.healsAt == nil && found.last == found.lasting.tick():
	case found.healsAt == nil:
		c.say("The difference lasts through tick %d, the last that both have.", found.last)
	case found.lasting == nil:
		c.say("The difference heals at tick %d, and they agree at tick %d, the last that both have.",
			*found.healsAt, found.last)
	default:
		c.say("The difference heals at tick %d, and one lasts from %s through tick %d, the last that both have.",
			*found.healsAt, words.Tick(found.lasting.tick()), found.last)
	}
}

// explainLive serves a difference in state and b1 alone.
func (c *comparison) explainLive(found *scan, subject string) {
	m := found.decisive()
	if m == found.firstOf[inFlight] {
		c.say("The hashes differ only by commands in flight, first at %s: the simulations agree.", words.Tick(m.tick()))
		c.say("Playback gives every hash exactly once it holds the commands that a live client held.")
		c.say("%s", found.extent())
		return
	}
	c.say("%s first differ at %s, only in %s.", subject, words.Tick(m.tick()), columnList(m.columns))
	switch {
	case m.columns == hashtrace.State && m.rows[sideA].Has&m.rows[sideB].Has&hashtrace.Kernel != 0:
		c.say("Commands in flight would show in b1 too, so it lies in a block that was not logged.")
	case found.coversSimulation():
		c.say("That may be no more than commands in flight, which a live client's state and b1 hashes cover. " +
			"Every other block is equal at every tick that both have.")
	default:
		c.say("That may be a divergence, or no more than commands in flight, which a live client's state and b1 " +
			"hashes cover. Save snapshots, or log b100 to b107, to tell which.")
	}
}

// coversSimulation reports whether every block but the kernel's was compared at every tick.
func (f *scan) coversSimulation() bool { return f.everLacked&hashtrace.Simulated == 0 }

func columnList(columns hashtrace.Columns) string { return words.And(columns.Names()) }

func blockList(blocks []nova.Block) string {
	var names []string
	for _, block := range blocks {
		name := fmt.Sprint(uint16(block))
		if slices.Contains(hashtrace.AllColumns.Blocks(), block) {
			name += fmt.Sprintf(" (%s)", block)
		}
		names = append(names, name)
	}
	if len(names) == 1 {
		return "block " + names[0]
	}
	return "blocks " + words.And(names)
}
