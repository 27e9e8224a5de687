package grammar

import (
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
)

// ControlKind says how a step decides which other steps run.
type ControlKind string

// The kinds of control. All but the last four own other steps.
const (
	If        ControlKind = "if"
	Otherwise ControlKind = "otherwise"
	ForEach   ControlKind = "for each"
	Repeat    ControlKind = "repeat"

	SkipItem ControlKind = "skip"
	StopLoop ControlKind = "stop the loop"
	StopTask ControlKind = "stop the task"
	Fail     ControlKind = "fail"
)

// Control is a step that is a condition, a loop, or a way out of one. The zero Control is an ordinary step.
type Control struct {
	Kind ControlKind
	// Else says that it belongs to the If before it.
	Else bool
	// Condition is that of an If, or the one that ends a Repeat.
	Condition *Condition
	List      *List
	// Times is how often a Repeat runs, and Most the bound that a loop was given.
	Times, Most int
	// Body is the step that it owns, if that is in the same sentence.
	Body string
	// Tentative says that the words could also be one step, as those of a button "Archive all invoices" are.
	Tentative bool
	// Tail is a trailing condition that could as well be the end of a control's name, as in "Tick Notify me if it fails".
	Tail string
	// Message is that of a Fail. Vague marks a bare "Stop", which in a loop could mean either kind.
	Message string
	Vague   bool
}

// IsLoop reports whether the control repeats its steps.
func (c Control) IsLoop() bool { return c.Kind == ForEach || c.Kind == Repeat }

const (
	leadIns      english.Terms = "please|then|now|and|next|finally|first|also|after that|,"
	elseWords    english.Terms = "otherwise|else|or else|in all other cases"
	ifWords      english.Terms = "if|only if|in case|unless|provided that|provided"
	walkWords    english.Terms = "go through|loop over|loop through|iterate over"
	eachWords    english.Terms = walkWords + "|for|with|on|in|repeat for|repeat this for|do this for|do the following for|repeat the following for"
	repeatWords  english.Terms = "repeat|repeat this|repeat the following|repeat these steps|do this|do the following|loop|keep going"
	controlWords english.Terms = elseWords + "|" + ifWords + "|when|whenever|while|until|each|every|repeat|loop|times|as long as|only|should|assuming|depending|except|for all|for any|in the event|on failure|on error|case|foreach|elif|elsif|elseif|" +
		"si|wenn|falls|pour chaque|para cada|für jede|für jeden|für jedes"
)

// ParseControl reads a step as a control. It fails for one that ends in a colon and speaks of a condition or a repetition
// in a way that it cannot read, since the lines below would otherwise run once, and whatever the page shows.
func ParseControl(step string) (Control, error) {
	p := english.Read(step).Skip(leadIns).Drop(".")
	if len(p) > longestStep {
		return Control{}, nil
	}
	head, owns := p.Before(colon)
	if !owns {
		c := oneLine(p)
		if c.Kind == "" && lacksSteps(p) {
			return c, fmt.Errorf("`%s` has no steps; end it with a colon, and indent the lines that belong to it", step)
		}
		return c, nil
	}
	c := header(head.Drop(headerEnds), true)
	if c.Kind == "" && restricts(head) {
		return c, fmt.Errorf("cannot read %q as a condition or a loop; write it like %s", step, controlExample(head))
	}
	return c, nil
}

const headerEnds english.Terms = ",|then|do|do this|do the following"

// IsHeader reports whether some words with no colon would open a block if they had one. Gherkin's "When" does not.
func IsHeader(p english.Phrase) bool {
	p = p.Skip(leadIns).Drop(headerEnds)
	return len(p) <= longestCondition && header(p, false).Kind != "" && oneLine(p).Kind == "" && !isOptional(p)
}

// lacksSteps is true of a header that stands alone. A sentence that ends in plain words may be a goal: "If the total is wrong fix it".
func lacksSteps(p phrase) bool {
	if p = p.Drop(headerEnds); !p.StartsWith(ifWords+"|otherwise|for each|for every") || !IsHeader(p) {
		return false
	}
	last := p[len(p)-1:]
	return !last.IsPlain() || hasDigit(last.String()) || last.Is("empty|otherwise") || len(p) == 3 && p.StartsWith("for")
}

// restricts reports whether a heading says when, or for which things, the lines under it are meant.
func restricts(head phrase) bool {
	if len(head) == 0 || isLabel(head) {
		return false
	}
	compared, isCompared := comparison(head)
	last := head[len(head)-1].Word
	forSeveral := head.StartsWith("for") && english.Singular(last) != last && !english.Read(english.Singular(last)).Is(notRecords+"|step|detail")
	return head.Has(controlWords) || forSeveral || isCompared && (compared.Literal || hasDigit(compared.Value)) && !StartsClause(head)
}

// isLabel is true of Gherkin's "When:" and of "Test case 2:".
func isLabel(head phrase) bool {
	return head.Is("when") || head.StartsWith("test case|use case|case") && len(head) <= 3 && hasDigit(head.String())
}

