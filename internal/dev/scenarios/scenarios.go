// Package scenarios holds short scripted matches that between them reach every
// rule of the game. Each can be played under any rule set, so a test can ask
// whether a changed rule changes anything, or whether two kernels agree.
//
// A script stages entities, edits the state to skip long waits, and gives orders.
// Its distances and amounts suit the newest build. Under other rules some of its
// orders fail, which is as good a difference as any.
package scenarios

import (
	"encoding/binary"
	"iter"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A Scenario is one match.
type Scenario struct {
	Name string
	size state.Size
	// faction is that of slot 0, which gives most orders. Slot 1 has the other.
	faction nova.Faction
	script  func(*match)
}

var (
	small = state.Size{Width: 48, Height: 48, Capacity: 64, Teams: 2}
	large = state.Size{Width: 128, Height: 128, Capacity: 400, Teams: 2}
)

// All lists the scenarios, the cheap ones first.
var All = []Scenario{
	{"alliance-production", small, nova.Alliance, produceEveryUnit},
	{"legion-production", small, nova.Legion, produceEveryUnit},
	{"alliance-construction", small, nova.Alliance, buildEveryBuilding},
	{"legion-construction", small, nova.Legion, buildEveryBuilding},
	{"alliance-weapons", small, nova.Alliance, fireEveryWeapon},
	{"legion-weapons", small, nova.Legion, fireEveryWeapon},
	{"alliance-prerequisites", small, nova.Alliance, tryPrerequisites},
	{"legion-prerequisites", small, nova.Legion, tryPrerequisites},
	{"harvest", small, nova.Alliance, harvest},
	{"storage", small, nova.Alliance, fillStorage},
	{"every-role", small, nova.Alliance, anchorAndDeliverAtEveryRole},
	{"placement", small, nova.Alliance, tryPlacements},
	{"sites", small, nova.Alliance, tendSites},
	{"refineries", small, nova.Legion, grantHarvesters},
	{"repair", small, nova.Alliance, repair},
	{"queues", small, nova.Alliance, manageQueues},
	{"rejections", small, nova.Alliance, giveWrongOrders},
	{"busy-units", small, nova.Alliance, interruptBusyUnits},
	{"one-tick", small, nova.Alliance, competeInOneTick},
	{"targets", small, nova.Alliance, chooseTargets},
	{"directory", small, nova.Alliance, fillDirectory},
	{"walls", small, nova.Alliance, walkIntoWalls},
	{"elimination", small, nova.Alliance, loseHQ},
	{"annihilation", small, nova.Alliance, loseBothHQs},
	{"last-units", small, nova.Alliance, loseLastUnits},
	{"time-limit", small, nova.Alliance, reachTimeLimit},
	{"crowd", large, nova.Legion, crowd},
	{"full-tables", large, nova.Alliance, fillTables},
	{"skirmish-1", small, nova.Alliance, skirmish(1)},
	{"skirmish-2", small, nova.Alliance, skirmish(2)},
}

// Ticks plays the scenario on a kernel with this host. After each tick it yields
// the kernel, and the throw that ends the match early, if there is one.
func (s Scenario) Ticks(host sim.Host) iter.Seq2[*sim.Kernel, *sim.Throw] {
	return func(yield func(*sim.Kernel, *sim.Throw) bool) {
		start := state.Empty(s.size, 1)
		start.Economy.Players[0].Faction = s.faction
		start.Economy.Players[1].Faction = nova.Legion - s.faction
		s.script(&match{kernel: sim.New(host, start), faction: s.faction, yield: yield})
	}
}

// Hashes yields for each tick a hash of every state and result so far.
func (s Scenario) Hashes(host sim.Host) iter.Seq[nova.Hash] {
	return func(yield func(nova.Hash) bool) {
		var sum nova.Hash
		var input []byte
		for k, thrown := range s.Ticks(host) {
			input = binary.LittleEndian.AppendUint64(input[:0], uint64(sum))
			// The state after a throw is undefined.
			if thrown == nil {
				input = wire.AppendU64(input, k.Hash())
			}
			_, results := k.Executed()
			for _, result := range results {
				input = wire.AppendU16(input, result)
			}
			sum = wire.Finish(input)
			if !yield(sum) {
				return
			}
		}
	}
}
