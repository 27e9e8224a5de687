package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/errand/errand/internal/core/demonstration"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// person is the side of a Demonstration that the browser's events see. The window's lock guards it.
// Listeners may not wait for the browser, so they queue their work, in the order of the wire.
type person struct {
	demonstration *Demonstration
	queue         []func(context.Context)
	// busy says that there has been input which no picture may be taken across.
	busy, paused bool
	// actions counts the inputs. typist is the latest that typed, and downloader the latest that may have asked for a file.
	actions, typist, downloader int
	// latestIn has each frame's latest input, whose typing may go on after one in another tab.
	latestIn map[frameContext]int
	// writes has the action that sent each request which is yet to be answered.
	writes map[string]int
	// asked has the addresses that pages have asked for, and started each tab's navigation under way.
	asked   map[string]bool
	started map[*tab]navigation
	// prompt is the latest of the browser's dialogs, and leaves says that the person has agreed in it to leave the page.
	prompt page.Prompt
	leaves bool
}

type navigation struct{ address, kind string }

// heard is when and where something happened.
type heard struct {
	tab      *tab
	position int
	address  string
	time     time.Time
	// action is the number of the latest input.
	action int
}

// personMessage is Message of script/demonstration/report.ts.
type personMessage struct {
	Kind     string               `json:"kind"`
	Verb     step.Verb            `json:"verb"`
	Text     string               `json:"text"`
	Was      *string              `json:"was"`
	At       *[2]float64          `json:"at"`
	Trail    [][2]float64         `json:"trail"`
	Time     int64                `json:"time"`
	Page     frameSnapshot        `json:"page"`
	Top      bool                 `json:"top"`
	Path     []int                `json:"path"`
	Selector string               `json:"selector"`
	Host     string               `json:"host"`
	Caret    *demonstration.Caret `json:"caret"`
}

// onPersonEvent adds to an event's listener one that runs, under the window's lock, while a person is followed.
func onPersonEvent[E any](t *tab, s *session, event cdp.Event[E], listener func(*person, E)) {
	if w := t.window; w.options.Demonstration {
		alsoOn(s, event.Method, func(e E) {
			w.update(func() {
				if w.person != nil {
					listener(w.person, e)
				}
			})
		})
	}
}

func (p *person) later(work func(context.Context)) { p.queue = append(p.queue, work) }

func (p *person) emit(e demonstration.Event) {
	if e.Time = time.Now(); !p.paused {
		p.later(func(context.Context) { p.demonstration.emit(e) })
	}
}

func (p *person) caused(effects demonstration.Effects, action int) {
	p.emit(demonstration.Event{Kind: demonstration.Caused, Effects: effects, Of: action})
}

func (p *person) hear(t *tab) heard {
	return heard{t, slices.Index(t.window.tabs, t) + 1, t.url, time.Now(), p.actions}
}

// begin counts an input, and has the requests that follow taken for its own.
func (p *person) begin(t *tab, verb step.Verb) heard {
	if p.actions++; verb.Types() {
		p.typist = p.actions
	}
	p.busy, t.window.current = true, t
	t.window.traffic.begin("", false)
	return p.hear(t)
}

// actInBrowser queues an input that went to the browser and not to the page.
func (p *person) actInBrowser(t *tab, verb step.Verb, value string) {
	if p.paused {
		return
	}
	h, d, question := p.begin(t, verb), p.demonstration, p.prompt.Message
	t.window.traffic.inputting, t.window.traffic.touched = false, verb.Is(step.Answering)
	p.later(func(context.Context) {
		d.act(h, demonstration.Input{Verb: verb, Value: value, Question: question, Before: d.pages.latest()})
		d.stirred, d.pages.unseen = true, true
	})
}

