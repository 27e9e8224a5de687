package table

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"
)

func TestWhatIsWrittenReadsBack(t *testing.T) {
	pieces := []string{"a", "é", "😀", "0", "7", ".", "-", "+", "=", "@", "'", `"`, ",", ";", "|", "\t", "\n", " ", "\u2028", "<", "&", "{", "_x0041_"}
	cell := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6), func(parts []string) string { return trim(strings.Join(parts, "")) })
	folder := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		columns := []string{"ID", "Due date", "größe"}[:rapid.IntRange(1, 3).Draw(t, "width")]
		row := rapid.SliceOfN(cell, len(columns), len(columns)).Filter(func(cells []string) bool { return strings.Join(cells, "") != "" })
		// The first is one that nobody could take for a row of units.
		rows := append([][]string{[]string{"1", "2", "3"}[:len(columns)]}, rapid.SliceOfN(row, 1, 8).Draw(t, "rows")...)
		for _, name := range []string{"a.csv", "a.tsv", "a.xlsx", "a.jsonl"} {
			path := filepath.Join(folder, name)
			if err := Write(path, columns, rows); err != nil {
				t.Fatal(err)
			}
			table, err := Read(path, columns)
			if !slices.Equal(table.Columns, columns) || !slices.EqualFunc(table.Rows, rows, func(r Row, cells []string) bool { return slices.Equal(r.Cells, cells) }) {
				t.Fatalf("%s read back as %#v, %v", name, table, err)
			}
		}
	})
}

func TestTextIsNeverAFormula(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "a\r\n'=1+1\r\n", " \t@SUM(A1)": "a\r\n'@SUM(A1)\r\n", "+49 30": "a\r\n'+49 30\r\n", "-2+3": "a\r\n'-2+3\r\n",
		"x;=1": "a\r\nx;'=1\r\n", "-12.5": "a\r\n-12.5\r\n", "é\x00": "\ufeffa\r\né\ufffd\r\n",
	} {
		path := filepath.Join(t.TempDir(), "a.csv")
		must(t, Write(path, []string{"a"}, [][]string{{cell}}))
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%q was written as %q", cell, got)
		}
	}
}

func TestAWorkbookHoldsTextAndNumbers(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.xlsx")
	must(t, Write(path, []string{"a"}, [][]string{{"=1+1"}, {"007"}, {"-12.5"}, {strings.Repeat("x", 40_000)}}))
	book, err := excelize.OpenFile(path)
	must(t, err)
	defer func() { _ = book.Close() }()
	for address, text := range map[string]bool{"A2": true, "A3": true, "A4": false} {
		if kind, _ := book.GetCellType("Sheet1", address); (kind == excelize.CellTypeSharedString) != text {
			t.Errorf("%s is of type %d", address, kind)
		}
	}
	if long, _ := book.GetCellValue("Sheet1", "A5"); !strings.HasSuffix(long, "too long for Excel]") {
		t.Error("a long text was cut off without a word")
	}
}

func TestColumnsOfOneNameAllReachJSON(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.jsonl")
	must(t, Write(path, []string{"", "Status", "status"}, [][]string{{"1", "<open>", "=ok"}}))
	if got, _ := os.ReadFile(path); string(got) != `{"column":"1","Status":"<open>","status 2":"=ok"}`+"\n" {
		t.Errorf("wrote %s", got)
	}
}

func TestCheckWritable(t *testing.T) {
	folder := t.TempDir()
	must(t, os.Mkdir(filepath.Join(folder, "folder.csv"), 0o700))
	for name, want := range map[string]string{
		"out.csv": "<nil>", "out.xls": "end it in .csv", "missing/out.csv": "there is no folder", "folder.csv": "is a folder",
	} {
		if err := CheckWritable(filepath.Join(folder, name)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gave %v", name, err)
		}
	}
	if left, _ := os.ReadDir(folder); len(left) != 1 {
		t.Errorf("checking left %v", left)
	}
}
