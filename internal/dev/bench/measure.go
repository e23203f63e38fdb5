//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// A usage is what one run of a program took.
type usage struct {
	wall, cpu, firstOutput time.Duration
	// peak is the most resident memory, in bytes.
	peak  float64
	lines int
	start time.Time
}

func (u *usage) Write(output []byte) (int, error) {
	if u.firstOutput == 0 {
		u.firstOutput = time.Since(u.start)
	}
	u.lines += bytes.Count(output, []byte("\n"))
	return len(output), nil
}

func gigabyteOfZeros() io.Reader { return io.LimitReader(must(os.Open("/dev/zero")), 1<<30) }

// measure returns the fastest of five runs, or of as many as fit in five seconds, with the output going to a pipe.
// Any other exit status than the expected one means that other work was timed, and is fatal.
func measure(cores, status int, input func() io.Reader, program string, args ...string) (best usage) {
	for run, began := 0, time.Now(); run < 5 && (run == 0 || time.Since(began) < 5*time.Second); run++ {
		var u usage
		command := exec.CommandContext(context.Background(), program, args...)
		command.Env, command.Stdout, command.Stderr = append(os.Environ(),
			fmt.Sprint("GOMAXPROCS=", cores)), &u, os.Stderr
		if input != nil {
			command.Stdin = input()
		}
		u.start = time.Now()
		err := command.Run()
		state := command.ProcessState
		u.wall = time.Since(u.start)
		if state == nil || state.ExitCode() != status {
			log.Fatalf("%s should exit with %d: %v", command, status, err)
		}
		u.cpu, u.peak = state.UserTime()+state.SystemTime(), float64(state.SysUsage().(*syscall.Rusage).Maxrss)*1024
		if run == 0 || u.wall < best.wall {
			best = u
		}
	}
	return best
}
