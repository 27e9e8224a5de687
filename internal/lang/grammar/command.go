// Package grammar reads a written step into commands.
//
// A step is a series of clauses. A clause is a verb with what that class of
// verb takes, and a target is a noun phrase. English leaves much open ("Click
// Save and Close"), so the grammar returns every reading, for the page to settle.
package grammar

import (
	"slices"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/step"
)

// Intent is what a clause asks for: a verb, or something that the rules turn into verbs once they see the page.
type Intent string

// The intents that are verbs, with the fields of Command that each uses.
const (
	Visit        = Intent(step.Navigate) // Value
	Back         = Intent(step.Back)
	Forward      = Intent(step.Forward)
	Reload       = Intent(step.Reload)
	Click        = Intent(step.Click)       // Target, with any Modifier
	DoubleClick  = Intent(step.DoubleClick) // Target
	RightClick   = Intent(step.RightClick)  // Target
	Hover        = Intent(step.Hover)       // Target
	Drag         = Intent(step.Drag)        // Target to Destination, at its Side
	Type         = Intent(step.Type)        // Value, into Target if there is one
	Set          = Intent(step.Set)         // Target to Value, whatever sort of field it is
	Append       = Intent(step.Append)      // Value, at the Side of Target
	Clear        = Intent(step.Clear)       // Target
	PlaceCaret   = Intent(step.PlaceCaret)  // at the Side of Phrase or Target
	SelectText   = Intent(step.SelectText)  // Phrase or Target
	Press        = Intent(step.Press)       // Value, in Target if there is one
	Pick         = Intent(step.Pick)        // Target is the option, and Value its words
	Choose       = Intent(step.Choose)      // Value from Target
	Unchoose     = Intent(step.Unchoose)
	Check        = Intent(step.Check) // Target
	Uncheck      = Intent(step.Uncheck)
	Upload       = Intent(step.Upload)   // Values, by Target if there is one
	Download     = Intent(step.Download) // the file Value, with one of the extensions in Values, that Destination has; else as Do
	Scroll       = Intent(step.Scroll)   // Target or the page, to its Side
	Pause        = Intent(step.Wait)     // Value
	Read         = Intent(step.Read)     // Target, into the variable Value if there is one
	Accept       = Intent(step.Accept)   // a dialog, with the answer Value; Target is the button that would
	Dismiss      = Intent(step.Dismiss)
	SwitchTab    = Intent(step.SwitchTab) // Value is a title, or Side and Times a position
	CloseTab     = Intent(step.CloseTab)
	Allow        = Intent(step.Allow) // the permissions in Values, with any position as Phrase
	Block        = Intent(step.Block)
	CloseBrowser = Intent(step.Close)
)

// The intents of a Command with an HTTP.
const (
	SendRequest = Intent(step.SendRequest)
	Mock        = Intent(step.Mock)
	Unmock      = Intent(step.Unmock)
)

// The other intents.
const (
	Open        Intent = "open"     // Target, which may be open already, on the way to any Destination
	Do          Intent = "do"       // Target is the button that the verb Phrase names, for any Object: "save"
	Rename      Intent = "rename"   // Object to Value
	Submit      Intent = "submit"   // Target, or failing that the form's own button
	SetAll      Intent = "set all"  // Fields
	Replace     Intent = "replace"  // Phrase with Value, in Target if there is one
	Format      Intent = "format"   // Phrase, Target or the selection, in the style Value
	NewLine     Intent = "new line" // holding Value
	Paste       Intent = "paste"    // into Target if there is one; Phrase is set if it names the clipboard
	Toggle      Intent = "toggle"
	ScrollTo    Intent = "scroll to"    // Target
	Locate      Intent = "locate"       // Target, for the next clause to refer to
	Expect      Intent = "expect"       // any of Claims
	Await       Intent = "await"        // the same, with a longer timeout
	Nothing     Intent = "nothing"      // what errand does anyway, such as taking a screenshot
	Close       Intent = "close"        // whatever is on top, or Target
	Search      Intent = "search"       // for Value, in Target or among Phrase
	SignIn      Intent = "sign in"      // Values are the user and the password, and Phrase any second factor's code
	Filter      Intent = "filter"       // Fields
	Sort        Intent = "sort"         // by Target, to its Side
	Create      Intent = "create"       // a Phrase named Value, with Fields
	DownloadAll Intent = "download all" // as Download
	Insert      Intent = "insert"       // a block of the type Phrase, holding Value
	ReadTable   Intent = "read table"   // Table, into the variable Value if there is one
)

// Verb is the verb of an intent that is one.
func (i Intent) Verb() step.Verb { return step.Verb(i) }

