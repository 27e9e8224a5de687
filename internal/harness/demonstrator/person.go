package demonstrator

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
)

//go:embed find.js
var findScript string

// Pace is how long a person takes.
type Pace struct {
	// Think comes before each line of a script, and Stroke after each key or move of the mouse.
	Think, Stroke time.Duration
}

// The paces. A hurried person acts as soon as the target is there.
var (
	Calm    = Pace{Think: 600 * time.Millisecond, Stroke: 40 * time.Millisecond}
	Hurried = Pace{}
)

// Person works in the tab that errand has opened.
type Person struct {
	browser *Browser
	pace    Pace
	// first is that tab, and session the line to the one that the person is in.
	first, tab target
	session    string
	x, y       float64
}

// Sit waits for a tab that shows a site.
func Sit(ctx context.Context, b *Browser, pace Pace) (*Person, error) {
	p := &Person{browser: b, pace: pace}
	err := p.turnTo(ctx, "")
	p.first = p.tab
	return p, err
}

// Leave closes the first tab.
func (p *Person) Leave(ctx context.Context) error {
	_, err := call[struct{}](ctx, p.browser, "", "Target.closeTarget", object{"targetId": p.first.TargetID})
	return err
}

// Do carries out one line of a script. docs/development.md lists the commands.
func (p *Person) Do(ctx context.Context, line string) error {
	const patience = 30 * time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	pause(ctx, p.pace.Think)
	command, rest, _ := strings.Cut(line, " ")
	if err := p.do(ctx, command, rest); err != nil {
		return fmt.Errorf("the person could not %s: %w", line, err)
	}
	return nil
}

func (p *Person) do(ctx context.Context, command, rest string) error {
	switch command {
	case "click", "double-click", "right-click", "hover":
		return p.point(ctx, command, rest)
	case "drag":
		return p.drag(ctx, rest)
	case "bar":
		return p.useBar(ctx, rest)
	case "type":
		for _, letter := range rest {
			p.press(ctx, string(letter))
		}
	case "press":
		for chord := range strings.FieldsSeq(rest) {
			p.press(ctx, chord)
		}
	case "see":
		_, err := p.find(ctx, rest)
		return err
	case "upload":
		return p.upload(ctx, rest)
	case "accept", "dismiss":
		return until(ctx, func() bool {
			return p.send(ctx, "Page.handleJavaScriptDialog", object{"accept": command == "accept", "promptText": rest}) == nil
		})
	case "tab":
		return p.turnTo(ctx, rest)
	case "go":
		here, err := evaluate[string](ctx, p, "location.origin")
		if err != nil {
			return err
		}
		return p.send(ctx, "Page.navigate", object{"url": here + rest})
	case "back":
		return p.goBack(ctx)
	default:
		return fmt.Errorf("%q is no command", command)
	}
	return ctx.Err()
}

// Screenshot returns a PNG of what the person sees.
func (p *Person) Screenshot(ctx context.Context) ([]byte, error) {
	shot, err := call[struct{ Data []byte }](ctx, p.browser, p.session, "Page.captureScreenshot", nil)
	return shot.Data, err
}

func evaluate[T any](ctx context.Context, p *Person, expression string) (T, error) {
	answer, err := call[struct{ Result struct{ Value T } }](ctx, p.browser, p.session, "Runtime.evaluate", object{"expression": expression, "returnByValue": true, "awaitPromise": true})
	return answer.Result.Value, err
}

func (p *Person) send(ctx context.Context, method string, params object) error {
	_, err := call[struct{}](ctx, p.browser, p.session, method, params)
	return err
}

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}

func until(ctx context.Context, holds func() bool) error {
	for !holds() && ctx.Err() == nil {
		pause(ctx, 30*time.Millisecond)
	}
	return ctx.Err()
}

// turnTo goes to the tab whose address ends in some text.
func (p *Person) turnTo(ctx context.Context, ending string) error {
	err := until(ctx, func() bool {
		tabs := p.browser.tabs(ctx)
		at := slices.IndexFunc(tabs, func(t target) bool { return strings.HasSuffix(t.URL, ending) })
		if at >= 0 {
			p.tab = tabs[at]
		}
		return at >= 0
	})
	if err != nil {
		return err
	}
	attached, err := call[struct{ SessionID string }](ctx, p.browser, "", "Target.attachToTarget", object{"targetId": p.tab.TargetID, "flatten": true})
	if p.session = attached.SessionID; err != nil {
		return err
	}
	_, _ = p.send(ctx, "Page.enable", nil), p.send(ctx, "Page.bringToFront", nil) // the next command fails too
	return p.send(ctx, "Page.setInterceptFileChooserDialog", object{"enabled": true})
}

func (p *Person) goBack(ctx context.Context) error {
	history, err := call[struct {
		CurrentIndex int
		Entries      []struct{ ID int }
	}](ctx, p.browser, p.session, "Page.getNavigationHistory", nil)
	if err != nil {
		return err
	}
	return p.send(ctx, "Page.navigateToHistoryEntry", object{"entryId": history.Entries[max(history.CurrentIndex-1, 0)].ID})
}

type box struct{ X, Y, Width, Height float64 }

