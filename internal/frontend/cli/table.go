package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/export/table"
)

// read reads the batch's table, and checks that its results can be written. Given has the values that all rows share.
func (b *batch) read(ctx context.Context, request engine.Request, given map[string]string) (err error) {
	const slowToRead = 100 << 10
	if info, err := os.Stat(b.flags.each); err == nil && info.Size() > slowToRead {
		b.status("Reading " + b.flags.each)
	}
	b.table, err = interruptibly(ctx, func() (table.Table, error) {
		return b.flags.flow.ReadTable(request, engine.TableSource{
			Name: b.flags.each, Names: b.flags.flow.Names(), Given: given, Dates: table.DateOrder(b.flags.dates),
			Read: func(wanted []string) (table.Table, error) { return table.Read(b.flags.each, wanted) },
		})
	})
	if err != nil {
		return err
	}
	if b.table.Units > 0 {
		b.stderr.line(fmt.Sprintf("Line %d is a row of units, and is passed over.", b.table.Units))
	}
	if b.rows = make([]engine.Row, len(b.table.Rows)); b.flags.out == "" {
		return nil
	}
	in, _ := os.Stat(b.flags.each)
	if out, err := os.Stat(b.flags.out); err == nil && os.SameFile(in, out) {
		return errors.New("--out is the table that --each reads, and would overwrite it; choose another name")
	}
	return table.CheckWritable(b.flags.out)
}

// work is the batch as the engine takes it.
func (b *batch) work(request engine.Request) engine.Batch {
	source, _ := filepath.Abs(b.flags.each) // it has just been read
	work := engine.Batch{
		Name: b.flags.name, Request: request, Source: source, Similar: engine.Similar(b.flags.similar),
		Parallel: b.flags.parallel, Timeout: time.Duration(b.flags.timeout), OnRow: b.follow, OnPause: b.pause, OnCheck: b.checked,
	}
	work.AddRows(b.table)
	return work
}
