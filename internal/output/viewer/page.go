package viewer

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"

	"github.com/novarec/novarec/pkg/nova"
)

//go:embed page
var pageFiles embed.FS

// scriptNames is in the order of loading. Only the last does anything as it loads.
var scriptNames = []string{
	"format.js", "run.js", "match.js", "differences.js", "icons.js", "camera.js", "fog.js", "map.js", "overview.js",
	"timeline.js", "log.js", "inspector.js", "panels.js", "keys.js", "link.js", "viewer.js", "main.js",
}

// A Page is one HTML file. All of its strings are shown as text.
type Page struct {
	Title string
	// Totals come before the articles.
	Totals   []Section
	Articles []Article
}

// An Article is about one match.
type Article struct {
	// Verdict is a word to show before the heading, if any.
	Verdict string
	Heading string
	// Facts are short phrases beside the heading, and Summary paragraphs below it.
	Facts, Summary, Warnings []string
	// Conclusion comes before the map, and Details after it.
	Conclusion, Details []Section
	// Match is nil if there is no state to show.
	Match *Match
	// Marks are flagged on the match's timeline.
	Marks []Mark
}

// A Mark is a moment that is no event of the simulation, such as a desync.
type Mark struct {
	Tick nova.Tick `json:"tick"`
	Kind MarkKind  `json:"mark"`
	// Label is a word or two beside the flag, and Text a sentence.
	Label string `json:"label"`
	Text  string `json:"text"`
}

// A MarkKind chooses a symbol on the timeline.
type MarkKind string

// The kinds of mark.
const (
	Trouble MarkKind = "trouble"
	Agreed  MarkKind = "agreed"

	builtMark   MarkKind = "built"
	lostMark    MarkKind = "lost"
	decidedMark MarkKind = "decided"
)

// Data is what the template hands to the scripts.
func (a Article) Data() any {
	data := a.Match.data
	data.Marks = append([]Mark{}, a.Marks...)
	return data
}

// A Section is a titled part of an article.
type Section struct {
	Title      string
	Paragraphs []string
	Header     []string
	Rows       [][]string
	// Lines are commands or file names.
	Lines []string
}

// Write writes the page.
func Write(w io.Writer, page Page) error {
	style := pageFile("page.css") + pageFile("viewer.css")
	var scripts []template.JS
	// The policy lets the page run our own style and scripts, and load nothing.
	policy := "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:"
	policy += "; style-src " + policyHash(style) + "; script-src"
	for _, name := range scriptNames {
		script := pageFile(name)
		scripts = append(scripts, template.JS(script))
		policy += " " + policyHash(script)
	}
	parsed, err := template.ParseFS(pageFiles, "page/page.html", "page/viewer.html")
	if err != nil {
		return err
	}
	return parsed.Execute(w, struct {
		Page
		Policy  string
		Style   template.CSS
		Scripts []template.JS
	}{page, policy, template.CSS(style), scripts})
}

// pageFile drops the carriage returns of a checkout on Windows, as a browser does before it checks a hash.
func pageFile(name string) string {
	text, err := pageFiles.ReadFile("page/" + name)
	if err != nil {
		panic(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func policyHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
