package grammar

import (
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
)

type noun struct {
	kind  locator.Kind
	terms english.Terms
}

func plural(kind locator.Kind, terms string) noun {
	return noun{kind, english.List(terms + "|" + strings.ReplaceAll(terms, "|", "s|") + "s")}
}

func corner(kind locator.Kind, terms string) noun {
	terms += "|" + strings.ReplaceAll(terms, " ", "-")
	return noun{kind, english.List(terms + "|" + strings.ReplaceAll(terms, "|", " corner|") + " corner")}
}

var nouns = []noun{
	plural(locator.Button, "button|btn|icon button|push button|control|action"),
	plural(locator.Link, "link|hyperlink"),
	plural(locator.Field, "field|input|input field|text field|textfield|textbox|text box|input box|text input|form field|date field|date picker|datepicker"),
	{locator.Box, english.List("box|boxes")},
	{locator.Checkbox, english.List("checkbox|checkboxes|check box|check boxes|tick box|tickbox|toggle|switch|toggle switch|toggles")},
	plural(locator.Radio, "radio|radio button|radio option"),
	plural(locator.Dropdown, "dropdown|drop-down|drop down|dropdown menu|drop-down menu|dropdown list|drop-down list|select|select box|selector|combobox|combo box|picker|filter"),
	plural(locator.Option, "option|choice|menu item|menu option|menu entry|suggestion|command"),
	plural(locator.Tab, "tab"),
	plural(locator.Slider, "slider"),
	plural(locator.Icon, "icon|symbol|arrow|sign"),
	plural(locator.Handle, "handle|grip"),
	plural(locator.Heading, "heading|headline|subheading"),
	{locator.Title, english.List("title|page title|main heading|page heading|document title")},
	{locator.Body, english.List("body|editor|page body|text area|textarea|content|content area|document|text editor")},
	{locator.Text, english.List("text|word|words|sentence|phrase|label|name|value|number|message text")},
	plural(locator.Line, "line|paragraph|block|bullet"),
	{locator.EmptyLine, english.List("empty line|blank line|empty paragraph|empty block|empty space|empty area")},
	plural(locator.Image, "image|picture|photo|logo|avatar|thumbnail|canvas"),
	plural(locator.Cell, "cell"),
	plural(locator.Column, "column|column header|column heading|lane"),
	plural(locator.Row, "row|card|tile|table row|list item|record"),
	plural(locator.Result, "result|search result|hit|match"),
	plural(locator.Message, "message|toast|notification|notice|alert|error message|success message|confirmation message|banner|warning"),
	plural(locator.Thing, "one|item|entry|element|thing|issue|ticket|task|article|product|project|file|folder|post|video|user|page|chip|tag|badge|setting"),
	{locator.Pronoun, english.List("it|that|this|them|there|that one|this one|the same one|him|what the search found|what it found|what you found|what comes up|what came up")},
	plural(locator.Section, "section|panel|pane|area|group|fieldset|part|widget"),
	plural(locator.Dialog, "dialog|dialog box|dialogue|modal|popup|pop-up|pop up|window|popup window|popover|overlay|drawer|confirmation|confirmation dialog"),
	{locator.Menu, english.List("menu|submenu|context menu|slash menu|suggestions|options|choices|suggestion list|list of suggestions|autocomplete")},
	{locator.List, english.List("list|listing|results|search results|feed|tree")},
	plural(locator.Table, "table|grid"),
	plural(locator.Form, "form"),
	plural(locator.Toolbar, "toolbar|tool bar|action bar|bar"),
	plural(locator.Sidebar, "sidebar|side bar|side panel|side menu|side nav|side navigation|left nav|left menu|left panel|left navigation"),
	{locator.Main, english.List("main content|main content area|main area|main section|main panel|main pane|main part|main region|main column")},
	{locator.Navigation, english.List("navigation|nav|navbar|nav bar|navigation bar|navigation menu|menu bar|tab bar|tabs|breadcrumb|breadcrumbs|pagination")},
	{locator.Header, english.List("header|top bar|page header")},
	plural(locator.Footer, "footer"),
	plural(locator.Frame, "frame|iframe"),
	{locator.Page, english.List("page|screen|site|website|app|view|homepage|home page")},
	corner(locator.TopLeft, "top left|upper left"),
	corner(locator.TopRight, "top right|upper right"),
	corner(locator.BottomLeft, "bottom left|lower left"),
	corner(locator.BottomRight, "bottom right|lower right"),
	{locator.Top, english.List("top|very top")},
	{locator.Bottom, english.List("bottom|very bottom|foot")},
	{locator.Left, english.List("left|left side|left-hand side")},
	{locator.Right, english.List("right|right side|right-hand side")},
}

var positions = []struct {
	position locator.Position
	terms    english.Terms
}{
	{locator.LeftOf, english.List("to the left of|on the left of|left of")},
	{locator.RightOf, english.List("to the right of|on the right of|right of")},
	{locator.Near, english.List("next to|beside|near|by|alongside|adjacent to|opposite|for|with|containing|that contains|that has|which has|belonging to")},
	{locator.In, english.List("in|inside|inside of|within|on|at|from|of|using|via|as")},
	{locator.Under, english.List("under|underneath|below|beneath|after")},
	{locator.Above, english.List("above|before|over")},
}

var (
	prepositions = func() (all english.Terms) {
		for _, p := range positions {
			all = english.Either(all, p.terms)
		}
		return all
	}()
	article = english.List("the|a|an|this|that|its|his|her|their|your|my")
	asides  = english.List("that appears|which appears|that appeared|that pops up|that popped up|that opens|that opened|which opens|that comes up|that shows up|which shows up|" +
		"that is|which is|that's|that is shown|located|shown|displayed|found|just|right|directly|immediately|,")
	naming     = english.List("named|called|labelled|labeled|titled|entitled|marked|that says|which says|saying|that reads|reading|with the text|with text|with the label|with the name|with the title")
	mentioning = english.List("about|containing|mentioning|that mentions|that contains|starting with|that starts with")
	adjectives = english.List("big|large|small|little|main|primary|blue|green|red|grey|gray|black|white|orange|yellow|purple|existing|current|same|empty|blank|visible|open|new|whole|entire|floating")
	sides      = map[string]locator.Kind{"top": locator.Top, "upper": locator.Top, "bottom": locator.Bottom, "lower": locator.Bottom, "left": locator.Left, "right": locator.Right}
	ownSides   = map[string]string{"to its left": "left of it", "on its left": "left of it", "to its right": "right of it", "on its right": "right of it"}
)
