package viewer

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/explain"
)

//go:embed page
var pageFiles embed.FS

// A Page is one HTML file. All of its strings are shown as text.
type Page struct {
	Title string
	// A page has an index unless it has just one article. Warnings and Totals stand before that, and Unused last.
	Warnings       []string
	Totals, Unused []explain.Section
	Articles       []Article
}

// An Article is about one match.
type Article struct {
	// Verdict is a word to show before the heading, if any.
	Verdict string
	Heading string
	// These make its row of the index, with the Verdict.
	Name, Tick, System string
	Causes             []string
	// Facts are short phrases beside the heading, and the rest paragraphs below it. Warnings tell of trouble, and
	// Notes of how the page was made.
	Facts, Summary, Warnings, Notes []string
	// Conclusion comes before the map, and Details after it.
	Conclusion, Details []explain.Section
	// Match is nil if there is no state to show.
	Match *Match
	// Marks are flagged on the timeline, beside the match's own.
	Marks []Mark
}

// Data is what the template hands to the scripts.
func (a Article) Data() any {
	data := a.Match.data
	data.Marks = slices.DeleteFunc(slices.Concat(data.Marks, a.Marks), func(mark Mark) bool {
		return mark.Tick < a.Match.FirstTick || mark.Tick > a.Match.LastTick
	})
	if a.Match.unverified != nil {
		data.Marks = append(data.Marks, *a.Match.unverified)
	}
	return data
}

// Write writes the page. Its first bytes must never change: by them, package files knows a page that may be replaced.
func Write(w io.Writer, page Page) error {
	style := pageFile("page.css") + pageFile("viewer.css") + pageFile("panels.css")
	script := joinModules("main.js", map[string]bool{})
	// The policy lets the page run our own style and script, and load nothing.
	policy := "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:" +
		"; style-src " + policyHash(style) + "; script-src " + policyHash(script)
	functions := template.FuncMap{"number": func(index int) int { return index + 1 }, "hasPrefix": strings.HasPrefix}
	parsed, err := template.New("page.html").Funcs(functions).ParseFS(pageFiles, "page/page.html", "page/viewer.html")
	if err != nil {
		return err
	}
	return parsed.Execute(w, struct {
		Page
		HasIndex bool
		Policy   string
		Style    template.CSS
		Script   template.JS
	}{page, len(page.Articles) != 1, policy, template.CSS(style), template.JS(script)})
}

// joinModules returns a JavaScript module after all that it imports, as one module with no imports or exports.
// So the names at the top level must differ from file to file.
func joinModules(name string, joined map[string]bool) string {
	if joined[name] {
		return ""
	}
	joined[name] = true
	linkage := regexp.MustCompile(`(?m)^import \{[^}]*\} from "\./(.+)";\n|^export `)
	var text strings.Builder
	source := pageFile(name)
	for _, statement := range linkage.FindAllStringSubmatch(source, -1) {
		if imported := statement[1]; imported != "" {
			text.WriteString(joinModules(imported, joined))
		}
	}
	return text.String() + linkage.ReplaceAllString(source, "")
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
