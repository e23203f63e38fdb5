package render

import (
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

var formatNames = map[recording.Format]string{
	recording.Relay: "a relay's recording of a network match", recording.Replay: "a replay",
	recording.Diagnostic: "a client's diagnostic of a desync", recording.Snapshot: "a snapshot",
}

type info struct {
	File        string                   `json:"file"`
	Format      recording.Format         `json:"format"`
	FirstTick   *nova.Tick               `json:"first_tick"`
	LastTick    *nova.Tick               `json:"last_tick"`
	Records     *int                     `json:"records"`
	Checkpoints *int                     `json:"checkpoints"`
	Fingerprint *fingerprint.Fingerprint `json:"fingerprint"`
	Build       *string                  `json:"build"`
	Playable    *bool                    `json:"playable"`
	StateHash   *nova.Hash               `json:"state_hash"`
	FinalHash   *nova.Hash               `json:"final_hash"`
	EndReason   *novarec2.Reason         `json:"end_reason"`
	Desync      *novarec2.Desync         `json:"desync"`
	Writer      *nova.Slot               `json:"slot"`
	Problem     *nova.Error              `json:"problem"`
}

// Info prints what a file says about itself.
func (p *Printer) Info(name string, r *recording.Recording) {
	i := info{File: name, Format: r.Format, Fingerprint: r.Fingerprint, FinalHash: r.FinalHash, Desync: r.Desync, Writer: r.Writer, Problem: r.Damage}
	if r.Snapshot != nil {
		i.FirstTick, i.LastTick, i.Records, i.Checkpoints, i.StateHash = &r.FirstTick, &r.LastTick, &r.RecordCount, new(len(r.Checkpoints)), &r.Snapshot.StateHash
	}
	if r.Fingerprint != nil {
		_, refusal := rules.For(r.Fingerprint.Build)
		i.Build, i.Playable = new(rules.Name(r.Fingerprint.Build)), new(refusal == nil)
	}
	if r.End != nil {
		i.EndReason = &r.End.Reason
	}
	if p.Format == JSON {
		p.json(i)
		return
	}
	if r.Snapshot != nil || r.Fingerprint != nil {
		p.heading("%s", name)
		p.grid("  ", nil, infoRows(&i, r))
	}
	p.Damage(name, r)
}

func infoRows(i *info, r *recording.Recording) (rows [][]string) {
	add := func(label, format string, args ...any) {
		rows = append(rows, []string{label, fmt.Sprintf(format, args...)})
	}
	add("Format", "%s, %s (%d bytes)", r.Format, formatNames[r.Format], r.Size)
	if f := r.Fingerprint; f != nil {
		add("Build", "%s%s", *i.Build, map[bool]string{false: ", which novarec cannot play"}[*i.Playable])
		add("", "rules %s, definitions %s", f.RulesHash, f.DefinitionsHash)
		add("Match", "seed %s, input delay %s, fingerprint %s", f.StartSeed, words.Count(int(f.InputDelayTicks), "tick"), f.Hash())
		for slot, occupancy := range f.SlotOccupancy {
			if occupancy != fingerprint.Free {
				add(fmt.Sprint("Slot ", slot), "%s, %s", f.SlotFaction[slot], occupancy)
			}
		}
	} else {
		add("Build", "unknown: this format does not name it")
	}
	if r.Snapshot == nil {
		return rows
	}
	if s, problem := state.Decode(r.Snapshot); problem == nil {
		size := s.Size()
		add("Map", "%d × %d cells, %d of %d entities at tick %d", size.Width, size.Height, size.Capacity-len(s.Entities.Free), size.Capacity, r.FirstTick)
		for slot := 0; r.Fingerprint == nil && slot < size.Teams; slot++ {
			add(fmt.Sprint("Slot ", slot), "%s", s.Economy.Players[slot].Faction)
		}
	}
	if r.Fingerprint == nil {
		add("State", "%s, hash %s, %s", words.Tick(r.LastTick), r.Snapshot.StateHash, words.Count(len(r.Snapshot.Blocks), "block"))
	} else {
		add("Length", "%s", tickRange(r.FirstTick, r.LastTick))
	}
	counts := []string{words.Count(r.RecordCount, "command")}
	if r.Format == recording.Relay {
		counts = append(counts, words.Count(len(r.Checkpoints), "checkpoint"))
	}
	if r.Format != recording.Snapshot {
		add("Holds", "%s", strings.Join(counts, ", "))
	}
	if ending := endingOf(r); ending != "" {
		add("End", "%s", ending)
	}
	return rows
}

func endingOf(r *recording.Recording) string {
	switch {
	case r.Desync != nil:
		return fmt.Sprintf("Desync at tick %d: slot 0 had %s, slot 1 %s", r.Desync.Tick, r.Desync.Hashes[0], r.Desync.Hashes[1])
	case r.End != nil:
		return r.End.Reason.String() + ": " + map[novarec2.Reason]string{
			novarec2.ServerStopped: "the relay was shut down", novarec2.PeerLost: "a player left or was cut off",
			novarec2.ProtocolViolation: "a client sent what the relay refuses", novarec2.RecordingLimitExceeded: "the file reached the relay's size cap",
		}[r.End.Reason]
	case r.FinalHash != nil:
		return "state hash " + r.FinalHash.String()
	case r.Writer != nil:
		return fmt.Sprintf("Desync, as slot %d saw it", *r.Writer)
	}
	return ""
}
