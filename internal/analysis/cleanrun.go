package analysis

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/novarec/novarec/internal/player"
	"github.com/novarec/novarec/internal/search"
	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
)

// maxTick is past the end of any match: the relay stops when its file is full, and a tick takes more than 8 bytes.
const maxTick = nova.MaxFileSize / 8

// playCleanRun plays the match to the desync and sets the window, or else the obstacle or the crash.
func (a *analysis) playCleanRun() {
	switch {
	case !a.settleCommands():
		a.Obstacle = &Obstacle{Kind: CommandsMissing}
	case a.Recording == nil && *a.DesyncTick > maxTick:
		a.Obstacle = &Obstacle{Kind: TickTooLate}
	case a.Recording == nil:
		a.playFromOpening()
	default:
		k := a.playRecording(*a.LastAgreed)
		if k == nil {
			return
		}
		var obstacle *Obstacle
		a.Window, obstacle = a.playWindow(k, *a.LastAgreed, *a.DesyncTick)
		// The player can say more about a failure, if the recording goes that far.
		if obstacle != nil && a.playRecording(*a.DesyncTick) != nil {
			a.Obstacle = obstacle
		}
	}
}

// settleCommands takes the relay's list as far as it goes, and the rest from a diagnostic that lists them all.
// Files whose lists contradict each other were never paired.
func (a *analysis) settleCommands() (complete bool) {
	desync, recorded := *a.DesyncTick, nova.Tick(0)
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

// playRecording plays with every check. It returns nil if it has set the obstacle or the crash.
func (a *analysis) playRecording(to nova.Tick) *sim.Kernel {
	p, problem := player.Open(a.Recording.Recording)
	if problem != nil {
		a.Obstacle = &Obstacle{Kind: Unplayable, Problem: problem}
		return nil
	}
	a.Start, a.Host = p.Kernel.State().Clone(), p.Kernel.Host
	p.Progress = a.options.Progress
	problem = p.PlayTo(p.Tick())
	for problem == nil && !p.Done() && p.Tick() != to {
		if a.isCutOff(a.ctx) {
			a.Obstacle = &Obstacle{Kind: Unfinished}
			return nil
		}
		problem = p.PlayTo(p.Tick() + 1)
	}
	a.Verified = p.Verified
	switch {
	case p.Throw != nil:
		a.examineCrash(p.Throw)
	case problem != nil:
		a.Obstacle = &Obstacle{Kind: Unplayable, Problem: problem}
	default:
		return &p.Kernel
	}
	return nil
}

// playWindow plays the commands from where k is, and keeps the states from first to last.
func (a *analysis) playWindow(k *sim.Kernel, first, last nova.Tick) (*search.Window, *Obstacle) {
	const ticksPerReport = 64
	var window *search.Window
	for {
		if k.Tick() == first {
			window = search.NewWindow(k)
		}
		if k.Tick() >= last {
			return window, nil
		}
		if a.isCutOff(a.ctx) {
			return nil, &Obstacle{Kind: Unfinished}
		}
		if problem := playTick(k, search.CommandsOf(a.Commands, k.Tick()+1)); problem != nil {
			return nil, &Obstacle{Kind: Unplayable, Problem: problem}
		}
		if window != nil {
			window.Add(k)
		} else if a.options.Progress != nil && k.Tick()%ticksPerReport == 0 {
			a.options.Progress(int(k.Tick()), int(last))
		}
	}
}

func playTick(k *sim.Kernel, records []command.Record) *nova.Error {
	if problem := player.Admit(k, records); problem != nil {
		return problem
	}
	if throw := k.RunWith(k.Seal(k.Tick() + 1)); throw != nil {
		return throw.Problem()
	}
	return nil
}

// playFromOpening guesses that the match began as the shipped game's do. A wrong guess can blame nobody, since that
// takes a client that matches the result.
func (a *analysis) playFromOpening() {
	var states []*state.State
	var factions [][2]nova.Faction
	for _, c := range a.Clients {
		if s := c.State; s != nil && s.Size() == sim.StandardSize {
			players := &s.Economy.Players
			states, factions = append(states, s), append(factions, [2]nova.Faction{players[0].Faction % 2, players[1].Faction % 2})
		}
	}
	obstacle, fewest := &Obstacle{Kind: OtherOpening}, 0
	for _, pair := range slices.Compact(factions) {
		k := sim.Opening(likeliestSeed(states), pair)
		start := k.State().Clone()
		window, failure := a.playWindow(k, *a.LastAgreed, *a.DesyncTick)
		if failure != nil {
			obstacle = failure
			continue
		}
		count := min(len(state.Compare(window.End(), states[0])), len(state.Compare(window.End(), states[len(states)-1])))
		if a.Window == nil || count < fewest {
			a.Start, a.Host, a.Window, fewest = start, k.Host, window, count
		}
	}
	if a.Window == nil {
		a.Obstacle = obstacle
	}
}

// likeliestSeed inverts each PRNG word, and takes the seed whose words are nearest to all that are stored.
// Copying the words would hide a fault in one of them.
func likeliestSeed(states []*state.State) nova.Seed {
	var seeds []nova.Seed
	for _, s := range states {
		seeds = append(seeds, s.Kernel.Seeds()[0], s.Kernel.Seeds()[1])
	}
	wrongBits := func(seed nova.Seed) (count int) {
		for _, s := range states {
			for i, word := range state.PRNGWords(seed) {
				if wrong := bits.OnesCount64(word ^ s.Kernel.PRNG[i]); wrong > 0 {
					count += 256 + wrong // a word that fits outweighs any number of bits
				}
			}
		}
		return count
	}
	return slices.MinFunc(seeds, func(a, b nova.Seed) int { return cmp.Compare(wrongBits(a), wrongBits(b)) })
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
	a.Window, _ = a.playWindow(sim.New(a.Host, a.Start), last-min(last-r.FirstTick, novarec2.CheckpointInterval), last)
	if throw.Entity >= 0 && a.Window != nil {
		a.Crash.Entity, a.Crash.Command = &throw.Entity, a.lastOrder(throw.Entity, throw.Tick)
	}
}
