package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/step"
)

// Condition is what an If asks of the page, or a filter of a record.
type Condition struct {
	Text string
	Not  bool
	// All and Any join other conditions. If one is set, nothing below is.
	All, Any []Condition

	// Claims are its readings as a check of the page, and Fields those as a test of a record.
	Claims []Claim
	// OfFile stands in for all else right after a download, when "it" is the file.
	OfFile []Claim
	Fields []Comparison
	// Given compares a variable, which its Field has in place of a name.
	Given *Comparison
	// Some is its reading as "a list has such records", and Count says how many.
	Some  *List
	Count step.Assertion
}

// Comparison is an assertion about a named field of a record, or without a name about any.
type Comparison struct {
	Field string
	step.Assertion
	// Literal says that the value is in quotes or has a capital, and so is no description such as "late".
	Literal bool
	// Verbatim says that it is in quotes or a variable, so that all its words are the value's.
	Verbatim bool
	// OrColumn says that it may instead name a column which has any value, as in "with an Owner".
	OrColumn bool
}

func (c *Condition) negatedIf(not bool) *Condition {
	c.Not = c.Not != not
	return c
}

// Walk calls visit for the condition and for all that it joins.
func (c *Condition) Walk(visit func(*Condition)) {
	if c == nil {
		return
	}
	visit(c)
	for _, part := range slices.Concat(c.All, c.Any) {
		part.Walk(visit)
	}
}

const longestCondition, mostJoints = 60, 5

func pageCondition(p phrase) *Condition {
	// In "no console errors or broken images" the denial covers both.
	if faults := healthClaims(p); len(faults) > 1 {
		c := &Condition{Text: p.String()}
		for _, claim := range faults {
			c.All = append(c.All, Condition{Text: c.Text, Claims: []Claim{claim}})
		}
		return c
	}
	return joined(p, pageTest)
}

// joined reads tests that are joined by "and" or by "or". With both, nothing says which comes first, and it returns nil.
func joined(p phrase, test func(phrase) *Condition) *Condition {
	if p = inPlainForm(p.Drop(",")); slices.ContainsFunc(p.Splits(exceptWords+"|unless|nor"), func(s english.Split) bool { return s.Term.IsPlain() }) {
		return nil
	}
	joints := slices.DeleteFunc(p.Splits("and|or|, and|, or|but|, but"), func(s english.Split) bool {
		return !s.Term.IsPlain() || s.Right.StartsWith("equal to") || s.Left[max(len(s.Left)-4, 0):].Has("between") && !s.Left[max(len(s.Left)-3, 0):].Has(and)
	})
	if len(p) == 0 || len(p) > longestCondition || len(joints) > mostJoints {
		return nil
	}
	for _, s := range joints {
		either := s.Term.EndsWith("or")
		left, right := test(s.Left), joined(s.Right, test)
		// "Status is Open or Pending"
		if lent := subjectAndVerb(s.Left); right == nil && lent != nil && (either || s.Right[0].Quoted || isBound(s.Right)) {
			right = joined(slices.Concat(lent, s.Right), test)
			either = either && !lent.Has(negations)
		}
		switch {
		case left == nil || right == nil:
			continue
		case either && right.All == nil:
			return &Condition{Text: p.String(), Any: []Condition{*left, *right}}
		case !either && right.Any == nil:
			return &Condition{Text: p.String(), All: []Condition{*left, *right}}
		}
		return nil
	}
	if slices.ContainsFunc(joints, func(s english.Split) bool { return !s.Term.Is(and) || s.Right.Has(comparing) }) {
		return nil
	}
	return test(p)
}

func isBound(p phrase) bool {
	c, ok := predicateOf(p)
	return ok && c.Bound != ""
}

func subjectAndVerb(p phrase) phrase {
	for at := len(p) - 1; at > 0; at-- {
		if p[:at].EndsWith(copulas + "|" + showing + "|not|isn't|aren't") {
			return p[:at]
		}
	}
	return nil
}

