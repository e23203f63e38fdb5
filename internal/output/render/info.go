package render

import (
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

var formatNames = map[recording.Format]string{
	recording.Relay: "a relay's recording of a network match", recording.Replay: "a replay",
	recording.Diagnostic: "a client's diagnostic of a desync", recording.Snapshot: "a snapshot",
}

var endReasons = map[novarec2.Reason]string{
	novarec2.ServerStopped: "the relay was shut down", novarec2.PeerLost: "a player left or was cut off",
	novarec2.ProtocolViolation: "a client sent what the relay refuses",
}

// Info prints what a file says about itself.
func (p *Printer) Info(info *report.Info) {
	if p.Format == JSON {
		p.json(info)
		return
	}
	r := info.Recording
	if r.Snapshot != nil || r.Fingerprint != nil {
		var rows labelledRows
		rows.add("Format", "%s, %s (%d bytes)", r.Format, formatNames[r.Format], r.Size)
		rows.addFingerprint(info)
		if r.Snapshot != nil {
			rows.addWorld(info)
			rows.addContent(r)
			rows.addUnknown(info)
		}
		p.heading("%s", info.File)
		p.grid("  ", nil, rows)
	}
	p.Damage(info.File, r)
}

// labelledRows are the rows of a grid of two columns.
type labelledRows [][]string

func (rows *labelledRows) add(label, format string, args ...any) {
	*rows = append(*rows, []string{unbroken(label), fmt.Sprintf(format, args...)})
}

func (rows *labelledRows) addFingerprint(info *report.Info) {
	f := info.Fingerprint
	switch {
	case f == nil && info.Recording.Unsupported != nil:
		rows.add("Build", "a newer one, which novarec cannot play")
		return
	case f == nil:
		rows.add("Build", "unknown: this format does not name it")
		return
	case info.Recording.Unsupported != nil:
		rows.add("Build", "a newer one, which novarec cannot play; it states %s", *info.Build)
	case *info.Playable:
		rows.add("Build", "%s", *info.Build)
		rows.add("", "the fingerprint of %s", words.Builds(info.Builds...))
	default:
		rows.add("Build", "%s, which novarec cannot play", *info.Build)
	}
	rows.add("", "rules %s, definitions %s", f.RulesHash, f.DefinitionsHash)
	delay := words.Count(int(f.InputDelayTicks), "tick")
	rows.add("Match", "seed %s, input delay %s, fingerprint %s", f.StartSeed, delay, f.Hash())
	for slot, occupancy := range f.SlotOccupancy {
		if occupancy != fingerprint.Free {
			rows.add(fmt.Sprint("Slot ", slot), "%s, %s", f.SlotFaction[slot], occupancy)
		}
	}
}

// addWorld describes the state that a file stores, but for what a newer build's blocks hide.
func (rows *labelledRows) addWorld(info *report.Info) {
	r, world := info.Recording, info.World()
	if world == nil {
		return
	}
	var facts []string
	size := world.Size()
	if size.Width > 0 {
		facts = append(facts, fmt.Sprintf("%d × %d cells", size.Width, size.Height))
	}
	if size.Capacity > 0 {
		entities := fmt.Sprintf("%d of %d entities", size.Capacity-len(world.Entities.Free), size.Capacity)
		if r.HasTicks() {
			entities += fmt.Sprint(" at tick ", r.FirstTick)
		}
		facts = append(facts, entities)
	}
	if facts != nil {
		rows.add("Map", "%s", strings.Join(facts, ", "))
	}
	if r.Fingerprint == nil && info.HasBlock(nova.BlockEconomy) {
		for slot := range size.Teams {
			rows.add(fmt.Sprint("Slot ", slot), "%s", world.Economy.Players[slot].Faction)
		}
	}
}

func (rows *labelledRows) addContent(r *recording.Recording) {
	if r.Fingerprint == nil {
		blocks := words.Count(len(r.Snapshot.Blocks), "block")
		tick := "an unknown tick"
		if r.HasTicks() {
			tick = words.Tick(r.LastTick)
		}
		rows.add("State", "%s, hash %s, %s", tick, r.Snapshot.StateHash, blocks)
	} else {
		rows.add("Length", "%s", tickRange(r.FirstTick, r.LastTick))
	}
	counts := []string{words.Count(r.RecordCount, "command")}
	if r.Format == recording.Relay {
		counts = append(counts, words.Count(len(r.Checkpoints), "checkpoint"))
	}
	if r.Format != recording.Snapshot {
		rows.add("Holds", "%s", strings.Join(counts, ", "))
	}
	if ending := endingOf(r); ending != "" {
		rows.add("End", "%s", ending)
	}
}

// addUnknown lists what only a newer build can read.
func (rows *labelledRows) addUnknown(info *report.Info) {
	var unknown []string
	for _, block := range info.Recording.Snapshot.Blocks {
		if !block.IsKnown() {
			unknown = append(unknown, words.StoredBlock(block))
		}
	}
	if info.UnknownCommands > 0 {
		unknown = append(unknown, words.Count(info.UnknownCommands, "command"))
	}
	if unknown != nil {
		rows.add("Unknown", "%s", strings.Join(unknown, "; "))
	}
}

func endingOf(r *recording.Recording) string {
	switch {
	case r.Desync != nil:
		hashes := r.Desync.Hashes
		return fmt.Sprintf("Desync at tick %d: slot 0 had %s, slot 1 %s", r.Desync.Tick, hashes[0], hashes[1])
	case r.End != nil && r.End.Reason == novarec2.RecordingLimitExceeded:
		return r.End.Reason.String() + ": " + words.Incomplete(r.End, r.LastTick)
	case r.End != nil:
		return r.End.Reason.String() + ": " + endReasons[r.End.Reason]
	case r.FinalHash != nil:
		return "state hash " + r.FinalHash.String()
	case r.Writer != nil:
		return fmt.Sprintf("Desync, as slot %d saw it", *r.Writer)
	}
	return ""
}
