package lexicon

import "github.com/errand/errand/internal/core/english"

// The words on the parts of a field: the buttons beside it, and the line that says how to use it.

var (
	opensPicker = anyOf(`^(open |show )?(\w+ )?(picker|chooser|selector)$`, `^(choose|select|pick|browse|look ?up|change)( (an? |another )?\w+)?$`)
	notAPicker  = anyOf(`\b(all|none|files?|password|plan)\b`)
	opensField  = anyOf(`calendar|date|clock|time|pick|choose|select|browse|search|look ?up|find|magnif|^(\.\.\.|…)`)
	empties     = anyOf(`\b(clear|remove|delete|deselect|close|dismiss|reset|trash|times|xmark|x)\b|^[×✕✖⨯]`)
	lowers      = anyOf(`\b(decrease|decrement|minus|dash|less|fewer|subtract|reduce)\b|^[-−–](\s|$)`)
	raises      = anyOf(`\b(increase|increment|plus|more|add)\b|^[+＋]`)
	enterAdds   = anyOf(`\b(enter|return)( key)?( or \w+)? (to (add|create)|after each)\b`)
	enterEnds   = anyOf(`\b(press|hit) (enter|return)( to (confirm|apply|save))?\W*$`)
	asksForTag  = anyOf(`^add (an? |another |new )?(tag|keyword)s?\W*$`)
)

// OpensPicker reports whether a button's name only asks for a choice, and leaves it to a label to say of what.
func OpensPicker(name string) bool {
	name = english.Fold(name)
	return opensPicker.matches(name) && !notAPicker.matches(name)
}

// OpensField reports whether the names and hints of a button beside a field say that it shows what the field can hold.
func OpensField(names string) bool { return opensField.matches(names) && !Empties(names) }

// Empties reports whether the names and hints of a small button say that it takes a value away.
func Empties(names string) bool { return empties.matches(names) }

// Lowers reports whether the names and hints of a button beside a number say that it makes the number smaller.
func Lowers(names string) bool { return lowers.matches(names) }

// Raises is the opposite of Lowers.
func Raises(names string) bool { return raises.matches(names) && !Lowers(names) }

// ConfirmsChoice reports whether a button in a picker hands what was picked to its field. "Select all" and "Add new" do not.
func ConfirmsChoice(name string) bool {
	rest, hands := wordsOf(name).After("select|choose|set|use|add|insert|assign|link|attach")
	if !hands {
		return AppliesChoice(name) && !isRisky(name)
	}
	return len(rest) == 0 || rest.Has("selected|selection") || rest.Is("date|dates|time|range") || rest[0].Text[0] <= '9'
}

// SaysEnterAdds reports whether a line of help says that Enter adds what was typed to a list.
func SaysEnterAdds(text string) bool { return enterAdds.matches(text) }

// AsksForEnter reports whether a field's own name or placeholder says that its value counts only after Enter.
func AsksForEnter(name string) bool { return SaysEnterAdds(name) || enterEnds.matches(name) }

// AsksForTag reports whether a placeholder is that of a box for tags.
func AsksForTag(placeholder string) bool { return asksForTag.matches(placeholder) }
