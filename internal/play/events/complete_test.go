package events_test

import (
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/events"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A ledger is credits, entities and health, as far as the events tell them.
type ledger struct {
	credits [nova.SlotCount]int64
	health  map[state.Handle]int64
}

func ledgerOf(s *state.State) *ledger {
	l := &ledger{health: map[state.Handle]int64{}}
	for slot, account := range s.Economy.Players {
		l.credits[slot] = account.Credits
	}
	for i := range s.Entities.Slots {
		if e := &s.Entities.Slots[i]; e.Active {
			l.health[e.Self] = int64(e.Health)
		}
	}
	return l
}

func (l *ledger) book(t *testing.T, e *events.Record) {
	_, lives := l.health[e.Entity]
	change, _ := e.Change()
	switch e.Kind {
	case sim.CreditsChanged:
		l.credits[e.Slot] += change
	case sim.Spawned:
		l.health[e.Entity], lives = e.Amount, !lives
	case sim.HealthChanged:
		l.health[e.Entity] += change
	case sim.Removed:
		delete(l.health, e.Entity)
	default:
		return
	}
	if !lives && e.Kind != sim.CreditsChanged || e.Why() == "" {
		t.Fatalf("%q has no reason, or is about an entity that cannot be there", e.Text())
	}
}

// checkComplete plays a match and holds the events against the state after every tick, and
// so between any two. It counts the events by kind, as far as the match can be played.
func checkComplete(t *testing.T, r *recording.Recording, options player.Options, counts map[sim.EventKind]int) {
	p, problem := options.Open(r)
	if problem != nil {
		return
	}
	k := &p.Kernel
	k.Listen(true)
	told := ledgerOf(k.Peek())
	var e events.Record
	err := p.Play(t.Context(), player.Run{To: p.End(), Unchecked: true, Observe: func(*player.Player) error {
		executed, _ := k.Executed()
		orders := 0
		for i := range k.Events() {
			e.Read(k, &k.Events()[i])
			told.book(t, &e)
			counts[e.Kind]++
			if e.Kind == sim.Ordered {
				orders++
			}
			if isRefused := e.Result() > command.Applied; e.Kind == sim.Ordered && isRefused == (e.Why() == "") {
				t.Fatalf("tick %d: %q has the reason %q", k.Tick(), e.Text(), e.Why())
			}
			if text := e.Text(); !strings.HasSuffix(text, ".") || strings.ContainsAny(text, `{}%"\`) {
				t.Fatalf("tick %d: %q is no sentence", k.Tick(), text)
			}
		}
		actual := ledgerOf(k.Peek())
		if told.credits != actual.credits || !maps.Equal(told.health, actual.health) || orders != len(executed) {
			t.Fatalf("tick %d, %v: the events give %v and %d orders, the state %v and %d",
				k.Tick(), options.Rules, told, orders, actual, len(executed))
		}
		return nil
	}})
	if err != nil && wire.Located(err) == nil {
		t.Fatal(err)
	}
}

func wantKinds(t *testing.T, counts map[sim.EventKind]int, last sim.EventKind) {
	for kind := range last + 1 {
		if counts[kind] == 0 {
			t.Errorf("no match had an event of the kind %s", events.KindNames[kind])
		}
	}
}

func TestEventsAreCompleteInEveryBuildAndUnderChangedRules(t *testing.T) {
	counts, random := map[sim.EventKind]int{}, rand.New(rand.NewPCG(14, 1))
	for i, build := range builds.All {
		k := build.Opening(nova.Seed(i), [2]nova.Faction{nova.Faction(i % 2), nova.Legion})
		r, _ := recording.Parse(bot.Replay(k, bot.Plan{Seed: uint64(i), Ticks: 1500, Pace: 5, Folly: 0.2}))
		checkComplete(t, r, player.Options{Build: build}, counts)
	}
	small := state.Size{Width: 48, Height: 48, Capacity: 128, Teams: 2}
	parameters := rules.Parameters()
	for seed := range uint64(40) {
		plan := bot.Plan{Seed: seed, Ticks: 250, Pace: 2, Folly: 0.2}
		r, _ := recording.Parse(bot.Replay(bot.Skirmish(nova.Seed(seed), small, 12), plan))
		options := player.Options{Build: builds.Newest}
		for range 20 * (seed % 2) {
			parameter := parameters[random.IntN(len(parameters))]
			others := parameter.Alternatives(parameter.Get(rules.Current))
			if len(others) > 0 {
				options.Rules = append(options.Rules, rules.Change{Parameter: parameter, Value: others[0]})
			}
		}
		checkComplete(t, r, options, counts)
	}
	wantKinds(t, counts, sim.Finished)
}

func TestEventsAreCompleteInTheCorpus(t *testing.T) {
	counts, matches := map[sim.EventKind]int{}, 0
	for _, folder := range []string{"builds", "crash", "matches", "older", "relay"} {
		for file := range new(files.Finder).All([]string{corpus.Path(t, folder)}) {
			if r := file.Recording(); file.Err == nil && r.FrameCount > 0 {
				matches++
				t.Run(file.Name, func(t *testing.T) { checkComplete(t, r, player.Options{}, counts) })
			}
		}
	}
	t.Logf("%d matches, with these events by kind: %v", matches, counts)
	wantKinds(t, counts, sim.Decided)
}
