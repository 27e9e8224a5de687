package table

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"
)

// display tells how a workbook shows its stored cells. It has excelize apply each format to each value only once, as that is slow.
type display struct {
	texts func() []string
	// copy is the workbook once more, with an empty sheet to try values on.
	copy  func() (*excelize.File, error)
	shown map[storedCell]string
}

const trialSheet = "errand trial sheet"

func newDisplay(book *excelize.File, content []byte) *display {
	part := partOf(book, sharedTextsPart)
	d := &display{shown: map[storedCell]string{}, texts: sync.OnceValue(func() []string { return scanTexts(part) })}
	d.copy = sync.OnceValues(func() (*excelize.File, error) {
		book, err := excelize.OpenReader(bytes.NewReader(content), openOptions)
		if err == nil {
			book.Pkg.Delete(sharedTextsPart) // or excelize would read them all
			_, err = book.NewSheet(trialSheet)
		}
		return book, err
	})
	go d.texts()
	return d
}

// show fails for a cell that is better left to excelize.
func (d *display) show(c storedCell) (shown string, ok bool) {
	switch c.kind {
	case "", "n":
		if c.raw == "" || c.style == 0 && isNumber(c.raw) {
			return c.raw, true
		}
		return d.format(c.raw, c.style)
	case "b":
		shown, ok = map[string]string{"0": "FALSE", "1": "TRUE"}[c.raw]
		return shown, ok
	case "str", "e":
		return c.raw, true
	case "s":
		index, err := strconv.Atoi(strings.TrimSpace(c.raw))
		if err != nil || index < 0 || index >= len(d.texts()) {
			return "", false
		}
		c.raw = d.texts()[index]
	case "inlineStr":
	default:
		return "", false
	}
	// Few formats add anything to a text.
	const sample = "text"
	if c.style != 0 {
		if shown, ok := d.format(sample, c.style); !ok || shown != sample {
			return "", false
		}
	}
	return unescape(c.raw), true
}

func (d *display) format(value string, style int) (string, bool) {
	key := storedCell{raw: value, style: style}
	if shown, known := d.shown[key]; known {
		return shown, true
	}
	book, err := d.copy()
	if err != nil || cmp.Or(book.SetCellDefault(trialSheet, "A1", value), book.SetCellStyle(trialSheet, "A1", "A1", style)) != nil {
		return "", false
	}
	shown, err := book.GetCellValue(trialSheet, "A1")
	if err == nil {
		d.shown[key] = shown
	}
	return shown, err == nil
}
