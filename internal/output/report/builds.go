package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/words"
)

// playedBy says in words which builds fit a playback, and what the user changed. It may be empty.
// isMissed means that playback missed a hash or result, which another build might have met.
func playedBy(p *player.Player, asked player.Options, fitting []string, isMissed bool) string {
	r, changes := p.Recording, asked.ChangedRules()
	family := builds.Names(asked.Family(r))
	isForeign := r.Fingerprint != nil && !slices.Contains(family, p.Build.Name)
	playedAs := "Played as " + words.Builds(p.Build.Name)
	var sentences []string
	switch {
	case asked.Build != nil && isForeign:
		sentences = append(sentences, playedAs+", as asked.", "The file has another build's fingerprint.")
	case asked.Build != nil:
		sentences = append(sentences, playedAs+", as asked.")
	case r.Fingerprint == nil: // a single state says nothing about its build
	case len(changes) == 0 && len(fitting) > 0:
		sentences = append(sentences, "It fits "+words.Builds(fitting...)+".")
	case len(changes) == 0 && isMissed && len(family) > 1:
		sentences = append(sentences, fmt.Sprintf("None of the %d builds with this fingerprint fits.", len(family)),
			playedAs+", which gets as far as any.")
	default:
		sentences = append(sentences, playedAs+".")
	}
	if form, _ := p.Form(); form != p.Build.ExchangedHash {
		sentences = append(sentences,
			fmt.Sprintf("The clients exchanged another form of hash: that of %s (%s).", form.Describe(), form))
	}
	if isMissed && p.UnstoredTerrain() > 0 {
		sentences = append(sentences, words.UnstoredTerrain(p.UnstoredTerrain()))
	}
	if r.Fingerprint != nil && !isForeign && asked.RulesGiveFingerprint(r) {
		sentences = append(sentences, "With "+words.And(changes)+" it has the file's own fingerprint.")
	} else if len(changes) > 0 {
		sentences = append(sentences, words.ChangedRules(changes))
	}
	return strings.Join(sentences, " ")
}
