//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// delivery is how long the server waits, off the clock, for a change that a tool did not wait for.
const delivery = 5 * time.Second

// arrive has the tool on a page, off the clock.
func (t *turn) arrive(ctx context.Context, page string) (v *visit, snapshot string, err error) {
	if err := t.ready(ctx); err != nil {
		return nil, "", err
	}
	v = t.site.visit(page, false)
	snapshot, err = t.driver.open(ctx, v.url)
	return v, snapshot, err
}

// steps times some steps. The last one's text must show the result, and the server must get the change.
func (t *turn) steps(ctx context.Context, id string, v *visit, result, change string, steps ...step) error {
	_, err := t.measure(ctx, id, func() (text string, err error) {
		for i := 0; i < len(steps) && err == nil; i++ {
			text, err = t.driver.step(ctx, steps[i])
		}
		return text, err
	}, func(text string) error {
		err := errors.Join(shows(text, result), v.received(ctx, change, delivery))
		if err == nil && steps[0].whole {
			return shows(text, v.last)
		}
		return err
	})
	return err
}

// clicking bookmarks items: two at the top of the page, and one in the middle of the table.
func clicking(page string) func(context.Context, *turn) error {
	return func(ctx context.Context, t *turn) error {
		v, snapshot, err := t.arrive(ctx, page)
		for _, click := range []struct {
			kind string
			nth  int
		}{{"click", 0}, {"whole", 1}, {"far", 500}} {
			if id := click.kind + "-" + page; err == nil && t.wants(id) {
				var a action
				if a, err = aim(t.driver, snapshot, action{Verb: "click", role: "button", name: "Bookmark"}, click.nth); err == nil {
					item := firstItem + click.nth
					err = t.steps(ctx, id, v, fmt.Sprintf("Marked item %d.", item), fmt.Sprint("mark ", item), step{[]action{a}, click.kind == "whole"})
				}
			}
		}
		return err
	}
}

func formActions() (actions []action) {
	for i, name := range formFields {
		actions = append(actions, action{Verb: "fill", role: "textbox", name: name, Value: formValues[i]})
	}
	return append(actions,
		action{Verb: "select", role: "combobox", name: "Country", Value: "Norway"},
		action{Verb: "check", role: "checkbox", name: "Newsletter"},
		action{Verb: "click", role: "button", name: "Save"})
}

const formSaved = "Your details are saved."

// formChange is what the server gets of the ten actions.
var formChange = strings.Join(formValues, "|") + "|Norway|on"

// filling does the form's ten actions as a step each, and then as one step.
func filling(name string) func(context.Context, *turn) error {
	return func(ctx context.Context, t *turn) error {
		for id, size := range map[string]int{name: 1, name + "-at-once": 10} {
			if !t.wants(id) && (size > 1 || !t.wants("memory-form")) {
				continue
			}
			v, snapshot, err := t.arrive(ctx, "form")
			actions := formActions()
			for i := 0; i < len(actions) && err == nil; i++ {
				actions[i], err = aim(t.driver, snapshot, actions[i], 0)
			}
			if err != nil {
				return err
			}
			var steps []step
			for some := range slices.Chunk(actions, size) {
				steps = append(steps, step{actions: some})
			}
			if err := t.steps(ctx, id, v, formSaved, formChange, steps...); err != nil {
				return err
			}
		}
		t.record("memory-form", ownMemory(t.driver.pid()))
		return nil
	}
}

// thinking is the time between seeing a page and clicking, in which a page that polls is seen to do so.
const thinking = time.Second

// awaiting clicks a button whose result comes from a slow request.
func awaiting(ctx context.Context, t *turn) error {
	for _, c := range []struct{ id, page string }{{"slow", "quote"}, {"slow-polling", "polling"}, {"slow-told", "quote"}} {
		if !t.wants(c.id) {
			continue
		}
		v, snapshot, err := t.arrive(ctx, c.page)
		if err != nil {
			return err
		}
		a, err := aim(t.driver, snapshot, action{Verb: "click", role: "button", name: "Calculate"}, 0)
		if err != nil {
			return err
		}
		if pause(ctx, thinking); c.id == "slow-told" {
			a.Awaits = "The postage is" // not all of it, as agent-browser prints what it waited for
		}
		if err := t.steps(ctx, c.id, v, v.quote, "quote", step{actions: []action{a}}); err != nil {
			return err
		}
	}
	return nil
}
