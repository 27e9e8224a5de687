package mcp

import (
	"fmt"
	"strings"
	"unicode/utf8"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// longestPart, in bytes, keeps a reply and its notes under the 25,000 tokens that Claude Code takes. No token is less than a byte.
const longestPart = 24_000

const opens, closes = "<page>", "</page>"

// inParts splits a long text. Each part says how to get the next, and keeps page text within its own pair of tags.
func inParts(content sdk.Content, call int) (parts []sdk.Content) {
	whole, isText := content.(*sdk.TextContent)
	if !isText {
		return []sdk.Content{content}
	}
	var texts []string
	rest := whole.Text
	for len(rest) > longestPart {
		part := rest[:endOfPart(rest)]
		if rest = rest[len(part):]; strings.LastIndex(part, opens) > strings.LastIndex(part, closes) {
			part, rest = part+closes, opens+rest
		}
		texts = append(texts, part)
	}
	for i, text := range texts {
		more := fmt.Sprintf("\nThis is part %d of %d. For the next, call result with {\"call\": %d, \"part\": %d}.", i+1, len(texts)+1, call, i+2)
		parts = append(parts, &sdk.TextContent{Text: text + more})
	}
	return append(parts, &sdk.TextContent{Text: rest})
}

// endOfPart is at the end of a line if one is near, and never within a character or a tag.
func endOfPart(text string) int {
	end := longestPart
	if line := strings.LastIndexByte(text[:end], '\n'); line > end/2 {
		return line + 1
	}
	if tag := strings.LastIndexByte(text[:end], '<'); tag > end-len(closes) {
		return tag
	}
	for end > longestPart-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}
