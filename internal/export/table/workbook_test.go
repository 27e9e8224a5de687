package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// workbook has a sheet of notes, and then one with a title, a header in row 3, and two rows.
func workbook(t *testing.T, change func(*excelize.File) error) string {
	t.Helper()
	book := excelize.NewFile()
	must(t, book.SetCellStr("Sheet1", "A1", "Fill in the next sheet"))
	_, err := book.NewSheet("Data")
	must(t, err)
	for address, text := range map[string]string{"A1": "Issues", "B3": "Title", "C3": "Value", "B4": "One", "B5": "Two"} {
		must(t, book.SetCellStr("Data", address, text))
	}
	must(t, change(book))
	path := filepath.Join(t.TempDir(), "book.xlsx")
	must(t, book.SaveAs(path))
	return path
}

func TestNumbersAndDatesReadAsTheyWereMeant(t *testing.T) {
	custom := func(code string) excelize.Style { return excelize.Style{CustomNumFmt: &code} }
	bold := excelize.Style{Font: &excelize.Font{Bold: true}}
	for _, c := range []struct {
		number        float64
		style         excelize.Style
		text, meaning string
	}{
		{4006381333931, bold, "4006381333931", "4006381333931"},
		{4915112345678, excelize.Style{}, "4915112345678", "4915112345678"},
		{4915112345678, excelize.Style{NumFmt: 11}, "4915112345678", "4915112345678"},
		{0.00000001234, bold, "0.00000001234", "0.00000001234"},
		{0.30000000000000004, excelize.Style{}, "0.3", "0.3"},
		{7, custom("00000"), "00007", "7"},
		{12345678, custom(`000\-00\-0000`), "012-34-5678", "12345678"},
		{0.25, excelize.Style{NumFmt: 9}, "25%", "25"},
		{0.255, excelize.Style{NumFmt: 9}, "25.5%", "25.5"},
		{1234, excelize.Style{NumFmt: 3}, "1,234", "1234"},
		{1234.5, custom(`"$"#,##0.00`), "$1,234.50", "1234.5"},
		{0.125, excelize.Style{NumFmt: 2}, "0.125", "0.125"},
		{10.0 / 3, excelize.Style{NumFmt: 2}, "3.33", "3.33"},
		{-12.5, custom("0.00;[Red]0.00"), "-12.5", "-12.5"},
		{1234567, custom(`#,##0,"K"`), "1234567", "1234567"},
		{3, custom(`0 "days"`), "3 days", "3"},

		{45293, excelize.Style{NumFmt: 14}, "2024-01-02", ""},
		{45293, excelize.Style{NumFmt: 15}, "2024-01-02", ""},
		{45293, custom("dd.mm.yyyy"), "2024-01-02", ""},
		{45293, custom(`[$-407]d\.\ mmmm\ yyyy;@`), "2024-01-02", ""},
		{45293.5, excelize.Style{NumFmt: 22}, "2024-01-02 12:00", ""},
		{45293.5, excelize.Style{NumFmt: 14}, "2024-01-02", "2024-01-02 12:00"},
		{45293, excelize.Style{NumFmt: 17}, "Jan-24", "2024-01-02"},
		{0.6041666666666666, excelize.Style{NumFmt: 18}, "14:30", ""},
		{0.6043402777777778, custom("hh:mm:ss"), "14:30:15", ""},
		{1.5, custom("[h]:mm"), "36:00", ""},
	} {
		table, err := Read(workbook(t, func(book *excelize.File) error {
			style, err := book.NewStyle(&c.style)
			must(t, err)
			must(t, book.SetCellFloat("Data", "C4", c.number, -1, 64))
			return book.SetCellStyle("Data", "C4", "C4", style)
		}), []string{"title", "value"})
		must(t, err)
		if !slices.Equal(values(table, "value"), []string{c.text, ""}) || table.Rows[0].Meanings["value"] != c.meaning || table.Rows[0].Cells[1] != c.text || table.Rows[1].Line != 5 {
			t.Errorf("%s read as %+v", c.text, table)
		}
	}
}

func TestAWorkbookSaysHowItCountsAndWhatItShows(t *testing.T) {
	table, err := Read(workbook(t, func(book *excelize.File) error {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: new("dd/mm/yyyy")})
		return errors.Join(err, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)}),
			book.SetCellInt("Data", "C4", 43831), book.SetCellStr("Data", "C5", "43831"), book.SetCellStyle("Data", "C4", "C4", style))
	}), []string{"value"})
	if !slices.Equal(values(table, "value"), []string{"2024-01-02", "43831"}) || table.Rows[0].Shown["value"] != "02/01/2024" || table.Rows[1].Shown != nil {
		t.Errorf("read %+v, %v", table, err)
	}
}

