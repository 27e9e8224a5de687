package grammar

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/step"
)

// The words for the answer to a request that a step has sent. A page can have a reply too, so the rules settle which is meant.

const (
	replyNouns english.Terms = "response|reply|response's|reply's|api response|http response|last response"
	ofTheReply english.Terms = "of the response|in the response|from the response|of the reply|in the reply|from the reply"
)

// replyPart reads "the response status", "its Location header" and "data.id in the reply". Loose says that only "its" points at the reply.
func replyPart(p phrase) (part step.ReplyPart, loose bool) {
	p = p.Skip("the")
	rest, named := p.After(replyNouns)
	if !named {
		rest, named = p.Before(ofTheReply)
	}
	if !named {
		rest, loose = p.After("its")
	}
	rest = rest.Skip("json")
	// A field may itself be called "path".
	field := rest
	for len(field) > 1 && field.StartsWith("field|property|path") && !field[1:].Is("field|property") {
		field = field[1:]
	}
	if len(field) > 1 && field.EndsWith("field|property") {
		field = field[:len(field)-1]
	}
	switch {
	case rest.Is("status code|http status|http status code"), named && rest.Is("status"):
		return step.ReplyStatus, !named
	case !named && !loose && (len(rest) != 1 || !strings.HasPrefix(rest[0].Text, "$.")):
		return "", false
	case named && (len(rest) == 0 || rest.Is("body|text|content")):
		return step.ReplyBody, false
	case len(rest) == 2 && rest[0].Word == "header":
		return step.ReplyHeader + step.ReplyPart(rest[1].Text), loose
	case len(rest) == 2 && rest[1].Word == "header":
		return step.ReplyHeader + step.ReplyPart(rest[0].Text), loose
	case len(field) == 1, len(field) == 2 && field.Quotation() < 0:
		return step.ReplyField + step.ReplyPart(field.Literal()), loose
	}
	return "", false
}

// keepReply reads "keep its id as project".
func keepReply(verb, rest phrase) (commands []Command) {
	for _, s := range rest.Splits("as|into|in the variable") {
		name := variableName.FindStringSubmatch(s.Right.Skip("a|the|variable|named|called").Literal())
		part, loose := replyPart(s.Left)
		if field := s.Left.Skip("the"); part == "" && len(field) == 1 && means(verb, "keep") && !field.Is("it|that|this") {
			part, loose = step.ReplyField+step.ReplyPart(field[0].Text), true
		}
		if part != "" && name != nil {
			commands = append(commands, Command{Intent: Read, Value: name[1] + name[2], Reply: part, Loose: loose})
		}
	}
	return commands
}

// replyClaims reads "the response status is 201" and `the reply contains "Apollo"`.
func replyClaims(p phrase) []Claim {
	if said, named := p.Skip("the").After(replyNouns); named {
		ofStatus := step.Assertion{Test: step.Equals, Reply: step.ReplyStatus}
		if status, rest, found := statusIn(said.Skip("has|should have|is|was|should be")); found && len(rest) == 0 && !said.StartsWith("status|code") {
			ofStatus.Value = strconv.Itoa(status)
			return []Claim{{Assertion: ofStatus}}
		} else if said.Skip("is|was|should be").Is("ok|successful") {
			ofStatus.Value, ofStatus.Bound = strconv.Itoa(http.StatusMultipleChoices), step.LessThan
			return []Claim{{Assertion: ofStatus}}
		}
	}
	for at := 1; at < min(len(p), 8); at++ {
		if said, ok := valuePredicate(p[at:]); ok {
			if part, loose := replyPart(p[:at]); part != "" {
				said.Reply = part
				return []Claim{{Assertion: said, Loose: loose}}
			}
			break
		}
	}
	return nil
}
