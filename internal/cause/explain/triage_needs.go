package explain

import (
	"fmt"

	"github.com/novarec/novarec/internal/cause/analysis"
)

// Needs names the files that would settle an undetermined match.
func Needs(r *analysis.Result) []string {
	names, needs := []string{}, r.Needs()
	for _, slot := range needs.Diagnostics {
		names = append(names, fmt.Sprintf("the diagnostic (.novadiag) of slot %d", slot))
	}
	if needs.Recording {
		names = append(names, "the relay's recording (.novarec)")
	} else if needs.WholeRecording {
		names = append(names, "the whole recording, or the clients' diagnostics (.novadiag) if they wrote any")
	}
	return names
}

func needsSection(r *analysis.Result) Section {
	s := Section{Kind: Conclusion, Title: "Undetermined. To settle it, get", Lines: Needs(r)}
	if r.Needs().Recording {
		s.Lines[len(s.Lines)-1] += ", in /var/lib/hashkrieg-relay/records"
		s.Lines = append(s.Lines, "(a relay records only if NOVA_RECORD_DIR is set)")
	}
	return s
}

// diagnosticFolders are where the game saves diagnostics. It neither shows nor logs the path.
var diagnosticFolders = []string{
	`Windows: %LOCALAPPDATA%\ProjectNova\NetworkDiagnostics`,
	"Linux:   ~/.local/share/ProjectNova/NetworkDiagnostics",
	"macOS:   as on Linux, or ~/Library/Application Support/ProjectNova/NetworkDiagnostics",
}

// requestSection asks for the missing diagnostics in words that can be forwarded to the players.
func requestSection(r *analysis.Result) Section {
	var patterns []string
	var title string
	for _, slot := range r.Needs().Diagnostics {
		patterns = append(patterns, fmt.Sprintf("desync-slot%d-tick%d-*.novadiag", slot, *r.DesyncTick))
		title = fmt.Sprintf("You can forward this to the player of slot %d", slot)
	}
	if len(patterns) == 0 {
		return Section{}
	}
	name := "Its name is " + patterns[0]
	if len(patterns) == 2 {
		title, name = "You can forward this to both players", name+" or "+patterns[1]
	}
	return Section{Kind: Conclusion, Title: title, Lines: diagnosticFolders, Paragraphs: []string{
		fmt.Sprintf("When your match ended at %s, the game saved a file that shows why. Please send it to us. "+
			"%s, where * begins with the date. It is in this folder:", r.DesyncTick.MatchTime(), name),
	}}
}
