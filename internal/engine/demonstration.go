package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/browser"
	"github.com/errand/errand/internal/core/challenge"
	"github.com/errand/errand/internal/core/demonstration"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/engine/flow"
	"github.com/errand/errand/internal/export"
	"github.com/errand/errand/internal/export/rrweb"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner/transcript"
	"github.com/errand/errand/internal/platform/disk"
)

// RecordOptions say where a demonstration's flow goes, and who hears of it meanwhile. None of the functions may be nil.
type RecordOptions struct {
	Path string
	// OnOpen is called once the page is open, and OnSteps with all the steps whenever they change.
	OnOpen  func(address string)
	OnSteps func([]transcript.Step)
	// OnNote gets what the person should know that is no step.
	OnNote func(string)
	// Variables returns the names of those values that are to be variables. The flow has been written once by then.
	Variables func([]transcript.Value) []string
}

// Record opens the target for a person, and writes what they do there as a flow and as a run.
// It ends when they close the tab, or when the context does, which loses nothing.
func (p Profile) Record(ctx context.Context, target string, options RecordOptions) (journal.Result, error) {
	c := p.client
	at, err := p.locate(target)
	if err != nil {
		return journal.Result{}, err
	}
	// A person's work must not be in vain.
	_ = os.MkdirAll(filepath.Dir(options.Path), 0o750) // if it cannot be made, the check says so
	if _, err := flowAt(options.Path); err != nil {
		return journal.Result{}, err
	}
	known, err := c.knownSecrets(ctx)
	if err = cmp.Or(err, usage(disk.CheckOutput(options.Path)), usage(export.CheckRoot(c.settings.Dataset))); err != nil {
		return journal.Result{}, err
	}
	folder, _ := os.Getwd() // without it, uploads keep their full paths
	d := &demonstrator{Session: c.NewSession(), RecordOptions: options, writer: transcript.Writer{Start: at.url, Folder: folder, Known: map[string]string{}}}
	defer func() { _ = d.Close() }()
	for name, s := range known {
		d.writer.Known[name] = s.Value
		for _, part := range s.Parts() {
			d.redactor.Withhold(part)
		}
	}
	if err := d.open(ctx, at); err != nil {
		return journal.Result{}, err
	}
	if d.record, err = c.beginRecord(ctx, nil, d.redactor, func(journal.Event) {}); err != nil {
		return journal.Result{}, err
	}
	d.began = time.Now()
	err = d.watch(ctx)
	return d.finish(context.WithoutCancel(ctx), err)
}

// demonstrator is a session in which a person does the task.
type demonstrator struct {
	*Session
	RecordOptions
	record *record
	writer transcript.Writer
	began  time.Time
	events []demonstration.Event
	// shown are the steps that OnSteps last got.
	shown []string
	// secret is what has been typed of one, while that goes on.
	secret *string
}

func (d *demonstrator) open(ctx context.Context, at startTarget) error {
	live, err := d.client.liveBrowser(ctx)
	if err != nil {
		return err
	}
	settings := d.client.settings
	if scripts, err := rrweb.Load(); err == nil && !settings.NoScreenshots {
		d.recorder = scripts.Recorder
	}
	d.start, d.browser = at, live
	return d.openSignedIn(ctx, live, browser.WindowOptions{Width: settings.Width, Height: settings.Height, Recorder: d.recorder, Redactor: d.redactor, Demonstration: true})
}

// watch follows the person to the end.
func (d *demonstrator) watch(ctx context.Context) error {
	if err := d.keepDownloads(ctx, Request{}, d.record); err != nil {
		return err
	}
	defer d.startRecording(ctx, d.record)()
	watched, err := d.window.Demonstration(ctx, d.start.url, !d.client.settings.NoScreenshots)
	if err != nil {
		return err
	}
	d.OnOpen(d.redactor.Redact(d.start.url))
	for ended := false; !ended; {
		events := watched.Next(ctx)
		for _, e := range events {
			d.hear(watched, e)
		}
		d.events, ended = append(d.events, events...), events[len(events)-1].Kind == demonstration.Ended
		// What a click or a key is for shows in what comes of it, and typing is not told letter by letter.
		if slices.ContainsFunc(events, func(e demonstration.Event) bool {
			return e.Kind == demonstration.Seen || e.Kind == demonstration.Undone || e.Kind == demonstration.Ended
		}) {
			d.show(ctx, watched)
		}
	}
	// A second Ctrl-C would end the process. If the flow cannot be written, finish says so.
	ctx = context.WithoutCancel(ctx)
	if t := d.transcribe(); t.Steps != nil {
		_ = d.writeFlow(t)
	}
	d.events = append(d.events, watched.Finish(ctx)...)
	d.show(ctx, watched)
	// The recording is redacted as it is closed.
	for _, s := range d.transcribe().Secrets {
		d.redactor.Hide(s.Value)
	}
	return nil
}

func (d *demonstrator) hear(watched *browser.Demonstration, e demonstration.Event) {
	if e.Kind == demonstration.Acted || e.Kind == demonstration.Ended {
		// The page keeps a secret whose step is dropped. A few letters would mask ordinary words.
		const telling = 6
		if d.secret != nil && len(*d.secret) >= telling {
			d.redactor.Hide(*d.secret)
		}
		d.secret = nil
	}
	switch {
	case e.Kind == demonstration.Typed && d.secret != nil:
		*d.secret = e.Text
	case e.Kind == demonstration.Acted:
		if e.Input.Verb.Types() && transcript.SecretKind(e.Input) != "" {
			d.secret = new("")
		}
		watched.MaskTyping(d.secret != nil)
		if e.Input.Verb.Types() && challenge.AsksToSignIn(e.Input.Before) {
			d.window.NoteSignIn()
		}
		if !d.writer.CanSay(e.Input) {
			d.OnNote(lackOf(e.Input))
		}
	case e.Kind == demonstration.Alerted:
		d.OnNote("the page said: " + d.redactor.Redact(e.Text))
	case e.Note != nil:
		d.OnNote("downloaded " + e.Note.Text)
	}
}

