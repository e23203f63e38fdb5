package render

import (
	"cmp"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/mattn/go-runewidth"
)

const (
	quietStart   = time.Second
	redrawPeriod = 100 * time.Millisecond
	// Work that has run for a while and promises to take very long is announced even off a terminal.
	noticeAfter, veryLong = 3 * time.Second, 10 * time.Minute
	usualColumns          = 80
)

// A Meter shows on a terminal how far slow work has come. It is safe for concurrent use.
type Meter struct {
	// Columns is the width of the terminal, or 0 if it is not known.
	Columns  int
	out      io.Writer
	terminal bool

	lock sync.Mutex
	// overall is how much of a job of several pieces is done, from 0 to 1.
	overall   float64
	nextDraw  time.Time
	isShowing bool
}

// NewMeter returns a meter that stays quiet for its first second.
func NewMeter(out io.Writer, terminal bool) *Meter {
	return &Meter{out: out, terminal: terminal, nextDraw: time.Now().Add(quietStart)}
}

// Overall tells the meter how much of the whole job is done.
func (m *Meter) Overall(done, total int64) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.overall = percent(done, total) / 100
	if m.isDue() {
		m.draw(fmt.Sprintf("%3.0f%% of all", 100*m.overall), "")
	}
}

// TrackPiece is [Meter.Track] for one piece, counted from 0, of a job whose pieces are done one after another.
func (m *Meter) TrackPiece(label string, piece, pieces int) func(done, total int) {
	m.Overall(int64(piece), int64(pieces))
	if pieces > 1 {
		label = fmt.Sprintf("%s %d of %d", label, piece+1, pieces)
	}
	return m.Track(label)
}

// Track returns the function to which one piece of work reports. The work may
// have several steps: a new total, or a count that goes back, starts the next.
func (m *Meter) Track(label string) func(done, total int) {
	var current step
	announced := false
	return func(done, total int) {
		m.lock.Lock()
		defer m.lock.Unlock()
		left := current.advance(done, total)
		if !announced && left > veryLong.Minutes() {
			m.erase()
			fmt.Fprintf(m.out, "novarec: %s: at this pace, this step will take about %.0f minutes more\n",
				Safe(label), left)
			announced = true
		}
		if !m.isDue() {
			return
		}
		figures := fmt.Sprintf("%3.0f%%  ", percent(int64(done), int64(total)))
		if m.overall > 0 {
			figures = fmt.Sprintf("%3.0f%% of all, %s", 100*m.overall, figures)
		}
		m.draw(figures, label)
	}
}

// A step has a clock of its own, so that no estimate comes from the time that another took.
type step struct {
	start                  time.Time
	firstDone, done, total int
}

// advance returns the minutes that the step will still take, or 0 while it is too early to say.
func (s *step) advance(done, total int) float64 {
	if s.start.IsZero() || total != s.total || done < s.done {
		*s = step{start: time.Now(), firstDone: done, total: total}
	}
	s.done = done
	spent := time.Since(s.start)
	if spent < noticeAfter || done == s.firstDone {
		return 0
	}
	return spent.Minutes() * float64(total-done) / float64(done-s.firstDone)
}

func percent(done, total int64) float64 { return min(100, 100*float64(done)/float64(max(total, 1))) }

func (m *Meter) isDue() bool { return m.terminal && time.Now().After(m.nextDraw) }

// draw keeps the end of a long label, since a line that wraps cannot be erased.
func (m *Meter) draw(figures, label string) {
	columns := cmp.Or(m.Columns, usualColumns)
	label = Safe(label)
	if excess := len(figures) + runewidth.StringWidth(label) - (columns - 1); excess > 0 {
		label = runewidth.TruncateLeft(label, excess, "")
	}
	fmt.Fprintf(m.out, "\r%s%s\x1b[K", figures, label)
	m.nextDraw, m.isShowing = time.Now().Add(redrawPeriod), true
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
