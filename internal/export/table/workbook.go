package table

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

var (
	// Excel shows its default date in the reader's own order, which the file does not tell.
	openOptions = excelize.Options{ShortDatePattern: "yyyy-mm-dd", UnzipSizeLimit: 4 * sizeLimit, UnzipXMLSizeLimit: 4 * sizeLimit}
	errorValue  = regexp.MustCompile(`^#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!)$`)
	// Libraries write formulas and leave the results to the next spreadsheet that opens the file.
	noResult = regexp.MustCompile(`(</f>|<f [^>]*/>)\s*(<v\s*/>\s*|<v></v>\s*)?</c>`)
)

// sheet is one sheet of a workbook. Its records have the cells as they are shown, until readNumbers has been over them.
type sheet struct {
	book    *excelize.File
	name    string
	records []record
	head    header
	// formats are kept by style.
	formats map[int]format
}

func readWorkbook(content []byte, wanted []string) (Table, error) {
	book, err := excelize.OpenReader(bytes.NewReader(content), openOptions)
	if err != nil {
		return Table{}, damaged(err)
	}
	defer func() { _ = book.Close() }()
	names := book.GetSheetList()
	if len(names) == 0 {
		return Table{}, errors.New("it is an archive or a document, but no Excel workbook; " + saveAsReadable)
	}
	var best *sheet
	for _, name := range names {
		if visible, err := book.GetSheetVisible(name); err == nil && !visible {
			continue
		}
		s := &sheet{book: book, name: name, formats: map[int]format{}}
		if err := s.load(); err != nil {
			return Table{}, damaged(err)
		}
		if s.records == nil {
			continue
		}
		if s.head = findHeader(s.records, wanted); best == nil || len(s.head.missing) < len(best.head.missing) {
			best = s
		}
		if best.head.missing == nil {
			break
		}
	}
	if best == nil {
		return Table{}, errEmpty
	}
	table, err := best.table(wanted)
	if err != nil {
		return Table{}, fmt.Errorf("in the sheet %q, %w", best.name, err)
	}
	return table, nil
}

func damaged(err error) error {
	return fmt.Errorf("it is damaged, or no Excel workbook (%w); open it in a spreadsheet and %s", err, saveAsReadable)
}

// load does not use GetRows, which stops at a bad row and says nothing.
func (s *sheet) load() error {
	rows, err := s.book.Rows(s.name)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for line := 1; rows.Next(); line++ {
		hidden := rows.GetRowOpts().Hidden
		cells, err := rows.Columns()
		if err != nil {
			return err
		}
		for i := range cells {
			cells[i] = trim(cells[i])
		}
		r := record{line: line, cells: cells}
		if r.isBlank() {
			continue
		}
		if hidden {
			// To run it would surprise one person, and to skip it another.
			r.flaw = fmt.Errorf("row %d (%s) is hidden or filtered out; show it to have it run, or delete it", line, list(cells, ", "))
		}
		s.records = append(s.records, r)
	}
	return rows.Error()
}

func (s *sheet) table(wanted []string) (Table, error) {
	at, err := s.head.check(wanted, "row")
	if err != nil {
		return Table{}, err
	}
	records := slices.DeleteFunc(s.records[s.head.index+1:], s.head.isRepeatedBy)
	indirect := s.hasIndirectCells()
	for i := range records {
		r := &records[i]
		r.cells = append(r.cells, make([]string, max(0, len(s.head.cells)-len(r.cells)))...)
		for _, name := range wanted {
			column := at[name]
			address, _ := excelize.CoordinatesToCellName(column+1, r.line)
			if r.cells[column] == "" && indirect {
				if r.cells[column], err = s.shown(address); err != nil {
					return Table{}, fmt.Errorf("cell %s has a formula with no saved result (%w); open the file in a spreadsheet and save it", address, err)
				}
			}
			if errorValue.MatchString(r.cells[column]) {
				return Table{}, fmt.Errorf("cell %s, under %q, shows the error %s; correct it, or delete row %d", address, name, r.cells[column], r.line)
			}
		}
		if err := s.readNumbers(r); err != nil {
			return Table{}, damaged(err)
		}
	}
	return s.head.table(records, wanted, "row")
}

// readNumbers puts what a record's numbers and dates stand for in place of how they are shown.
func (s *sheet) readNumbers(r *record) error {
	r.numbers = map[int]numberCell{}
	for column, shown := range r.cells {
		if shown == "" {
			continue
		}
		address, _ := excelize.CoordinatesToCellName(column+1, r.line)
		text, meaning, err := s.readNumber(address, shown)
		if err != nil {
			return err
		} else if text != "" {
			r.cells[column], r.numbers[column] = text, numberCell{shown, meaning}
		}
	}
	return nil
}

// readNumber returns no text for a cell that holds no number or date.
func (s *sheet) readNumber(address, shown string) (text, meaning string, err error) {
	kind, err := s.book.GetCellType(s.name, address)
	if err != nil || kind != excelize.CellTypeUnset && kind != excelize.CellTypeNumber && kind != excelize.CellTypeDate {
		return "", "", err
	}
	raw, rawErr := s.book.GetCellValue(s.name, address, excelize.Options{RawCellValue: true})
	formula, formulaErr := s.book.GetCellFormula(s.name, address)
	if raw == "" && rawErr == nil {
		raw, rawErr = s.book.CalcCellValue(s.name, address, excelize.Options{RawCellValue: true})
	}
	f, formatErr := s.formatAt(address)
	properties, err := s.book.GetWorkbookProps()
	if err := errors.Join(rawErr, formulaErr, formatErr, err); err != nil {
		return "", "", err
	}
	if moment, err := time.Parse("2006-01-02T15:04:05", strings.TrimSuffix(raw, "Z")); err == nil && f.isDate() {
		text, meaning = f.readMoment(moment, shown)
	} else if value, err := strconv.ParseFloat(raw, 64); err == nil {
		text, meaning = number{value, f, shown, formula != "", properties.Date1904 != nil && *properties.Date1904}.read()
	}
	return text, meaning, nil
}

func (s *sheet) formatAt(address string) (format, error) {
	id, err := s.book.GetCellStyle(s.name, address)
	if f, known := s.formats[id]; known || err != nil {
		return f, err
	}
	// Excel, too, shows a cell whose style is missing as General.
	if style, err := s.book.GetStyle(id); err == nil {
		s.formats[id] = formatOf(style)
	}
	return s.formats[id], nil
}

// hasIndirectCells reports whether a cell that is saved empty might not look so. To ask each is slow.
func (s *sheet) hasIndirectCells() bool {
	for _, part := range s.book.Pkg.Range {
		if xml, ok := part.([]byte); ok && (bytes.Contains(xml, []byte("mergeCell ")) || noResult.Match(xml)) {
			return true
		}
	}
	return false
}

// shown returns a formula's result, or the value of the merged cells that it is one of.
func (s *sheet) shown(address string) (string, error) {
	value, err := s.book.CalcCellValue(s.name, address)
	return trim(value), err
}
