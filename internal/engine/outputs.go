package engine

import (
	"regexp"

	"github.com/errand/errand/internal/export/guide"
	"github.com/errand/errand/internal/platform/disk"
)

// outputs has the kind of file of each of the [Formats] that is one. With --format it may have any name, so each is also known by its start.
var outputs = map[string]disk.Kind{
	"jsonl":        {Name: "file of JSON Lines", Endings: []string{".jsonl"}, Start: regexp.MustCompile(`^\{"version":\d+,"run_id":`)},
	"recording":    {Name: "recording", Endings: []string{".vbrec"}, Start: regexp.MustCompile(`^\{"format":"vbrec"`)},
	"zip":          {Name: "zip archive", Endings: []string{".zip"}, Start: regexp.MustCompile(`(?s)^PK\x03\x04.{26}(dataset/|guide\.html|judgement\.json|recording\.vbrec)`)},
	"playwright":   {Name: "Playwright test", Start: regexp.MustCompile(`from ['"]@playwright/test['"]`)},
	guide.HTML:     {Name: "HTML page", Endings: []string{".html", ".htm"}, Start: regexp.MustCompile(`^\s*<!doctype html>`)},
	guide.Markdown: {Name: "Markdown guide", Endings: []string{".md", ".markdown"}, Start: regexp.MustCompile(`^# .*\n\n\*.+\*\n`)},
	guide.PDF:      {Name: "PDF file", Endings: []string{".pdf"}, Start: regexp.MustCompile(`^%PDF-`)},
	guide.Video:    {Name: "video", Endings: []string{".gif", ".mp4", ".webm"}},
}