// followPerson must come after the listeners that it adds to.
func (t *tab) followPerson(s *session) {
	w := t.window
	onPersonEvent(t, s, runtime.BindingCalled, func(p *person, e runtime.EventBindingCalled) {
		var m personMessage
		if e.Name == demonstrationBinding && decode([]byte(e.Payload), &m) == nil {
			p.receive(t, frameContext{string(t.document), s, e.ExecutionContextID}, m)
		}
	})
	onPersonEvent(t, s, network.RequestWillBeSent, func(p *person, e network.EventRequestWillBeSent) {
		switch r := w.traffic.open[e.RequestID]; {
		case r == nil || !r.caused || r.Kind == journal.Opaque || r.ThirdParty || r.Routine || e.RedirectResponse != nil:
		case r.Write && r.Delayed:
			p.caused(demonstration.Wrote, p.typist)
		case r.Write:
			p.writes[string(e.RequestID)] = p.actions
			p.caused(demonstration.Requested|demonstration.Wrote, p.actions)
		default:
			p.caused(demonstration.Requested, p.actions)
		}
	})
	onPersonEvent(t, s, network.ResponseReceived, func(p *person, e network.EventResponseReceived) {
		if action, own := p.writes[string(e.RequestID)]; own {
			delete(p.writes, string(e.RequestID))
			if e.Response.Status < http.StatusBadRequest {
				p.caused(demonstration.Accepted, action)
			} else {
				p.caused(demonstration.Refused, action)
			}
		}
	})
	onPersonEvent(t, s, network.WebSocketFrameSent, func(p *person, _ network.EventWebSocketFrameSent) {
		if w.traffic.inputting && slices.ContainsFunc(w.traffic.messages, func(m *message) bool { return m.Write && !m.Delayed }) {
			p.caused(demonstration.Requested|demonstration.Wrote, p.actions)
		}
	})
	onPersonEvent(t, s, cdppage.WindowOpen, func(p *person, e cdppage.EventWindowOpen) {
		p.ask(e.URL)
		p.caused(demonstration.Requested, p.actions)
	})
	onPersonEvent(t, s, cdppage.FileChooserOpened, func(p *person, e cdppage.EventFileChooserOpened) {
		p.caused(demonstration.Chooser, p.actions)
		p.later(func(ctx context.Context) { p.demonstration.awaitFiles(ctx, t, e.BackendNodeID) })
	})
}

var handlings = map[string]demonstration.Effects{"pressed": demonstration.OnPress, "released": demonstration.OnRelease, "invalid": demonstration.Invalid}

func (p *person) receive(t *tab, from frameContext, m personMessage) {
	d, h := p.demonstration, p.hear(t)
	switch m.Kind {
	case "stirred":
		t.window.traffic.inputting = false
		p.later(func(context.Context) { d.documents[from], d.stirred = t, true })
	case "traversed":
		p.ask(m.Text)
	case "pause":
		if p.paused = !p.paused; !p.paused {
			h = p.begin(t, step.Navigate)
		}
		p.later(func(ctx context.Context) { d.togglePause(ctx, h) })
	case "undo":
		p.later(func(context.Context) { d.emit(demonstration.Event{Kind: demonstration.Undone}) })
	case "pointing":
		p.later(func(ctx context.Context) { d.broadcast(ctx, fmt.Sprintf("pointFor(%q, %d)", m.Text, m.Time)) })
	case "acted":
		if delete(p.latestIn, from); !p.paused {
			h = p.begin(t, m.Verb)
			p.latestIn[from] = h.action
			p.later(func(ctx context.Context) { d.act(h, d.inputOf(ctx, from, m)) })
		}
	case "typed":
		p.busy = true
		p.emit(demonstration.Event{Kind: demonstration.Typed, Text: m.Text, Of: p.latestIn[from]})
	case "doubled":
		p.emit(demonstration.Event{Kind: demonstration.Doubled})
	case "dragged":
		if !p.paused && m.At != nil {
			p.later(func(context.Context) {
				if drag, moved := d.pressed.draggedTo(*m.At); moved {
					d.emit(drag)
				}
			})
		}
	default:
		p.caused(handlings[m.Kind], p.actions)
	}
}

// ask notes an address that the person will not have typed.
func (p *person) ask(address string) { p.asked[strings.TrimSuffix(address, "/")] = true }

