package table

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/errand/errand/internal/core/journal"
)

// noSeparator is in no text. A table of one column has it, so that "Smith, Ann" stays whole.
const noSeparator = "\x00"

var (
	separatorLine = regexp.MustCompile(`(?i)^"?sep=([^"\n])"?[,;\t ]*\n`)
	markupStart   = regexp.MustCompile(`(?i)^<(\?xml|!doctype|html|table)\b`)
)

func readDelimited(text string, wanted []string) (Table, error) {
	separators, line := []string{noSeparator, ",", ";", "\t", "|"}, 1
	if declared := separatorLine.FindStringSubmatch(text); declared != nil {
		separators, text, line = declared[1:], text[len(declared[0]):], 2
	}
	var head header
	var best scanner
	for _, separator := range separators {
		s := scanner{text, separator, line}
		if top := s.records(mostTitleRows + 1); top != nil {
			if next := findHeader(top, wanted); head.cells == nil || next.compare(head) < 0 {
				head, best = next, s
			}
		}
	}
	if head.cells == nil {
		return Table{}, errEmpty
	}
	records := slices.DeleteFunc(best.records(len(text))[head.index+1:], head.isRepeatedBy)
	markRagged(head, records, best.separator)
	return head.table(records, wanted, "line")
}

// markRagged finds the rows whose cells may have slipped into the wrong columns.
func markRagged(head header, records []record, separator string) {
	// Some programs end each row but the header with a separator. In only some rows, it is a stray one.
	even := !slices.ContainsFunc(records, func(r record) bool { return len(r.cells) != len(records[0].cells) })
	for i, r := range records {
		var advice string
		switch {
		case r.flaw != nil:
			continue
		case len(r.cells) < head.width():
			advice = fmt.Sprintf("add a %q for each empty cell, or remove the line if it is no row", separator)
		case len(r.cells) > len(head.cells) && (!even || r.width() > head.width()):
			advice = fmt.Sprintf("put double quotes around a value that has a %q in it", separator)
		default:
			continue
		}
		records[i].flaw = fmt.Errorf("line %d has %s (%s), and the header in line %d has %d; %s",
			r.line, journal.Count(len(r.cells), "cell"), list(r.cells, ", "), head.line, head.width(), advice)
	}
}

// scanner stands in for encoding/csv, which either refuses 5" nails or lets an unclosed quote swallow rows.
type scanner struct {
	rest, separator string
	line            int
}

// records returns up to so many records that are not blank.
func (s scanner) records(most int) (records []record) {
	for s.rest != "" && len(records) < most {
		r := record{line: s.line}
		for more := true; more; {
			cell, flaw := s.cell()
			if r.cells = append(r.cells, trim(unguard(trim(cell)))); r.flaw == nil {
				r.flaw = flaw
			}
			s.rest, more = strings.CutPrefix(s.rest, s.separator)
		}
		s.rest = strings.TrimPrefix(s.rest, "\n")
		if s.line++; !r.isBlank() {
			records = append(records, r)
		}
	}
	return records
}

// cell reads up to the next separator or the end of the line.
func (s *scanner) cell() (string, error) {
	inside, quoted := strings.CutPrefix(s.skipSpaces(s.rest), `"`)
	if !quoted {
		return s.plainCell(), nil
	}
	end := closingQuote(inside)
	if end >= 0 {
		after := s.skipSpaces(inside[end+1:])
		if after == "" || after[0] == '\n' || strings.HasPrefix(after, s.separator) {
			s.rest, s.line = after, s.line+strings.Count(inside[:end], "\n")
			return strings.ReplaceAll(inside[:end], `""`, `"`), nil
		}
	}
	cell := s.plainCell()
	return cell, fmt.Errorf(`line %d has a quote that does not close at the end of its cell (%s); close it, and write a quote within a value twice ("")`,
		s.line, list([]string{cell}, ""))
}

func (s *scanner) plainCell() string {
	separator, _ := utf8.DecodeRuneInString(s.separator)
	end := strings.IndexFunc(s.rest, func(r rune) bool { return r == separator || r == '\n' })
	if end < 0 {
		end = len(s.rest)
	}
	cell := s.rest[:end]
	s.rest = s.rest[end:]
	return cell
}

func (s *scanner) skipSpaces(text string) string {
	return strings.TrimLeft(text, strings.ReplaceAll(" \t\u00a0", s.separator, ""))
}

func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if text[i] != '"' {
			continue
		}
		if !strings.HasPrefix(text[i+1:], `"`) {
			return i
		}
		i++
	}
	return -1
}
