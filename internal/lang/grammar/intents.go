package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// The frames of the intents that every app has in its own terms.

func search(verb, rest phrase) (commands []Command) {
	add := func(query phrase, c Command) {
		if bare := query.Drop("instead"); len(bare) > 0 && query[len(bare):].IsPlain() {
			query = bare
		}
		// "The customer Helen Ward"
		if len(query) > 2 && query[0].Text == "the" && query[1:2].IsPlain() && !isDatum(query[1]) && isDatum(query[2]) {
			query = query[2:]
		}
		if text, ok := value(query.Skip("the term|the keyword|the query")); ok {
			c.Intent, c.Value = Search, text
			commands = append(commands, c)
		}
	}
	// "Find the cheapest flight" is a goal.
	if means(verb, "find|look for") && rest.Quotation() != 0 && (len(rest) == 0 || !rest[0].Capitalised()) {
		return nil
	}
	for _, s := range rest.Splits("in|using|with|on|from|via|among") {
		if s.Right.Has("search|box|field|bar") || s.Right[0].Text == "the" && s.Right[len(s.Right)-1:].IsPlain() && s.Right.EndsWith("table|list|sidebar|directory") || s.Left.IsQuotation() {
			add(s.Left, Command{Phrase: s.Right.Skip(article).Literal(), Target: describe(s.Right)})
		}
	}
	if len(verb) == 1 {
		for _, s := range rest.Splits("for") {
			scope := s.Left.Skip("the|all|in|through|within|on")
			add(s.Right, Command{Phrase: scope.Literal(), Exact: len(scope) == len(s.Left) && !s.Right.IsQuotation()})
		}
	}
	if at := rest.Quotation(); at > 0 && at == len(rest)-1 && len(commands) == 0 {
		rest = rest[at:] // "search for the product 'Lamp'"
	}
	if !slices.ContainsFunc(commands, func(c Command) bool { return !c.Exact }) {
		add(rest, Command{})
	}
	return commands
}

func signIn(verb, rest phrase) []Command {
	if len(rest) == 0 {
		return doButton(verb, rest)
	}
	if provider, with := rest.After("with"); with && len(provider) == 1 && provider[0].Capitalised() && !strings.ContainsAny(provider[0].Text, "/@") {
		return []Command{{Intent: Click, Target: name(slices.Concat(verb, rest)).Or(name(slices.Concat(english.Read("continue"), rest)), 0.01)}}
	}
	rest, code := cutCode(rest)
	if s := append(english.Read("it"), rest...).Splits("as|with|using"); len(s) > 0 {
		rest = s[0].Right
	}
	labels := english.List("the|my|username|user name|user|email|e-mail|email address|login|name|account|credentials|:|=")
	if rest = rest.Skip(labels); len(rest) == 1 && strings.Count(rest[0].Word, "/") == 1 {
		user, password, _ := strings.Cut(rest[0].Text, "/")
		return []Command{{Intent: SignIn, Value: user, Values: []string{user, password}, Phrase: code}}
	}
	for _, s := range rest.Splits("with|and|,|/|using|password") {
		password := s.Right.Skip("and|with|the|my|:|=")
		if after, labelled := password.After("password|pass|passphrase|pwd"); labelled && len(after) > 0 {
			password = after.Skip(":|=|of")
		}
		if user, ok := value(s.Left); ok && len(password) == 1 {
			return []Command{{Intent: SignIn, Value: user, Values: []string{user, password[0].Text}, Phrase: code}}
		}
	}
	return nil
}

// after returns what follows "by" or the like, dropping what is filtered or sorted.
func after(p phrase, terms string) phrase {
	if s := append(english.Read("it"), p...).Splits(english.List(terms)); len(s) > 0 {
		return s[0].Right
	}
	return nil
}

func filter(_, rest phrase) []Command {
	rest = after(rest, "by|on|for|where|with|to|to show|to show only|to only")
	if len(rest) == 0 {
		return nil
	}
	c := Command{Intent: Filter, Fields: fieldList(rest)}
	// The words may also be a value alone: "filter by In progress".
	c.Value, _ = value(rest)
	c.Quoted = rest.IsQuotation()
	if c.Value == "" && c.Fields == nil {
		return nil
	}
	return []Command{c}
}

