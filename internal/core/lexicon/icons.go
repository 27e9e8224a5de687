package lexicon

import (
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// Icon is a picture that many apps use.
type Icon struct {
	// called has people's names for it, the plainest first. Drawn has its glyphs and the words of its class names, and means what it is used for.
	called, drawn, means english.Terms
}

var icons = []Icon{
	{"pencil|pen|edit", "pencil|pen|edit|✎|✏|✏️|🖉", "edit|change|rename|modify"},
	{"trash|trash can|trashcan|bin|trash bin|garbage|garbage can|dustbin|wastebasket|delete", "trash|bin|delete|🗑|🗑️", "delete|remove"},
	{"x|cross|close|×|x mark|cancel", "times|close|xmark|cross|x|cancel|×|✕|✖|✗", "close|dismiss|cancel|remove|clear|delete"},
	{"check mark|checkmark|check|tick|tick mark", "check|checkmark|tick|done|ok|✓|✔", "confirm|ok|apply|done"},
	{"plus|+|plus sign|add", "plus|add|+|＋", "add|new|create"},
	{"minus|-|minus sign|dash", "minus|-|–|−", ""},
	{"eye|eyeball|view", "eye|visibility|👁", "view|show|preview"},
	{"gear|cog|cogwheel|settings", "gear|gears|cog|cogs|settings|⚙|⚙️", "settings|preferences|configure"},
	{"three dots|dots|3 dots|three dot|ellipsis|kebab|meatball|meatballs|more|overflow|...|…|⋯|⋮", "ellipsis|dots|kebab|more|overflow|...|…|⋯|⋮|•••", "more|actions|options"},
	{"hamburger|burger|main menu|three lines|three bars|☰", "bars|hamburger|burger|☰|≡", "menu|main menu|toggle navigation|open menu"},
	{"magnifying glass|magnifier|lens|search", "search|magnify|magnifying|magnifier|🔍", "search|find"},
	{"bell", "bell|notifications|🔔", "notifications|alerts"},
	{"funnel|filter", "filter|funnel", "filter"},
	{"download", "download", "download"},
	{"upload", "upload", "upload"},
	{"refresh|reload|circular arrow|circular arrows", "refresh|reload|sync|rotate|↻|⟳", "refresh|reload"},
	{"copy|clipboard", "copy|clipboard|clone", "copy|duplicate"},
	{"star", "star|★|☆", "star|favourite|favorite"},
	{"heart", "heart|♥|♡", "like|favourite|favorite"},
	{"house|home", "home|house|⌂", "home"},
	{"folder", "folder", ""},
	{"floppy disk|floppy|disk|save", "save|floppy|💾", "save"},
	{"play|triangle", "play|run|▶|►", "play|run|start"},
	{"pause", "pause|⏸", "pause"},
	{"stop|square", "stop|■", "stop|interrupt"},
	{"scissors|cut", "cut|scissors|✂", "cut"},
	{"info|i|information", "info|ⓘ|ℹ", "info|information|about"},
	{"question mark|?|help", "question|help|?", "help"},
	{"padlock|lock", "lock|🔒", "lock"},
	{"paperclip|paper clip", "paperclip|attachment|attach|📎", "attach"},
	{"calendar", "calendar|date|📅", "choose a date|choose date|pick a date|open calendar"},
	{"clock", "clock|time|history", "history"},
	{"person|user|avatar|profile", "user|person|avatar|account", "account|profile"},
	{"printer|print", "print|printer", "print"},
	{"moon|sun", "moon|sun|theme", "toggle theme|dark mode|light mode"},
	{"left arrow|left chevron|back arrow|arrow left|left|previous", "left|prev|previous|back|<|‹|«|←|◀", "previous|prev|back"},
	{"right arrow|right chevron|forward arrow|arrow right|right|next", "right|next|forward|>|›|»|→", "next|forward"},
	{"up arrow|arrow up|up chevron|up", "up|↑|▲", "move up|up|collapse"},
	{"down arrow|arrow down|down chevron|chevron|caret|down", "down|caret|↓|▼|▾", "move down|down|expand"},
}

// IconCalled returns the icon that people call by a name, or nil.
func IconCalled(name string) *Icon {
	words := wordsOf(name)
	for i, icon := range icons {
		if words.Is(icon.called) || isListed(name, icon.called) {
			return &icons[i]
		}
	}
	return nil
}

// IconDrawn returns the first icon that a control's glyph or class names show, or nil.
func IconDrawn(glyph, hints string) *Icon {
	for i := range icons {
		if icons[i].IsDrawn(glyph, hints) {
			return &icons[i]
		}
	}
	return nil
}

// Name is the plainest of the icon's names.
func (i *Icon) Name() string {
	name, _, _ := strings.Cut(string(i.called), "|")
	return name
}

// IsDrawn reports whether a control's glyph or class names show the icon.
func (i *Icon) IsDrawn(glyph, hints string) bool {
	return len([]rune(glyph)) <= 3 && isListed(glyph, i.drawn) || english.Read(hints).Has(i.drawn)
}

// Means reports whether a control of this name is one that the icon is used for.
func (i *Icon) Means(name string) bool { return wordsOf(name).StartsWith(i.means) }

// isListed compares whole terms, which may be punctuation.
func isListed(text string, terms english.Terms) bool {
	return text != "" && strings.Contains("|"+string(terms)+"|", "|"+strings.ToLower(text)+"|")
}
