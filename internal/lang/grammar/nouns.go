package grammar

import (
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/match"
)

type noun struct {
	kind  match.Kind
	terms english.Terms
}

func plural(kind match.Kind, terms string) noun {
	return noun{kind, english.List(terms + "|" + strings.ReplaceAll(terms, "|", "s|") + "s")}
}

func corner(kind match.Kind, terms string) noun {
	terms += "|" + strings.ReplaceAll(terms, " ", "-")
	return noun{kind, english.List(terms + "|" + strings.ReplaceAll(terms, "|", " corner|") + " corner")}
}

var nouns = []noun{
	plural(match.Button, "button|btn|icon button|push button|control|action"),
	plural(match.Link, "link|hyperlink"),
	plural(match.Field, "field|input|input field|text field|textfield|textbox|text box|input box|text input|form field|date field|date picker|datepicker"),
	{match.Box, english.List("box|boxes")},
	{match.Checkbox, english.List("checkbox|checkboxes|check box|check boxes|tick box|tickbox|toggle|switch|toggle switch|toggles")},
	plural(match.Radio, "radio|radio button|radio option"),
	plural(match.Dropdown, "dropdown|drop-down|drop down|dropdown menu|drop-down menu|dropdown list|drop-down list|select|select box|selector|combobox|combo box|picker|filter"),
	plural(match.Option, "option|choice|menu item|menu option|menu entry|suggestion|command"),
	plural(match.Tab, "tab"),
	plural(match.Slider, "slider"),
	plural(match.Icon, "icon|symbol|arrow"),
	plural(match.Handle, "handle|grip"),
	plural(match.Heading, "heading|headline|subheading"),
	{match.Title, english.List("title|page title|main heading|page heading|document title")},
	{match.Body, english.List("body|editor|page body|text area|textarea|content|content area|document|text editor")},
	{match.Text, english.List("text|word|words|sentence|phrase|label|name|value|number|message text")},
	plural(match.Line, "line|paragraph|block|bullet"),
	{match.EmptyLine, english.List("empty line|blank line|empty paragraph|empty block|empty space|empty area")},
	plural(match.Image, "image|picture|photo|logo|avatar|thumbnail|canvas"),
	plural(match.Cell, "cell"),
	plural(match.Column, "column|column header|column heading|lane"),
	plural(match.Row, "row|card|tile|table row|list item|record"),
	plural(match.Result, "result|search result|hit|match"),
	plural(match.Message, "message|toast|notification|notice|alert|error message|success message|confirmation message|banner|warning"),
	plural(match.Thing, "one|item|entry|element|thing|issue|ticket|task|article|product|project|file|folder|post|video|user|page|chip|tag|badge|setting"),
	{match.Pronoun, english.List("it|that|this|them|there|that one|this one")},
	plural(match.Section, "section|panel|pane|area|group|fieldset|part|widget"),
	plural(match.Dialog, "dialog|dialog box|dialogue|modal|popup|pop-up|pop up|window|popup window|popover|overlay|drawer|confirmation|confirmation dialog"),
	{match.Menu, english.List("menu|submenu|context menu|slash menu|suggestions|options|choices|suggestion list|list of suggestions|autocomplete")},
	{match.List, english.List("list|listing|results|search results|feed|tree")},
	plural(match.Table, "table|grid"),
	plural(match.Form, "form"),
	plural(match.Toolbar, "toolbar|tool bar|action bar|bar"),
	plural(match.Sidebar, "sidebar|side bar|side panel|side menu|side nav|side navigation|left nav|left menu|left panel|left navigation"),
	{match.Navigation, english.List("navigation|nav|navbar|nav bar|navigation bar|navigation menu|menu bar|tab bar|tabs|breadcrumb|breadcrumbs|pagination")},
	{match.Header, english.List("header|top bar|page header")},
	plural(match.Footer, "footer"),
	plural(match.Frame, "frame|iframe"),
	{match.Page, english.List("page|screen|site|website|app|view|homepage|home page")},
	corner(match.TopLeft, "top left|upper left"),
	corner(match.TopRight, "top right|upper right"),
	corner(match.BottomLeft, "bottom left|lower left"),
	corner(match.BottomRight, "bottom right|lower right"),
	{match.Top, english.List("top|very top")},
	{match.Bottom, english.List("bottom|very bottom|foot")},
	{match.Left, english.List("left|left side|left-hand side")},
	{match.Right, english.List("right|right side|right-hand side")},
}

var positions = []struct {
	position match.Position
	terms    english.Terms
}{
	{match.LeftOf, english.List("to the left of|on the left of|left of")},
	{match.RightOf, english.List("to the right of|on the right of|right of")},
	{match.Near, english.List("next to|beside|near|by|alongside|adjacent to|opposite|for|with|containing|that contains|that has|which has|belonging to")},
	{match.In, english.List("in|inside|inside of|within|on|at|from|of|using|via|as")},
	{match.Under, english.List("under|underneath|below|beneath|after")},
	{match.Above, english.List("above|before|over")},
}

var (
	prepositions = func() (all english.Terms) {
		for _, p := range positions {
			all = english.Either(all, p.terms)
		}
		return all
	}()
	article = english.List("the|a|an|this|that|its|their|your|my")
	asides  = english.List("that appears|which appears|that appeared|that pops up|that popped up|that opens|that opened|which opens|that comes up|that shows up|which shows up|" +
		"that is|which is|that's|that is shown|located|shown|displayed|found|just|right|directly|immediately|,")
	naming     = english.List("named|called|labelled|labeled|titled|entitled|marked|that says|which says|saying|that reads|reading|with the text|with text|with the label|with the name|with the title")
	mentioning = english.List("about|containing|mentioning|that mentions|that contains|starting with|that starts with")
	adjectives = english.List("big|large|small|little|main|primary|blue|green|red|grey|gray|black|white|orange|yellow|purple|existing|current|same|empty|blank|visible|open|new|whole|entire|floating")
	sides      = map[string]match.Kind{"top": match.Top, "upper": match.Top, "bottom": match.Bottom, "lower": match.Bottom, "left": match.Left, "right": match.Right}
	ownSides   = map[string]string{"to its left": "left of it", "on its left": "left of it", "to its right": "right of it", "on its right": "right of it"}
)
