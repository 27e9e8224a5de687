package table

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/errand/errand/internal/platform/disk"
)

type encoder func(columns []string, rows [][]string) ([]byte, error)

func encoderFor(path string) (encoder, error) {
	switch extension(path) {
	case ".csv":
		return delimitedBy(','), nil
	case ".tsv":
		return delimitedBy('\t'), nil
	case ".xlsx":
		return encodeWorkbook, nil
	case ".jsonl", ".ndjson":
		return encodeJSON, nil
	}
	return nil, fmt.Errorf("could not write %s: its name gives no format that errand writes; end it in .csv, .tsv, .xlsx or .jsonl", path)
}

// CheckWritable says why Write would fail, and leaves the file as it is.
func CheckWritable(path string) error {
	if _, err := encoderFor(path); err != nil {
		return err
	}
	return disk.CheckOutput(path)
}

// Write replaces a file, whole or not at all, with a table in the format that its name gives.
// Each row has a cell for each column. No cell becomes a formula.
func Write(path string, columns []string, rows [][]string) error {
	encode, err := encoderFor(path)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(rows, func(row []string) bool { return len(row) != len(columns) }); i >= 0 {
		return fmt.Errorf("could not write %s: row %d has %d cells for %d columns; give each row one for each", path, i+1, len(rows[i]), len(columns))
	}
	content, err := encode(columns, rows)
	if err != nil {
		return fmt.Errorf("could not write %s: %w; choose .jsonl, which holds any table", path, err)
	}
	return disk.WriteOutput(path, content)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "")

// printable replaces what would make a file no text.
func printable(cell string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' && r != '\n' || r == 0xfffe || r == 0xffff {
			return utf8.RuneError
		}
		return r
	}, lineEnds.Replace(cell))
}

func delimitedBy(separator rune) encoder {
	return func(columns []string, rows [][]string) ([]byte, error) {
		var out bytes.Buffer
		writer := csv.NewWriter(&out)
		writer.Comma, writer.UseCRLF = separator, true
		for _, row := range slices.Concat([][]string{columns}, rows) {
			cells := make([]string, len(row))
			for i, cell := range row {
				cells[i] = guard(printable(cell))
			}
			// A lone empty cell would be a blank line, which readers pass over.
			if len(cells) == 1 && cells[0] == "" {
				writer.Flush()
				out.WriteString("\"\"\r\n")
			} else if err := writer.Write(cells); err != nil {
				return nil, err
			}
		}
		writer.Flush()
		// Without a mark Excel misreads all but ASCII, and takes "ID" for the start of another format. Scripts trip over one.
		content := out.Bytes()
		if utf8.RuneCount(content) < len(content) || bytes.HasPrefix(content, []byte("ID")) {
			content = append([]byte("\ufeff"), content...)
		}
		return content, writer.Error()
	}
}

// In a workbook _x0041_ means "A", and excelize leaves such text as it is.
var escapeLike = regexp.MustCompile(`_(x[0-9A-Fa-f]{4})`)

func encodeWorkbook(columns []string, rows [][]string) ([]byte, error) {
	return encodeSheets([]grid{{columns: columns, rows: rows}})
}

func encodeSheets(grids []grid) ([]byte, error) {
	book := excelize.NewFile()
	defer func() { _ = book.Close() }()
	var names []string
	for i, g := range grids {
		name := sheetName(g.name, names)
		names = append(names, name)
		var err error
		if i == 0 {
			err = book.SetSheetName(book.GetSheetName(0), name)
		} else {
			_, err = book.NewSheet(name)
		}
		if err := cmp.Or(err, fillSheet(book, name, g)); err != nil {
			return nil, err
		}
	}
	var out bytes.Buffer
	err := book.Write(&out)
	return out.Bytes(), err
}

// sheetName makes a name one that Excel allows, and that no other sheet has.
func sheetName(name string, taken []string) string {
	const longest = 27 // of 31 UTF-16 units, so that a number fits
	units := utf16.Encode([]rune(notInSheetName.ReplaceAllString(name, "_")))
	stem := cmp.Or(strings.Trim(string(utf16.Decode(units[:min(len(units), longest)])), "' "), "Sheet1")
	name = stem
	for n := 2; slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(other, name) }); n++ {
		name = fmt.Sprint(stem, " ", n)
	}
	return name
}

var notInSheetName = regexp.MustCompile(`[\[\]:*?/\\\pC]`)

func fillSheet(book *excelize.File, name string, g grid) error {
	for y, row := range slices.Concat([][]string{g.columns}, g.rows) {
		for x, cell := range row {
			address, err := excelize.CoordinatesToCellName(x+1, y+1)
			if err != nil {
				return err
			}
			if isNumber(cell) {
				err = book.SetCellDefault(name, address, cell)
			} else if cell != "" {
				err = book.SetCellStr(name, address, fitted(escapeLike.ReplaceAllString(printable(cell), "_x005F_$1")))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// isNumber reports whether Excel would show the number just as it is written: not 007, 1.50 or a long id.
func isNumber(cell string) bool {
	const mostShown = 11
	number, err := strconv.ParseFloat(cell, 64)
	return err == nil && len(cell) <= mostShown && cell != "-0" && plainNumber.MatchString(cell) && strconv.FormatFloat(number, 'f', -1, 64) == cell
}

// fitted says so where a text is longer than Excel allows.
func fitted(cell string) string {
	const note = "… [cut off: too long for Excel]"
	if units := utf16.Encode([]rune(cell)); len(units) > excelize.TotalCellChars {
		return string(utf16.Decode(units[:excelize.TotalCellChars-len(note)])) + note
	}
	return cell
}
