package render

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	quietStart   = time.Second
	redrawPeriod = 100 * time.Millisecond
	// Work that has run for a while and promises to take very long is announced even off a terminal.
	noticeAfter, veryLong = 3 * time.Second, 10 * time.Minute
)

// A Meter shows on a terminal how far slow work has come. It is safe for concurrent use.
type Meter struct {
	out      io.Writer
	terminal bool

	lock      sync.Mutex
	nextDraw  time.Time
	isShowing bool
}

// NewMeter returns a meter that stays quiet for its first second.
func NewMeter(out io.Writer, terminal bool) *Meter {
	return &Meter{out: out, terminal: terminal, nextDraw: time.Now().Add(quietStart)}
}

// Track returns the function to which one piece of work reports.
func (m *Meter) Track(label string) func(done, total int) {
	start, announced := time.Now(), false
	return func(done, total int) {
		now := time.Now()
		spent := now.Sub(start)
		if !m.terminal && spent < noticeAfter || done == 0 {
			return
		}
		m.lock.Lock()
		defer m.lock.Unlock()
		if minutes := spent.Minutes() * float64(total-done) / float64(done); !announced && spent >= noticeAfter && minutes > veryLong.Minutes() {
			m.erase()
			fmt.Fprintf(m.out, "novarec: %s: at this pace, playback will take about %.0f minutes more\n", Safe(label), minutes)
			announced = true
		}
		if m.terminal && now.After(m.nextDraw) {
			name := []rune(Safe(label))
			fmt.Fprintf(m.out, "\r%3.0f%%  %s\x1b[K", min(100, 100*float64(done)/float64(total)), string(name[max(0, len(name)-60):]))
			m.nextDraw, m.isShowing = now.Add(redrawPeriod), true
		}
	}
}

// Clear takes the meter off the screen.
func (m *Meter) Clear() {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.erase()
}

func (m *Meter) erase() {
	if m.isShowing {
		fmt.Fprint(m.out, "\r\x1b[K")
		m.isShowing = false
	}
}

// Beside returns w with the meter taken off the screen before each write.
func (m *Meter) Beside(w io.Writer) io.Writer { return besideMeter{m, w} }

type besideMeter struct {
	meter *Meter
	out   io.Writer
}

func (b besideMeter) Write(data []byte) (int, error) {
	b.meter.Clear()
	return b.out.Write(data)
}
