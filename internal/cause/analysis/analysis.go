package analysis

import (
	"cmp"
	"context"
	"time"

	"github.com/novarec/novarec/internal/cause/pairing"
	"github.com/novarec/novarec/internal/play/check"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

// Options adjust an analysis. The zero Options are the usual ones.
type Options struct {
	// Budget, if set, is the most time that the match may take. 0 skips the search, and leaves playback unbounded.
	Budget *time.Duration
	// Playing forces a build, or changes its rules, for the clean run.
	// Its Progress is told how far the present step has come, from several goroutines.
	Playing player.Options
	// Traces are logs and runs of snapshots, which may be of the clients of any match.
	Traces []*Trace
}

// An analysis is the work on one match.
type analysis struct {
	*Result
	options            Options
	began, searchBegan time.Time
	// playing starts as the options have it, and changes to the build that is learned.
	playing player.Options
	// ctx ends at an interrupt, or when playback has had its time.
	ctx context.Context
}

// Run judges a match. If ctx ends first, it returns what it has found so far.
// It fails only if a file cannot be read again.
func Run(ctx context.Context, match *pairing.Match, options Options) (*Result, error) {
	result, err := load(match)
	if err != nil {
		return nil, err
	}
	result.Forced = options.Playing
	a := &analysis{Result: result, options: options, playing: options.Playing, began: time.Now()}
	var cancel context.CancelFunc
	a.ctx, cancel = a.withPlaybackDeadline(ctx)
	defer cancel()
	witness := cmp.Or(a.Diagnostics[0], a.Diagnostics[1], a.Recording)
	if tick := check.Describe(witness.Recording).DesyncTick; tick != nil {
		a.examineDesync(*tick)
	} else {
		a.examineWithoutDesync()
	}
	return result, a.checkCopies(match.Copies())
}

// checkCopies plays the replays among the copies. Pairing has only compared their commands.
func (a *analysis) checkCopies(copies []*pairing.File) error {
	for _, f := range copies {
		checked := Copy{Name: f.Name}
		if f.Format == recording.Replay && a.Start != nil {
			r, err := f.Read()
			if err != nil {
				return err
			}
			if p, problem := a.playing.Open(r); problem == nil && p.PlayAll(a.ctx, nil, nil) != nil {
				checked.Refutation = p.Refutation
			}
		}
		a.Copies = append(a.Copies, checked)
	}
	return nil
}

func load(match *pairing.Match) (*Result, error) {
	var files [3]*File
	for i, f := range [...]*pairing.File{match.Diagnostics[0], match.Diagnostics[1], match.Recording} {
		if f == nil {
			continue
		}
		r, err := f.Read()
		if err != nil {
			return nil, err
		}
		files[i] = &File{f.Name, r}
	}
	r := &Result{Recording: files[2], Diagnostics: [2]*File(files[:2]), Verdict: Undetermined}
	r.Contradicting = match.Contradicting
	r.resetClients()
	return r, nil
}

func (a *analysis) examineWithoutDesync() {
	const localDelay = 1 // the input delay of every match that is played without the relay
	r := a.Recording.Recording
	if len(r.Checkpoints) > 0 {
		a.LastAgreed = new(r.Checkpoints[len(r.Checkpoints)-1].Tick)
	}
	a.Commands = commandsThrough(r, r.LastTick)
	_, fitting := a.playRecording(r)
	if a.learnFromMiss() {
		_, fitting = a.playRecording(r)
	}
	switch {
	case a.Crash != nil || a.Obstacle != nil:
	case r.End == nil && r.FinalHash == nil || r.End != nil && r.End.Reason == novarec2.RecordingLimitExceeded:
		a.Obstacle = &Obstacle{Kind: EndMissing}
	case r.Format == recording.Replay && r.Fingerprint.InputDelayTicks > localDelay:
		a.Obstacle = &Obstacle{Kind: OneRun}
	default:
		a.Verdict = None
		a.Clients[0].Builds, a.Clients[1].Builds = fitting, fitting
	}
}

func (a *analysis) examineDesync(tick nova.Tick) {
	// The relay announces the first hashes that differ, so those before agreed.
	agreed := (max(tick, 1) - 1) / novarec2.CheckpointInterval * novarec2.CheckpointInterval
	if a.Recording != nil {
		agreed = max(agreed, a.Recording.Recording.FirstTick)
	}
	a.DesyncTick, a.LastAgreed = &tick, &agreed
	a.playAndJudge()
	if a.Recording != nil && a.learnFromMiss() {
		a.playAndJudge()
	}
	if a.HasObstacle(SharedDifference) && a.Learned == nil && a.learnBuild() {
		a.playAndJudge()
	}
	if a.Obstacle != nil {
		a.Window = nil
		a.compareClients()
		a.compareTraces()
	}
	a.judgeForms()
	for _, c := range a.Suspects() {
		a.gatherEvidence(c)
	}
}

// playAndJudge runs again once a build is learned, which resets the clients.
func (a *analysis) playAndJudge() {
	a.adoptSnapshots()
	if candidates := a.playCandidates(); candidates != nil {
		a.chooseCleanRun(candidates)
	}
	if a.Obstacle == nil && a.Crash == nil {
		a.judge()
	}
}
