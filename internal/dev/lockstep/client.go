package lockstep

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/diagnostic"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/snapshot"
)

type client struct {
	match   *Match
	session bot.Session
	player  *bot.Bot
	relay   *relay
	peer    *client
	random  *rand.Rand

	inbox []message
	// peerFinal is the tick through which the peer has declared its records final.
	peerFinal, lastTried nova.Tick
	nextTickAt           Moment
	crashed              bool

	executed  []command.Record
	snapshots map[nova.Tick]*snapshot.Snapshot
}

// A message is a record, or else a declaration. Messages arrive in order.
type message struct {
	arrival Moment
	record  []byte
	final   nova.Tick
}

func newClient(m *Match, player *bot.Bot, r *relay, random *rand.Rand) *client {
	host := m.Start.Host
	host.Rules = cmp.Or(m.Rules[player.Slot], host.Rules)
	return &client{
		match: m, player: player, relay: r, random: random, nextTickAt: Moment(random.IntN(int(tickLength))),
		session:   bot.Session{Kernel: sim.New(host, m.Start.State()), Slot: player.Slot, Delay: m.Delay},
		snapshots: map[nova.Tick]*snapshot.Snapshot{},
	}
}

func (c *client) finished() bool {
	stranded := c.peer.crashed && c.session.InputClosed && len(c.inbox) == 0 && c.peerFinal < c.lastTried
	return c.crashed || stranded || c.session.Kernel.Tick() == c.match.Ticks
}

func (c *client) send(now Moment, m message) {
	m.arrival = now + c.match.Latency + Moment(c.random.IntN(int(c.match.Jitter)+1))
	c.peer.inbox = append(c.peer.inbox, m)
}

func (c *client) act(now Moment) {
	for ; len(c.inbox) > 0 && c.inbox[0].arrival <= now; c.inbox = c.inbox[1:] {
		if m := c.inbox[0]; m.record != nil {
			c.session.Receive(m.record)
		} else {
			c.peerFinal = m.final
		}
	}
	if c.finished() {
		return
	}
	if !c.session.InputClosed && !c.keepsQuiet() {
		if record, given := c.player.Act(&c.session, c.match.Pace*int(tickLength)); given {
			c.relay.forward(record)
			c.send(now, message{record: record.Bytes()})
		}
	}
	if tick := c.session.Kernel.Tick(); now >= c.nextTickAt && !c.session.InputClosed {
		c.session.InputClosed, c.lastTried = true, tick+1
		c.send(now, message{final: tick + c.match.Delay})
	}
	if c.session.InputClosed && c.peerFinal >= c.lastTried {
		c.runTick()
		c.session.InputClosed, c.nextTickAt = false, now+tickLength
	}
}

// keepsQuiet reports whether an order given now could be in flight in a hash that is to be kept clear.
func (c *client) keepsQuiet() bool {
	tick, delay := c.session.Kernel.Tick(), c.match.Delay
	hashTick := (tick + delay - 1) / novarec2.CheckpointInterval * novarec2.CheckpointInterval
	return hashTick > 0 && hashTick <= c.match.QuietUntil && tick < hashTick+delay
}

func (c *client) runTick() {
	k, slot := c.session.Kernel, c.session.Slot
	batch := k.Seal(k.Tick() + 1)
	c.executed = append(c.executed, batch...)
	if tamper := c.match.Tampers[slot]; tamper != nil {
		batch = tamper(k, slices.Clone(batch))
	}
	c.crashed = k.RunWith(batch) != nil
	if !c.crashed && k.Tick()%novarec2.CheckpointInterval == 0 {
		hash, kept := c.match.Hashing[slot].take(k.State(), c.match.Layouts[slot])
		c.snapshots[k.Tick()] = kept
		delete(c.snapshots, k.Tick()-3*novarec2.CheckpointInterval)
		c.relay.report(slot, k.Tick(), hash)
	}
	if observe := c.match.Observers[slot]; observe != nil && !c.crashed {
		observe(k)
	}
}

func (c *client) diagnostic(tick nova.Tick) []byte {
	executed := slices.DeleteFunc(c.executed, func(record command.Record) bool { return record.TargetTick() > tick })
	return diagnostic.Encode(c.session.Slot, c.snapshots[tick], executed)
}