// Command is one reading of a clause.
type Command struct {
	Intent              Intent
	Target, Destination locator.Query
	// Object is the record that a verb is done to, and Scope the part of the app to do it in: "In Products, delete Desk Lamp".
	Object, Scope locator.Query
	Value         string
	// Quoted says that Value stood in quotation marks.
	Quoted bool
	// Dated says that Value is a day whose date is meant, and Empties that it asks for no value: "today's date", "blank".
	Dated, Empties bool
	// Unsaved says that the clause asks for its value not to be saved.
	Unsaved bool
	// Apart says that what an Append adds is words of their own, and no more of the word that is there.
	Apart  bool
	Values []string
	Phrase string
	Side   string
	Times  int
	// Modifier is how a click is made.
	Modifier step.Modifier
	// Each, if set, holds several targets in place of the one.
	Each []locator.Query
	// Fields holds, for each field, the readings of its name and value.
	Fields [][]Command
	Claims []Claim
	Table  *Table
	Rows   *RowCheck
	// OfFile stands in for Claims right after a download, when "it" is the file.
	OfFile []Claim
	// HTTP is not rewritten by Expand, as each of its parts takes a value in its own way.
	HTTP *step.HTTP
	// Reply is the part of a request's answer that a Read takes in place of a Target. Loose says that only "its" points at that answer.
	Reply step.ReplyPart
	Loose bool
	// Exact says that the reading holds only if the page has a target of just this name.
	Exact bool
	// IfEmpty says that it sets only a field with nothing in it, as the words could also be a check: "Name is Ada".
	IfEmpty bool
	// Href says that a Read is of the address that its Target links to.
	Href bool
	// IfElsewhere says that a Visit is needed only if the page is not on that site already: "On shop.test, click Buy".
	IfElsewhere bool
	// Optional says that a missing target is no failure: "if it appears".
	Optional bool
}

// Claim is one reading of a check: an assertion, with the words for what it is about.
type Claim struct {
	step.Assertion
	Target locator.Query
	// Denial says that the sentence has a "not", even if that cancels out, as in "is not disabled".
	Denial bool
	// Given, if it is set, is the value of a variable, and stands in place of Target.
	Given *string
	// Loose is as for a Command.
	Loose bool
	// General says that it denies a sort of thing, which a page can have without naming it: "no broken images".
	General bool
	// WholeWords says that its value is a name, or follows "the word", so that a longer word does not count against its denial.
	WholeWords bool
	// OfRecord says that it denies that there is such a record, on any page of its list.
	OfRecord bool
	// Some, if it is set, is the records that HasCount is about, and stands in place of Target.
	Some *List
}

func newClaim(test step.Matcher, target locator.Query, value string, not bool) Claim {
	return Claim{Assertion: step.Assertion{Test: test, Value: value, Not: not}, Target: target}
}

// pageClaim is a claim with no target.
func pageClaim(test step.Matcher, value string, not bool) Claim {
	return newClaim(test, locator.Query{}, value, not)
}

func (c Claim) at(edge step.Edge) Claim {
	c.Edge = edge
	return c
}

// Denies reports whether the claim is negative. Some reading of a denial is true of almost any page, so none may be false.
func (c Claim) Denies() bool { return c.Not || c.Denial }

// Parsed is a command with the ways to read the rest of its step.
type Parsed struct {
	Command
	// Text is the clause as written.
	Text string
	Then []Parsed
}

// Walk calls visit for every command that the readings lead to.
func Walk(readings []Parsed, visit func(Command)) {
	seen := map[*Parsed]bool{}
	var walk func([]Parsed)
	walk = func(readings []Parsed) {
		if len(readings) == 0 || seen[&readings[0]] {
			return
		}
		seen[&readings[0]] = true
		for _, r := range readings {
			visit(r.Command)
			for _, field := range slices.Concat(r.Fields...) {
				visit(field)
			}
			walk(r.Then)
		}
	}
	walk(readings)
}

// Expand rewrites the values and names of a command. Done after reading, it cannot change what the command does.
// Its Fields are commands of their own, and are left until their turn, so that nothing is rewritten twice.
func (c Command) Expand(expand func(string) string) Command {
	c.Value, c.Phrase = expand(c.Value), expand(c.Phrase)
	c.Target, c.Destination = c.Target.Expand(expand), c.Destination.Expand(expand)
	c.Object, c.Scope = c.Object.Expand(expand), c.Scope.Expand(expand)
	c.Claims, c.Values = slices.Clone(c.Claims), slices.Clone(c.Values)
	for i, value := range c.Values {
		c.Values[i] = expand(value)
	}
	for i, claim := range c.Claims {
		c.Claims[i].Value, c.Claims[i].Target = expand(claim.Value), claim.Target.Expand(expand)
		if c.Claims[i].Except = expand(claim.Except); claim.Given != nil {
			c.Claims[i].Given = new(expand(*claim.Given))
		}
	}
	return c
}
