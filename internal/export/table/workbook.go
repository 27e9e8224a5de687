package table

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/xuri/excelize/v2"
)

const unpackedLimit = 4 * sizeLimit

var (
	// Excel shows its default date in the reader's own order, which the file does not tell.
	openOptions = excelize.Options{ShortDatePattern: "yyyy-mm-dd", UnzipSizeLimit: unpackedLimit, UnzipXMLSizeLimit: unpackedLimit}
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
	// stored is what its cells hold, if they could be scanned.
	stored   []storedRow
	from1904 bool
}

func readWorkbook(content []byte, wanted []string) (Table, error) {
	if err := checkUnpacked(content); err != nil {
		return Table{}, err
	}
	book, err := excelize.OpenReader(bytes.NewReader(content), openOptions)
	if err != nil {
		return Table{}, damaged(err)
	}
	defer func() { _ = book.Close() }()
	names := book.GetSheetList()
	if len(names) == 0 {
		return Table{}, errors.New("it is an archive or a document, but no Excel workbook; " + saveAsReadable)
	}
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return Table{}, damaged(err)
	}
	var best *sheet
	display := newDisplay(book, content)
	for _, name := range names {
		if visible, err := book.GetSheetVisible(name); err == nil && !visible {
			continue
		}
		s := &sheet{book: book, name: name, formats: map[int]format{}, from1904: properties.Date1904 != nil && *properties.Date1904}
		if s.stored = scanRows(sheetXML(book, name)); !s.showStored(display) {
			if err := s.load(); err != nil {
				return Table{}, damaged(err)
			}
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

// checkUnpacked goes by the archive's index. excelize would unpack parts until their sum is over the limit.
func checkUnpacked(content []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil //nolint:nilerr // excelize says what is wrong with it
	}
	room := uint64(unpackedLimit)
	for _, part := range archive.File {
		if part.UncompressedSize64 > room {
			return fmt.Errorf("it unpacks to more than %d MB; split it, or save the table as .csv", unpackedLimit>>20)
		}
		room -= part.UncompressedSize64
	}
	return nil
}

func damaged(err error) error {
	return fmt.Errorf("it is damaged, or no Excel workbook (%w); open it in a spreadsheet and %s", err, saveAsReadable)
}

// showStored is a faster load, and reports whether it could show every cell.
func (s *sheet) showStored(d *display) bool {
	for i, row := range s.stored {
		cells := make([]string, 0, len(row.cells))
		for column, cell := range row.cells {
			shown, ok := d.show(cell)
			if !ok {
				s.records = nil
				return false
			}
			if shown != "" || cell.calculated {
				cells = append(append(cells, make([]string, column-len(cells))...), shown)
			}
		}
		s.add(i+1, cells, row.hidden)
	}
	return s.stored != nil
}

func (s *sheet) add(line int, cells []string, hidden bool) {
	for i := range cells {
		cells[i] = trim(cells[i])
	}
	r := record{line: line, cells: cells}
	if r.isBlank() {
		return
	}
	if hidden {
		// To run it would surprise one person, and to skip it another.
		r.flaw = fmt.Errorf("row %d (%s) is hidden or filtered out; show it to have it run, or delete it", line, list(cells, ", "))
	}
	s.records = append(s.records, r)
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
		s.add(line, cells, hidden)
	}
	return rows.Error()
}

func (s *sheet) table(wanted []string) (Table, error) {
	at, err := s.head.check(wanted, "row")
	if err != nil {
		return Table{}, err
	}
	records := slices.DeleteFunc(s.records[s.head.index+1:], s.head.isRepeatedBy)
	indirect := sync.OnceValue(s.hasIndirectCells)
	for i := range records {
		r := &records[i]
		r.cells = append(r.cells, make([]string, max(0, len(s.head.cells)-len(r.cells)))...)
		for _, name := range wanted {
			column := at[name]
			if r.cells[column] == "" && indirect() {
				if r.cells[column], err = s.shown(addressOf(r.line, column)); err != nil {
					return Table{}, fmt.Errorf("cell %s has a formula with no saved result (%w); open the file in a spreadsheet and save it", addressOf(r.line, column), err)
				}
			}
			if errorValue.MatchString(r.cells[column]) {
				return Table{}, fmt.Errorf("cell %s, under %q, shows the error %s; correct it, or delete row %d", addressOf(r.line, column), name, r.cells[column], r.line)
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
		var cell storedCell
		if r.line <= len(s.stored) && column < len(s.stored[r.line-1].cells) {
			cell = s.stored[r.line-1].cells[column]
		}
		if cell.raw == "" {
			var err error
			if cell, err = s.lookUp(addressOf(r.line, column)); err != nil {
				return err
			}
		}
		if text, meaning := s.readNumber(cell, shown); text != "" {
			r.cells[column], r.numbers[column] = text, numberCell{shown, meaning}
		}
	}
	return nil
}

func addressOf(line, column int) string {
	address, _ := excelize.CoordinatesToCellName(column+1, line) // the sheet has that cell
	return address
}

// lookUp returns a cell that shows a value and stores none, as one that is merged or still to be calculated does.
func (s *sheet) lookUp(address string) (storedCell, error) {
	kind, err := s.book.GetCellType(s.name, address)
	if err != nil || kind != excelize.CellTypeUnset && kind != excelize.CellTypeNumber && kind != excelize.CellTypeDate {
		return storedCell{kind: "str"}, err
	}
	raw, rawErr := s.book.GetCellValue(s.name, address, excelize.Options{RawCellValue: true})
	formula, formulaErr := s.book.GetCellFormula(s.name, address)
	if raw == "" && rawErr == nil {
		raw, rawErr = s.book.CalcCellValue(s.name, address, excelize.Options{RawCellValue: true})
	}
	style, err := s.book.GetCellStyle(s.name, address)
	return storedCell{raw: raw, calculated: formula != "", style: style}, errors.Join(rawErr, formulaErr, err)
}

// readNumber returns no text for a cell that holds no number or date.
func (s *sheet) readNumber(cell storedCell, shown string) (text, meaning string) {
	if cell.isText() {
		return "", ""
	}
	f := s.formatOf(cmp.Or(cell.style, cell.inherited))
	if value, err := strconv.ParseFloat(cell.raw, 64); err == nil {
		return number{value, f, shown, cell.calculated, s.from1904}.read()
	}
	if moment, err := time.Parse("2006-01-02T15:04:05", strings.TrimSuffix(cell.raw, "Z")); err == nil && f.isDate() {
		return f.readMoment(moment, shown)
	}
	return "", ""
}

func (s *sheet) formatOf(id int) format {
	if _, known := s.formats[id]; !known {
		// Excel, too, shows a cell whose style is missing as General.
		s.formats[id] = format{}
		if style, err := s.book.GetStyle(id); err == nil {
			s.formats[id] = formatOf(style)
		}
	}
	return s.formats[id]
}

// hasIndirectCells reports whether a cell that is saved empty might not look so. To ask each is slow.
func (s *sheet) hasIndirectCells() bool {
	for _, part := range s.book.Pkg.Range {
		if xml, ok := part.([]byte); ok && (bytes.Contains(xml, []byte("mergeCell ")) || hasFormula(xml) && noResult.Match(xml)) {
			return true
		}
	}
	return false
}

func hasFormula(xml []byte) bool {
	return bytes.Contains(xml, []byte("</f>")) || bytes.Contains(xml, []byte("<f "))
}

// shown returns a formula's result, or the value of the merged cells that it is one of.
func (s *sheet) shown(address string) (string, error) {
	value, err := s.book.CalcCellValue(s.name, address)
	return trim(value), err
}