// pageTest reads what a check can say. Unlike a check it is never read as mere words, which would be false of any page.
func pageTest(p phrase) *Condition {
	if between := rangeOf(p, pageTest); between != nil {
		return between
	}
	c := &Condition{Text: p.String(), Claims: asWorded(append(fileClaims(p), healthClaims(p)...), p), OfFile: asWorded(ofLatestFile(p), p)}
	if c.Claims != nil {
		return c
	}
	compared, isCompared := comparison(p)
	if subject, _ := p.After(GivenValue); isCompared && len(subject) > 0 && (subject[0].Quoted && len(subject) < len(p) || variableAlone(subject[0])) && !isState(subject[1:]) {
		if compared.Field = subject[0].Text; len(subject) > 1 && subject[1:].StartsWith(comparing) {
			c.Given = &compared
			return c
		}
	}
	if isCompared && !isState(p[len(p)-min(len(p), 2):]) {
		c.Fields = []Comparison{compared}
	}
	if c.Claims = claims(p); compares(p) {
		c.Claims = bounded(p)
	}
	// No field's text is "before March" or "within a week".
	c.Claims = slices.DeleteFunc(c.Claims, func(claim Claim) bool {
		described := p.Quotation() < 0 && english.Read(claim.Value).Has("than|within|between|ago|in the past|in the future|this week|this month|this year|last|next") && english.Read(claim.Value).IsPlain()
		return claim.Some != nil || claim.Test == step.Equals && claim.Bound == "" && (described || isCompared && compared.Bound != "")
	})
	if c.Claims = asWorded(c.Claims, p); len(c.Claims) == 0 {
		c.Claims = nil
	}
	if p.StartsWith(existing) {
		c.Fields = nil
		c.Some, c.Count = some(p)
	}
	if c.Claims == nil && c.Fields == nil && c.Some == nil {
		if c.Claims = c.OfFile; c.Claims == nil {
			return nil
		}
	}
	return c
}

const existing english.Terms = "there is|there are|there's"

// some reads "there is an order on hold" and "there are more than 3 rows".
func some(p phrase) (*List, step.Assertion) {
	things := p.Skip(existing + "|there should be|still|exactly")
	isBare := len(things) < 2 && !things.Is("rows|items|results")
	things, count := cutCount(things)
	if isBare || things.Has("error|errors") {
		return nil, count
	}
	list := listOf(things.Skip("a|an|any|no|some|more").Drop("left"))
	if list == nil || list.whole || english.Read(list.Noun).Is(notRecords+"|message|banner|warning|popup|modal|notice|toast") {
		return nil, count
	}
	list.AllPages = !list.ThisPage
	return list, count
}

// GivenValue stands before the quoted value of a variable that a condition is about, which would otherwise name a field.
const GivenValue = "the value"

// IsCompared reports whether the words after a variable compare its value, and do not look for it on the page.
func IsCompared(after english.Phrase) bool { return after.StartsWith(comparing) && !isState(after) }

func variableAlone(t english.Token) bool {
	return strings.HasPrefix(t.Text, "{{") && strings.HasSuffix(t.Text, "}}") && strings.Count(t.Text, "{{") == 1
}

func isState(predicate phrase) bool {
	rest, linked := predicate.After("is|are|isn't|aren't")
	return linked && rest.Skip("not|still|no longer").StartsWith("shown|visible|displayed|listed|there|present|hidden|gone|missing|on the page|in the list|in the table")
}

const comparing english.Terms = "is|are|was|isn't|aren't|does|doesn't|do|don't|equals|=|==|!=|≠|>|<|>=|<=|≥|≤|contains|includes|mentions|starts with|begins with|ends with|shows|says"

var operators = []struct {
	terms english.Terms
	step.Assertion
}{
	{"at least|no less than|greater than or equal to|>=|≥|on or after|since", step.Assertion{Test: step.Equals, Bound: step.AtLeast}},
	{"at most|no more than|less than or equal to|<=|≤|on or before|up to", step.Assertion{Test: step.Equals, Bound: step.AtMost}},
	{"more than|greater than|higher than|larger than|bigger than|above|over|>|after|later than|newer than", step.Assertion{Test: step.Equals, Bound: step.MoreThan}},
	{"less than|fewer than|lower than|smaller than|below|under|<|before|earlier than|older than", step.Assertion{Test: step.Equals, Bound: step.LessThan}},
	{"starts with|start with|begins with|begin with|starting with", step.Assertion{Test: step.Contains, Edge: step.AtStart}},
	{"ends with|end with|ends in|ending in|ending with", step.Assertion{Test: step.Contains, Edge: step.AtEnd}},
	{"contains|contain|includes|include|mentions|mention|shows|show|says|say|containing|mentioning", step.Assertion{Test: step.Contains}},
	{"equals|equal to|equal|set to|exactly|=|==", step.Assertion{Test: step.Equals}},
	{"!=|≠|other than", step.Assertion{Test: step.Equals, Not: true}},
}

