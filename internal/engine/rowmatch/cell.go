package rowmatch

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Cell is what is kept of a cell that the task does not use: enough to compare it, and not its text.
type Cell struct {
	Digest string `json:"digest"`
	// Figure says that it is a number, a date or a code, and no prose.
	Figure bool `json:"figure,omitempty"`
	// Period is the form of a value that fills its whole column and could name a week, month or round.
	Period string `json:"period,omitempty"`
}

var (
	figure = regexp.MustCompile(`^\S*\d\S*$|^\S+ \d+$|^\d[\d\s:./-]+$`)
	period = regexp.MustCompile(`^(?:\pL{0,9}[ #-]?\d{1,8}|\d{4}[ /-]\pL?\d{1,2}|\pL\d[ /-]\d{4}|\d{1,4}[./-]\d{1,2}[./-]\d{1,4})$`)
	amount = regexp.MustCompile(`^\+?(-?)\p{Sc}?(\d+|\d{1,3}(?:,\d{3})+)(\.\d+)?$`)
	digits = regexp.MustCompile(`\d+`)
	// What these columns say is about the row, and never which record it is. The list can only keep a row from being sent.
	remark = regexp.MustCompile(`note|comment|remark|memo|status|state|done|check|review|update|modifi|export|version|revision|^(row|line|#)$`)
)

// cellReader reads a row's cells when they are first needed. Of a new table that is not before its records are kept.
type cellReader struct {
	rows []Row
	read []map[string]Cell
	// varies says, of the columns that have been asked about, whether their rows differ.
	varies map[string]bool
}

// of leaves out the empty cells.
func (c cellReader) of(i int) map[string]Cell {
	if c.read[i] != nil {
		return c.read[i]
	}
	c.read[i] = map[string]Cell{}
	for column, text := range c.rows[i].Others {
		if text = strings.Join(strings.Fields(strings.ToLower(text)), " "); text == "" {
			continue
		}
		cell := Cell{Digest: digest(Plain(text)), Figure: figure.MatchString(text) || isMonth(text)}
		if !c.differs(column) && !remark.MatchString(column) {
			cell.Period = periodOf(text)
		}
		c.read[i][column] = cell
	}
	return c.read[i]
}

func (c cellReader) differs(column string) bool {
	if _, known := c.varies[column]; !known {
		first := Plain(c.rows[0].Others[column])
		c.varies[column] = slices.ContainsFunc(c.rows, func(row Row) bool {
			text, has := row.Others[column]
			return has && Plain(text) != first
		})
	}
	return c.varies[column]
}

// periodOf tells 2031-03-04 from 4/3/31, which may be one day that a spreadsheet has written anew.
func periodOf(text string) string {
	switch first, _, _ := strings.Cut(text, " "); {
	case isMonth(first) && (first == text || period.MatchString(text)):
		return "month " + strconv.Itoa(len(text)-len(first))
	case !period.MatchString(text):
		return ""
	}
	return digits.ReplaceAllStringFunc(text, func(group string) string { return strings.Repeat("0", 1+len(group)/4) })
}

func isMonth(word string) bool {
	_, err := time.Parse("January", word)
	return err == nil
}

// Plain drops the zeros and marks of a number that a spreadsheet adds or drops when it saves a table. Stored digests rest on it.
func Plain(text string) string {
	if parts := amount.FindStringSubmatch(text); parts != nil {
		whole := strings.TrimLeft(strings.ReplaceAll(parts[2], ",", ""), "0")
		return parts[1] + cmp.Or(whole, "0") + strings.TrimSuffix(strings.TrimRight(parts[3], "0"), ".")
	}
	if !hasLeadingZero(text) {
		return text
	}
	return digits.ReplaceAllStringFunc(text, func(group string) string { return strings.TrimLeft(group[:len(group)-1], "0") + group[len(group)-1:] })
}

func hasLeadingZero(text string) bool {
	isDigit := func(i int) bool { return i >= 0 && i < len(text) && '0' <= text[i] && text[i] <= '9' }
	for i := range len(text) {
		if text[i] == '0' && !isDigit(i-1) && isDigit(i+1) {
			return true
		}
	}
	return false
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}