func controlExample(head phrase) string {
	switch {
	case head.Has("each|every|all"):
		return "`For each row where Status is Overdue, on every page:`"
	case head.Has("repeat|times|until|while|loop"):
		return "`Repeat 3 times:` or `Repeat until the page shows \"Done\":`"
	}
	return "`If the page shows \"Paid\":` or `If Stock is more than 5:`, with values in quotes, and not with both \"and\" and \"or\""
}

// header reads what stands before the steps that a control owns. With a line of its own, it may also start with "when".
func header(p phrase, ownLine bool) Control {
	if rest, found := p.After(elseWords + "|if not"); found && (len(rest) == 0 || p.StartsWith(elseWords)) {
		c := Control{Kind: Otherwise}
		if rest = rest.Skip(","); len(rest) > 0 {
			if c = header(rest, ownLine); c.Kind != If {
				return Control{}
			}
		}
		c.Else = true
		return c
	}
	rest, found := p.After(ifWords)
	if !found && ownLine {
		rest, found = p.After("when|only when")
	}
	if found {
		if condition := pageCondition(rest); condition != nil {
			return Control{Kind: If, Condition: condition.negatedIf(p.StartsWith("unless"))}
		}
		return Control{}
	}
	p, most := cutMost(p)
	if pages := p.Splits(","); len(pages) > 0 && pages[0].Left.Skip(pagePrepositions).Is(everyPage) {
		p = slices.Concat(pages[0].Right, pages[0].Term, english.Read(" on every page"))
	}
	if rest, found := p.After(eachWords); found && (rest.StartsWith(quantifiers) || rest.StartsWith("the first") || p.StartsWith(walkWords) && ownLine) {
		if list := listOf(rest); list != nil && list.Noun != "page" {
			return Control{Kind: ForEach, List: list.forLoop(), Most: most}
		}
	}
	return repetition(p.Skip(repeatWords), most)
}

func repetition(p phrase, most int) Control {
	if times := timesIn(p); times > 0 {
		return Control{Kind: Repeat, Times: times}
	}
	if rest, found := p.After("until|till|while|as long as"); found {
		if condition := pageCondition(rest); condition != nil {
			return Control{Kind: Repeat, Condition: condition.negatedIf(p.StartsWith("while|as long as")), Most: most}
		}
	}
	return Control{}
}

func timesIn(p phrase) int {
	if p.Is("twice") {
		return 2
	}
	if n, counted := p.Before("times|time"); counted && len(n) == 1 {
		times, _ := english.Count(n[0].Text)
		return times
	}
	return 0
}

// cutMost takes off ", at most 500 times".
func cutMost(p phrase) (phrase, int) {
	for _, s := range slices.Backward(p.Splits("at most|up to|no more than")) {
		if times := timesIn(s.Right); times > 0 {
			return s.Left.Drop(",|but"), times
		}
	}
	return p, 0
}

// ParseJump reads a step that leaves a block. Outside one, "Skip" and "Stop" are what buttons say.
func ParseJump(step string) Control {
	p := english.Read(step).Skip(leadIns + "|just").Drop(".|!")
	item := func(rest phrase) bool { return len(rest) == 0 || len(rest) == 1 && rest.IsPlain() }
	if rest, found := p.After("fail|fail the task|fail the run|fail the test|stop with an error|stop with the error"); found {
		if rest = rest.Skip("with|the|message|error|saying|:"); len(rest) == 0 || rest.IsQuotation() {
			return Control{Kind: Fail, Message: rest.Literal()}
		}
	}
	if rest, found := p.After("skip this|skip that|skip to the next|go to the next|move to the next|go on to the next|go on with the next|move on to the next|continue with the next"); found && item(rest) && !rest.Is("page|step|tab") && (!p.StartsWith("go to|move to") || rest.Is(anyRecord)) ||
		p.Is("next row|next item|skip|skip it|skip the row|skip the item|skip the rest") {
		return Control{Kind: SkipItem}
	}
	switch {
	case p.Is("stop the loop|end the loop|leave the loop|exit the loop|stop looping|stop repeating|break"):
		return Control{Kind: StopLoop}
	case p.Is("stop the task|end the task|stop the run|stop everything"):
		return Control{Kind: StopTask}
	case p.Is("stop|stop here|stop there|do nothing more"):
		return Control{Kind: StopTask, Vague: true}
	}
	return Control{}
}

// EndsBlock reports whether a line only marks the end of a block, as "End if" does. It is not sure of a word that a button may have.
func EndsBlock(line english.Phrase) (ends, sure bool) {
	line = line.Drop(".|;")
	sure = line.Is("end if|endif|end for|endfor|end for each|end foreach|end loop|end while|endwhile|end repeat|end of loop|end of the loop")
	return sure || line.Is("end|done|next|next row|next item"), sure
}

// MayOpenBlock is a quick test of a line, which is false of most that open none.
func MayOpenBlock(line english.Phrase) bool {
	return line.Has(colon) && line.Has(controlWords+"|all|twice|first|"+walkWords)
}

// HeaderLength returns how many of a sentence's tokens are a control with its colon, if it starts with one and goes on.
func HeaderLength(p english.Phrase) int {
	for _, s := range p[:min(len(p), longestCondition)].Splits(colon) {
		if OpensControl(p) && header(s.Left.Skip(leadIns), true).Kind != "" {
			return len(s.Left) + 1
		}
	}
	return 0
}
