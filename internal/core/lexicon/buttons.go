package lexicon

import "github.com/errand/errand/internal/core/english"

const (
	yes english.Terms = "confirm|yes|ok|okay"
	no  english.Terms = "cancel|no|dismiss"

	saving english.Terms = "save|submit|create|send|pay|post|publish|apply|confirm|update|book|order|place|register|sign up"
	// These name the button that opens a form as often as the one that submits it.
	opening   english.Terms = "add|invite|comment|reply|rename|move"
	advancing english.Terms = "continue|next"
)

// The names to look for when a step asks for a button by its purpose.
var (
	ConfirmButtons  = []string{"confirm", "yes", "ok", "accept", "continue", "proceed", "are you sure"}
	CancelButtons   = []string{"cancel", "no", "dismiss", "close", "not now", "no thanks"}
	CloseButtons    = []string{"cancel", "not now", "no thanks", "got it", "done"}
	ContinueButtons = []string{"continue", "next", "submit"}
	VerifyButtons   = []string{"verify", "confirm", "continue", "submit", "next"}
)

// IsSubmit reports whether a button of this name submits its form or dialog.
func IsSubmit(name string) bool {
	return wordsOf(name).StartsWith(saving + "|" + opening + "|" + yes + "|done")
}

// Validates reports whether a button of this name has the fields checked. If one then takes the focus, it was refused.
func Validates(name string) bool { return wordsOf(name).StartsWith(saving + "|" + advancing) }

// Continues reports whether a button only says to go on, or says nothing.
func Continues(name string) bool {
	words := wordsOf(name)
	return len(words) == 0 || words.StartsWith(advancing+"|submit")
}

// AppliesChoice reports whether a button in an open list is the one that makes the choice count.
func AppliesChoice(name string) bool {
	return wordsOf(name).StartsWith("apply|done|ok|okay|save|confirm")
}

// IsBulkAction reports whether a button of this name is one that lists offer for the rows that are ticked.
func IsBulkAction(name string) bool {
	return wordsOf(name).Skip(determiners).StartsWith("delete|remove|archive|restore|export|compare|merge|move|bulk|actions|with selected")
}

// IsConfirm reports whether a button plainly says yes.
func IsConfirm(name string) bool { return wordsOf(name).StartsWith(yes) }

// Agrees reports whether a button may say yes, and so does whatever the question before it asks.
func Agrees(name string) bool {
	return wordsOf(name).StartsWith(yes + "|accept|continue|proceed|i understand|im sure|are you sure|do it")
}

// IsYes reports whether a name is nothing but a yes, as the browser's own dialogs offer.
func IsYes(name string) bool { return wordsOf(name).Is(yes + "|accept") }

// IsNo reports whether a name is nothing but a no.
func IsNo(name string) bool { return wordsOf(name).Is(no) }

// BacksOut reports whether a dialog's button may say no.
func BacksOut(name string) bool {
	return wordsOf(name).Has(no+"|keep|back|not") || english.Synonyms(english.Fold(name), "close")
}

var dismissing = anyOf(`^(close|dismiss|got it|ok|no thanks|not now|maybe later|skip|x|×)$`, `^(accept|reject|decline)\b.*\b(all|cookies)$`)

// Dismisses reports whether a button only puts away a notice or a banner.
func Dismisses(name string) bool { return dismissing.matches(english.Fold(name)) && !isRisky(name) }

// IsHarmless reports whether a button changes nothing that is stored. "Cancel" is harmless, and "Cancel meeting" is not.
func IsHarmless(name string) bool {
	words := wordsOf(name)
	if rest, undoes := words.After("cancel|reset"); undoes {
		rest = rest.Skip(determiners + "|all|and")
		return len(rest) == 0 || rest.Is(restorable+"|form|fields|edit|editing|changes|view|zoom|close|go back")
	}
	return words.StartsWith(searching+"|"+advancing+"|go|preview|show|apply filter|apply filters") && !isRisky(name)
}

var paging = anyOf(`\b(next|previous|prev|more|older|newer|page \d+|refresh|search|preview)\b`)

// IsRepeatable reports whether a button is one that people press again and again, as they do to turn pages.
func IsRepeatable(name string) bool { return paging.matches(english.Fold(name)) && !isRisky(name) }

func isRisky(name string) bool { return IsDestructive(name) || ConsequenceOf(name) != "" }
