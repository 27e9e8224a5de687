package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/export/junit"
	"github.com/errand/errand/internal/export/table"
	"github.com/errand/errand/internal/platform/config"
)

// batch is a flow's run over a table, as far as it has got.
type batch struct {
	*program
	flags *flowFlags
	table table.Table
	rows  []engine.Row
	// secrets are the variables that some row has shown to be passwords.
	secrets []string
	// ended counts the rows by outcome, and fresh those that this attempt has done.
	ended map[string]int
	fresh int
	// start is the command's, and began when its rows had been checked.
	start, began time.Time
	// nextSave is when the reports are due, and told when a status was last shown.
	nextSave, told time.Time
}

func (p *program) runBatch(ctx context.Context, s config.Settings, flags *flowFlags, request engine.Request, given map[string]string) (err error) {
	b := &batch{program: p, flags: flags, ended: map[string]int{}, start: time.Now(), began: time.Now()}
	if err := b.read(ctx, request, given); err != nil {
		return usageError{err}
	}
	work := b.work(request)
	defer context.AfterFunc(ctx, func() {
		_, _ = fmt.Fprintln(p.stderr.out, "\nFinishing the rows in hand; Ctrl-C again ends them at once.")
	})()
	err = p.withClient(ctx, s, func(client *engine.Client) error { return p.doRows(ctx, client, flags, work) })
	if bad, ok := errors.AsType[*engine.RowError](err); ok {
		return usageError{fmt.Errorf("%s, line %d: %w", flags.each, b.table.Rows[bad.Index].Line, bad.Err)}
	} else if len(b.ended) > 0 {
		err = errors.Join(err, b.save(true))
	}
	if err != nil {
		return err
	}
	return b.conclude(ctx)
}

func (b *batch) follow(i int, row engine.Row) {
	b.rows[i], b.secrets = row, slices.Compact(slices.Sorted(slices.Values(append(b.secrets, row.Secrets...))))
	b.ended[engine.OutcomeOf(row)]++
	if row.Error != nil {
		b.stderr.line(fmt.Sprintf("%s line %d: %s", b.stderr.tick(false), b.table.Rows[i].Line, hang("  ", printable(*row.Error))))
	}
	if row.Earlier {
		return
	}
	b.fresh++
	if b.stderr.width > 0 {
		b.stderr.meanwhile("", b.bar())
	}
	// The store has every outcome, so a kill between two writes loses none.
	if now := time.Now(); now.After(b.nextSave) {
		if b.stderr.width == 0 {
			b.stderr.line(b.bar())
		}
		_ = b.save(false) // the last one tells
		// The reports of a long table take seconds, and must leave most of the time to the rows.
		b.nextSave = time.Now().Add(max(statusEvery, 20*time.Since(now)))
	}
}

// statusEvery is the least time between two lines of progress, where one cannot take the place of the last.
const statusEvery = 2 * time.Second

// checked tells how far the check of a long table has got.
func (b *batch) checked(rows int) {
	const many = 1000
	b.began = time.Now()
	switch total := len(b.rows); {
	case total < many && time.Since(b.start) < statusEvery:
	case rows == total:
		b.status(fmt.Sprintf("Checked %s; looking for any that were done before, and starting", journal.Count(total, "row")))
	case b.stderr.width > 0 || time.Since(b.told) > statusEvery:
		b.status(fmt.Sprintf("Checking the rows: %d of %d", rows, total))
	}
}

func (b *batch) status(text string) {
	if b.told = time.Now(); b.stderr.width > 0 {
		b.stderr.meanwhile("", text)
	} else {
		b.stderr.line(oneLine(text) + "…")
	}
}

func (b *batch) pause(length time.Duration) {
	b.stderr.line(fmt.Sprintf("The server has had too many requests (429), so all rows wait for %s; Ctrl-C stops the batch.", length))
}

func (b *batch) bar() string {
	const width = 20
	done, total := 0, len(b.rows)
	for _, n := range b.ended {
		done += n
	}
	left := time.Since(b.began) / time.Duration(b.fresh) * time.Duration(total-done)
	return fmt.Sprintf("[%-*s] %d/%d, %s left", width, strings.Repeat("=", width*done/total), done, total, left.Round(time.Second))
}

// save writes the reports. Until the last, a row without an outcome may be in progress.
func (b *batch) save(last bool) (err error) {
	if b.flags.out+b.flags.junit == "" {
		return nil
	}
	var cells [][]string
	var cases []junit.Case
	for i, row := range b.rows {
		given := engine.MaskedCells(b.table.Columns, b.table.Rows[i], b.secrets)
		c := wholeCase(b.flags.name, fmt.Sprintf("line %d", b.table.Rows[i].Line), row.Result)
		outcome := engine.OutcomeOf(row)
		if row.Status == "" && !last {
			outcome, c.Skipped = "pending", "it had not ended when this report was written"
		}
		cells, cases = append(cells, append(given, outcome, c.Output, c.Failure, row.ID)), append(cases, c)
	}
	if b.flags.out != "" {
		err = table.Write(b.flags.out, engine.WithResultColumns(b.table.Columns), cells)
	}
	if b.flags.junit != "" {
		err = errors.Join(err, junit.Write(b.flags.junit, b.flags.name, cases))
	}
	return err
}

func (b *batch) conclude(ctx context.Context) error {
	summary, status, exit := "", journal.Failed, error(exitFailed)
	counts := map[string]int{}
	for _, row := range b.rows {
		counts[engine.OutcomeOf(row)]++
	}
	for _, outcome := range []string{"succeeded", "failed", "uncertain", "needs_input", "cancelled", "running", "not run"} {
		if counts[outcome] > 0 {
			summary += fmt.Sprintf(" · %d %s", counts[outcome], outcome)
		}
	}
	switch {
	case counts["succeeded"] == len(b.rows):
		status, exit = journal.Succeeded, nil
	case ctx.Err() != nil:
		status, exit = journal.Cancelled, exitInterrupted
	case counts["needs_input"] > 0:
		status, exit = journal.NeedsInput, exitNeedsPerson
	}
	headline := headlines[status]
	b.stderr.line(b.stderr.paint(headline.style, headline.words+" "+duration(time.Since(b.start))) + b.stderr.paint(dim, " · "+journal.Count(len(b.rows), "row")+summary))
	if earlier := len(b.rows) - counts["not run"] - b.fresh; earlier > 0 {
		b.stderr.line(fmt.Sprintf("  An earlier attempt had got to %s, which this one left alone; --force does every row anew.", journal.Count(earlier, "row")))
	}
	if b.flags.json {
		return errors.Join(b.printJSON(struct {
			Status journal.Status `json:"status"`
			Rows   []engine.Row   `json:"rows"`
		}{status, b.rows}), exit)
	}
	for i := 0; i < len(b.rows) && b.flags.out == ""; i++ {
		if answer := engine.AnswerOf(b.rows[i].Result); answer != "" {
			b.stdout.line(fmt.Sprintf("line %d: %s", b.table.Rows[i].Line, oneLine(answer)))
		}
	}
	return exit
}