func TestCellsThatAreNotWhatTheySeem(t *testing.T) {
	for want, change := range map[string]func(*excelize.File) error{
		"[One! ]": func(book *excelize.File) error { return book.SetCellFormula("Data", "C4", `B4&"!"`) },
		"[both both]": func(book *excelize.File) error {
			must(t, book.SetCellStr("Data", "C4", "both"))
			return book.MergeCell("Data", "C4", "C5")
		},
		`cell C5, under "value", shows the error #N/A`: func(book *excelize.File) error { return book.SetCellStr("Data", "C5", "#N/A") },
		"cell C4 has a formula with no saved result":   func(book *excelize.File) error { return book.SetCellFormula("Data", "C4", "UNKNOWN(1)") },
		`row 5 ("Two") is hidden`:                      func(book *excelize.File) error { return book.SetRowVisible("Data", 5, false) },
		`in the sheet "Data", it has no column named "value": row 3 has "Title", "Worth"`: func(book *excelize.File) error {
			return book.SetCellStr("Data", "C3", "Worth")
		},
	} {
		table, err := Read(workbook(t, change), []string{"title", "value"})
		if got := fmt.Sprint(values(table, "value"), err); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheScanShowsWhatExcelizeDoes(t *testing.T) {
	content, err := os.ReadFile(workbook(t, func(book *excelize.File) (err error) {
		values := []any{0.125, 45293.5, -7, 4006381333931, 0.30000000000000004, 1e21, true, "007", "1.50", " a <&>\nb ", "a_x000D_b_x005F_x0041_", ""}
		for column, format := range []int{0, 2, 4, 9, 14, 22, 49} {
			style, _ := book.NewStyle(&excelize.Style{NumFmt: format})
			for i, value := range values {
				address := addressOf(7+i, 2*column)
				err = errors.Join(err, book.SetCellValue("Data", address, value), book.SetCellStyle("Data", address, address, style))
			}
		}
		return errors.Join(err, book.SetRowVisible("Data", 5, false), book.SetCellFormula("Data", "Z4", "1/4"),
			book.SetCellRichText("Data", "C4", []excelize.RichTextRun{{Text: "half "}, {Text: "bold", Font: &excelize.Font{Bold: true}}}))
	}))
	must(t, err)
	book, err := excelize.OpenReader(bytes.NewReader(content), openOptions)
	must(t, err)
	book.GetSheetList()
	scanned, loaded := &sheet{stored: scanRows(sheetXML(book, "Data"))}, &sheet{book: book, name: "Data"}
	must(t, loaded.load())
	if !scanned.showStored(newDisplay(book, content)) || !reflect.DeepEqual(scanned.records, loaded.records) {
		t.Errorf("the scan shows\n%v\nand excelize\n%v", scanned.records, loaded.records)
	}
}

func TestTheScanReadsWhatOtherProgramsWrite(t *testing.T) {
	rows := scanRows([]byte(`<x:worksheet><x:cols><x:col min="2" max="2" style="3"/></x:cols><x:sheetData><x:row><x:c/><x:c><x:f>1/4</x:f><x:v>0.25</x:v></x:c>
		<x:c t="inlineStr"><x:is><x:t>東京</x:t><x:rPh><x:t>トウキョウ</x:t></x:rPh></x:is></x:c></x:row></x:sheetData></x:worksheet>`))
	if want := []storedCell{{}, {calculated: true, raw: "0.25", inherited: 3}, {kind: "inlineStr", raw: "東京"}}; len(rows) != 1 || !slices.Equal(rows[0].cells, want) {
		t.Errorf("got %+v", rows)
	}
	if cut := scanRows([]byte(`<worksheet><sheetData><row><c><v>1</v></c></row>`)); cut != nil {
		t.Errorf("a sheet that is cut off has the rows %+v", cut)
	}
}

func FuzzScan(f *testing.F) {
	f.Add([]byte(`<sheetData><row r="2"><c r="B2" t="s"><v>0</v></c></row></sheetData><si><t>a</t></si>`))
	f.Fuzz(func(_ *testing.T, part []byte) { scanRows(part); scanTexts(part) })
}

func TestAWorkbookThatUnpacksToTooMuchIsRefusedByItsIndex(t *testing.T) {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for _, name := range []string{"a.xml", "b.xml"} {
		_, err := archive.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: unpackedLimit/2 + 1})
		must(t, err)
	}
	must(t, archive.Close())
	if _, err := Parse("book.xlsx", content.Bytes(), nil); err == nil || !strings.Contains(err.Error(), "unpacks to more than 1024 MB") {
		t.Errorf("got %v", err)
	}
}
