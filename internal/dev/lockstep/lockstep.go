// Package lockstep plays a network match in one process: the relay, two clients,
// and the delays between them. It writes the files that the game would, and can
// make a client go wrong.
package lockstep

import (
	"math/rand/v2"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Moment counts hundredths of a second.
type Moment int

const tickLength Moment = 10

// A Tamper runs on a client just before each tick. It may edit the kernel, and
// returns the commands to execute in place of the tick's batch.
type Tamper func(k *sim.Kernel, batch []command.Record) []command.Record

// A Match is what to play. The same Match always gives the same files.
type Match struct {
	// Start is the state at tick 0, which Play leaves as it is. Its rules give the fingerprint.
	Start *sim.Kernel
	bot.Plan
	Delay nova.Tick
	// A message from one client to the other takes Latency, plus up to Jitter.
	Latency, Jitter Moment
	// QuietUntil is the last hash tick at which the players see to it that no
	// command is in flight. Without that, timing soon ends most matches.
	QuietUntil nova.Tick
	// Rules, if set for a slot, are what that client plays by in place of those of Start.
	Rules   [2]*rules.Set
	Tampers [2]Tamper
	Hashing [2]Hashing
	// Layouts, if set, change how each client stores and hashes a state. The relay has the opening of slot 0.
	Layouts [2]Layout
	// Observers see a client's kernel just after each tick, with its commands in flight.
	Observers [2]func(*sim.Kernel)
}

// Files are what a match leaves behind.
type Files struct {
	Recording []byte
	// Diagnostics are those of slots 0 and 1, and nil unless the match desynced at DesyncTick.
	Diagnostics [2][]byte
	DesyncTick  nova.Tick
}

// Play runs the match until its last tick, a desync or a crash.
func (m Match) Play() Files {
	relay, random := newRelay(&m), rand.New(rand.NewPCG(m.Seed, 2))
	var clients [2]*client
	for slot, player := range m.Bots() {
		clients[slot] = newClient(&m, player, relay, random)
	}
	clients[0].peer, clients[1].peer = clients[1], clients[0]
	for now := Moment(0); relay.desync == nil && (!clients[0].finished() || !clients[1].finished()); now++ {
		clients[0].act(now)
		clients[1].act(now)
	}
	files := Files{
		Recording: relay.finish(clients[0].lastTried, clients[1].lastTried, clients[0].crashed || clients[1].crashed),
	}
	if relay.desync != nil {
		files.DesyncTick = relay.desync.Tick
		for slot, c := range clients {
			files.Diagnostics[slot] = c.diagnostic(files.DesyncTick)
		}
	}
	return files
}
