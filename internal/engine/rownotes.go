package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/errand/errand/internal/engine/rowmatch"
	"github.com/errand/errand/internal/store"
)

// rowNotes writes what later batches need to know of this one's rows: the task of each, and the records of its group.
// A note that changes is written before any row is sent. A new one must only be there before its own row is, so a long table need not wait for them all.
type rowNotes struct {
	store *store.Store
	// earlier has the notes from before this batch.
	earlier store.Lookup[string]
	// records are by group. A rehearsal has none, and notes nothing.
	records map[string][]*rowmatch.Record
}

// notesAtOnce keeps a transaction short, as the first row's journal waits for each.
const notesAtOnce = 1000

func groupNote(group string) string { return "rows " + group }

// keepRecords takes the records of all groups, and writes those of the known ones that have changed.
func (n *rowNotes) keepRecords(ctx context.Context, records map[string][]*rowmatch.Record, known []string) error {
	n.records = records
	changed := map[string]string{}
	for _, group := range known {
		earlier, err := n.earlier(groupNote(group))
		if err != nil {
			return err
		}
		if note := rowmatch.Encode(records[group]); note != earlier {
			changed[groupNote(group)] = note
		}
		delete(records, group)
	}
	return n.store.SetNotes(ctx, changed)
}

// write writes the notes that some rows still lack.
func (n *rowNotes) write(ctx context.Context, rows []batchRow) error {
	if n.records == nil {
		return nil
	}
	for some := range slices.Chunk(rows, notesAtOnce) {
		notes := map[string]string{}
		for i := range some {
			row := &some[i]
			if row.taskNote != "" {
				notes[row.taskNote], row.taskNote = row.task, ""
			}
			if records, lacking := n.records[row.group]; lacking {
				notes[groupNote(row.group)] = rowmatch.Encode(records)
				delete(n.records, row.group)
			}
		}
		// To cancel a statement is to interrupt the connection, which the first row's journal shares.
		if err := cmp.Or(n.store.SetNotes(context.WithoutCancel(ctx), notes), context.Cause(ctx)); err != nil {
			return err
		}
	}
	return nil
}
