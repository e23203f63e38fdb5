package playback_test

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/playback"
	"github.com/novarec/novarec/pkg/recording"
)

const localReplay = "../../testdata/local.novaplay"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func seek(tb testing.TB, p *playback.Player, tick nova.Tick) {
	if err := p.SeekTo(tick); err != nil {
		tb.Fatal(err)
	}
}

func TestEveryWayToATickGivesItsEventsAndCommands(t *testing.T) {
	r := must(recording.Open(localReplay))
	p := must(playback.New(r, playback.Options{Events: true}))
	events, results := map[nova.Tick][]playback.Event{}, map[nova.Tick][]command.Result{}
	credits := *p.Fields()["economy.players[1].credits"].Number
	for frame := range r.Frames() {
		seek(t, p, frame.Tick)
		events[frame.Tick], results[frame.Tick] = p.Events(), slices.Clone(frame.Results)
		for _, e := range p.Events() {
			if e.Kind == "credits" && e.Slot == 1 {
				credits += e.Amount
			}
		}
	}
	if want := p.Summary().Slots[1].Credits; credits != want {
		t.Errorf("the events leave slot 1 with %d credits, and it has %d", credits, want)
	}
	for tick := r.LastTick; tick > r.LastTick-900; tick-- {
		seek(t, p, tick)
		if _, got := p.Commands(); !slices.Equal(got, results[tick]) || !slices.Equal(p.Events(), events[tick]) {
			t.Fatalf("back at tick %d: %v and %v, want %v and %v", tick, got, p.Events(), results[tick], events[tick])
		}
		if len(results[tick]) > 0 {
			if _, got := p.Fork().Commands(); !slices.Equal(got, results[tick]) {
				t.Fatalf("a fork at tick %d has the results %v, want %v", tick, got, results[tick])
			}
		}
	}
}

func TestTheLastTickOfAnOlderBuildHasItsCommands(t *testing.T) {
	for _, build := range builds.All {
		k := build.Opening(1, [2]nova.Faction{nova.Alliance, nova.Legion})
		r := must(recording.Parse(bot.Replay(k, bot.Plan{Seed: 3, Ticks: 400, Pace: 1, Folly: 0.5})))
		p := must(playback.New(r, playback.Options{}))
		seek(t, p, r.LastTick)
		_, want := k.Executed()
		if _, got := p.Commands(); !slices.Equal(got, want) || p.Hash() != k.Hash() {
			t.Errorf("%s: the results are %v, want %v", build.Name, got, want)
		}
	}
}

func TestOneFieldIsWhatFieldsHas(t *testing.T) {
	p := open(localReplay)
	seen := map[string]bool{"entities[5000].role": true, "entities[01].role": true, "nonsense": true, "": true}
	for _, tick := range []nova.Tick{1400, 30} {
		seek(t, p, tick)
		all := p.Fields()
		for path := range all {
			seen[path] = true
		}
		for path := range seen {
			got, found := p.Field(path)
			if want, exists := all[path]; found != exists || !reflect.DeepEqual(got, want) {
				t.Fatalf("tick %d, %s: %v (%t), want %v (%t)", tick, path, got, found, want, exists)
			}
		}
		for _, e := range p.Entities() {
			fields := p.EntityFields(e.Index)
			for name, value := range fields {
				if want := all["entities["+strconv.Itoa(e.Index)+"]."+name]; !reflect.DeepEqual(value, want) {
					t.Errorf("#%d has the %s %v, want %v", e.Index, name, value, want)
				}
			}
			if *fields["current_health"].Number != int64(e.Health) {
				t.Errorf("#%d has the fields %v, and the health %d", e.Index, fields, e.Health)
			}
		}
	}
	if p.EntityFields(-1) != nil || p.EntityFields(900) != nil {
		t.Error("a free index has fields")
	}
}

func TestARefutationIsNotForgotten(t *testing.T) {
	r := must(recording.Open("../../testdata/match.novarec"))
	p := must(playback.New(r, playback.Options{Rules: []string{"economy.caps_credits=off"}}))
	for _, tick := range []nova.Tick{200, 200, 50, r.LastTick, 49, 51} {
		problem, isRefuted := errors.AsType[*nova.Error](p.SeekTo(tick))
		if isRefuted != (tick >= 50) || isRefuted && problem.Code != nova.CheckpointMismatch || p.Tick() > 50 {
			t.Errorf("on the way to tick %d: %v, at tick %d", tick, problem, p.Tick())
		}
	}
}

func TestZeroValuesGiveErrors(t *testing.T) {
	for _, r := range []*recording.Recording{nil, {}} {
		if _, err := playback.New(r, playback.Options{}); err == nil {
			t.Errorf("%v plays", r)
		}
	}
	var p playback.Player
	if p.Step() == nil || p.SeekTo(0) == nil || p.Fork().Step() == nil {
		t.Error("the zero Player moves")
	}
	records, _ := p.Commands()
	_, found := p.Field("entities[0].role")
	held := len(p.Entities()) + len(p.Events()) + len(records) + len(p.Builds()) + len(p.Summary().Slots)
	if held > 0 || found || p.Build() != "" || p.Snapshot().StateHash != p.Hash() || p.EntityFields(0) != nil {
		t.Errorf("the zero Player holds something: %v", p.Fields())
	}
}

func BenchmarkStepBack(b *testing.B) {
	r := corpus.Recording(b, "matches", "battle-600.novaplay")
	p := must(playback.New(r, playback.Options{}))
	seek(b, p, r.LastTick)
	for i := nova.Tick(0); b.Loop(); i++ {
		b.StopTimer()
		tick := 1 + (i*37)%r.LastTick
		seek(b, p, tick)
		b.StartTimer()
		seek(b, p, tick-1)
	}
}

// BenchmarkReadEveryTick plays a whole match, and reads something in each tick.
func BenchmarkReadEveryTick(b *testing.B) {
	r := corpus.Recording(b, "matches", "ai-1.novaplay")
	for name, read := range map[string]func(*playback.Player){
		"nothing": func(*playback.Player) {},
		"health":  func(p *playback.Player) { p.Field("entities[17].current_health") },
		"credits": func(p *playback.Player) { p.Field("economy.players[1].credits") },
		"absent":  func(p *playback.Player) { p.Field("construction.sites[9].progress") },
		"entity":  func(p *playback.Player) { p.EntityFields(1) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for p := must(playback.New(r, playback.Options{})); p.Step() == nil; {
					read(p)
				}
			}
		})
	}
}
