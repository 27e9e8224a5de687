package task

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/grammar"
)

var (
	stepLabel    = regexp.MustCompile(`^step-?(\d+)[.):-]?$`)
	listNumber   = regexp.MustCompile(`^\(?(\d+)(\)?)$`)
	bullets      = english.List("-|*|•|◦|▪|‣|●|○|·|–|—|+|- [ ]|- [x]")
	labelEnds    = english.List(":|.|)|-|–|—")
	then         = english.List(", then|, and then|and then|then|; then|;|, after that")
	gherkinTitle = english.List("feature :|scenario :|background :|#|##|###")
	shortForms   = english.List("mr|mrs|ms|dr|st|no|vs|e.g|i.e|inc|ltd|co|jr|sr")
)

// split cuts a task into steps: at its numbers or bullets if it has any, and
// otherwise at lines, sentences and "then". A quotation is one token, so it is never cut.
func split(text string) (steps []string) {
	tokens := english.Read(text)
	parts, marked := cut(tokens, markers())
	for _, part := range parts {
		var pieces []english.Phrase
		if marked {
			// A line that is wrapped goes on with its step; one that starts anew is another.
			pieces, _ = cut(part, func(before, rest english.Phrase) (int, bool) {
				return 0, startsLine(before, rest) && (startsClause(rest) || isLabelled(rest) || isComment(rest))
			})
		} else {
			pieces, _ = cut(part, unmarked)
		}
		for _, piece := range pieces {
			if _, title := piece.After(gherkinTitle); title {
				continue
			}
			for _, step := range aroundControls(piece) {
				steps = append(steps, step.Drop(english.List(".|,|;|then|and")).String())
			}
		}
	}
	return steps
}

// aroundControls makes steps of the conditions and loops in a sentence, and of what follows the colon of one.
func aroundControls(p english.Phrase) (steps []english.Phrase) {
	for _, part := range grammar.AroundControls(p) {
		if n := grammar.HeaderLength(part); n > 0 {
			steps = append(steps, part[:n])
			pieces, _ := cut(part[n:], unmarked)
			for _, piece := range pieces {
				steps = append(steps, aroundControls(piece)...)
			}
			continue
		}
		if s := part.Splits(", otherwise|; otherwise|, else|; else|, or else|or else|else|otherwise|, if not|; if not"); len(s) > 0 && s[0].Term.IsPlain() && !s[0].Left.EndsWith("something|anything|nothing|someone|anyone") && isControl(s[0].Left.String()) {
			steps = append(append(steps, s[0].Left), aroundControls(part[len(s[0].Left):].Skip(",|;"))...)
			continue
		}
		steps = append(steps, part)
	}
	return steps
}

// inControl reports whether the sentence that some words end in opened as a condition or a loop.
func inControl(before english.Phrase) bool {
	start := len(before) - 1
	for start > 0 && before[start-1].Word != "." && !startsLine(before[:start], before[start:]) && len(before)-start < 2*lookahead {
		start--
	}
	return grammar.OpensControl(before[start:])
}

// A boundary says whether a step starts here, and how many tokens only mark that it does.
type boundary func(before, rest english.Phrase) (skip int, starts bool)

func cut(tokens english.Phrase, at boundary) (parts []english.Phrase, found bool) {
	start := 0
	for i := 0; i < len(tokens); i++ {
		skip, starts := at(tokens[:i], tokens[i:])
		if !starts {
			continue
		}
		if found = true; i > start {
			parts = append(parts, tokens[start:i])
		}
		start, i = i+skip, i+max(skip-1, 0)
	}
	if start < len(tokens) {
		parts = append(parts, tokens[start:])
	}
	return parts, found
}

func startsLine(before, rest english.Phrase) bool {
	return len(before) == 0 || strings.ContainsAny(rest[0].Space, "\n\r")
}

// isComment is false for "# 12", which goes on with "Open the issue".
func isComment(p english.Phrase) bool {
	return len(p) > 1 && p.StartsWith("#|##|###") && strings.ContainsFunc(p[1].Raw, unicode.IsLetter)
}

func isLabelled(p english.Phrase) bool { return p[:min(len(p), 5)].Has(english.List(":")) }

// markers finds "Step 2:", "2." and bullets. Within a line a number counts only if it is the next one.
func markers() boundary {
	last := 0
	return func(before, rest english.Phrase) (int, bool) {
		newLine := startsLine(before, rest)
		if after, bullet := rest.After(bullets); bullet && newLine {
			return len(rest) - len(after), true
		}
		word, length := rest[0].Word, 1
		if word == "step" && len(rest) > 1 {
			word, length = word+rest[1].Word, 2
		}
		after, ended := rest[length:].After(labelEnds)
		afterSentence := newLine || before[len(before)-1:].Is(english.List(".|;|:|,"))
		if label := stepLabel.FindStringSubmatch(word); label != nil {
			n, _ := strconv.Atoi(label[1])
			// "Click Step 2." names a button.
			if afterSentence || (n == last+1 && last > 0 || ended && rest[length].Word == ":") && startsClause(after) {
				last = n
				return len(rest) - len(after), true
			}
		}
		number := listNumber.FindStringSubmatch(rest[0].Word)
		if number == nil || number[2] == "" && !ended {
			return 0, false
		}
		// In "1. Set Count to 2. 2. Save", the first 2 is a value.
		n, _ := strconv.Atoi(number[1])
		value := !afterSentence && before[len(before)-1:].Is(english.List("to|with|as|page|of|type|enter")) && !before.EndsWith("press enter|hit enter|presses enter")
		if newLine || !value && n == last+1 && (last > 0 || afterSentence) && (startsClause(after) || afterSentence) {
			last = n
			return len(rest) - len(after), true
		}
		return 0, false
	}
}

func unmarked(before, rest english.Phrase) (int, bool) {
	if len(before) == 0 {
		return 0, false
	}
	if after, found := rest.After(then); found && !after.StartsWith(then) && startsClause(after) && !startsLine(before, rest) && !grammar.MayBeName(after) && !inControl(before) {
		return len(rest) - len(after), true
	}
	previous := before[len(before)-1]
	// A line that ends in mid-sentence is wrapped.
	if startsLine(before, rest) {
		return 0, startsClause(rest) || isComment(rest) || rest[0].Capitalised() && !before[len(before)-1:].Is(english.List("into|in|to|the|from|with|as")) || isLabelled(rest)
	}
	ended := slices.ContainsFunc([]string{".", "!", "?"}, func(mark string) bool { return strings.HasSuffix(previous.Text, mark) })
	if !ended || rest[0].Word == "." || before[max(len(before)-2, 0):len(before)-1].Is(shortForms) && !startsClause(rest) {
		return 0, false
	}
	if previous.Word != "." {
		asked := strings.HasSuffix(previous.Text, "?") && before.Has("can you|could you|would you")
		return 0, rest[0].Capitalised() && (startsClause(rest) || asked && !isThanks(rest))
	}
	initial := len(before) > 1 && len(before[len(before)-2].Text) == 1 && before[len(before)-2].Capitalised()
	return 0, startsClause(rest) || rest[0].Capitalised() && !initial && !isThanks(rest)
}

func isThanks(p english.Phrase) bool {
	return len(p) < lookahead && slices.Contains([]string{"thanks", "thank you"}, english.Fold(p.String()))
}
