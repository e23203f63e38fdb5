package table

import (
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A sidePlayback adds played values to the rows of what a file stores, until playback fails.
type sidePlayback struct {
	table     *Table
	recording *recording.Recording
	query     *Query
	// player is nil until a tick is asked for. listens makes it keep the checks of commands.
	player  *player.Player
	listens bool
}

// at plays on to a tick, which must not be an earlier one. It returns nil if that tick cannot be played.
func (s *sidePlayback) at(tick nova.Tick) *player.Player {
	if s.player == nil && s.table.Problem == nil {
		s.open()
	}
	if s.player == nil {
		return nil
	}
	canGoOn := s.table.Problem == nil || s.player.KeepGoing && s.player.Refutation != nil && s.player.Throw == nil
	if canGoOn && s.player.Tick() < tick && !s.player.Done() {
		s.table.Problem = playTo(s.player, tick, func() bool { return true })
		if s.table.Problem != nil && !s.player.KeepGoing {
			s.table.Loss = "From there on, the rows have only what the file stores."
		}
	}
	if s.player.Tick() != tick {
		return nil
	}
	return s.player
}

// finish is called after the last row.
func (s *sidePlayback) finish() {
	if s.player != nil {
		s.table.vouch(s.player)
	}
}

func (s *sidePlayback) open() {
	if s.query.NoPlayback || s.recording.Fingerprint == nil {
		return
	}
	s.player, s.table.Problem = s.query.Play.Open(s.recording)
	if s.player != nil {
		s.player.Kernel.Listen(s.listens)
		return
	}
	s.table.Loss = "The rows have only what the file stores."
	s.table.Harmless = player.IsUnsupported(s.table.Problem) && len(s.query.Results) == 0
}
