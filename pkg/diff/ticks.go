package diff

import (
	"context"
	"slices"

	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
)

// compareTickByTick takes two inputs of which one at least is a trace, a profile or the snapshots of a run.
func (c *comparison) compareTickByTick() {
	if c.compareFingerprintHashes() || c.compareSeeds() {
		return
	}
	candidates := [2][]*series{c.seriesOf(sideA), c.seriesOf(sideB)}
	found := compareSeries(choosePair(candidates), true)
	if found.agreeing == 0 && found.diverges() {
		found = bestTail(found)
	}
	if found.compared > 0 {
		c.LastAgreeingTick = &found.last
	}
	if found.decisive() == nil && c.Problems == [2]*nova.Error{} {
		c.compareLengths(found)
	}
	played, isUnplayable := sideA, false
	for s, in := range found.sides {
		if r := c.files[s]; in.playback == nil && r != nil && r.Fingerprint != nil {
			played, isUnplayable = side(s), true
		} else if in.playback != nil {
			played, c.trust[s] = side(s), in.playback.player.Vouch(context.Background())
			c.addProblem(played, in.playback.failure)
		}
	}
	switch m := found.decisive(); {
	case c.doubtLog(found, candidates):
	case isUnplayable && found.firstOf[certain] == nil:
		c.explainUnplayed(found, played)
	case m != nil:
		c.reportMismatch(found, m, played)
	case c.Kind == FinalHash && c.trust[played].Refutation != nil && !c.forced:
		conclusion := c.Summary
		c.Summary = nil
		c.blamePlayback(played, c.files[played].LastTick)
		c.Summary = append(c.Summary, conclusion...)
	case c.Kind == "":
		c.explainAgreement(found, played)
	}
	c.describeRuns(found, candidates)
}

// choosePair picks the runs to compare, where a log holds several. All matches begin alike, so runs count as
// one match only if they agree up to the first checkpoint. Of such, a pair that diverges comes first.
func choosePair(candidates [2][]*series) [2]*series {
	if len(candidates[sideA]) == 1 && len(candidates[sideB]) == 1 {
		return [2]*series{candidates[sideA][0], candidates[sideB][0]}
	}
	rank := func(f *scan) []int {
		divergesLate := 0
		if f.firstOf[certain] != nil && f.agreedThrough >= novarec2.CheckpointInterval {
			divergesLate = 1
		}
		return []int{divergesLate, f.agreeing, f.compared}
	}
	var best *scan
	for _, a := range candidates[sideA] {
		for _, b := range candidates[sideB] {
			if f := compareSeries([2]*series{a, b}, false); best == nil || slices.Compare(rank(f), rank(best)) > 0 {
				best = f
			}
		}
	}
	return best.sides
}

// bestTail takes a scan that agrees nowhere. A log's first rows may then be of an earlier match.
func bestTail(found *scan) *scan {
	for s, in := range found.sides {
		for _, tail := range in.rows.Tails() {
			sides := found.sides
			if sides[s] = logged(tail); in.isLog && compareSeries(sides, false).agreeing > 0 {
				return compareSeries(sides, true)
			}
		}
	}
	return found
}

// doubtLog reports whether a mistake in a log explains the difference. No divergence is then claimed.
func (c *comparison) doubtLog(found *scan, candidates [2][]*series) bool {
	log := sideB
	if !found.sides[log].isLog {
		log = sideA
	}
	if !found.sides[log].isLog {
		return false
	}
	blame := func(mistake hashtrace.Mistake) {
		c.Report = Report{Differences: []Difference{}, LastingDifferences: []Difference{}, Problems: c.Problems}
		c.LogMistake, c.undecided = new(string(mistake)), true
		c.say("File %s %s", log, mistake.Explanation())
	}
	if m := found.firstOf[rounded]; m != nil && !found.diverges() {
		blame(hashtrace.RoundedCell)
		c.say("The first such cell is %s at tick %d, and all else agrees. %s", columnList(m.columns), m.tick(),
			found.extent())
		c.Differences = hashDifferences(m)
		return true
	}
	if !found.diverges() {
		return false
	}
	runs := []*series{found.sides[log]}
	if found.agreeing == 0 {
		runs = candidates[log]
	}
	for _, run := range runs {
		if mistake, through := run.rows.FindMistake(found.sides[log.other()].at); mistake != "" {
			blame(mistake)
			c.say("Read that way, it agrees with %s through tick %d.", log.other(), through)
			return true
		}
	}
	return false
}

func (c *comparison) reportMismatch(found *scan, m *mismatch, played side) {
	c.divergeAt(State, m.tick())
	if c.inputs[sideA].profile != nil || c.inputs[sideB].profile != nil {
		c.Kind = Checkpoint
	}
	subject := c.blamePlayback(played, m.tick())
	c.LastAgreeingTick = m.agreedAt
	fields := found.fieldsAt(m.tick())
	c.Blocks, c.Differences = differencesAt(m, fields)
	if m != found.firstOf[certain] {
		c.explainLive(found, subject)
		return
	}
	c.explainCertain(found, subject)
	if fields != nil {
		c.say("At tick %d they differ in %s.", m.tick(), extentOf(fields, c.Differences))
		c.describeBytes(fields)
	}
	// Past a refutation, the playback could heal or differ for reasons of its own.
	if c.trust[played].Refutation != nil && c.Kind != Playback && !c.forced {
		return
	}
	if c.HealsAt = found.healsAt; found.lasting != nil {
		c.LastingFrom = new(found.lasting.tick())
		if found.lasting != m {
			_, c.LastingDifferences = differencesAt(found.lasting, found.fieldsAt(found.lasting.tick()))
		}
	}
	c.explainHealing(found)
}

// differencesAt lists the fields of a mismatch if they are known, and else its hashes.
func differencesAt(m *mismatch, fields *state.Comparison) ([]nova.Block, []Difference) {
	if fields == nil {
		return m.columns.Blocks(), hashDifferences(m)
	}
	return fields.Blocks(), fieldDifferences(fields, fields.Simulated())
}

func hashDifferences(m *mismatch) (differences []Difference) {
	for column := range m.columns.All() {
		of := ""
		if column != hashtrace.StateColumn {
			of = column.Block().String()
		}
		a, b := m.rows[sideA].Hashes[column], m.rows[sideB].Hashes[column]
		differences = append(differences, Difference{"hashes." + column.String(), of, text(a), text(b)})
	}
	return differences
}
