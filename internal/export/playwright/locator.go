package playwright

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
)

// locate returns the expression for a target, or "" if Playwright has no word for it.
func locate(l *locator.Selector) string {
	if l == nil {
		return ""
	}
	expression := "page"
	for _, scope := range l.Within {
		switch {
		case scope.Role == "iframe":
			expression += fmt.Sprintf(".locator('iframe:visible').nth(%d).contentFrame()", scope.Nth-1)
		case scope.Text != "":
			expression += fmt.Sprintf(".getByRole(%s).filter({ hasText: %s })", quote(scope.Role), quote(scope.Text))
		default:
			expression += ".getByRole(" + quote(scope.Role) + ")"
		}
	}
	if l.Markup != nil {
		return expression + byMarkup(l)
	}
	words := cmp.Or(l.Name, l.Text)
	name, exact := quote(words), ", exact: true"
	if cut, wasCut := strings.CutSuffix(words, "…"); l.Counted {
		name, exact = "/^"+anyNumbers(words)+"$/", ""
	} else if bare, marked := strings.CutSuffix(words, "*"); marked && l.Name != "" {
		// The mark of a required field is often drawn by a style, and tools differ on the space before it.
		name, exact = "/^"+literally(strings.TrimSpace(bare))+`\s*\*?$/`, ""
	} else if wasCut && len(words) > 60 {
		name, exact = quote(cut), ""
	}
	options := strings.Replace(exact, ", exact: true", ", { exact: true }", 1)
	roleless := slices.Contains([]string{"generic", "text", "canvas"}, l.Role)
	switch {
	case l.Name != "" && slices.Contains([]string{"password", "file", "date", "time", "datetime-local", "month", "color"}, l.Type):
		expression += fmt.Sprintf(".getByLabel(%s%s)", name, options)
	case l.Name != "" && !roleless && l.Role != "paragraph":
		expression += fmt.Sprintf(".getByRole(%s, { name: %s%s })", quote(strings.Replace(l.Role, "image", "img", 1)), name, exact)
	case words != "" && (roleless || l.Role == "paragraph"):
		expression += fmt.Sprintf(".getByText(%s%s).filter({ visible: true })", name, options)
	case words != "":
		expression += fmt.Sprintf(".getByRole(%s).filter({ hasText: %s })", quote(l.Role), name)
	case l.TestID != "" && l.Nth == 0:
		expression += ".getByTestId(" + quote(l.TestID) + ")"
	case l.Type == "rich":
		return expression + ".locator('[contenteditable=true]').last()"
	case l.Type == "file" || l.Type == "password":
		return expression + ".locator('input[type=" + l.Type + "]')"
	case roleless:
		return ""
	default:
		expression += ".getByRole(" + quote(l.Role) + ")"
	}
	if l.Nth > 0 {
		expression += fmt.Sprintf(".nth(%d)", l.Nth-1)
	}
	return expression
}

// byMarkup keeps the step's own selector. errand counts only the matches that are drawn, and takes a test id from several attributes.
func byMarkup(l *locator.Selector) string {
	selector := string(l.Markup.Syntax) + "=" + l.Markup.Text
	if l.Markup.Syntax == page.TestID {
		selector = strings.ReplaceAll("[data-testid=?], [data-test-id=?], [data-test=?], [data-cy=?], [data-qa=?]", "?", strconv.Quote(l.Markup.Text))
	}
	expression := ".locator(" + quote(selector) + ")"
	if l.Type != "file" {
		expression += ".filter({ visible: true })"
	}
	if l.Nth > 0 {
		expression += fmt.Sprintf(".nth(%d)", l.Nth-1)
	}
	return expression
}

// quote makes a string literal, which no text can end.
func quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\'' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case r < ' ' || r == '\u2028' || r == '\u2029':
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return "'" + out.String() + "'"
}

var (
	spaces  = regexp.MustCompile(`[\s\x{2028}\x{2029}]+`)
	numbers = regexp.MustCompile(`\d+`)
)

// literally is the inside of a regular expression that matches a text.
func literally(text string) string {
	return spaces.ReplaceAllLiteralString(strings.ReplaceAll(regexp.QuoteMeta(text), "/", `\/`), " ")
}

func anyNumbers(text string) string {
	return strings.ReplaceAll(numbers.ReplaceAllLiteralString(literally(text), `\d+`), ` \d`, ` ?\d`)
}

func comment(text string) string { return "// " + spaces.ReplaceAllLiteralString(text, " ") }
