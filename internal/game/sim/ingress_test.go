package sim_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

var stop = command.Payload{Kind: command.Stop, Actors: one(1024)}

// numbered is a valid record for a live session at tick 0 with a delay of 3.
func numbered(slot nova.Slot, sequence nova.Sequence, payload command.Payload) command.Record {
	return command.New(command.Header{TargetTick: 3, Slot: slot, Sequence: sequence}, payload)
}

func orderFor(tick nova.Tick, sequence nova.Sequence) command.Record {
	return command.New(command.Header{TargetTick: tick, Sequence: sequence}, stop)
}

func TestEveryRejectReason(t *testing.T) {
	type attempt = func(*bot.Session) sim.Admission
	receive := func(data []byte) attempt { return func(s *bot.Session) sim.Admission { return s.Receive(data) } }
	payload := func(p command.Payload) attempt { return receive(numbered(0, 1, p).Bytes()) }
	patched := func(offset int, value byte) attempt {
		data := numbered(0, 1, stop).Bytes()
		data[offset] = value
		return receive(data)
	}
	issue := func(s *bot.Session) sim.Admission {
		_, admission := s.Issue(stop)
		return admission
	}
	cases := map[command.Reason]attempt{
		command.RecordLengthInvalid:   patched(0, 19),
		command.RecordTruncated:       receive([]byte{26}),
		command.UnknownKind:           patched(15, 18),
		command.UnknownPayloadVersion: patched(17, 2),
		command.SessionActionInStream: patched(15, 14),
		command.InactiveSlot:          patched(10, 2),
		command.PayloadMalformed:      patched(20, 2),
		command.InvalidEntityID:       payload(command.Payload{Kind: command.Sell, Actors: one(1023)}),
		command.EmptyEntityList:       payload(command.Payload{Kind: command.Stop}),
		command.TooManyEntityIDs:      patched(20, 101),
		command.UnsortedEntityList: payload(command.Payload{
			Kind: command.Stop, Actors: []nova.EntityID{1025, 1025},
		}),
		command.InvalidDefinitionID: payload(command.Payload{Kind: command.PlaceBuilding}),
		command.InvalidCount: payload(command.Payload{
			Kind: command.QueueUnit, Actors: one(1024), Definition: 1,
		}),
		command.TickWindowViolation: patched(6, 4),
		command.SequenceZero:        patched(11, 0),
		command.TrailingBytes:       receive(append(numbered(0, 1, stop).Bytes(), 0)),
		command.SequenceOverflow: func(s *bot.Session) sim.Admission {
			s.Receive(numbered(0, math.MaxUint32, stop).Bytes())
			return issue(s)
		},
		command.DedupeConflict: func(s *bot.Session) sim.Admission {
			issue(s)
			return s.Receive(numbered(0, 1, command.Payload{Kind: command.Stop, Actors: one(1025)}).Bytes())
		},
		command.PendingQueueFull: func(s *bot.Session) sim.Admission {
			for i := range nova.Sequence(state.MaxPending) {
				expect(t,
					"a command below the limit", s.Kernel.Admit(orderFor(nova.Tick(10+i%4), i+1)).Accepted(), true)
			}
			return issue(s)
		},
		command.BatchCapacityExceeded: func(s *bot.Session) sim.Admission {
			for range command.MaxPerTick {
				expect(t, "a command below the limit", issue(s).Accepted(), true)
			}
			return issue(s)
		},
		command.TransportNotReady: func(s *bot.Session) sim.Admission {
			s.InputClosed = true
			return issue(s)
		},
	}
	for reason := command.RecordLengthInvalid; reason.String()[:7] != "Reason("; reason++ {
		if try := cases[reason]; try == nil {
			t.Errorf("%s has no case", reason)
		} else {
			expect(t, "the admission", try(&bot.Session{Kernel: newStage(t, 8).Kernel, Delay: 3}),
				sim.Admission{Reason: reason})
		}
	}
}

func TestAnyOrderOfArrivalGivesTheSameBatch(t *testing.T) {
	var canonical []command.Record
	for i := range 40 {
		canonical = append(canonical, numbered(nova.Slot(i/20), nova.Sequence(1+i*3), stop))
	}
	for seed := range uint64(20) {
		s := newStage(t, 8)
		for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(canonical)) {
			s.Admit(canonical[i])
		}
		expect(t, "the batch's being canonical", slices.EqualFunc(s.Seal(3), canonical, command.Record.Equal), true)
	}
}

func TestDuplicatesAndReplaysAreIgnored(t *testing.T) {
	s := newStage(t, 8)
	s.Admit(numbered(0, 5, stop))
	before := s.Hash()
	expect(t, "an identical duplicate", s.Admit(numbered(0, 5, stop)), sim.Admission{Duplicate: true})
	expect(t, "the hash after it", s.Hash(), before)
	expect(t, "the size of the batch", len(s.Seal(3)), 1)
	expect(t,
		"a replay of a sealed sequence, with other bytes", s.Admit(orderFor(9, 5)), sim.Admission{Duplicate: true})
	expect(t, "an earlier sequence that was never seen", s.Admit(orderFor(9, 4)), sim.Admission{Duplicate: true})
	expect(t, "the next sequence", s.Admit(orderFor(9, 6)).Accepted(), true)
}

func TestARefusedOrderUsesUpItsSequence(t *testing.T) {
	s := newStage(t, 8)
	session := bot.Session{Kernel: s.Kernel, Delay: 3}
	for range command.MaxPerTick + 1 {
		session.Issue(stop)
	}
	expect(t, "next_sequence", s.State().Kernel.Ingress[0].NextSequence, command.MaxPerTick+2)
}

func TestSessionActionsQueueForEver(t *testing.T) {
	s := newStage(t, 8)
	session := bot.Session{Kernel: s.Kernel, Delay: 1}
	for i := range 65 {
		_, admission := session.Issue(command.Payload{Kind: command.PauseRequest})
		expect(t, "an action's being accepted", admission.Accepted(), i < 64)
	}
	s.tick()
	expect(t, "the restored actions", len(s.restored().State().Kernel.Actions), 64)
}

func TestTheKernelRefusesASecondBatchAndTooManyCommands(t *testing.T) {
	s := newStage(t, 8)
	batch := func(tick nova.Tick) (batch []command.Record) {
		for i := range nova.Sequence(command.MaxPerTick) {
			batch = append(batch, orderFor(tick, nova.Sequence(tick)*1000+i))
		}
		return batch
	}
	for i, tick := range []nova.Tick{4, 2, 2, 3, 1, 5} {
		expect(t, "a batch's being taken", s.Submit(batch(tick)), i != 2 && i != 5)
	}
	expect(t, "the commands of tick 1", len(s.restored().tick()), command.MaxPerTick)
}

func TestPendingCommandsSurviveASnapshot(t *testing.T) {
	s := stage{builds.Newest.Opening(1, [2]nova.Faction{}), t}
	s.Admit(numbered(0, 1, command.Payload{Kind: command.Move, Actors: one(1025), X: 40 << 16, Y: 40 << 16}))
	restored := s.restored()
	for range 5 {
		for _, each := range []stage{s, restored} {
			each.Submit(each.Seal(each.Tick() + 1))
			each.tick()
		}
		expect(t, "the restored hash", restored.Hash(), s.Hash())
	}
	expect(t, "the builder's moving", restored.entity(1025).Moving, 1)
}
