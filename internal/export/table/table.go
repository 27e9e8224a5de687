// Package table reads tables as people and spreadsheets save them, and writes ones that are safe to open.
package table

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/errand/errand/internal/platform/disk"
	"github.com/errand/errand/internal/platform/textfile"
)

// Table is the rows under a header.
type Table struct {
	// Columns are as written in the file. One that has values but no name is "".
	Columns []string
	Rows    []Row
	// Units is the line of a row of units that was passed over, or 0.
	Units int
}

// Row is one row that is not empty. Its cells have no space around them.
type Row struct {
	// Line is where the row starts in the file, or its number in the sheet.
	Line int
	// Cells are parallel to the table's Columns.
	Cells []string
	// Values are keyed by the wanted names, as they were passed to Read.
	Values map[string]string
	// Meanings have a value's date or number in plain form, where the table tells more than its text. They are keyed alike.
	Meanings map[string]string
	// Shown has what a workbook shows in place of a value, where that is not the same. It is keyed alike.
	Shown map[string]string
}

// OtherColumns returns the positions of those that were not wanted, by a name that does not depend on how the header spells it.
func (t Table) OtherColumns() map[string]int {
	wanted := map[string]bool{}
	for name := range t.Rows[0].Values {
		wanted[fold(name)] = true
	}
	others := map[string]int{}
	for i, key := range uniqueKeys(t.Columns) {
		if !wanted[fold(t.Columns[i])] {
			others[fold(key)] = i
		}
	}
	return others
}

const (
	sizeLimit      = 256 << 20
	zipMark        = "PK\x03\x04"
	oldOfficeMark  = "\xd0\xcf\x11\xe0"
	saveAsReadable = "save the table as .csv or .xlsx"
)

var errEmpty = errors.New("it is empty; write a header that names the columns, and a row for each run")

// Read returns the table in a file, which must have the wanted columns and at least one row.
func Read(path string, wanted []string) (Table, error) {
	content, err := load(path)
	if err != nil {
		return Table{}, fmt.Errorf("could not read the table %s: %w", path, err)
	}
	return Parse(path, content, wanted)
}

// Parse is Read for a file that has been loaded.
func Parse(name string, content []byte, wanted []string) (Table, error) {
	table, err := parse(content, extension(name), wanted)
	if err != nil {
		return Table{}, fmt.Errorf("could not read the table %s: %w", name, err)
	}
	return table, nil
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

func load(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w; check its name and folder", fs.ErrNotExist)
	} else if err != nil {
		return nil, fmt.Errorf("%w; check its permissions", errors.Unwrap(err))
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, errors.New("it is a folder; name a .csv, .tsv, .xlsx or .jsonl file")
	}
	content, err := disk.ReadAtMost(file, sizeLimit)
	if errors.Is(err, disk.ErrTooLarge) {
		return nil, fmt.Errorf("it is larger than %d MB; split it, or check that it is the right file", sizeLimit>>20)
	} else if err != nil {
		return nil, fmt.Errorf("%w; check its disk, and try again", err)
	}
	return content, nil
}

// parse goes by the content before the name, as files get renamed to change their format.
func parse(content []byte, extension string, wanted []string) (Table, error) {
	switch {
	case bytes.HasPrefix(content, []byte(zipMark)):
		return readWorkbook(content, wanted)
	case bytes.HasPrefix(content, []byte(oldOfficeMark)):
		return Table{}, errors.New("it is an old .xls file, or has a password; " + saveAsReadable + ", with no password")
	}
	text, err := textfile.Decode(content, "the table")
	if err != nil {
		return Table{}, errors.New("it is neither a workbook nor plain text in one encoding; " + saveAsReadable)
	}
	switch start := strings.TrimSpace(text); {
	case start == "":
		return Table{}, errEmpty
	case extension == ".json", extension == ".jsonl", extension == ".ndjson", jsonStart.MatchString(start):
		return readJSON(text, wanted)
	case markupStart.MatchString(start):
		return Table{}, errors.New("it is a web page or XML; " + saveAsReadable)
	}
	return readDelimited(text, wanted)
}
