package report

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/cause/learn"
	"github.com/novarec/novarec/internal/cause/pairing"
	"github.com/novarec/novarec/internal/cause/snapshots"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/check"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/triage"
)

// Learned is a build that was learned from some files.
type Learned struct {
	// Output is nil if there was nothing to write.
	Output        *string        `json:"output"`
	Name          string         `json:"name"`
	Base          string         `json:"base"`
	Rules         []LearnedRule  `json:"rules"`
	ExchangedHash state.HashForm `json:"exchanged_hash"`
	// FingerprintConfirmed is nil if no file has a fingerprint.
	FingerprintConfirmed *bool `json:"fingerprint_confirmed"`
	// Problems say what is wrong with each input, or could not be explained in it. Problem is the first, or nil.
	Problem  *nova.Error      `json:"problem"`
	Problems []triage.Problem `json:"problems"`

	// Text is the build file, and empty if no match could be played and nothing was learned.
	Text  []byte           `json:"-"`
	Words *explain.Learned `json:"-"`
	// IsNew reports that the build differs from its base.
	IsNew bool `json:"-"`
	// Unexercised counts the commands, units, buildings and figures that the file lists as such.
	Unexercised int `json:"-"`
}

// A LearnedRule is a rule in which a learned build differs from its base.
type LearnedRule struct {
	Name   string     `json:"name"`
	Was    rules.Text `json:"was"`
	Now    rules.Text `json:"now"`
	System string     `json:"system"`
	// FirstTick is the first tick that it changes, and 0 if no playback needed it.
	FirstTick nova.Tick `json:"first_tick"`
	// Confirmed reports that the fingerprint bears out the value, and Contrived that no programmer would write it.
	Confirmed bool `json:"confirmed"`
	Contrived bool `json:"contrived"`
	// Rivals are changes to other rules that fit in its place, as NAME=VALUE.
	Rivals      []string `json:"rivals"`
	Description string   `json:"description"`
}

func learnedRules(r *learn.Result, described *explain.Learned) []LearnedRule {
	list := []LearnedRule{}
	for i, c := range r.Changes {
		p := c.Parameter
		list = append(list, LearnedRule{
			Name:        p.Name,
			Was:         p.Format(c.Was),
			Now:         p.Format(c.Value),
			System:      p.System.String(),
			FirstTick:   c.FirstTick,
			Confirmed:   c.IsConfirmed,
			Contrived:   c.IsOdd,
			Rivals:      append([]string{}, words.Names(c.Rivals)...),
			Description: described.Changes[i],
		})
	}
	return list
}

// LearnInputs are the files that a build is learned from.
type LearnInputs struct {
	Evidence learn.Evidence
	// Unopened has an error for each path that could not be opened.
	Unopened []error
	// Damaged lists the files that could be read only in part, or not at all.
	Damaged []triage.Problem
	// Unrelated counts the hash logs, which learning does not use.
	Unrelated int
}

// GatherForLearning sorts files into matches and runs of snapshots. The snapshots are left to the store.
func GatherForLearning(all iter.Seq[*files.File], store *files.Store) *LearnInputs {
	in := &LearnInputs{}
	var found []*pairing.File
	var sorter snapshots.Sorter
	for file := range all {
		switch {
		case file.Err != nil:
			in.Unopened = append(in.Unopened, file.Err)
		case file.Trace != nil || file.Profile != nil:
			in.Unrelated++
		case snapshots.Is(file):
			if err := sorter.Add(store, file); err != nil {
				in.Unopened = append(in.Unopened, err)
			}
		default:
			r := file.Recording()
			if r.Damage != nil {
				in.Damaged = append(in.Damaged, triage.Problem{File: file.Name, Problem: r.Damage})
			}
			found = append(found, pairing.InMemory(file.Name, r))
		}
	}
	read := func(f *pairing.File) (r *recording.Recording) {
		if f != nil {
			r, _ = f.Read() // it is in memory
		}
		return r
	}
	matches, _ := pairing.Sort(found)
	for _, m := range matches {
		in.Evidence.Matches = append(in.Evidence.Matches, learn.Match{
			Name: m.Files()[0].Name, Recording: read(m.Recording),
			Diagnostics: [2]*recording.Recording{read(m.Diagnostics[0]), read(m.Diagnostics[1])},
		})
		// A replay of a recorded match adds the result of each command, and a hash after the last checkpoint.
		for _, f := range m.Copies() {
			if f.Format == recording.Replay && m.Recording != nil && m.Recording.Format != recording.Replay {
				in.Evidence.Matches = append(in.Evidence.Matches, learn.Match{Name: f.Name, Recording: read(f)})
			}
		}
	}
	in.Evidence.Runs = sorter.Runs()
	for _, run := range in.Evidence.Runs {
		if run.Damage != nil {
			in.Damaged = append(in.Damaged, triage.Problem{File: run.Name, Problem: run.Damage})
		}
	}
	return in
}

