package table

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// excelize streams a sheet's cells only as they are shown, and builds the whole sheet to tell what one holds.
// For 100,000 rows that takes five times as long as the one pass over the XML that is made here.

// storedCell is a cell as the file has it.
type storedCell struct {
	// kind is its t attribute, and raw its value or the index of its text.
	kind, raw  string
	calculated bool
	// style is its own, and inherited that of its row or column.
	style, inherited int
}

func (c storedCell) isText() bool { return c.kind != "" && c.kind != "n" && c.kind != "d" }

type storedRow struct {
	cells  []storedCell
	hidden bool
}

const sharedTextsPart = "xl/sharedStrings.xml"

func partOf(book *excelize.File, name string) []byte {
	value, _ := book.Pkg.Load(name)
	content, _ := value.([]byte)
	return content
}

// sheetXML returns nothing if the sheet is not where spreadsheets put it.
func sheetXML(book *excelize.File, name string) []byte {
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	_ = xml.Unmarshal(partOf(book, "xl/_rels/workbook.xml.rels"), &links) // then there are none
	for _, sheet := range book.WorkBook.Sheets.Sheet {
		for _, link := range links.Relationship {
			if sheet.Name == name && sheet.ID == link.ID {
				return partOf(book, path.Join("xl", strings.TrimPrefix(link.Target, "/xl/")))
			}
		}
	}
	return nil
}

// scan calls start for each element, and text for the content of each value and text. It reports whether it got to the end of the last element.
func scan(part []byte, last string, start func(xml.StartElement) bool, text func(element, content string)) bool {
	// The sounds that a Japanese text is read with are no part of it.
	open, inSounds := "", false
	for decoder := xml.NewDecoder(bytes.NewReader(part)); ; {
		token, err := decoder.RawToken()
		if err != nil {
			return false
		}
		switch token := token.(type) {
		case xml.StartElement:
			if open, inSounds = token.Name.Local, inSounds || token.Name.Local == "rPh"; !start(token) {
				return false
			}
		case xml.EndElement:
			if open, inSounds = "", inSounds && token.Name.Local != "rPh"; token.Name.Local == last {
				return true
			}
		case xml.CharData:
			if open == "v" || open == "t" && !inSounds {
				text(open, string(token))
			}
		}
	}
}

// scanTexts returns those that cells refer to by their index, or none if it cannot read them all.
func scanTexts(part []byte) (texts []string) {
	whole := scan(part, "sst", func(element xml.StartElement) bool {
		if element.Name.Local == "si" {
			texts = append(texts, "")
		}
		return element.Name.Local != "t" && element.Name.Local != "v" || texts != nil
	}, func(_, content string) { texts[len(texts)-1] += content })
	if !whole {
		return nil
	}
	return texts
}

// scanRows returns a sheet's rows from the first, or none if it cannot read them all.
func scanRows(part []byte) (rows []storedRow) {
	cell, rowStyle, columnStyles, misplaced := new(storedCell), 0, map[int]int{}, false
	whole := scan(part, "sheetData", func(element xml.StartElement) bool {
		switch element.Name.Local {
		case "col":
			for i := max(numberIn(element, "min"), 1); i <= min(numberIn(element, "max"), excelize.MaxColumns); i++ {
				columnStyles[i] = numberIn(element, "style")
			}
		case "row":
			line := cmp.Or(numberIn(element, "r"), len(rows)+1)
			if line <= len(rows) || line > excelize.TotalRows {
				return false
			}
			rows, rowStyle = append(rows, make([]storedRow, line-len(rows))...), numberIn(element, "s")
			rows[line-1].hidden, _ = strconv.ParseBool(cmp.Or(attribute(element, "hidden"), "0"))
		case "c":
			if rows == nil {
				return false
			}
			row := &rows[len(rows)-1]
			column := len(row.cells) + 1
			if address := attribute(element, "r"); address != "" {
				if column, _, _ = excelize.CellNameToCoordinates(address); column <= len(row.cells) {
					return false
				}
			}
			row.cells = append(row.cells, make([]storedCell, column-len(row.cells))...)
			cell = &row.cells[column-1]
			*cell = storedCell{kind: attribute(element, "t"), style: numberIn(element, "s"), inherited: cmp.Or(rowStyle, columnStyles[column])}
		case "f":
			cell.calculated = true
		}
		return true
	}, func(element, content string) {
		cell.raw += content
		misplaced = misplaced || (element == "t") != (cell.kind == "inlineStr")
	})
	if !whole || misplaced {
		return nil
	}
	return rows
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func numberIn(element xml.StartElement, name string) int {
	number, _ := strconv.Atoi(cmp.Or(attribute(element, name), "0")) // what is no number counts as absent
	return number
}

var escaped = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// unescape reads _x000D_ and the like, which stand for what XML cannot hold.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escaped.ReplaceAllStringFunc(text, func(escape string) string {
		character, _ := strconv.Unquote(`"\u` + escape[2:6] + `"`) // half a pair is dropped
		return character
	})
}
