package files

import "iter"

// InOrder runs work on up to jobs inputs at a time, and yields the results in
// the order of the inputs. It holds no more than jobs+1 inputs in memory.
func InOrder[Input, Result any](inputs iter.Seq[Input], jobs int, work func(Input) Result) iter.Seq[Result] {
	// The queue is longer than the pool, so that one slow input does not idle the other workers.
	const lookahead = 256
	return func(yield func(Result) bool) {
		queue, workers, stop := make(chan chan Result, lookahead), make(chan struct{}, jobs), make(chan struct{})
		defer close(stop)
		go func() {
			defer close(queue)
			for input := range inputs {
				result := make(chan Result, 1)
				select {
				case queue <- result:
				case <-stop:
					return
				}
				workers <- struct{}{}
				go func() {
					result <- work(input)
					<-workers
				}()
			}
		}()
		for result := range queue {
			if !yield(<-result) {
				return
			}
		}
	}
}
