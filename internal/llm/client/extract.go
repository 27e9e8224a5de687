package client

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// longestReply is more than any model has room to write.
const longestReply = 1 << 20

const thoughtTag = `(?i:think|thinking|thought|reasoning)`

var (
	// Prose has braces too, so only one before a quote or its partner starts an object.
	landmark   = regexp.MustCompile(`</?` + thoughtTag + `>|\{\s*["'}]`)
	thoughtEnd = regexp.MustCompile(`</` + thoughtTag + `>`)
	// What follows these is a fresh start, even if an object before them was never closed.
	freshStart = regexp.MustCompile(`^(?:</` + thoughtTag + ">|```)")
)

// extractObjects returns the outermost JSON objects among the prose, fences and thoughts of a reply, or else why there are none.
// Drafts do not count: those in thinking tags, and those before a broken object. Nor do that object's pieces.
func extractObjects(text string) ([]json.RawMessage, error) {
	if len(text) > longestReply {
		return nil, fmt.Errorf("it has %d bytes, and the most is %d", len(text), longestReply)
	}
	var objects []json.RawMessage
	problem := errors.New("it holds no JSON object")
	for at := landmark.FindStringIndex(text); at != nil; at = landmark.FindStringIndex(text) {
		switch found := text[at[0]:at[1]]; {
		case strings.HasPrefix(found, "</"):
			// Some templates open the tag in the prompt, so all until here was thought.
			objects, text = nil, text[at[1]:]
		case strings.HasPrefix(found, "<"):
			text = after(thoughtEnd, text[at[1]:])
		default:
			end := at[0] + objectLength(text[at[0]:])
			var object json.RawMessage
			if err := json.Unmarshal([]byte(text[at[0]:end]), &object); err != nil {
				objects, problem = nil, fmt.Errorf("its JSON is broken: %w", err)
			} else {
				objects = append(objects, object)
			}
			text = text[end:]
		}
	}
	if objects == nil {
		return nil, problem
	}
	return objects, nil
}

func after(pattern *regexp.Regexp, text string) string {
	if at := pattern.FindStringIndex(text); at != nil {
		return text[at[1]:]
	}
	return ""
}

// objectLength measures from the brace that text starts with to its partner, or failing that to a fresh start or the end.
func objectLength(text string) int {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted:
			if c == '\\' {
				i++
			}
		case c == '{':
			depth++
		case c == '}':
			if depth--; depth == 0 {
				return i + 1
			}
		case (c == '<' || c == '`') && freshStart.MatchString(text[i:]):
			return i
		}
	}
	return len(text)
}
