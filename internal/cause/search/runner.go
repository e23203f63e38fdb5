package search

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
)

// Work measures a search by what it plays and hashes. One unit takes about a nanosecond on one core.
type Work int64

const unlimited Work = 1 << 60

// A Runner spreads trials over the cores, and counts their work.
type Runner struct {
	// No trial starts once Spent has reached Limit.
	Spent, Limit Work
	// Exhausted reports that the limit has cut a list of trials short.
	Exhausted bool

	ctx     context.Context
	options Options
	workers []*Worker
}

// NewRunner returns a runner whose limit is all of the options' work.
func NewRunner(ctx context.Context, options Options) *Runner {
	const mostWorkers = 16 // each keeps its own flow fields
	r := &Runner{Limit: options.Work, ctx: ctx, options: options}
	for range min(runtime.GOMAXPROCS(0), mostWorkers) {
		r.workers = append(r.workers, &Worker{ctx: ctx})
	}
	return r
}

// IsOver reports whether no further trial would run. Ask it only when there is one to run.
func (r *Runner) IsOver() bool {
	r.Exhausted = r.Exhausted || r.Spent >= r.Limit
	return r.Spent >= r.Limit || r.ctx.Err() != nil
}

// Run calls trial for each index below count, and returns the results of the hits in that order.
//
// It counts the trials as one core would have run them. What other cores did beyond the point where that one would
// have stopped is dropped, so neither the number of cores nor their speed can change the answer.
func Run[T any](r *Runner, count int, stopAtHit bool, trial func(w *Worker, i int) (result T, hit bool)) (hits []T) {
	type outcome struct {
		result T
		hit    bool
		work   Work
	}
	var next, done atomic.Int64
	var stopped atomic.Bool
	var group sync.WaitGroup
	if count == 0 || r.IsOver() {
		return nil
	}
	outcomes, allowance := make([]outcome, count), r.Limit-r.Spent
	for _, w := range r.workers[:min(count, len(r.workers))] {
		group.Go(func() {
			for Work(done.Load()) < allowance && !stopped.Load() && r.ctx.Err() == nil {
				i := int(next.Add(1) - 1)
				if i >= count {
					return
				}
				w.left, w.starved = allowance, false
				result, hit := guarded(w, i, trial)
				outcomes[i] = outcome{result, hit && !w.starved, allowance - w.left}
				stopped.CompareAndSwap(false, outcomes[i].hit && stopAtHit)
				if spent := r.Spent + Work(done.Add(int64(outcomes[i].work))); r.options.Progress != nil {
					r.options.Progress(min(spent, r.options.Work), r.options.Work)
				}
			}
		})
	}
	group.Wait()
	for _, o := range outcomes {
		if r.Spent += o.work; o.hit {
			hits = append(hits, o.result)
		}
		if o.hit && stopAtHit || r.Spent >= r.Limit && r.IsOver() {
			break
		}
	}
	return hits
}

// guarded runs one trial. Changed code may leave a state so broken that even to hash it fails, and that is a miss.
// Under the game's own code a panic goes on, so that a bug of ours cannot pass for one.
func guarded[T any](w *Worker, i int, trial func(*Worker, int) (T, bool)) (result T, hit bool) {
	defer func() {
		if set := w.Kernel.Rules; set != nil && len(set.Sites.On()) > 0 && recover() != nil {
			w.Kernel = sim.Kernel{}
		}
	}()
	return trial(w, i)
}

// free returns a runner for a few trials that must not be left out when the work is used up.
func (r *Runner) free() *Runner { return &Runner{Limit: unlimited, ctx: r.ctx, workers: r.workers} }

// A Worker runs trials on one core, and reuses its memory from one to the next.
type Worker struct {
	Kernel sim.Kernel

	ctx context.Context
	// left is the work that the present trial may still do. A starved trial needed more, and its result is dropped.
	left    Work
	starved bool

	rules   rules.Set
	encoder state.Encoder
	// outcome is the state at the desync. It can be read if the last hypothesis finished.
	outcome  state.State
	hash     nova.Hash
	finished bool
}

// pay reports whether the present trial may go on, and if so counts the work.
func (w *Worker) pay(price Work) bool {
	if w.starved = w.left <= 0 || w.ctx.Err() != nil; w.starved {
		return false
	}
	w.left -= price
	return true
}

// Load puts the kernel at a copy of a state. It reports false if the trial must end.
func (w *Worker) Load(host sim.Host, from *state.State) bool {
	w.Kernel.Load(host, from)
	price := loadPrice(from)
	// Under these variants every flow field must be searched anew. The others share their searches between trials.
	if r := &host.Rules.Pathfinding; r.ExtraDiagonalPercent != 0 || r.Refresh != rules.OnEveryWrite ||
		max(r.Diagonals, r.SearchDiagonals) != rules.Anywhere {
		price += 100 * Work(len(from.Pathfinding.Directory)*from.Size().Width*from.Size().Height)
	}
	return w.pay(price)
}

// Play reports whether the kernel got through the tick last. It does not if the game throws, the ingress refuses
// a command, a hook says so, or the trial must end.
func (w *Worker) Play(script player.Script, last nova.Tick, hooks player.Hooks) bool {
	var price Work
	for k := &w.Kernel; k.Tick() < last; {
		if price == 0 || k.Tick()%novarec2.CheckpointInterval == 0 {
			price = tickPrice(k)
		}
		turns := k.VariedTurns()
		if err := script.Step(k, hooks); !w.pay(price+turnPrice*Work(k.VariedTurns()-turns)) || err != nil {
			return false
		}
	}
	return true
}

// The prices are round figures from timing trials on matches of 10 to 1,000 entities.

// hashPrice is for encoding a state and hashing it. The fog is most of the bytes.
func hashPrice(s *state.State) Work {
	size := s.Size()
	return Work(size.Teams*size.Width*size.Height+8*size.Capacity+80*(size.Capacity-len(s.Entities.Free))) / 8
}

// loadPrice covers loading a state, and hashing the outcome.
func loadPrice(s *state.State) Work {
	return 20_000 + 4*hashPrice(s) + 300*Work(len(s.Entities.Slots)-len(s.Entities.Free))
}

func tickPrice(k *sim.Kernel) Work {
	var moving Work
	for i := range k.Peek().Entities.Slots {
		if e := k.Peek().Entities.At(i); e != nil && e.Moving != 0 {
			moving++
		}
	}
	// Moving units crowd each other, so their cost grows with the square.
	return 500 + 70*Work(k.Population()) + 150*moving + moving*moving
}
