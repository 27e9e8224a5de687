package model

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"image/png"
	"regexp"
	"strings"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/llm"
)

//go:embed prompt.md
var instructions string

func systemPrompt() string {
	var out strings.Builder
	out.WriteString(instructions + "\n")
	for _, t := range tools {
		out.WriteString(strings.TrimSuffix("- "+t.Tool.Name+": "+t.Tool.Usage, ": ") + "\n")
	}
	return out.String()
}

// request runs from what never changes to what always does, so that a provider can cache its start.
func (p *goalLoop) request(pageTokens int, marks []byte) []llm.Part {
	parts := []llm.Part{{Text: p.brief(), Stable: true}, {Text: p.status(pageTokens)}}
	// What was looked up shares the page's budget.
	found := page.Shorten(strings.Join(p.findings, "\n"), pageTokens*3)
	if found != "" {
		parts = append(parts, llm.Part{Text: "You looked up:\n" + fence(found)})
	}
	topic := p.goal.Text
	if p.goals != nil {
		topic += " " + string(p.current().Text)
	}
	parts = append(parts, llm.Part{Text: "The page now:\n" + fence(tabsOf(p.seen)+p.seen.Render(pageTokens-len(found)/4, topic))})
	if marks != nil {
		parts = append(parts, llm.Part{Picture: marks})
	}
	return parts
}

func (p *goalLoop) brief() string {
	var out strings.Builder
	fmt.Fprintf(&out, "Today is %s.\nTask: %s\n", p.executor.Page().Now().Format("Monday 2 January 2006"), p.options.Task)
	if !p.goal.Only {
		fmt.Fprintf(&out, "Your goal is only this step of it; the others are seen to: %s\n", p.goal.Text)
	}
	if p.options.Schema != nil && p.goal.Last {
		fmt.Fprintf(&out, "Give the result in the data of %s, by this schema: %s\n", completionClaim, p.options.Schema.text)
	}
	if len(p.hints) > 0 {
		fmt.Fprintf(&out, "Earlier runs that went well, as hints of the way. Their values are not this task's, and the pages may have changed:\n%s\n", fence(strings.Join(p.hints, "\n\n")))
	}
	if p.options.Rehearse {
		out.WriteString("This is a rehearsal. Act as usual, and set commits on the action that would save, send or delete: it is only pointed at, and the run ends there.\n")
	}
	return out.String()
}

func (p *goalLoop) status(pageTokens int) string {
	var out strings.Builder
	if lines := history(p.executor.Journal(), p.firstStep, pageTokens); len(lines) > 0 {
		fmt.Fprintf(&out, "So far:\n%s\n\n", strings.Join(lines, "\n"))
	}
	if p.goals == nil {
		out.WriteString("This is your first reply on the goal.\n")
	}
	for i, g := range p.goals {
		state := ""
		if i < p.at {
			state = " (done)"
		} else if g.Shows != "" {
			state = fmt.Sprintf(" (must show %q)", g.Shows)
		}
		fmt.Fprintf(&out, "Sub-goal %d: %s%s\n", i+1, g.Text, state)
	}
	fmt.Fprintf(&out, "Turn %d of %d.\n", p.turns, p.options.MaxTurns)
	return out.String()
}

func tabsOf(s *page.Snapshot) string {
	var out strings.Builder
	for i := 0; i < len(s.Tabs) && len(s.Tabs) > 1; i++ {
		state := ""
		if s.Tabs[i].Current {
			state = " (this one)"
		}
		fmt.Fprintf(&out, "tab %d: %q%s\n", i+1, page.Shorten(s.Tabs[i].Title, 60), state)
	}
	if s.Status >= 400 {
		fmt.Fprintf(&out, "HTTP %d\n", s.Status)
	}
	return out.String()
}

var fenceTag = regexp.MustCompile(`(?i)<(\s*/?\s*page)`)

// fence marks text as the page's, which cannot end the fence itself.
func fence(text string) string { return fenceLine("\n" + strings.TrimRight(text, "\n") + "\n") }

func fenceLine(text string) string {
	return "<page>" + fenceTag.ReplaceAllString(text, "‹$1") + "</page>"
}

// marks returns the picture for the model, or nil if there is none.
func (p *goalLoop) marks(ctx context.Context) []byte {
	p.scale = 1
	screenshot := p.executor.Screenshot(ctx)
	size, err := png.DecodeConfig(bytes.NewReader(screenshot))
	if err != nil || p.seen.Prompt != nil {
		return nil
	}
	p.scale = p.seen.Viewport.Width / float64(size.Width)
	marks, _ := page.DrawMarks(screenshot, p.seen.Marks(false), p.seen.Viewport.Width) // the outline is enough to go on
	return marks
}