// lackOf says why what the person pointed at gave no step.
func lackOf(pointed demonstration.Input) string {
	switch {
	case pointed.Table:
		return "found no table or list there that a step can name; choose Table again, and click one of its rows"
	case pointed.Verb == step.Read:
		return "found no label that leads to a value there; choose Read again, and click a field, a cell or a value that has a label"
	}
	return "found nothing there to check; choose Check again, and click some words or a field"
}

func (d *demonstrator) transcribe(variables ...string) transcript.Transcript {
	return d.writer.Write(demonstration.Intent(d.events, d.writer.CanSay), variables...)
}

func (d *demonstrator) show(ctx context.Context, watched *browser.Demonstration) {
	steps, status := d.transcribe().Steps, ""
	var texts []string
	for i, s := range steps {
		steps[i].Text = journal.NewAddressRedactor().Redact(s.Text)
		texts, status = append(texts, s.Text), fmt.Sprintf("%d. %s", i+1, steps[i].Text)
	}
	if !slices.Equal(texts, d.shown) {
		d.shown = texts
		d.OnSteps(steps)
		watched.Show(ctx, status)
	}
}

// finish writes the flow, asks for its variables and journals the run.
func (d *demonstrator) finish(ctx context.Context, failure error) (journal.Result, error) {
	t := d.transcribe()
	if failure == nil && len(t.Steps) == 0 {
		failure = errors.New("no step was recorded, so no flow was written; do the task in the tab that errand opens, and then close that tab")
	}
	if failure != nil {
		d.record.failOn(errors.Join(d.record.AddAt(journal.Event{Kind: journal.Started, Task: d.taskOf(t)}, d.began), d.record.Add(neverBegan(ctx, failure))))
		return d.record.conclude(""), nil
	}
	unwritten := d.writeFlow(t)
	_, unsaved := d.saveSignIn(ctx)
	unsaved = errors.Join(unsaved, d.keepSecrets(ctx, t.Secrets))
	_ = d.Close() // the person may have closed it
	if variables := d.Variables(slices.DeleteFunc(slices.Clone(t.Values), func(v transcript.Value) bool { return v.IsVariable })); len(variables) > 0 {
		t = d.transcribe(variables...)
		unwritten = d.writeFlow(t)
	}
	if unwritten != nil {
		unwritten = fmt.Errorf(`%w; the run has the steps, so "errand flow save %s FILE" writes them elsewhere`, unwritten, d.record.writer.ID)
	}
	if unsaved != nil {
		d.OnNote(unsaved.Error())
	}
	d.record.failOn(d.journal(t))
	d.record.failOn(d.record.writer.Flush())
	d.record.failOn(d.record.hideLateSecrets())
	return d.record.conclude(d.client.settings.Dataset), unwritten
}

func (d *demonstrator) taskOf(t transcript.Transcript) *journal.Task {
	started := &journal.Task{Query: cmp.Or(t.Task(), "A demonstration with no steps"), URL: t.Start, App: d.start.app, Type: strings.TrimSuffix(filepath.Base(d.Path), filepath.Ext(d.Path)), Vars: map[string]string{}}
	for _, v := range t.Values {
		if v.IsVariable {
			started.Vars[v.Name] = v.Text
		}
	}
	for _, s := range t.Steps {
		for name, value := range started.Vars {
			variable := "{{" + name + "}}"
			s.Text = strings.NewReplacer(`"`+variable+`"`, task.Quote(value), variable, task.Quote(value)).Replace(s.Text)
		}
		started.Steps = append(started.Steps, s.Text)
	}
	return started
}

func (d *demonstrator) writeFlow(t transcript.Transcript) error {
	// The steps name their secrets already, and masking those again would spoil any word that is like one.
	return journal.NewJournal(journal.NewAddressRedactor(), func(started journal.Event) error {
		content := flow.Repeating([]journal.Event{started})
		_, err := writeFlow(content, d.Path)
		return err
	}).Add(journal.Event{Kind: journal.Started, Task: d.taskOf(t)})
}

// keepSecrets stores the new secrets, each for the host that it was typed on, so that the flow can be run at once.
func (d *demonstrator) keepSecrets(ctx context.Context, secrets []transcript.Secret) (err error) {
	for _, s := range secrets {
		switch _, known := d.writer.Known[s.Name]; {
		case known:
		case s.Expires:
			d.OnNote(fmt.Sprintf(`{{secret.%s}} stands for a code that works only once; give errand its setup key with "errand secrets set %[1]s --totp"`, s.Name))
		case d.client.settings.ForgetSignIns || s.Host == "":
			d.OnNote(fmt.Sprintf(`{{secret.%s}} is not stored; before you run the flow, run "errand secrets set %[1]s"`, s.Name))
		default:
			if failure := d.client.SetSecret(ctx, Secret{Name: s.Name, Sites: []string{s.Host}}, s.Value); failure != nil {
				err = errors.Join(err, fmt.Errorf(`could not store {{secret.%s}}: %w; store it with "errand secrets set %[1]s"`, s.Name, failure))
				continue
			}
			d.OnNote(fmt.Sprintf(`{{secret.%s}} is stored, encrypted and for %s alone; "errand secrets rm %[1]s" removes it`, s.Name, s.Host))
		}
	}
	return err
}
