package webhook

import (
	"strings"
	"unicode/utf8"
)

// Slack has the members by which Slack shows a message, with all of its formatting turned off.
type Slack struct {
	Text        string       `json:"text" doc:"The message in words, with &, < and > escaped as in HTML"`
	Markup      bool         `json:"mrkdwn"`
	UnfurlLinks bool         `json:"unfurl_links"`
	UnfurlMedia bool         `json:"unfurl_media"`
	Blocks      []slackBlock `json:"blocks"`
}

type slackBlock struct {
	Type string    `json:"type"`
	Text slackText `json:"text"`
}

type slackText struct {
	Type  string `json:"type"`
	Text  string `json:"text"`
	Emoji bool   `json:"emoji"`
}

// Slack refuses a longer section.
const longestSection = 3000

// Mentions and links are written between angle brackets, even where formatting is off.
var slackEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// ForSlack shows a text as it is. The block is there because Slack makes links of addresses in a message's own text.
func ForSlack(text string) Slack {
	if text = slackEscapes.Replace(text); len(text) > longestSection {
		end := longestSection - len("…")
		for !utf8.RuneStart(text[end]) {
			end--
		}
		if escape := strings.LastIndexByte(text[:end], '&'); escape > strings.LastIndexByte(text[:end], ';') {
			end = escape
		}
		text = text[:end] + "…"
	}
	return Slack{Text: text, Blocks: []slackBlock{{Type: "section", Text: slackText{Type: "plain_text", Text: text}}}}
}