// followPersonsNavigation tells the navigations and answers that a person gives the browser from those of the page.
func (t *tab) followPersonsNavigation() {
	s := t.session
	if p := t.window.person; p != nil {
		// A run goes on in a tab that has just opened.
		p.caused(demonstration.Requested, p.actions)
		p.later(func(context.Context) { p.demonstration.front = t })
	}
	onPersonEvent(t, s, cdppage.FrameRequestedNavigation, func(p *person, e cdppage.EventFrameRequestedNavigation) { p.ask(e.URL) })
	onPersonEvent(t, s, cdppage.FrameStartedNavigating, func(p *person, e cdppage.EventFrameStartedNavigating) {
		if e.FrameID == t.mainFrame() {
			p.started[t] = navigation{e.URL, string(e.NavigationType)}
		}
	})
	// The page's wish may be told of after the browser has set out, so only the arrival settles whose it was.
	onPersonEvent(t, s, cdppage.FrameNavigated, func(p *person, e cdppage.EventFrameNavigated) {
		if p.arrive(t, e.Frame.ID); t.opener != nil && e.Frame.ID == t.mainFrame() {
			go t.rejoin()
		}
	})
	onPersonEvent(t, s, cdppage.NavigatedWithinDocument, func(p *person, e cdppage.EventNavigatedWithinDocument) {
		if p.started[t].address == e.URL {
			p.arrive(t, e.FrameID)
		}
	})
	onPersonEvent(t, s, cdppage.JavascriptDialogOpening, func(p *person, e cdppage.EventJavascriptDialogOpening) {
		if p.prompt = (page.Prompt{Kind: string(e.Type), Message: e.Message}); e.Type == "alert" {
			p.emit(demonstration.Event{Kind: demonstration.Alerted, Text: e.Message})
		}
		p.caused(demonstration.Requested, p.actions)
	})
	onPersonEvent(t, s, cdppage.JavascriptDialogClosed, func(p *person, e cdppage.EventJavascriptDialogClosed) {
		switch {
		case p.prompt.Kind == "alert":
		case p.prompt.Kind == page.Leaving && t.asked.IsZero():
			p.leaves = e.Result // for an address that the person has typed, or to close the tab
		case e.Result && p.prompt.Kind == "prompt":
			p.actInBrowser(t, step.Accept, e.UserInput)
		case e.Result:
			p.actInBrowser(t, step.Accept, "")
		default:
			p.actInBrowser(t, step.Dismiss, "")
		}
	})
}

func (p *person) arrive(t *tab, frame cdp.FrameID) {
	went, started := p.started[t]
	if frame != t.mainFrame() || !started {
		return
	}
	address := strings.TrimSuffix(went.address, "/")
	asked := p.asked[address]
	delete(p.started, t)
	delete(p.asked, address)
	switch {
	case asked || !strings.HasPrefix(address, "http") && !strings.HasPrefix(address, "file:"):
	case strings.HasPrefix(went.kind, "reload"):
		p.actInBrowser(t, step.Reload, "")
	case strings.HasPrefix(went.kind, "history"), strings.HasPrefix(went.kind, "restore"):
		p.actInBrowser(t, step.Back, went.address)
	default:
		p.actInBrowser(t, step.Navigate, went.address)
	}
	if p.leaves {
		p.leaves = false
		p.actInBrowser(t, step.Accept, "")
	}
}

// awaitFiles has the script follow the input that has asked for files. That belongs to the frame that was clicked in.
func (d *Demonstration) awaitFiles(ctx context.Context, t *tab, input cdp.BackendNodeID) {
	in := d.pressed.frame
	if in.session == nil {
		return
	}
	if node, err := ask(ctx, t, in.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: input, ExecutionContextID: in.id}); err == nil {
		_, _ = ask(ctx, t, in.session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
			FunctionDeclaration: "function () { errand.awaitFiles(this) }", ObjectID: node.Object.ObjectID,
		})
	}
}

// pathsOf returns where the files of an upload are. A page that has gone leaves only their names.
func pathsOf(ctx context.Context, in frameContext, names string) string {
	quoted, _ := json.Marshal(names) // any string can be encoded
	list, err := call(ctx, in.session, runtime.Evaluate, runtime.EvaluateParams{Expression: "errand.filesNamed(" + string(quoted) + ")", ContextID: in.id})
	if err != nil {
		return names
	}
	files, _ := call(ctx, in.session, runtime.GetProperties, runtime.GetPropertiesParams{ObjectID: list.Result.ObjectID, OwnProperties: new(true)})
	paths := strings.Split(names, "\n")
	for _, file := range files.Result {
		if i, err := strconv.Atoi(file.Name); err == nil && i < len(paths) {
			if info, _ := call(ctx, in.session, dom.GetFileInfo, dom.GetFileInfoParams{ObjectID: file.Value.ObjectID}); info.Path != "" {
				paths[i] = info.Path
			}
		}
	}
	return strings.Join(paths, "\n")
}
