//go:build linux

// Bench measures novarec against its speed targets, and prints the figures of
// docs/performance.md. It takes the path of the binary. Run it with make bench.
package main

import (
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/game/sim"
)

const megabyte = 1e6

func main() {
	log.SetFlags(0)
	if len(os.Args) == 3 && os.Args[1] == "generate" {
		generate(os.Args[2])
		return
	} else if len(os.Args) != 2 {
		log.Fatal("usage: bench BINARY")
	}
	folder := must(os.MkdirTemp("", "novarec-bench"))
	defer os.RemoveAll(folder)
	// A child's peak memory counts its parent's, so this process stays small.
	measure(1, 0, nil, must(os.Executable()), "generate", folder)
	b := bench{must(filepath.Abs(os.Args[1])), folder}

	fmt.Println("| work | target | measured |\n| --- | --- | --- |")
	b.baseline()
	b.reading()
	b.scaling()
	kernel()
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func row(work, target, format string, args ...any) {
	fmt.Printf("| %s | %s | %s |\n", work, target, fmt.Sprintf(format, args...))
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

type bench struct{ binary, folder string }

func (b bench) file(name string) string { return filepath.Join(b.folder, name) }

func (b bench) run(cores int, args ...string) usage { return measure(cores, 0, nil, b.binary, args...) }

func (b bench) runToFinding(args ...string) usage { return measure(1, 1, nil, b.binary, args...) }

func (b bench) baseline() {
	root := os.Getenv("NOVAREC_CORPUS")
	if root == "" {
		row("`verify` against the game's engine", "55 times as fast", "skipped: NOVAREC_CORPUS is not set")
		return
	}
	// A busy neighbour on a shared machine can slow all runs for many seconds, so they are spread over rounds.
	const rounds = 6
	yardstick, best := time.Duration(math.MaxInt64), make([]usage, len(corpus.Baseline))
	for round := range rounds {
		yardstick = min(yardstick, measure(1, 0, gigabyteOfZeros, "md5sum").cpu)
		for i, file := range corpus.Baseline {
			u := b.run(1, "verify", filepath.Join(root, file.Path))
			if round == 0 || u.cpu < best[i].cpu {
				best[i] = u
			}
		}
	}
	logSum := 0.0
	for i, file := range corpus.Baseline {
		u := best[i]
		speedUp := file.Yardsticks * yardstick.Seconds() / u.cpu.Seconds()
		logSum += math.Log(speedUp)
		row("`verify` "+filepath.Base(file.Path), "35 times the game, under 15 MB",
			"%.0f times (%.0f ms), %.0f MB", speedUp, milliseconds(u.cpu), u.peak/megabyte)
	}
	row("their geometric mean", "55 times",
		"%.0f times (yardstick %.2f s)", math.Exp(logSum/float64(len(corpus.Baseline))), yardstick.Seconds())
}

func (b bench) reading() {
	for _, name := range []string{"large.novarec", "large.novaplay"} {
		size := float64(must(os.Stat(b.file(name))).Size())
		for _, command := range [][]string{{"verify", "--no-playback"}, {"info"}} {
			u := b.run(1, append(command, b.file(name))...)
			row(fmt.Sprintf("`%s` of a 64 MiB %s", strings.Join(command,
				" "), filepath.Ext(name)), "500 MB/s, 1.3 times the file",
				"%.0f MB/s, %.2f times", size/megabyte/u.wall.Seconds(), u.peak/size)
		}
	}
	size := float64(must(os.Stat(b.file("large.novarec"))).Size())
	for _, format := range []string{"table", "json", "csv"} {
		u := b.run(1, "dump", "--format", format, b.file("large.novarec"))
		row("`dump` of that .novarec as "+format+", with playback", "500,000 rows/s",
			"%.1f million rows/s, first after %.0f ms, %.2f times the file",
			float64(u.lines)/1e6/u.wall.Seconds(), milliseconds(u.firstOutput), u.peak/size)
	}
	for _, format := range []string{"table", "json", "csv"} {
		u := b.run(1, "events", "--format", format, b.file("large.novarec"))
		row("`events` of that .novarec as "+format, "500,000 rows/s, flat memory",
			"%.1f million rows/s, %.2f times the file", float64(u.lines)/1e6/u.wall.Seconds(), u.peak/size)
	}
	u := b.runToFinding("verify", b.file("bomb.gz"))
	row("refusing 600 MiB of gzipped zeros", "2 s, 200 MB", "%.2f s, %.0f MB", u.wall.Seconds(), u.peak/megabyte)
	row("start-up: `info` of a small file",
		"10 ms", "%.1f ms", milliseconds(b.run(1, "info", b.file("folder/0.novarec")).wall))
}

func (b bench) scaling() {
	ratio := func(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }
	cpu := func(name string) time.Duration { return b.run(1, "verify", b.file(name)).cpu }
	row("`diff` of two recordings that diverge near the end", "one playback", "%.2f playbacks",
		ratio(b.runToFinding("diff", b.file("ticks-30000"), b.file("diverged")).cpu, cpu("ticks-30000")))
	one, two := b.run(1, "verify", b.file("folder")), b.run(2, "verify", b.file("folder"))
	row("`verify` of 1,000 recordings on two cores", "1.8 times one core",
		"%.2f times (%.1f s), %.0f MB", ratio(one.wall, two.wall), two.wall.Seconds(), two.peak/megabyte)
	row("`stats` of those recordings", "1.5 times `verify`", "%.2f times",
		ratio(b.run(2, "stats", b.file("folder")).cpu, two.cpu))
	row("ten times the ticks", "11 times the time", "%.1f times", ratio(cpu("ticks-30000"), cpu("ticks-3000")))
	row("ten times the units", "what the rules force", "%.1f times", ratio(cpu("units-1000"), cpu("units-100")))
}

func kernel() {
	start := bot.Armies(1, 100)
	bot.Replay(start, bot.Plan{Seed: 1, Ticks: 300, Pace: 8})
	var k sim.Kernel
	fork := testing.Benchmark(func(b *testing.B) {
		for b.Loop() {
			k.Fork(start)
		}
	})
	row("fork of a kernel with 200 units", "50 µs", "%.0f µs", float64(fork.NsPerOp())/1000)
	row("100 steady ticks", "no allocation", "%.0f allocations", testing.AllocsPerRun(10, func() {
		for k.Fork(start); k.Tick() < start.Tick()+100; {
			k.Run()
		}
	}))
}
