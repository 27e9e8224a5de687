package grammar

import (
	"slices"
	"strings"
	"sync"

	"github.com/errand/errand/internal/core/english"
)

type phrase = english.Phrase

// A frame reads what follows a verb.
type frame func(verb, rest phrase) []Command

// class is a set of verbs that take the same complements.
type class struct {
	verbs   english.Terms
	read    frame
	example string
}

var classes []class

// The table refers to frames that refer back to it, which a plain initialiser cannot.
func init() {
	add := func(read frame, example, verbs string) {
		classes = append(classes, class{inflected(verbs), read, example})
	}
	add(click, `Click "Save"`, "click|click on|tap|tap on|left-click|left click|activate|follow|use|finish with|end with|focus|focus on")
	add(clickHolding, `Shift-click "Notes"`, heldClicks())
	add(press, `Press Enter`, "press|press on|hit|push")
	add(targeted(DoubleClick), `Double-click "Notes"`, "double-click|double click|doubleclick|double-tap|double tap|double-click on|double click on")
	add(targeted(RightClick), `Right-click "Notes"`, "right-click|right click|rightclick|right-click on|right click on|open the context menu of|open the context menu on|open the context menu for")
	add(targeted(Hover), `Hover over "Reports"`, "hover|hover over|hover on|mouse over|mouseover|point at|point to|move the mouse over|move the mouse to|move the pointer over|move the pointer to|hover the mouse over")
	add(open, `Open "Settings"`, "open|open up|go to|goto|go into|go on to|go over to|navigate to|visit|view|show|browse to|jump to|head to|head into|head over to|hop over to|pop open|load|launch|expand|unfold|return to|go back to|back to|show me|take me to|switch to|switch back to|move to|start at|start on|start from|bring up|pull up|access|am on|is on|are on|am at")
	add(plain(Back), `Go back`, "go back|navigate back|back|return")
	add(plain(Forward), `Go forward`, "go forward|navigate forward")
	add(plain(Reload), `Reload the page`, "reload|refresh")
	add(typeIn, `Type "text" into Title`, "type|type in|type out|enter|write|write in|input|put|put in|key in|insert|start typing|begin typing|provide|specify")
	add(paste, `Paste it into Title`, "paste")
	add(fillIn, `Fill in Title with "text"`, "fill|fill in|fill out|populate|complete")
	add(set, `Set Priority to High`, "set|change|update|edit|adjust|modify|slide|move|drag|switch|make|increase|decrease|lower|raise|bump|correct")
	add(entitle, `Name it "text"`, "call|name|title|rename|give")
	add(rename, `Rename "Budget" to "Forecast"`, "rename")
	add(replace, `Replace "old" with "new"`, "replace|overwrite|change|swap|substitute")
	add(appendTo, `Add "text" at the end of Notes`, "add|append|prepend")
	add(clearOut, `Clear the Title field`, "clear|clear out|empty|erase|blank|blank out|wipe|delete|remove")
	add(placeCaret, `Place the caret after "word"`, "place|put|move|position|set")
	add(selectText, `Select the text "some words"`, "select|highlight|mark")
	add(choose, `Choose High from Priority`, "choose|select|pick|opt for|go with")
	add(unchoose, `Remove Design from Tags`, "deselect|unselect|unchoose|remove|unpick")
	add(toggle, `Check "Remember me"`, "check|check off|tick|tick off|uncheck|untick|un-check|un-tick|enable|disable|toggle|turn|switch|flip|mark|deactivate|deselect|unselect")
	add(drag, `Drag "Card" to Done`, "drag|drag and drop|drag-and-drop|move|drop")
	add(upload, `Upload "photo.png" to Picture`, "upload|attach")
	add(download, `Download "report.csv"`, "download")
	add(scroll, `Scroll down to Pricing`, "scroll|go|page")
	add(wait, `Wait for "Saved"`, "wait|pause|sleep|hold on")
	add(expect, `Verify that the page shows "Saved"`, "verify|assert|ensure|make sure|check|confirm|expect|validate|see|should see|can see|will see|observe")
	add(read, `Read the Total`, "read|read out|get|extract|note|note down|remember|copy|tell me|report|grab|capture|store|save|record|give me|print")
	add(permit, `Allow notifications when the browser asks`, "allow|grant|permit|block|deny|refuse|disallow")
	add(answer, `Accept the confirmation`, "accept|confirm|ok|okay|acknowledge|dismiss|cancel|decline|reject|answer|respond to|reply to|say")
	add(closeIt, `Close the dialog`, "close|quit|exit|dismiss|shut|end|collapse|hide")
	add(screenshot, `Take a screenshot`, "take|capture|grab")
	add(targeted(Locate), `Find "Budget" and click it`, "find|locate|look for")
	add(showOnly, `Filter by Status Open`, "show only|only show")
	add(attribute, `Assign it to Grace`, "assign|label|tag")
	add(markAs, `Mark it as read`, "mark|make")
	add(format, `Make "some words" bold`, "make|bold|italicise|italicize|underline|format")
	add(newLine, `Start a new line`, "start|add|insert|make|begin|create")
	add(comment, `Leave a comment saying "text"`, "comment|reply|leave|add|post|write")
	add(leave, `Leave Notes empty`, "leave|keep")
	add(keepReply, `Keep its id as project`, "keep|save|store|remember|note|read|capture|get|extract")
	add(search, `Search for "text"`, "search|search for|look up|look for|find|query|do a search for|run a search for|perform a search for")
	add(signIn, `Sign in as NAME with password "…"`, "sign in|log in|login|signin|log on|sign into|log into|authenticate")
	add(filter, `Filter by Status Open`, "filter|narrow|narrow down")
	add(sortBy, `Sort by Price`, "sort|order")
	add(create, `Create a project named "Apollo" with priority High`, "create|add|make|start|new|open|file|set up")
	add(insert, `Insert a table`, "insert|add|create|make|start")
	add(byParaphrase, `Click "Save"`, "insert|move|go")
	add(doButton, `Click "Save"`, buttonVerbs)
}

