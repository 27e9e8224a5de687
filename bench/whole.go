//go:build linux

package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// The trials in this file run each tool as a process of its own, with a new browser.

// runScript runs one of peers/scripts.ts to its end.
func (t *turn) runScript(ctx context.Context, name string, v *visit) (string, error) {
	w, err := t.workplace(t.tool)
	if err != nil {
		return "", err
	}
	return output(ctx, w.command(ctx, t.node, filepath.Join(t.folder, "scripts.cjs"), name, v.url, t.browser, viewport))
}

func formTask() string {
	var steps []string
	for i, name := range formFields {
		steps = append(steps, fmt.Sprintf("Type %q into %s", formValues[i], name))
	}
	steps = append(steps, "Choose Norway from Country", "Check Newsletter", "Click Save", fmt.Sprintf("Verify that the page shows %q", formSaved))
	return strings.Join(steps, "\n")
}

func fillingAsProcess(ctx context.Context, t *turn) error {
	v := t.site.visit("form", false)
	_, err := t.measure(ctx, "form-process", func() (string, error) {
		if t.isErrand() {
			return t.runErrand(ctx, t.tool, nil, runArguments(v.url, formTask())...)
		}
		return t.runScript(ctx, "form", v)
	}, func(string) error { return v.received(ctx, formChange, delivery) })
	return err
}

func loadingAsProcess(ctx context.Context, t *turn) error {
	v := t.site.visit("table", false)
	_, err := t.measure(ctx, "load-table-process", func() (string, error) {
		if t.isErrand() {
			return t.runErrand(ctx, t.tool, nil, "snapshot", v.url, "--full", "--viewport", viewport)
		}
		return t.runScript(ctx, "snapshot", v)
	}, func(text string) error {
		for _, o := range t.site.contents["table"].Orders {
			if err := shows(text, o.name()); err != nil {
				return err
			}
		}
		return shows(text, v.last)
	})
	return err
}

// listing reads every page of the list as JSON.
func listing(ctx context.Context, t *turn) error {
	v, file := t.site.visit("list", false), filepath.Join(t.folder, t.name, "orders.json")
	if err := os.RemoveAll(file); err != nil {
		return err
	}
	_, err := t.measure(ctx, "list", func() (string, error) {
		if !t.isErrand() {
			return t.runScript(ctx, "list", v)
		}
		if _, err := t.runErrand(ctx, t.tool, nil, append(runArguments(v.url, "Read the table on every page"), "--out", file)...); err != nil {
			return "", err
		}
		written, err := os.ReadFile(file)
		return string(written), err
	}, func(text string) error { return hasOrders(text, t.site.contents["list"].Orders) })
	return err
}

func hasOrders(text string, orders []order) error {
	var records []map[string]string
	if err := json.Unmarshal([]byte(text), &records); err != nil {
		return err
	}
	if len(records) != len(orders) {
		return fmt.Errorf("%w: it read %d rows of %d", errMissed, len(records), len(orders))
	}
	for i, o := range orders {
		want := map[string]string{"Order": o.name(), "Customer": o.Customer, "Date": o.Date, "Total": o.Total, "Status": o.Status}
		if !maps.Equal(records[i], want) {
			return fmt.Errorf("%w: row %d is %v, and not %v", errMissed, i+1, records[i], want)
		}
	}
	return nil
}

// missing times a step that names no element, from the line of progress that begins it to the one that says that it failed.
func missing(ctx context.Context, t *turn) error {
	const task, cause = "Click Archive", `found no element for "Archive"`
	w, err := t.errandWorkplace(t.tool)
	if err != nil {
		return err
	}
	v := t.site.visit("form", false)
	cmd := w.command(ctx, t.binary, "run", "--evidence", "none", "--viewport", viewport, "--url", v.url, task)
	progress, err := cmd.StderrPipe()
	if pause(ctx, breather); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	var text string
	var began, failed time.Time
	for lines := bufio.NewScanner(progress); lines.Scan(); text += lines.Text() + "\n" {
		if lines.Text() == "1/1 "+task {
			began = time.Now()
		} else if strings.HasPrefix(lines.Text(), "✗ Failed") {
			failed = time.Now()
		}
	}
	_ = cmd.Wait() // it is meant to fail
	if began.IsZero() || failed.IsZero() || cmd.ProcessState.ExitCode() != 1 || !strings.Contains(text, cause) {
		return errors.Join(context.Cause(ctx), fmt.Errorf("%w: the step did not begin, and fail with %s: %s", errMissed, cause, tail(text)))
	}
	t.record("missing", milliseconds(failed.Sub(began)))
	return nil
}
