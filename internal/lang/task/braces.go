package task

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// How a variable is written, and which names are one.

var (
	// braces matches a variable with any braces around it, and doubled braces, which stand for themselves.
	braces       = regexp.MustCompile(`(\{{2,})([^{}]*)(\}{2,})`)
	variableName = regexp.MustCompile(`^[^{}="“”]*[\pL_][^{}="“”]*$`)
	unopened     = regexp.MustCompile(`^[^{]*\{[\pL\pM\pN_. -]+\}\}`)
)

// LiteralBraces tells, in an error, how to type what would be a variable.
const LiteralBraces = "to type the braces themselves, double them, as in {{{{name}}}}"

// IsVariableName reports whether a name can stand between braces.
func IsVariableName(name string) bool { return variableName.MatchString(name) }

// FoldName makes "First name", "first_name" and "firstName" one name. "_id" stays apart from "id".
func FoldName(name string) string {
	name = strings.ToLower(norm.NFKC.String(strings.TrimSpace(name)))
	folded := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || unicode.In(r, unicode.Pd, unicode.Cf) {
			return -1
		}
		return r
	}, name)
	if strings.HasPrefix(name, "_") {
		return "_" + folded
	}
	return folded
}

// spellings returns the names that stand for a variable: its own if that is there, and else those that fold to the same.
func spellings(vars map[string]string, name string) []string {
	if _, exact := vars[name]; exact {
		return []string{name}
	}
	folded := FoldName(name)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(vars)), func(other string) bool { return FoldName(other) != folded })
}

// Lookup returns the value of a variable, however its name is spelled.
func Lookup(vars map[string]string, name string) (value string, found bool) {
	if names := spellings(vars, name); len(names) == 1 {
		return vars[names[0]], true
	}
	return "", false
}

// Bind returns the values under the names that a task's text has for them. Those that it has no name for keep theirs.
func Bind(text string, vars map[string]string) (map[string]string, error) {
	return bind(Variables(text), vars)
}

// Bind is [Bind] for a task with all that it calls.
func (s Script) Bind(vars map[string]string) (map[string]string, error) {
	return bind(s.Variables(), vars)
}

func bind(names []string, vars map[string]string) (map[string]string, error) {
	bound := maps.Clone(vars)
	for _, name := range names {
		given := spellings(vars, name)
		if len(given) > 1 {
			return nil, fmt.Errorf("both %q and %q would fill {{%s}}; leave one out", given[0], given[1], name)
		}
		if len(given) == 1 {
			if bound[name] = vars[given[0]]; !slices.Contains(names, given[0]) {
				delete(bound, given[0])
			}
		}
	}
	return bound, nil
}

// cutBraces takes apart what braces has matched. The name is empty unless it is a variable.
func cutBraces(match string) (before, name, after string, doubled bool) {
	parts := braces.FindStringSubmatch(match)
	doubled = len(parts[1]) >= 4 && len(parts[3]) >= 4
	if !doubled && IsVariableName(parts[2]) {
		name = strings.Join(strings.Fields(parts[2]), " ")
	}
	return parts[1][2:], name, parts[3][2:], doubled
}

// namesIn lists the variables of a text, each as often as it stands there.
func namesIn(text string) (names []string) {
	for _, match := range braces.FindAllString(text, -1) {
		if _, name, _, _ := cutBraces(match); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// HasBraces reports whether Fill may change a text.
func HasBraces(text string) bool { return braces.MatchString(text) }

// Fill puts in the values that are known, and halves doubled braces. A value is never read for variables itself.
func Fill(text string, valueOf func(name string) (string, bool)) string {
	return fill(text, valueOf, func(literal string) string { return literal })
}

// FillFrom is Fill with the values of a map.
func FillFrom(text string, vars map[string]string) string {
	return Fill(text, func(name string) (string, bool) { return Lookup(vars, name) })
}

// fill passes what it puts in through protect.
func fill(text string, valueOf func(string) (string, bool), protect func(string) string) string {
	return braces.ReplaceAllStringFunc(text, func(match string) string {
		before, name, after, doubled := cutBraces(match)
		if doubled {
			return protect(match[2 : len(match)-2])
		}
		if name != "" {
			if value, known := valueOf(name); known {
				return before + protect(value) + after
			}
		}
		return match
	})
}

// CheckBraces refuses what looks like a variable and is none. It quotes nothing, as the text may hold a password.
func CheckBraces(text string) error {
	for _, match := range braces.FindAllString(text, -1) {
		if _, name, _, doubled := cutBraces(match); name == "" && !doubled {
			return errors.New("what stands between {{ and }} is no name; give the variable one with a letter in it, or, " + LiteralBraces)
		}
	}
	switch rest := braces.ReplaceAllString(text, " "); {
	case strings.Contains(rest, "{{"):
		return errors.New("{{ has no }} to close it; write a variable as {{name}}, and give a text that has such braces as a variable's value")
	case unopened.MatchString(rest):
		return errors.New("}} has no {{ to open it; write a variable as {{name}}, and give a text that has such braces as a variable's value")
	}
	return nil
}

// Escape doubles a text's braces, so that [Fill] gives the text back as it is.
func Escape(text string) string { return braces.ReplaceAllString(text, "{{$0}}") }