// find waits for a target, which is CSS, "CSS|text" or "|text", and returns its middle. After " @ " comes a place from its top left corner instead.
func (p *Person) find(ctx context.Context, named string) (at box, err error) {
	named, offset, placed := strings.Cut(named, " @ ")
	css, text, _ := strings.Cut(named, "|")
	arguments, _ := json.Marshal([]string{css, text})
	var found *box
	err = until(ctx, func() bool {
		limited, cancel := context.WithTimeout(ctx, 5*time.Second) // a page that is being left may never answer
		defer cancel()
		found, _ = evaluate[*box](limited, p, fmt.Sprintf("(%s)(...%s)", strings.TrimRight(findScript, ";\n"), arguments))
		return found != nil
	})
	if err != nil {
		return at, err
	}
	if at.X, at.Y = found.Width/2, found.Height/2; placed {
		_, err = fmt.Sscanf(offset, "%g,%g", &at.X, &at.Y)
	}
	return box{X: found.X + at.X, Y: found.Y + at.Y}, err
}

// input waits until the page has taken an input, or has been slow to, as one is that shows a dialog.
func (p *Person) input(ctx context.Context, method string, params object) {
	limited, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	_ = p.send(limited, method, params) // the input may close the tab
	pause(ctx, p.pace.Stroke)
}

func (p *Person) mouse(ctx context.Context, kind, button string, clicks int) {
	p.input(ctx, "Input.dispatchMouseEvent", object{"type": kind, "x": p.x, "y": p.y, "button": button, "clickCount": clicks})
}

func (p *Person) click(ctx context.Context, button string, times int) {
	for n := 1; n <= times; n++ {
		p.mouse(ctx, "mousePressed", button, n)
		p.mouse(ctx, "mouseReleased", button, n)
	}
}

func (p *Person) point(ctx context.Context, command, named string) error {
	at, err := p.find(ctx, named)
	if err != nil {
		return err
	}
	p.x, p.y = at.X, at.Y
	p.mouse(ctx, "mouseMoved", "none", 0)
	switch command {
	case "click":
		p.click(ctx, "left", 1)
	case "double-click":
		p.click(ctx, "left", 2)
	case "right-click":
		p.click(ctx, "right", 1)
	}
	return nil
}

func (p *Person) drag(ctx context.Context, ends string) error {
	const moves = 8
	from, to, _ := strings.Cut(ends, " => ")
	end, err := p.find(ctx, to)
	if err == nil {
		err = p.point(ctx, "hover", from)
	}
	if err != nil {
		return err
	}
	p.mouse(ctx, "mousePressed", "left", 1)
	for left := float64(moves); left > 0; left-- {
		p.x, p.y = p.x+(end.X-p.x)/left, p.y+(end.Y-p.y)/left
		p.mouse(ctx, "mouseMoved", "left", 0)
		pause(ctx, 30*time.Millisecond)
	}
	p.mouse(ctx, "mouseMoved", "left", 0)
	p.mouse(ctx, "mouseReleased", "left", 1)
	return nil
}

var (
	keyCodes  = map[string]int{"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Delete": 46}
	modifiers = map[string]int{"Alt": 1, "Control": 2, "Shift": 8}
)

func (p *Person) press(ctx context.Context, chord string) {
	held, key := 0, chord
	if name, rest, found := strings.Cut(chord, "+"); found && rest != "" {
		held, key = modifiers[name], rest
	}
	if key == "Space" {
		key = " "
	}
	event := object{"type": "keyDown", "key": key, "modifiers": held, "windowsVirtualKeyCode": keyCodes[key]}
	if letters := []rune(strings.ToUpper(key)); len(letters) == 1 {
		if strings.ContainsRune("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", letters[0]) {
			event["windowsVirtualKeyCode"] = int(letters[0])
		}
		if held == 0 {
			event["text"] = key
		}
	} else if key == "Enter" {
		event["text"] = "\r"
	}
	p.input(ctx, "Input.dispatchKeyEvent", event)
	event["type"] = "keyUp"
	p.input(ctx, "Input.dispatchKeyEvent", event)
}

// upload gives a file to the page's first file input, as the system's chooser would.
func (p *Person) upload(ctx context.Context, path string) error {
	input, err := call[struct{ Result struct{ ObjectID string } }](ctx, p.browser, p.session, "Runtime.evaluate", object{"expression": `document.querySelector("[type=file]") ?? window.chooser`})
	if err != nil {
		return err
	}
	return p.send(ctx, "DOM.setFileInputFiles", object{"objectId": input.Result.ObjectID, "files": []string{path}})
}

type domNode struct {
	NodeName, NodeValue   string
	BackendNodeID         int
	Children, ShadowRoots []domNode
}

// button returns the last button with this text, since the bar comes after the page.
func (n domNode) button(text string) (id int) {
	if n.NodeName == "BUTTON" && len(n.Children) == 1 && n.Children[0].NodeValue == text {
		return n.BackendNodeID
	}
	for _, child := range slices.Concat(n.Children, n.ShadowRoots) {
		if inner := child.button(text); inner != 0 {
			id = inner
		}
	}
	return id
}

// useBar clicks a button of errand's bar, which only the debugger can find.
func (p *Person) useBar(ctx context.Context, text string) error {
	err := until(ctx, func() bool {
		document, _ := call[struct{ Root domNode }](ctx, p.browser, p.session, "DOM.getDocument", object{"depth": -1, "pierce": true})
		place, _ := call[struct{ Quads [][8]float64 }](ctx, p.browser, p.session, "DOM.getContentQuads", object{"backendNodeId": document.Root.button(text)})
		for _, quad := range place.Quads {
			p.x, p.y = (quad[0]+quad[4])/2, (quad[1]+quad[5])/2
		}
		return len(place.Quads) > 0
	})
	if err == nil {
		p.mouse(ctx, "mouseMoved", "none", 0)
		p.click(ctx, "left", 1)
	}
	return err
}
