package errand

import (
	"context"
	"time"

	"github.com/errand/errand/internal/engine"
)

// Batch is one task, done once for each of some rows. Given again, it does only the rows that are still to do.
type Batch struct {
	// Request is what all rows share. With its Force or ResetExecuted, every row is done anew.
	Request Request
	// Name, if set, is the same for each attempt, so that errand can tell when the task has been edited between two.
	Name string
	// Rows hold variables, which win over the request's. An empty one leaves its field alone.
	Rows []map[string]string
	// Details, if there are any, are parallel to Rows. Source names their table, as a file's full path does.
	Details []RowDetails
	Source  string
	// Similar says what a row is that has the variables of an earlier one, and differs in its other cells.
	// By default errand goes by the two tables, and refuses the batch if they do not tell.
	Similar Similar
	// Parallel is how many rows are done at a time. Default: 4.
	Parallel int
	// Timeout bounds each row. Default: no limit.
	Timeout time.Duration
	// OnRow is told of each row as it ends, one at a time.
	OnRow func(index int, row Row)
	// OnPause is told, in turn with OnRow, how long the rows wait because the server has answered 429.
	OnPause func(time.Duration)
}

type (
	// Row is what came of one row of a batch. It embeds the row's [Result], which has no Status if the batch stopped before it.
	// Earlier says that the result is that of an earlier attempt, and Secrets names the variables that held passwords.
	Row = engine.Row
	// RowDetails is what a table says of a row besides its variables. Others has the cells that fill no variable, by column.
	// By variable, Meanings has a date or a number as 2031-10-15 or 1234.5, and Shown what a workbook displays.
	RowDetails = engine.RowDetails
	// RowError is the error of a row whose values the task cannot take. It has the row's Index, and wraps Err.
	RowError = engine.RowError
	// Similar is a value of [Batch.Similar].
	Similar = engine.Similar
)

// A similar row is a new one, or the earlier one after an edit.
const (
	SimilarIsNew  = engine.SimilarIsNew
	SimilarIsSame = engine.SimilarIsSame
)

// DefaultParallel is how many rows of a batch are done at a time.
const DefaultParallel = engine.DefaultParallel

// RunBatch checks every row, and then does those that are still to do. It stops early for a row that needs a person,
// and for a server that asks for too long a pause.
// A row that fails is not an error; an error means that the batch could not start or go on.
func (c *Client) RunBatch(ctx context.Context, batch Batch) ([]Row, error) {
	return c.engine.RunBatch(ctx, engine.Batch{
		Request: batch.Request.forEngine(), Name: batch.Name, Rows: batch.Rows, Details: batch.Details, Source: batch.Source,
		Similar: batch.Similar, Parallel: batch.Parallel, Timeout: batch.Timeout, OnRow: batch.OnRow, OnPause: batch.OnPause,
	})
}
