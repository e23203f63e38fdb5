package files

import "iter"

// InOrder runs work on up to jobs files at a time, and yields the results in the order of the files.
// For a file with an Err it yields only that. It holds no more than jobs+1 files in memory.
func InOrder[Result any](found iter.Seq[*File], jobs int, work func(*File) Result) iter.Seq2[Result, error] {
	// The queue is longer than the pool, so that one slow file does not idle the other workers.
	const lookahead = 256
	type task struct {
		result chan Result
		err    error
	}
	return func(yield func(Result, error) bool) {
		queue, workers, stop := make(chan task, lookahead), make(chan struct{}, jobs), make(chan struct{})
		defer close(stop)
		go func() {
			defer close(queue)
			for file := range found {
				result := make(chan Result, 1)
				select {
				case queue <- task{result, file.Err}:
				case <-stop:
					return
				}
				workers <- struct{}{}
				go func() {
					if file.Err == nil {
						result <- work(file)
					}
					close(result)
					<-workers
				}()
			}
		}()
		for next := range queue {
			if !yield(<-next.result, next.err) {
				return
			}
		}
	}
}