// Learn works out the build that wrote the inputs. It fails only if the build's own file does not read back.
func (in *LearnInputs) Learn(ctx context.Context, options learn.Options) (*Learned, error) {
	options.Coverage = true
	options.Playing.Builds = withoutBuild(options.Playing.Builds, options.Name)
	r := learn.Learn(ctx, in.Evidence, options)
	known, err := options.Playing.Builds.Parse(options.Name, r.Build.Text(nil))
	if err != nil {
		return nil, err
	}
	in.verifyUnder(ctx, known[len(known)-1], r)
	l := &Learned{
		Name: r.Build.Name, Base: r.Build.Base.Name, ExchangedHash: r.Build.ExchangedHash,
		IsNew: r.IsNew(), Words: explain.Learning(r), Problems: append([]triage.Problem{}, in.Damaged...),
	}
	l.Rules = learnedRules(r, l.Words)
	if len(r.Confirmed)+len(r.Unconfirmed) > 0 {
		l.FingerprintConfirmed = new(len(r.Unconfirmed) == 0)
	}
	for _, problem := range r.Problems {
		located := *problem.Error
		if !problem.IsLeftOut {
			located.Message = explain.Unexplained(problem, r.Build.Base)
		}
		l.Problems = append(l.Problems, triage.Problem{File: problem.File, Problem: &located})
	}
	if len(l.Problems) > 0 {
		l.Problem = l.Problems[0].Problem
	}
	if u := r.Unexercised; u != nil {
		l.Unexercised = len(u.Commands) + len(u.Definitions) + len(u.Figures)
	}
	if r.Played > 0 || len(r.Changes) > 0 || !r.Build.Setup.Equal(&r.Build.Base.Setup) {
		l.Text = r.Build.Text(l.Words.Comments(r))
	}
	return l, nil
}

// withoutBuild leaves out the build that is being learned anew, and those that are based on it.
func withoutBuild(known builds.List, name string) builds.List {
	return slices.DeleteFunc(slices.Clone(known.Every()), func(b *builds.Build) bool {
		for ; !b.IsBuiltIn(); b = b.Base {
			if strings.EqualFold(b.Name, name) {
				return true
			}
		}
		return false
	})
}

// verifyUnder judges each recording as verify would, which also covers the ticks after its last hash.
func (in *LearnInputs) verifyUnder(ctx context.Context, build *builds.Build, r *learn.Result) {
	for _, m := range in.Evidence.Matches {
		if m.Recording == nil ||
			slices.ContainsFunc(r.Problems, func(p *learn.Problem) bool { return p.File == m.Name }) {
			continue
		}
		judged, _ := check.File(ctx, m.Recording, check.Options{Options: player.Options{Build: build}})
		if judged.Status == check.Refuted {
			r.Matches--
			r.Problems = append(r.Problems, &learn.Problem{File: m.Name, Error: judged.Problem, IsLeftOut: true})
		}
	}
}
