package analysis

import (
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A FieldWrites is what wrote one field in the clean run's window.
type FieldWrites struct {
	Field  *state.Field
	Writes []Write
}

// A Write is one step's change of a field.
type Write struct {
	Tick   nova.Tick
	System rules.System
	// Before and After are nil while the field does not exist.
	Before, After *state.Field
	// Events are those of the step that may account for it, in Moment.
	Events []sim.Event
	Moment *Moment
}

// traceWrites plays the window step by step, and notes each change of the first few fields that differ.
func (a *analysis) traceWrites(differences []state.Difference) (traced []FieldWrites) {
	const maxFields = 3
	var watches []*fieldWatch
	for _, d := range differences {
		f := d.Field()
		// Fog follows from what else differs, and the fields of a row that one side lacks all tell the same story.
		isEcho := len(watches) > 0 && (f.Unit == state.FogName || d.A == nil || d.B == nil)
		if len(watches) < maxFields && f.Unit != state.Text && !isEcho {
			watches = append(watches, &fieldWatch{FieldWrites: FieldWrites{Field: f}})
		}
	}
	k := sim.New(a.Host, a.Window.States[0])
	k.Listen(true)
	for _, w := range watches {
		w.update(k.State())
	}
	for k.Tick() < a.Window.Last {
		if a.ctx.Err() != nil {
			return nil
		}
		moment, earlier := &Moment{Tick: k.Tick() + 1, State: a.Window.At(k.Tick() + 1)}, 0
		_ = a.Commands.Step(k, player.Hooks{AfterStep: func(step rules.System) {
			s, events := k.State(), k.Events()[earlier:]
			records, _ := k.Executed()
			earlier += len(events)
			for _, w := range watches {
				before := w.value
				if w.update(s) {
					w.Writes = append(w.Writes, Write{
						moment.Tick, step, before, w.value, eventsAbout(w.Field, events, records), moment,
					})
				}
			}
		}})
		moment.takeCommands(k)
	}
	for _, w := range watches {
		traced = append(traced, w.FieldWrites)
	}
	return traced
}

// A fieldWatch follows one field from step to step.
type fieldWatch struct {
	FieldWrites
	// value is nil while the field does not exist.
	value *state.Field
	// entity is the one that has the field, as it was last. Finding a field is slow, and comparing an entity is not.
	entity  *state.Entity
	encoder state.Encoder
}

// update reports whether the field has changed.
func (w *fieldWatch) update(s *state.State) bool {
	if index := w.Field.Entity; w.Field.Block == nova.BlockEntities && uint(index) < uint(len(s.Entities.Slots)) {
		if w.entity != nil && *w.entity == s.Entities.Slots[index] {
			return false
		}
		w.entity = new(s.Entities.Slots[index])
	}
	before := w.value
	now, exists := w.encoder.Find(s, w.Field)
	if !exists {
		w.value = nil
		return before != nil
	}
	w.value = &now
	return before == nil || before.Raw != now.Raw
}

// eventsAbout picks the events of one step that concern a field.
func eventsAbout(f *state.Field, events []sim.Event, records []command.Record) (about []sim.Event) {
	for _, e := range events {
		var concerns bool
		switch {
		case f.Is(state.Credits):
			concerns = e.Kind == sim.CreditsChanged && int(e.Slot) == f.Path.Row
		case f.Is(state.Health):
			concerns = e.Kind == sim.HealthChanged && int(e.Entity.Index) == f.Entity
		case e.Kind == sim.Ordered:
			concerns = command.Result(e.Amount) == command.Applied &&
				(f.Entity < 0 || addresses(records[e.Command], f.Entity))
		case f.Entity >= 0:
			fired := f.Is(state.Cooldown) && int(e.Other.Index) == f.Entity &&
				e.Kind == sim.HealthChanged
			concerns = fired || int(e.Entity.Index) == f.Entity && e.Kind != sim.HealthChanged
		}
		if concerns {
			about = append(about, e)
		}
	}
	return about
}

func addresses(record command.Record, index int) bool {
	var p command.Payload
	record.Decode(&p)
	return slices.ContainsFunc(p.Actors, func(id nova.EntityID) bool { return id.Index() == index })
}