// inflected adds the forms that narration uses: "clicks", "clicked", "clicking".
func inflected(verbs string) english.Terms {
	if known, found := inflections.Load(verbs); found {
		return known.(english.Terms)
	}
	var forms []string
	for verb := range strings.SplitSeq(verbs, "|") {
		head, _, _ := strings.Cut(verb, " ")
		tail := verb[len(head):]
		stem, third := strings.TrimSuffix(head, "e"), head+"s"
		switch {
		case slices.Contains([]string{"tap", "set", "put", "hit", "drag", "drop", "submit", "log", "flip", "skip", "star"}, head):
			stem += head[len(head)-1:]
		case strings.HasSuffix(head, "s") || strings.HasSuffix(head, "h") || head == "go":
			third = head + "es"
		case strings.HasSuffix(head, "fy") || strings.HasSuffix(head, "ly"):
			third = head[:len(head)-1] + "ies"
		}
		forms = append(forms, verb, third+tail, stem+"ed"+tail, stem+"ing"+tail)
	}
	terms := english.List(strings.Join(forms, "|"))
	inflections.Store(verbs, terms)
	return terms
}

// inflections spares the frames, which name their verbs where they use them, from inflecting them each time.
var inflections sync.Map

var (
	fillerWords = english.List("please|kindly|can you|could you|would you|will you|would you mind|do you mind|i want to|i want you to|i'd like to|i would like to|" +
		"i'd like you to|i would like you to|i need to|i need you to|let's|lets|let us|now|first|firstly|second|secondly|third|thirdly|next|finally|lastly|" +
		"then|and|also|just|simply|after that|afterwards|afterward|after|go ahead and|given|when|but|i|we|you|the user|user|they|i'll|we'll|will|" +
		"should|must|need to|have to|have|has|want to|try to|try|don't forget to|do not forget to|optionally|make sure to|be sure to|remember to|start by|begin by|finish by|to finish|from there|there|once done|when done|,")
	politeWords   = english.List("please|thanks|thank you|for me|as well|too|again")
	fillerPhrases = politeWords + "|.|,|;|!|?|:"
	// Strong verbs are never the words of a name or a value when they follow "and".
	strongVerbs = inflected("click|tap|press|hit|type|enter|choose|select|pick|tick|untick|uncheck|hover|scroll|verify|wait|double-click|right-click|shift-click|ctrl-click|cmd-click|alt-click")
	slipVerbs   = strings.Fields("click press type enter choose select search scroll hover verify open check uncheck navigate upload create filter close change untick replace clear")
)

