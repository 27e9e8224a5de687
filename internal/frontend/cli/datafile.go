package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export/table"
)

// registerFiles adds the flags that say where a run's data and downloads go.
func (f *runFlags) registerFiles(cmd *cobra.Command, out string) {
	cmd.Flags().StringVar(&f.out, "out", "", out)
	cmd.Flags().StringVar(&f.downloads, "downloads", "", "keep the downloaded files in this `folder`")
	_ = cmd.MarkFlagDirname("downloads") // fails only for a flag that is not there
}

// checkOut says, before the run, why its data could not be written.
func (f *runFlags) checkOut() error {
	if f.out == "" {
		return nil
	}
	if out, err := os.Stat(f.out); err == nil {
		for _, input := range []string{f.schema, f.file} {
			if given, err := os.Stat(input); err == nil && os.SameFile(out, given) {
				return usageError{fmt.Errorf("--out would replace %s, which the run reads; choose another name", input)}
			}
		}
	}
	if err := table.CheckData(f.out); err != nil {
		return usageError{err}
	}
	return nil
}

// dataFile is the file of --out.
type dataFile struct {
	path string
	// headings are those of the tables that the run has read, by name.
	headings map[string][]string
}

func (d *dataFile) follow(e journal.Event) {
	if e.Kind == journal.Answered && e.Columns != nil {
		d.headings[e.Text] = e.Columns
	}
}

// saveData writes the data of a run that has succeeded, and says what became of the file. Unsaved says that data was due, and is not there.
func (p *program) saveData(d *dataFile, result journal.Result) (written, unsaved bool) {
	kept := d.path + " was not written"
	if _, err := os.Stat(d.path); err == nil {
		kept = d.path + " is left as it was"
	}
	switch {
	case d.path == "":
	case result.Status != journal.Succeeded:
		p.stderr.line(oneLine(kept + ", as the run did not succeed."))
	case result.StoppedBefore != "":
		p.stderr.line(oneLine(kept + ", as the rehearsal stopped before the end."))
	case result.Data == nil:
		p.complain(kept + `, as the run read no table; add a step such as "Read the table"`)
		return false, true
	default:
		rows, err := table.WriteData(d.path, result.Data, d.headings)
		if err != nil {
			p.complain(err.Error() + ". The task was done, and its data is on standard output")
			return false, true
		}
		p.stderr.line(oneLine(fmt.Sprintf("Wrote %s to %s.", journal.Count(rows, "row"), d.path)))
		return true, false
	}
	return false, false
}
