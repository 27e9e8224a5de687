package task

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/grammar"
)

// Indentation counts only in a task that has a condition or a loop. Any other may be laid out freely.

const tabWidth = 4

// line is one line of a task. A quotation that runs over several is part of the one that it starts in.
type line struct {
	words          english.Phrase
	indent, number int
}

func linesOf(text string) (lines []line) {
	number := 1
	for i, token := range english.Read(text) {
		space := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(token.Space)
		if number += strings.Count(space, "\n"); i == 0 || strings.Contains(space, "\n") {
			margin := space[strings.LastIndex(space, "\n")+1:]
			lines = append(lines, line{indent: len([]rune(strings.ReplaceAll(margin, "\t", strings.Repeat(" ", tabWidth)))), number: number})
			token.Space = ""
		}
		last := &lines[len(lines)-1]
		last.words, number = append(last.words, token), number+strings.Count(token.Raw, "\n")
	}
	return lines
}

var letterMarker = regexp.MustCompile(`^([a-z]|[ivx]{2,4}|\d+(\.\d+)+|\d+[a-z])(\)?)$`)

// steps cuts a line into steps, without the marker of a nested list: "a." or "2.1".
func (l line) steps() []string {
	words := l.words
	if found := letterMarker.FindStringSubmatch(words[0].Word); found != nil && len(words) > 2 {
		if rest, ended := words[1:].After(labelEnds); ended || found[2] != "" || found[3] != "" {
			words = rest
		}
	}
	return split(words.String())
}

// layout is a task's steps, each with its depth.
type layout struct {
	steps  []string
	depths []int
}

func isControl(step string) bool {
	c, err := grammar.ParseControl(step)
	return err != nil || c.Kind != ""
}

func opensBlock(step string) bool { return strings.HasSuffix(step, ":") && isControl(step) }

// layOut cuts a task into steps. It has depths only if some step owns others.
func layOut(text string) (layout, error) {
	lines := withColons(linesOf(text))
	if !slices.ContainsFunc(lines, func(l line) bool { return grammar.MayOpenBlock(l.words) && slices.ContainsFunc(l.steps(), opensBlock) }) {
		return layout{steps: split(strings.TrimSpace(text))}, nil
	}
	var out layout
	// margins are the indentations of the blocks that are open, and opened says that the line before awaits its block.
	margins, opened := []int{lines[0].indent}, false
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		for ; i+1 < len(lines) && isWrapped(l, lines[i+1]); i++ {
			l.words = slices.Concat(l.words, english.Read(" "+lines[i+1].words.String()))
		}
		ends, sure := grammar.EndsBlock(l.words)
		switch at := slices.Index(margins, l.indent); {
		case opened && l.indent <= margins[len(margins)-1]:
			return out, ownsNothing(out.steps[len(out.steps)-1])
		case opened:
			margins = append(margins, l.indent)
		case at >= 0 && at < len(margins)-1 && ends && !sure:
			return out, fmt.Errorf("`%s` on line %d could end the block or be a step; delete it, as a block ends with its indentation, or write `Click \"%[1]s\"`", l.words, l.number)
		case at >= 0:
			margins = margins[:at+1]
		case l.indent < margins[0] && len(margins) == 1, len(margins) == 1 && i > 0 && lines[i-1].words.EndsWith(":"):
			margins[0] = l.indent // the steps under a label such as "Steps:"
		case l.indent < margins[0]:
			margins = []int{l.indent}
		default:
			return out, fmt.Errorf("line %d is indented like no block above it, so it is not clear which it belongs to; line it up with the other steps of its block", l.number)
		}
		if sure && !opened {
			continue
		}
		// The rest of a line belongs to a block that opens in it.
		depth := len(margins) - 1
		opened = false
		for _, step := range l.steps() {
			out.steps, out.depths = append(out.steps, step), append(out.depths, depth)
			if opened = opensBlock(step); opened {
				depth++
			}
		}
		if inLine := depth - (len(margins) - 1); opened && inLine > 1 {
			return out, fmt.Errorf("line %d opens two blocks; give each a line of its own", l.number)
		}
	}
	if opened {
		return out, ownsNothing(out.steps[len(out.steps)-1])
	}
	return out, nil
}

// withColons gives its colon to a condition or a loop that has indented steps under it, and was typed without one.
func withColons(lines []line) []line {
	for i, l := range lines[:max(len(lines)-1, 0)] {
		next := lines[i+1]
		if next.indent <= l.indent || l.words.EndsWith(":|.") || isWrapped(l, next) {
			continue
		}
		bare := line{words: english.Read(strings.TrimRight(l.words.Drop("-|–|—|,").String(), ".…"))}
		if len(bare.words) == 0 {
			continue
		}
		if steps := bare.steps(); len(steps) == 1 && grammar.IsHeader(english.Read(steps[0])) {
			lines[i].words = english.Read(bare.words.Drop("then").String() + ":")
		}
	}
	return lines
}

// isWrapped reports whether a line only goes on with the one before it.
func isWrapped(l, next line) bool {
	if next.indent <= l.indent || l.words.EndsWith(":|.") || next.words[0].Capitalised() || len(next.words) > 1 && next.words[1:].StartsWith(labelEnds) {
		return false
	}
	return !startsClause(next.words) && !next.words.StartsWith(bullets) && !grammar.OpensControl(next.words)
}

func ownsNothing(step string) error {
	if _, err := grammar.ParseControl(step); err != nil {
		return err
	}
	return errors.New("`" + step + "` has no steps; indent the lines that belong to it")
}

// trim takes the white space from around a task. All its lines lose the first one's indentation, so that its blocks stay as they are.
func trim(text string, hasBlocks bool) string {
	if !hasBlocks {
		return strings.TrimSpace(text)
	}
	tokens := english.Read(text)
	margin := tokens[0].Space[strings.LastIndexAny(tokens[0].Space, "\n\r")+1:]
	for i, token := range tokens {
		if at := strings.LastIndexAny(token.Space, "\n\r") + 1; at > 0 {
			tokens[i].Space = token.Space[:at] + strings.TrimPrefix(token.Space[at:], margin)
		}
	}
	return tokens.String()
}

// stepsOf is for those who leave it to Parse to tell what is wrong.
func stepsOf(text string) []string {
	laid, err := layOut(text)
	if err != nil {
		return split(strings.TrimSpace(text))
	}
	return laid.steps
}