func sortBy(_, rest phrase) []Command {
	c := Command{Intent: Sort}
	rest = after(rest, "by|on")
	for side, terms := range map[string]string{
		"ascending":  "ascending|asc|in ascending order|from low to high|low to high|lowest first|oldest first|earliest first|cheapest first|smallest first|alphabetically|a-z|a to z|from a to z",
		"descending": "descending|desc|in descending order|from high to low|high to low|highest first|newest first|latest first|most recent first|largest first|in reverse order|z-a|z to a|from z to a",
	} {
		if field, found := rest.Before(english.List(terms)); found && len(field) > 0 {
			rest, c.Side = field.Drop(","), side
		}
	}
	if c.Target = describe(rest); c.Target.Empty() {
		return nil
	}
	c.Value = c.Target.Core()
	return []Command{c}
}

func create(verb, rest phrase) []Command {
	rest, indefinite := rest.After("a|an|another")
	rest, isNew := rest.After("new")
	isNew = isNew || verb.Is("new")
	if len(rest) == 0 || means(verb, "open|start|file") && !indefinite && !isNew {
		return nil
	}
	c := Command{Intent: Create}
	thing, details := rest, phrase(nil)
	if s := rest.Splits(naming + "|with name|with title|with the subject|:"); len(s) > 0 {
		thing, details = s[0].Left, s[0].Right
	} else if at := rest.Quotation(); at > 0 && !rest[:at].Has("with") {
		thing, details = rest[:at], rest[at:]
	} else if s := rest.Splits("with"); len(s) > 0 {
		if thing, c.Fields = s[0].Left, fieldList(s[0].Right); c.Fields == nil {
			return nil
		}
	} else if !indefinite && !isNew {
		return nil
	}
	if thing = thing.Skip(article); len(thing) == 0 || len(thing) > 3 || thing.Has(prepositions) || thing.Has(joiners) || thing.Quotation() >= 0 {
		return nil
	}
	c.Phrase = thing.String()
	if len(details) == 0 {
		return []Command{c}
	}
	title := details
	if s := details.Splits("with|, with|and with|having|,|for the|in the"); len(s) > 0 || len(details) > 1 && details[0].Quoted {
		list := details[1:].Skip(",|and|with|having|for the|in the")
		if title = details[:1]; !title.IsQuotation() {
			title, list = s[0].Left, s[0].Right
		}
		// "For the customer Acme" and "in the Finance folder" give a field. "A day in the life" may be all name.
		if placed := len(s) > 0 && s[0].Term.EndsWith("the") && len(s[0].Left) == len(title); placed && (len(list) < 2 || list[:2].IsPlain()) {
			return nil
		}
		if _, verb := fromVerb(list); verb && !details.Has("with") && (len(list) < 2 || !isDatum(list[1]) && !list[1].Quoted || !list.StartsWith("name|title|type|label|tag|status|note|order|start|end")) || startsStrongly(list) {
			return nil
		}
		if c.Fields = fieldList(list); c.Fields == nil {
			return nil
		}
	}
	// More words after an unquoted name are more of the task, and none that we can read.
	if title.Has(",|that|which|saying|so|to the|to this|in the|in this|under the|on the|for the") {
		return nil
	}
	var ok bool
	if c.Value, ok = value(title); !ok {
		return nil
	}
	return []Command{c}
}

// blocks are what block editors offer under a slash, by the words that people use for them.
var blocks = english.List("table|database|heading|heading 1|heading 2|heading 3|subheading|h1|h2|h3|bullet list|bulleted list|numbered list|ordered list|" +
	"check list|checklist|to-do list|todo list|to-do|task list|toggle list|toggle|code|quote|divider|callout|paragraph")

func insert(_, rest phrase) []Command {
	for _, s := range rest.Splits("with|using|via|from|through") {
		if s.Right.Has("slash|/") || len(s.Right) == 1 && strings.HasPrefix(s.Right[0].Text, "/") {
			rest = s.Left
		}
	}
	rest = rest.Skip("a|an|new|another|simple|the").Drop("here|there|below|to the page|in the page|to this page|in the body|at the end")
	text, found := rest.After(blocks)
	c := Command{Intent: Insert, Phrase: rest[:len(rest)-len(text)].String()}
	if block, named := rest.Before("block"); named && len(block) > 0 && len(block) <= 3 {
		return []Command{{Intent: Insert, Phrase: block.Literal()}}
	}
	if text = text.Skip("block|with|with the text|saying|that says|containing|reading|called|named|titled|:"); text.IsQuotation() {
		c.Value = text[0].Text
	} else if len(text) > 0 {
		return nil
	}
	if !found {
		return nil
	}
	return []Command{c}
}
