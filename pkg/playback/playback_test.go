package playback_test

import (
	"errors"
	"testing"

	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/playback"
)

func TestEveryWayToATickGivesTheSameState(t *testing.T) {
	const path = "../../testdata/local.novaplay"
	direct, back := open(path), open(path)
	err := errors.Join(direct.SeekTo(700), back.SeekTo(699))
	fork := back.Fork()
	err = errors.Join(err, back.SeekTo(1500), back.SeekTo(700), fork.Step())
	if err != nil {
		t.Fatal(err)
	}
	if back.Hash() != direct.Hash() || fork.Snapshot().StateHash != direct.Hash() {
		t.Errorf("direct %s, going back %s, forked %s", direct.Hash(), back.Hash(), fork.Hash())
	}
	if err := direct.SeekTo(1501); !errors.Is(err, playback.ErrNoSuchTick) || direct.Tick() != 700 {
		t.Errorf("past the end: %v, at tick %d", err, direct.Tick())
	}
}

func TestACrashLeavesThePlayerAtTheLastSoundTick(t *testing.T) {
	player, sound := open("../../testdata/crash.novarec"), open("../../testdata/crash.novarec")
	var err error
	for err == nil {
		err = player.Step()
	}
	problem, located := errors.AsType[*nova.Error](err)
	if !located || sound.SeekTo(*problem.Tick-1) != nil || player.Hash() != sound.Hash() {
		t.Errorf("%v left the player at tick %d", err, player.Tick())
	}
}
