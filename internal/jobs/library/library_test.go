package library

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/engine/flow"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newLibrary(t *testing.T) *Library {
	t.Helper()
	client, err := engine.New(t.Context(), config.Settings{Home: t.TempDir(), Dataset: t.TempDir(), Key: strings.Repeat("0123456789abcdef", 2)})
	must(t, err)
	t.Cleanup(func() { _ = client.Close() })
	l := New(t.Context(), client, queue.New(client, queue.Options{}))
	t.Cleanup(l.Close)
	return l
}

func add(t *testing.T, l *Library, text string) SavedFlow {
	t.Helper()
	saved, err := l.Add(t.Context(), FlowSource{Flow: text})
	must(t, err)
	return saved
}

const order = "# Ours\nurl: http://127.0.0.1:1\ntask: |\n  Type {{name}} into Customer\n  Click Order\nvars: {name: Ada}\n"

func TestNoSecretIsStored(t *testing.T) {
	ctx, l := t.Context(), newLibrary(t)
	must(t, l.client.SetSecret(ctx, engine.Secret{Name: "desk"}, "kept-in-the-store"))
	for _, c := range []struct{ text, secret, stays string }{
		{"task: Sign in as ada with password horse-9", "horse-9", "{{secret.password}}"},
		{"task: |\n  Type {{secret.password}} into Password\n  Type horse-9 into New password", "horse-9", "{{secret.password2}} into New"},
		{"task: Type {{password}} into Box for {{who}}\nvars: {password: horse-9, who: Ada}", "horse-9", "who: Ada"},
		{"task: Type {{code}} into Password\nvars: {code: horse-9}", "horse-9", "{{code}}"},
		{"task: Click Go\nurl: http://ada:horse-9@127.0.0.1:1/", "horse-9", "ada:{{secret."},
		{"task: Type kept-in-the-store into Note", "kept-in-the-store", "{{secret."},
	} {
		saved := add(t, l, c.text)
		row, err := l.store.Flow(ctx, saved.ID)
		must(t, err)
		if !saved.SecretsRemoved || strings.Contains(row.Name+row.Text, c.secret) || !strings.Contains(row.Text, c.stays) {
			t.Errorf("%q is stored as %q, named %q", c.text, row.Text, row.Name)
		}
	}
	edited, err := l.Edit(ctx, add(t, l, order).ID, FlowEdit{Task: new(`Type "horse-9" into Password`)})
	must(t, err)
	if want := []FlowVariable{{Name: "secret.password", Secret: true}}; !edited.SecretsRemoved || !reflect.DeepEqual(edited.Variables, want) {
		t.Errorf("an edit gave %+v", edited)
	}
}

func TestAFileIsKeptAsItWasWritten(t *testing.T) {
	ctx, l := t.Context(), newLibrary(t)
	first := add(t, l, order)
	second, err := l.Add(ctx, FlowSource{File: []byte("\xef\xbb\xbf" + order)})
	must(t, err)
	if second.Name != first.Name+" (2)" {
		t.Errorf("the names are %q and %q", first.Name, second.Name)
	}
	_, err = l.Edit(ctx, second.ID, FlowEdit{Name: new("Order"), Task: &second.Task})
	must(t, err)
	if row, _ := l.store.Flow(ctx, second.ID); row.Text != order || row.Name != "Order" {
		t.Errorf("got %+v", row)
	}
	if _, err := l.Edit(ctx, first.ID, FlowEdit{Name: new("order")}); !errors.Is(err, queue.ErrConflict) {
		t.Errorf("a name that is taken gave %v", err)
	}
	if _, err := l.Edit(ctx, second.ID, FlowEdit{Task: new("Click Go"), Revision: second.Revision}); !errors.Is(err, queue.ErrConflict) {
		t.Errorf("an edit of an old revision gave %v", err)
	}
	for _, from := range []FlowSource{{}, {Flow: "name,age\nAda,3"}, {Flow: order, Run: "x"}, {Flow: order, Name: "a\nb"}} {
		if _, err := l.Add(ctx, from); !errors.Is(err, engine.ErrUsage) {
			t.Errorf("%+v gave %v", from, err)
		}
	}
}

func TestCheckMarksEachLineThatCannotBeRead(t *testing.T) {
	l := newLibrary(t)
	steps := "Type Ada Lovelace into First name\nFrobnicate thoroughly\n\nType {{secret.pin}} into {{box}}\nWibble wobble\nType horse-9 into Password\nChoose High from Priority"
	report, err := l.Check(t.Context(), add(t, l, order).ID, FlowEdit{Task: &steps})
	must(t, err)
	if len(report.Mistakes) != 2 || report.Mistakes[0].Line != 2 || report.Mistakes[1].Line != 5 {
		t.Errorf("the mistakes are %+v", report.Mistakes)
	}
	if want := []flow.Literal{{Text: "Ada Lovelace", Name: "first_name"}, {Text: "High", Name: "priority"}}; !reflect.DeepEqual(report.Literals, want) {
		t.Errorf("the literals are %+v", report.Literals)
	}
	report, err = l.Check(t.Context(), add(t, l, order).ID, FlowEdit{Task: new("Click Go\nFor each row:\nClick it")})
	if err != nil || len(report.Mistakes) != 1 || report.Mistakes[0].Line != 2 {
		t.Errorf("a loop with no steps gave %+v, %v", report.Mistakes, err)
	}
}

func TestARunDoesTheFlowAsItIsThen(t *testing.T) {
	ctx, l := t.Context(), newLibrary(t)
	saved := add(t, l, order)
	_, err := l.Edit(ctx, saved.ID, FlowEdit{Vars: queue.Vars{"name": "Bob"}})
	must(t, err)
	r, err := l.queue.Submit(ctx, queue.Request{SavedFlow: saved.ID}, "")
	must(t, err)
	if saved, err = l.Get(ctx, saved.ID); err != nil || saved.LastRun == nil || saved.LastRun.ID != r.ID || !strings.Contains(r.Title, "Bob") {
		t.Errorf("the run is %q, and the flow %+v: %v", r.Title, saved, err)
	}

	other := newLibrary(t)
	if copied, err := other.store.CopyFrom(ctx, l.store, func(int, int) {}); err != nil || copied.Flows != 1 {
		t.Errorf("copying the home gave %+v, %v", copied, err)
	}

	must(t, l.Remove(ctx, saved.ID))
	if _, err := l.Get(ctx, saved.ID); !errors.Is(err, store.ErrNoSuchFlow) {
		t.Errorf("a flow that was removed gave %v", err)
	}
	if _, err := l.queue.Submit(ctx, queue.Request{SavedFlow: saved.ID}, ""); !errors.Is(err, engine.ErrUsage) {
		t.Errorf("a run of it gave %v", err)
	}
}
