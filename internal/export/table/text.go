package table

import (
	"bytes"
	"errors"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/errand/errand/internal/platform/textfile"
)

var errNoText = errors.New("errand reads text, CSV and Excel workbooks (.xlsx) only")

// Text returns all that a text file or a workbook says. A workbook has a line for each row of each sheet, with its cells as they are shown.
func Text(path string) (string, error) {
	content, err := load(path)
	switch {
	case err != nil:
		return "", err
	// These can be plain ASCII, and still not spell out their words.
	case bytes.Contains(content[:min(len(content), 1024)], []byte("%PDF-")), bytes.HasPrefix(content, []byte(`{\rtf`)):
		return "", errNoText
	case bytes.HasPrefix(content, []byte(zipMark)):
		return workbookText(content)
	}
	text, err := textfile.Decode(content, "the file")
	if err != nil {
		return "", errNoText
	}
	return text, nil
}

func workbookText(content []byte) (string, error) {
	if err := checkUnpacked(content); err != nil {
		return "", err
	}
	book, err := excelize.OpenReader(bytes.NewReader(content), openOptions)
	if err != nil {
		return "", errNoText
	}
	defer func() { _ = book.Close() }()
	if book.SheetCount == 0 {
		return "", errNoText
	}
	var text strings.Builder
	for _, name := range book.GetSheetList() {
		s := &sheet{book: book, name: name}
		if err := s.load(); err != nil {
			return "", damaged(err)
		}
		for _, r := range s.records {
			text.WriteString(strings.Join(r.cells, "\t") + "\n")
		}
	}
	return text.String(), nil
}
