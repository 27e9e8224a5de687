package report

import (
	"bytes"
	"crypto/rand"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/errand/errand/internal/export/player"
	"github.com/errand/errand/internal/platform/disk"
)

var (
	//go:embed report.html
	markup string
	//go:embed report.css
	styles string
)

const (
	indexFile = "index.html"
	// generator is how a page is known to be a report, which the next may replace.
	generator = `<meta name="generator" content="errand test">`
	// evidencePrefix starts the name of each other file of a report.
	evidencePrefix = "errand-run-"
)

var indexPage = disk.Kind{Name: "report of errand's", Start: regexp.MustCompile(regexp.QuoteMeta(generator))}

// Index is the path of the page in a report's folder.
func Index(folder string) string { return filepath.Join(folder, indexFile) }

// CheckFolder makes a report's folder, and says why a report could not be written there.
func CheckFolder(folder string) error {
	_ = os.MkdirAll(folder, 0o755) // if it cannot be made, the check says so
	return indexPage.Check(Index(folder))
}

// WriteHTML writes a page that needs no server, in place of an earlier report. Beside it go each failure's
// screenshot, which the tests then name, and the page that replay gives for its run, unless that is nil.
func (s *Suite) WriteHTML(folder string, replay func(run string) []byte) error {
	if err := CheckFolder(folder); err != nil {
		return err
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if stale, _ := filepath.Match(evidencePrefix+"*", entry.Name()); stale {
			err = errors.Join(err, os.Remove(filepath.Join(folder, entry.Name())))
		}
	}
	replays := map[string]string{}
	keep := func(run *Run) (screenshot string) {
		name := evidencePrefix + run.ID
		// Many tests may share the failure of one run before them.
		if _, kept := replays[run.ID]; !kept && run.ID != "" {
			replays[run.ID] = ""
			if page := replay(run.ID); page != nil {
				replays[run.ID], err = name+".html", errors.Join(err, disk.WriteOutput(filepath.Join(folder, name+".html"), page))
			}
			if run.Screenshot != nil {
				run.ScreenshotPath = filepath.Join(folder, name+".png")
				err = errors.Join(err, disk.WriteOutput(run.ScreenshotPath, run.Screenshot))
			}
		}
		return run.ScreenshotPath
	}
	for i, t := range s.Tests {
		for _, run := range t.Failures() {
			if screenshot := keep(run); run == t.MainFailure() {
				s.Tests[i].Screenshot = screenshot
			}
		}
	}
	if s.Teardown != nil {
		keep(s.Teardown)
	}
	page, renderErr := s.render(replays)
	if renderErr != nil {
		return renderErr
	}
	return errors.Join(err, indexPage.Write(Index(folder), page))
}

func (s Suite) render(replays map[string]string) ([]byte, error) {
	urgency := []Status{Failed, Flaky, Passed, Skipped}
	s.Tests = slices.Clone(s.Tests)
	slices.SortStableFunc(s.Tests, func(a, b Test) int { return slices.Index(urgency, a.Status) - slices.Index(urgency, b.Status) })
	shown, nonce := map[*Run]bool{}, rand.Text()
	page, err := template.New("report").Funcs(template.FuncMap{
		"styles":   func() template.CSS { return template.CSS(player.Palette + styles) },
		"nonce":    func() string { return nonce },
		"replay":   func(run string) string { return replays[run] },
		"duration": Duration,
		"ms":       milliseconds,
		"picture": func(png []byte) template.URL {
			return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(png))
		},
		"firstSight": func(run *Run) bool {
			defer func() { shown[run] = true }()
			return !shown[run]
		},
	}).Parse(markup)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = page.Execute(&out, s)
	return out.Bytes(), err
}

// Duration writes a length of time for a person.
func Duration(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}
