package table

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func saved(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func values(table Table, name string) (column []string) {
	for _, row := range table.Rows {
		column = append(column, row.Values[name])
	}
	return column
}

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	const clean = "title,zip_code\n\"Café, €5\",007\nTwo,\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("title\tzip_code\r\nCafé, €5\t007\r\nTwo\t\r\n")
	for name, content := range map[string]string{
		"clean.csv":      clean,
		"mark.CSV":       "\ufeff" + clean,
		"mac.csv":        strings.ReplaceAll(clean, "\n", "\r"),
		"unicode.txt":    wide,
		"german.csv":     "Title;ZIP Code\r\nCaf\xe9, \x805;007\r\nTwo;",
		"declared.csv":   "sep=~\ntitle~zip-code\nCafé, €5~007\nTwo~\n",
		"titled.csv":     "\"Q3\" issues, all of them;;\n;;\nTitle;zipCode;\n\nCafé, €5;007;\n;;\nTwo;;\n;;\n",
		"spaced.csv":     " title , zip code \n \"Café, €5\" , =\"007\"\nTwo , \n",
		"trailing.csv":   "title,zip_code\n\"Café, €5\",007,\nTwo,,\n",
		"indented.tsv":   "\ttitle\tzip_code\n\tCafé, €5\t007\n\tTwo\t\n",
		"joined.csv":     "title,zip_code\n\"Café, €5\",007\n\ufefftitle,zip_code\nTwo,\n",
		"lines.jsonl":    "{\"title\":\"Café, €5\",\"zip_code\":\"007\"}\r\n\r\n{\"Zip code\":null,\"Title\":\"Two\"}",
		"array.json":     "[\n {\"title\": \"Café, €5\",\n  \"zip_code\": \"007\"},\n {\"title\": \"Two\", \"zip_code\": \"\"}\n]\n",
		"misnamed.xlsx":  clean,
		"json-lines.txt": `{"title":"Café, €5","zip_code":"007"}{"title":"Two","zip_code":""}`,
	} {
		table, err := Read(saved(t, name, content), []string{"title", "zip_code"})
		if err != nil || len(table.Columns) != 2 || !slices.Equal(values(table, "title"), []string{"Café, €5", "Two"}) ||
			!slices.Equal(values(table, "zip_code"), []string{"007", ""}) {
			t.Errorf("%s read as %+v, %v", name, table, err)
		}
	}
}

func TestRowsKeepTheirLinesAndOtherColumns(t *testing.T) {
	table, err := Read(saved(t, "a.csv", "Title\n,TITLE,Note,,\n0,\"a\r\nb\",5\" nail,,\n\n1,c\u2028d,,late,\n"), []string{"title"})
	want := Table{Columns: []string{"", "TITLE", "Note", ""}, Rows: []Row{
		{Line: 3, Cells: []string{"0", "a\nb", `5" nail`, ""}, Values: map[string]string{"title": "a\nb"}},
		{Line: 6, Cells: []string{"1", "c\u2028d", "", "late"}, Values: map[string]string{"title": "c\u2028d"}},
	}}
	if !reflect.DeepEqual(table, want) {
		t.Errorf("read %+v, %v", table, err)
	}
}

func TestValuesStayWhole(t *testing.T) {
	for content, want := range map[string][]string{
		"name\nSmith, Ann\n\"Lee; Bo\"\na|b\n":                                                {"Smith, Ann", "Lee; Bo", "a|b"},
		`{"name":12345678901234567890,"_name":1} {"name":1.50} {"name":true} {"name":[1, 2]}`: {"12345678901234567890", "1.50", "true", "[1,2]"},
	} {
		if table, err := Read(saved(t, "a.txt", content), []string{"name"}); !slices.Equal(values(table, "name"), want) {
			t.Errorf("%q read as %+v, %v", content, table, err)
		}
	}
}

func TestWithNothingWantedTheHeaderIsTheFirstWideRow(t *testing.T) {
	table, err := Read(saved(t, "a.csv", "Report\na;b\n1,5;2\n"), nil)
	if err != nil || !slices.Equal(table.Columns, []string{"a", "b"}) || len(table.Rows) != 1 {
		t.Errorf("read %+v, %v", table, err)
	}
}

func TestALargeTable(t *testing.T) {
	const rows = 30_000
	content := "title,body\n" + strings.Repeat("Fix it,\"A body that is long enough, and quoted\"\n", rows)
	if table, err := Read(saved(t, "a.csv", content), []string{"body"}); len(table.Rows) != rows {
		t.Errorf("read %d rows, %v", len(table.Rows), err)
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"a.csv", "Report\ntitel;body\nx;y\n", `no column named "title": line 2 has "titel", "body"`},
		{"a.csv", "title,body,Title\nx,y,z\n", `line 1 names the column "title" twice, as columns 1 and 3`},
		{"a.csv", "title,body\nx,y\nSmith, Ann,z\n", `line 3 has 3 cells ("Smith", "Ann", "z"), and the header in line 1 has 2; put double quotes`},
		{"a.csv", "title,body\nx,y\nSmith, Ann,\n", "line 3 has 3 cells"},
		{"a.csv", "title,body\nx,y\nTotal: 1\n", "line 3 has 1 cell ("},
		{"a.csv", "title,body\n\"x,y\nz,\"w\"\n", "line 2 has a quote that does not close"},
		{"a.csv", "title,body\n,\n", "a header in line 1, and nothing under it"},
		{"a.csv", "title,body,hours\nx,y,2\nTotal,,2\n", `line 3 ("Total", "2") looks like a total`},
		{"a.csv", "\ufeff\r\n", "it is empty"},
		{"a.xls", oldOfficeMark + "\xa1\xb1", "old .xls"},
		{"a.xls", "<html><table>", "a web page"},
		{"a.xlsx", zipMark + "cut off", "damaged"},
		{"a.csv", "%PDF-1.7", "neither a workbook nor plain text"},
		{"a.jsonl", "{\"title\":1,\"body\":2}\n{\"title\":1,\n", "line 2 (\"{\\\"title\\\":1,\") starts no valid JSON"},
		{"a.jsonl", "{\"title\":1,\"body\":2}\n\n{\"title\":1}", `line 3 has no "body": it has "title"`},
		{"a.jsonl", `{"title":1,"Title":2}`, `names "Title" twice`},
		{"a.json", "[\n7]", "line 2 (\"7]\") is no object"},
		{"a.json", `[{"title":1,"body":2},`, "check that the file is whole"},
		{"a.json", "[]", "no rows"},
	} {
		if _, err := Read(saved(t, c.name, c.content), []string{"title", "body"}); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%q gave %v, want %s", c.content, err, c.want)
		}
	}
	if _, err := Read(t.TempDir(), nil); !strings.Contains(fmt.Sprint(err), "is a folder") {
		t.Errorf("a folder gave %v", err)
	}
	if _, err := Read(filepath.Join(t.TempDir(), "a.csv"), nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, content := range []string{"a,b\n1,\"2\n\"\"\"\n", "sep=;\nT\n;a\n;'=1", "\xff\xfea\x00\n\x001\x00", `[{"a":1},{"A":{"b":null}}]`, zipMark} {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		table, err := parse(content, ".csv", []string{"a"})
		if (err == nil) == (len(table.Rows) == 0) {
			t.Fatalf("read %+v, %v", table, err)
		}
		for _, row := range table.Rows {
			if len(row.Cells) != len(table.Columns) || row.Line < 1 || row.Values["a"] != row.Cells[positions(table.Columns, "a")[0]] {
				t.Fatalf("read %+v under %q", row, table.Columns)
			}
		}
	})
}
