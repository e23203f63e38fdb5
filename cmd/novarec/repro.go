package main

import (
	"context"
	"fmt"
	"path"

	"github.com/novarec/novarec/internal/cause/repro"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/output/render"
)

// reproductions collects the folder of triage --repro, which is written when all matches are done.
type reproductions struct {
	// output is nil if none was asked for.
	output *files.OutputFolder
	// matches is how many there will be, and added how many there are so far.
	matches, added int
	contents       map[string][]byte
	warnings       []string
	err            error
}

// add gives each match a numbered folder, in the order of the reports, unless it is the only one.
func (r *reproductions) add(ctx context.Context, match triaged) {
	if r.output == nil || r.err != nil {
		return
	}
	r.added++
	subfolder := ""
	if r.matches > 1 {
		subfolder = fmt.Sprintf("match-%0*d", len(fmt.Sprint(r.matches)), r.added)
	}
	folder, err := repro.NewFolder(ctx, match.Result)
	if err != nil {
		r.err = fmt.Errorf("cannot write %s: %w", path.Join(r.output.Path, subfolder), err)
		return
	}
	folder.Files[repro.ReportFile] = render.BugReportFile(repro.NewBugReport(match.Result, match.Text, folder))
	for name, data := range folder.Files {
		r.contents[path.Join(subfolder, name)] = data
	}
	if warning := folder.Warning(); warning != "" {
		r.warnings = append(r.warnings, path.Join(r.output.Path, subfolder)+": "+warning)
	}
}

func (r *reproductions) write(notes *render.Printer) error {
	if r.added == 0 || r.err != nil {
		return r.err
	}
	err := r.output.Write(r.contents, repro.FilesIn(r.output.Existing()))
	if err == nil {
		notes.WroteFolder(r.output.Path, r.matches, r.warnings)
	}
	return err
}
