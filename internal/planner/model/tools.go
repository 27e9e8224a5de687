package model

import (
	"context"
	"slices"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// tool is one thing that the model can ask for. The prompt, the schema and the checks of a reply all come from the list of them.
type tool struct {
	// Spec has no Verb for a tool that gives the page no input.
	step.Spec
	// do is nil for the claim of completion, which the loop takes itself.
	do handler
}

// A handler gets the call's target, if it has one.
type handler func(h *toolExecutor, ctx context.Context, o toolCall, target *page.Element) error

const completionClaim = "task_complete"

// handlers are for the verbs that take more than [plain] does.
var handlers = map[step.Verb]handler{
	step.Drag: (*toolExecutor).drag, step.Set: (*toolExecutor).set, step.Unset: (*toolExecutor).unset, step.Type: (*toolExecutor).typeText,
	step.Press: (*toolExecutor).press, step.PlaceCaret: (*toolExecutor).placeCaret, step.Upload: (*toolExecutor).upload,
	step.Scroll: (*toolExecutor).scroll, step.Navigate: (*toolExecutor).navigate, step.Wait: (*toolExecutor).wait,
}

var tools = append(verbTools(),
	ownTool("search_page", step.Phrase, locator.Click, "list where the whole page has text", (*toolExecutor).search),
	ownTool("read_page", 0, locator.Place, "the whole page uncut, or element (a heading stands for its section); value is the part, from 1", (*toolExecutor).read),
	ownTool("confirm", step.Phrase, locator.Click, "text is words on the page that show the sub-goal done, when its own were mistaken", (*toolExecutor).confirm),
	ownTool(stepsTool, step.Value, locator.Click, stepsUsage, (*toolExecutor).runSteps),
	ownTool("ask_user", step.Value, locator.Click, "value is a question that only the user can answer", (*toolExecutor).askUser),
	ownTool("give_up", step.Value, locator.Click, "value says why the task cannot be done", (*toolExecutor).giveUp),
	ownTool(completionClaim, step.Phrase, locator.Click, "text is a few words, exactly as the page shows them, that prove it or that the answer rests on; "+
		"value is the answer, if one was asked for; data is JSON, if a schema was given", nil),
)

func verbTools() (all []tool) {
	for _, spec := range step.Table {
		if do, special := handlers[spec.Verb]; special {
			all = append(all, tool{spec, do})
		} else if spec.Tool.Name != "" {
			all = append(all, tool{spec, plain(spec)})
		}
	}
	return all
}

func ownTool(name string, needs step.Need, purpose locator.Purpose, usage string, do handler) tool {
	return tool{step.Spec{Needs: needs, Tool: step.Tool{Name: name, Usage: usage, Purpose: purpose}}, do}
}

// tool returns what the call asks for, or the zero tool if there is no such thing.
func (o toolCall) tool() tool {
	if at := slices.IndexFunc(tools, func(t tool) bool { return t.Tool.Name == o.Do }); at >= 0 {
		return tools[at]
	}
	return tool{}
}

func toolNames() (names []string) {
	for _, t := range tools {
		names = append(names, t.Tool.Name)
	}
	return names
}