// comparison reads "Stock is more than 5".
func comparison(p phrase) (Comparison, bool) {
	for at := 1; at < len(p); at++ {
		if c, ok := predicateOf(p[at:]); ok {
			c.Field = p[:at].Skip("the|its|their|a|an").Drop("column|field").Literal()
			return c, c.Field != "" && at <= 5
		} else if p[at:].StartsWith(comparing) && !p[at].Capitalised() {
			break
		}
	}
	return Comparison{}, false
}

// predicateOf reads "is more than 5", "does not contain X" and "over 5".
func predicateOf(p phrase) (c Comparison, ok bool) {
	rest, linked := p.After("is|are|was|isn't|aren't")
	rest = rest.Skip("still|does|do")
	rest, not := rest.After("not|doesn't|don't|no longer")
	c.Test, c.Not = step.Equals, not || p.StartsWith("isn't|aren't")
	if len(rest) == 0 || p[0].Capitalised() {
		return c, false
	} else if linked && rest.Is("empty|blank") {
		return c, true
	} else if linked && rest.Is("in the past|in the future") {
		rest = english.Read(map[string]string{"past": "before today", "future": "after today"}[rest[2].Word])
	}
	for _, o := range operators {
		value, found := rest.After(o.terms)
		if !found || len(value) == 0 || rest[0].Capitalised() {
			continue
		}
		if o.Bound != "" {
			return bound(c, o.Bound, rest[:len(rest)-len(value)], value)
		}
		if o.Test == step.Equals {
			if !rest.StartsWith("exactly") {
				rest = value // "equals exactly"
			}
			value, c.Exact = exactly(rest)
		}
		c.Test, c.Edge, c.Not, rest, linked = o.Test, o.Edge, c.Not != o.Not, value, true
		break
	}
	c.Value, c.Literal = rest.Literal(), !rest.IsPlain() || strings.Contains(rest.String(), "{{")
	c.Verbatim = rest.IsQuotation() || strings.Contains(c.Value, "{{")
	describes := rest.Has("than|within|between|ago|last|past|next|this|"+comparing) && !rest[0].Capitalised() || rest.Quotation() >= 0 && len(rest) > 1 ||
		rest.Is("me|mine|myself|us|ours") && rest.IsPlain()
	return c, linked && !describes
}

// bound completes a comparison with a limit, which is a number, a day, or an age such as "30 days".
func bound(c Comparison, b step.Bound, operator, limit phrase) (Comparison, bool) {
	if age := limit.Drop("ago|old"); len(age) == 2 && age.EndsWith("day|days|week|weeks|month|months|year|years") && (len(age) < len(limit) || operator.Is("older than|newer than")) {
		// A greater age is an earlier day.
		if limit = english.Read(age.String() + " ago"); !operator.Is("older than|newer than|before|after|since|earlier than|later than") {
			b = map[step.Bound]step.Bound{step.MoreThan: step.LessThan, step.LessThan: step.MoreThan, step.AtLeast: step.AtMost, step.AtMost: step.AtLeast}[b]
		}
	}
	if c.Bound, c.Value = b, limit.Literal(); c.Not {
		c.Bound, c.Not = b.Opposite(), false
	}
	if !hasDigit(c.Value) && !strings.Contains(c.Value, "{{") && !limit.Is("today|tomorrow|yesterday") {
		// "Status is under review"
		return Comparison{Assertion: step.Assertion{Test: step.Equals, Value: slices.Concat(operator, limit).String(), Not: c.Bound != b}}, operator.Is("under") && limit.IsPlain()
	}
	return c, !limit.Has(comparing)
}

// rangeOf reads "Total is between 10 and 20", which includes both.
func rangeOf(p phrase, test func(phrase) *Condition) *Condition {
	for _, s := range p.Splits("between") {
		if ends := s.Right.Splits(and); len(ends) == 1 && !s.Left.EndsWith(negations) {
			low, high := test(slices.Concat(s.Left, english.Read(" at least"), ends[0].Left)), test(slices.Concat(s.Left, english.Read(" at most"), ends[0].Right))
			if low != nil && high != nil {
				return &Condition{Text: p.String(), All: []Condition{*low, *high}}
			}
		}
	}
	return nil
}