// startsWithVerb reports whether the phrase opens with a verb. Capitalised, "Settings" and "Closed" are names, unless a subject came first.
func startsWithVerb(p phrase) bool {
	if len(p) == 0 || p[0].Capitalised() && slices.ContainsFunc([]string{"s", "ed", "ing"}, func(ending string) bool {
		return strings.HasSuffix(p[0].Word, ending) && !slices.Contains([]string{"press", "dismiss", "focus", "access", "proceed", "bring"}, p[0].Word)
	}) && !startsStrongly(p) {
		return false
	}
	return slices.ContainsFunc(classes, func(c class) bool { _, found := p.After(c.verbs); return found })
}

func startsStrongly(p phrase) bool {
	_, strong := p.After(strongVerbs)
	return strong
}

// fromVerb drops the filler words before a verb and mends a slip in it. It reports whether there is a verb.
func fromVerb(p phrase) (phrase, bool) {
	if rest, polite := p.After(fillerWords); polite {
		// "Next" is a verb too, and "should see" starts with a filler word.
		if inner, found := fromVerb(rest); found {
			return inner, true
		}
	}
	if startsWithVerb(p) {
		return p, true
	}
	for _, verb := range slipVerbs {
		if len(p) > 1 && english.Slip(p[0].Word, verb) {
			return append(english.Read(verb), p[1:]...), true
		}
	}
	return p, false
}

// predicate returns the readings of a verb with its complements.
func predicate(p phrase) (commands []Command) {
	if commands = byMeans(p); commands != nil {
		return commands
	}
	longest := len(p)
	for _, c := range classes {
		if rest, found := p.After(c.verbs); found {
			longest = min(longest, len(rest))
		}
	}
	// "Go back to" is tried before "go back", and "go" only if neither reads.
	for length := longest; length < len(p) && len(commands) == 0; length++ {
		for _, c := range classes {
			if verb := p[:len(p)-length]; verb.Is(c.verbs) {
				commands = append(commands, c.read(verb, p[len(verb):].Skip(colon))...)
			}
		}
	}
	// A click on a button of the same words would pass without a file.
	if len(commands) > 0 && commands[0].Intent.Downloads() {
		return commands
	}
	// A new line is no kind of thing to create, nor a field.
	if at := slices.IndexFunc(commands, func(c Command) bool { return c.Intent == NewLine }); at >= 0 {
		return commands[at : at+1]
	}
	// Nor is the heading of "insert a heading" a field, whose text would be lost.
	if at := slices.IndexFunc(commands, func(c Command) bool { return c.Intent == Insert }); at >= 0 && means(p, "insert") && p[1:].StartsWith("a|an|another") {
		return commands[at : at+1]
	}
	// The whole of it may be what a button says: "Select all", "Add to cart".
	if len(commands) > 0 && len(p) <= 5 && p.Quotation() < 0 && (!startsStrongly(p) || p.StartsWith("select|choose|enter the")) {
		whole := Command{Intent: Click, Target: name(p), Exact: true}
		// These verbs say next to nothing, so a button "Follow Grace" comes before a link "Grace".
		if p.StartsWith("follow|use|show|hide|load|report") {
			return slices.Insert(commands, 0, whole)
		}
		commands = append(commands, whole)
	}
	mayBeWorded := func(c Command) bool {
		return slices.Contains([]Intent{Open, Clear, Check, Uncheck, Toggle, Click}, c.Intent)
	}
	if worded := paraphrase(p); !worded.Empty() && !startsStrongly(p) && len(commands) > 0 && mayBeWorded(commands[0]) {
		commands = append(commands, Command{Intent: Do, Target: worded, Phrase: p[0].Word})
	}
	return commands
}

var colon = english.List(":")

// means reports whether the verb is a form of one of these.
func means(verb phrase, verbs string) bool {
	_, found := verb.After(inflected(verbs))
	return found
}

// exampleFor suggests a wording for a clause that cannot be read.
func exampleFor(p phrase) string {
	p, _ = fromVerb(p)
	for _, c := range classes {
		if _, found := p.After(c.verbs); found {
			return c.example
		}
	}
	return `Click "Save"` + "`, `" + `Type "text" into Title` + "` or `" + `Choose High from Priority`
}
