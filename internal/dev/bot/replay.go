package bot

import (
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/replayfile"
)

// A Plan says how two bots play a match.
type Plan struct {
	Seed  uint64
	Ticks nova.Tick
	// Pace is the mean number of ticks between two decisions of a bot.
	Pace  int
	Folly float64
}

// Bots returns the players of slots 0 and 1.
func (p Plan) Bots() [2]*Bot { return [2]*Bot{New(0, p.Seed, p.Folly), New(1, p.Seed, p.Folly)} }

// Act lets the bot decide with a chance of one in odds, and returns the record of an accepted order.
func (b *Bot) Act(session *Session, odds int) (record command.Record, given bool) {
	if b.random.IntN(odds) != 0 {
		return record, false
	}
	order := b.Decide(session.Kernel)
	if order == nil {
		return record, false
	}
	record, admission := session.Issue(*order)
	return record, admission.Accepted()
}

// Replay plays a local match on k and returns it as a NOVAPLAY file. If the game
// would throw, the file ends with the tick before.
func Replay(k *sim.Kernel, plan Plan) []byte {
	writer, bots := replayfile.NewWriter(k.Fingerprint(1), k.State().Snapshot()), plan.Bots()
	initial := k.State().Clone()
	for played := range plan.Ticks {
		for _, b := range bots {
			b.Act(&Session{Kernel: k, Slot: b.Slot, Delay: 1}, plan.Pace)
		}
		k.Submit(k.Seal(k.Tick() + 1))
		if k.Run() != nil {
			k.Load(k.Host, initial)
			plan.Ticks = played
			return Replay(k, plan)
		}
		records, results := k.Executed()
		writer.Frame(&command.Frame{Tick: k.Tick(), Records: records, Results: results})
	}
	return writer.Finish(k.Hash())
}
