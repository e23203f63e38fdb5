package player_test

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/ulikunitz/xz"

	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
)

type match struct {
	File      string `json:"file"`
	FinalHash string `json:"final_state_hash"`
}

func forEachMatch(t *testing.T, test func(t *testing.T, m match, p *player.Player)) {
	for _, m := range corpus.Manifest[match](t, "matches", "manifest.json") {
		t.Run(m.File, func(t *testing.T) {
			t.Parallel()
			p, err := player.Options{}.Open(corpus.Recording(t, "matches", m.File))
			if err != nil {
				t.Fatal(err)
			}
			test(t, m, p)
		})
	}
}

func (m match) companion(t *testing.T, suffix string) io.Reader {
	return bytes.NewReader(corpus.Bytes(t, "matches", strings.TrimSuffix(m.File, ".novaplay")+suffix))
}

func TestEveryBlockHashAtEveryTick(t *testing.T) {
	forEachMatch(t, func(t *testing.T, m match, p *player.Player) {
		requireTrace(t, p, m.companion(t, ".trace.tsv.gz"))
	})
}

// requireTrace compares every row of a compressed trace with playback.
func requireTrace(t *testing.T, p *player.Player, trace io.Reader) {
	unpacked, err := gzip.NewReader(trace)
	if err != nil {
		t.Fatal(err)
	}
	rows := bufio.NewScanner(unpacked)
	rows.Scan()
	if rows.Text()+"\n" != player.TraceHeader {
		t.Fatalf("the header is %q", rows.Text())
	}
	for rows.Scan() {
		if got := string(player.HashRow(new(state.Encoder), p.Kernel.State()).Append(nil)); got != rows.Text()+"\n" {
			t.Fatalf("\n got %swant %s", got, rows.Text())
		}
		if p.Done() {
			return
		}
		if err := p.PlayTo(p.Tick() + 1); err != nil {
			t.Fatal(err)
		}
	}
	t.Fatalf("the trace ends before tick %d", p.Tick())
}

// A hash forces the lazy state, so a run that takes none can show other errors.
func TestHashOnlyAtTheEnd(t *testing.T) {
	forEachMatch(t, func(t *testing.T, m match, p *player.Player) {
		if err := p.PlayTo(p.Recording.LastTick); err != nil || p.Kernel.Hash().String() != m.FinalHash {
			t.Fatalf("hash %s, want %s: %v", p.Kernel.Hash(), m.FinalHash, err)
		}
	})
}

func TestSnapshotsByteForByte(t *testing.T) {
	forEachMatch(t, func(t *testing.T, m match, p *player.Player) {
		unpacked, err := xz.NewReader(m.companion(t, ".snapshots.tar.xz"))
		if err != nil {
			t.Fatal(err)
		}
		archive := tar.NewReader(unpacked)
		for {
			header, err := archive.Next()
			if errors.Is(err, io.EOF) && p.Done() {
				return
			} else if err != nil {
				t.Fatal(err)
			}
			for !p.Done() && header.Name != fmt.Sprintf("%07d.novasnap", p.Tick()) {
				if err := p.Step(); err != nil {
					t.Fatal(err)
				}
			}
			if want, _ := io.ReadAll(archive); !bytes.Equal(p.Kernel.State().Snapshot().Bytes(), want) {
				t.Fatalf("%s differs", header.Name)
			}
		}
	})
}
