package analysis

import (
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

// maxTick is past the end of any match: the relay stops when its file is full, and a tick takes more than 8 bytes.
const maxTick = nova.MaxFileSize / 8

// playCandidates plays the match to the desync under each build that the clients may have run, newest first.
// It returns nil if it has set the obstacle or the crash.
func (a *analysis) playCandidates() []*candidate {
	switch {
	case !a.settleCommands():
		a.Obstacle = &Obstacle{Kind: CommandsMissing}
		stopsAtUnknown := func(f *File) bool { return f.Recording.Damage != nil && f.Recording.Damage.MayBeNewer }
		if slices.ContainsFunc(a.Files(), stopsAtUnknown) {
			a.Obstacle.Kind = UnknownCommand
		}
	case a.Recording == nil && *a.DesyncTick > maxTick:
		a.Obstacle = &Obstacle{Kind: TickTooLate}
	case a.Recording == nil:
		return a.playFromOpenings()
	default:
		return a.playFromRecording()
	}
	return nil
}

// settleCommands takes the relay's list as far as it goes, and the rest from a diagnostic that lists them all.
// Files whose lists contradict each other were never paired.
func (a *analysis) settleCommands() (complete bool) {
	desync, recorded := *a.DesyncTick, nova.Tick(0)
	a.Commands = nil
	if a.Recording != nil {
		a.Commands, recorded = commandsThrough(a.Recording.Recording, desync), a.Recording.Recording.LastTick
		if recorded >= desync {
			return true
		}
	}
	at := slices.IndexFunc(a.Clients[:], (*Client).listsAllCommands)
	if at < 0 {
		return false
	}
	for _, record := range commandsThrough(a.Diagnostics[at].Recording, desync) {
		if record.TargetTick() > recorded {
			a.Commands = append(a.Commands, record)
		}
	}
	return true
}

// agreedPart returns the recording as far as both clients vouch for it: through its last checkpoint.
// The hashes at the desync must not choose among the builds, since each client may have run another.
func (a *analysis) agreedPart() *recording.Recording {
	part := *a.Recording.Recording
	part.Desync, part.FrameCount = nil, 0
	for _, checkpoint := range part.Checkpoints {
		if checkpoint.Tick <= *a.LastAgreed {
			part.FrameCount = int(checkpoint.Tick - part.FirstTick)
		}
	}
	return &part
}

func (a *analysis) playFromRecording() (candidates []*candidate) {
	p, fitting := a.playRecording(a.agreedPart())
	for _, build := range slices.Backward(fitting) {
		k := sim.New(sim.Host{Rules: build.Rules.With(a.playing.Rules...), Active: a.Host.Active}, p.Kernel.State())
		candidates = append(candidates, a.playCandidate(build, a.Start, k))
	}
	return candidates
}

// playFromOpenings guesses how the match began. A wrong guess can blame nobody,
// since that takes a client that matches the result.
func (a *analysis) playFromOpenings() (candidates []*candidate) {
	for _, f := range a.Files() {
		if problem := f.Recording.Unsupported; problem != nil {
			a.Obstacle = &Obstacle{Kind: Unplayable, Problem: problem}
			return nil
		}
	}
	for _, opening := range rewind.Openings(a.playing, a.Clients[0].State, a.Clients[1].State) {
		candidates = append(candidates, a.playCandidate(opening.Build, opening.Kernel.State().Clone(), opening.Kernel))
	}
	if candidates == nil {
		a.Obstacle = &Obstacle{Kind: OtherOpening}
	}
	return candidates
}

// playRecording plays with every check, and returns the builds that fit, oldest first.
// There are none if it has set the obstacle or the crash.
func (a *analysis) playRecording(r *recording.Recording) (*player.Player, []*builds.Build) {
	p, problem := a.playing.Open(r)
	if problem != nil {
		a.Obstacle = &Obstacle{Kind: Unplayable, Problem: problem}
		return nil, nil
	}
	a.Start = p.Kernel.State().Clone()
	err := p.PlayAll(a.ctx, nil, nil)
	a.Build, a.Host, a.Verified, a.UnstoredTerrain = p.Build, p.Kernel.Host, p.Verified, p.UnstoredTerrain()
	for _, c := range a.Clients {
		c.keepForms(p.Forms.Has)
	}
	switch {
	case err == nil:
		fitting, _ := p.Fitting(a.ctx) // at the end it plays nothing, and so cannot fail
		return p, fitting
	case p.Throw != nil:
		a.examineCrash(p.Throw)
	default:
		a.Obstacle = a.obstacleOf(err)
	}
	return nil, nil
}

// playTo plays the commands from where k is through a tick. If window is set, it takes in each tick.
func (a *analysis) playTo(k *sim.Kernel, last nova.Tick, window *search.Window) *Obstacle {
	const ticksPerReport = 64
	return a.obstacleOf(a.Commands.Play(a.ctx, k, last, player.Hooks{AfterTick: func(k *sim.Kernel) error {
		if window != nil {
			window.Add(k)
		}
		if a.playing.Progress != nil && k.Tick()%ticksPerReport == 0 {
			a.playing.Progress(int(k.Tick()), int(last))
		}
		return nil
	}}))
}

// windowFrom plays on through a tick, and keeps every state. The window is nil if there is an obstacle.
func (a *analysis) windowFrom(k *sim.Kernel, last nova.Tick) (*search.Window, *Obstacle) {
	w := search.NewWindow(k)
	if obstacle := a.playTo(k, last, w); obstacle != nil {
		return nil, obstacle
	}
	return w, nil
}

// obstacleOf sorts the error that ended a playback. It is nil for nil.
func (a *analysis) obstacleOf(err error) *Obstacle {
	switch {
	case err == nil:
		return nil
	case wire.Located(err) == nil && a.isCutOff(a.ctx):
		return &Obstacle{Kind: Unfinished}
	}
	return &Obstacle{Kind: Unplayable, Problem: wire.Located(err), throw: player.ThrowOf(err)}
}

// examineCrash finds the order behind a throw, and sets the window to the ticks before it.
func (a *analysis) examineCrash(throw *sim.Throw) {
	r := a.Recording.Recording
	a.Verdict, a.LastAgreed = Crashed, nil
	a.Crash = &Crash{Throw: throw, Command: throw.Command}
	for _, checkpoint := range r.Checkpoints {
		if checkpoint.Tick < throw.Tick {
			a.LastAgreed = new(checkpoint.Tick)
		}
	}
	last := throw.Tick - 1
	first := last - min(last-r.FirstTick, novarec2.CheckpointInterval)
	k := sim.New(a.Host, a.Start)
	if a.playTo(k, first, nil) == nil {
		a.Window, _ = a.windowFrom(k, last)
	}
	if a.Window != nil && throw.Entity >= 0 {
		a.Crash.Entity, a.Crash.Command = &throw.Entity, a.lastOrder(throw.Entity, throw.Tick)
	}
}
