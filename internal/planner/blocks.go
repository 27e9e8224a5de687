package planner

import (
	"context"
	"errors"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/grammar"
)

// BlockPlanner is a Planner that also tests conditions and goes through lists. The agent runs the steps that those own.
// Like Plan, each method is called in the order of the steps, before the first action.
type BlockPlanner interface {
	Planner
	Condition(*grammar.Condition) Condition
	// BeginLoop and EndLoop enclose the steps of a loop.
	BeginLoop(grammar.Control) Loop
	EndLoop()
	// ForModel returns a planner for steps that a model wrote. It knows nothing of the task's own, and declines what only a user may ask for.
	ForModel() BlockPlanner
}

// Condition reports whether it holds now, and what shows that. It fails if the page shows neither it nor its opposite.
type Condition func(context.Context, Executor) (holds bool, evidence string, err error)

// Loop finds the items that some steps are done for.
type Loop interface {
	// Items lists them all before the first is done, so that what the steps change cannot add any. It also says what they are.
	Items(context.Context, Executor) (items []journal.Item, what string, err error)
	// Enter makes an item the one that "it" means. It returns ErrNoLongerFits for one that has left the loop's filter.
	Enter(ctx context.Context, executor Executor, index int) error
	// Leave comes after an item's steps, and fails if they have left something half done.
	Leave(context.Context, Executor) error
	// End comes after the last item. If the loop was completed, it makes sure that the rows still hold what was entered.
	// With goBack, it returns to the list.
	End(ctx context.Context, executor Executor, completed, goBack bool) error
	// Goal words a step for a Solver, which knows nothing of the loop.
	Goal(step string) string
	// IsOthers reports whether an element is part of another item than the current one.
	IsOthers(*page.Element) bool
}

// What a Loop may find.
var (
	ErrNoLongerFits = errors.New("it has changed, and no longer fits the loop")
	// ErrNoLoop says that words such as "Archive all invoices" are one step on this page.
	ErrNoLoop = errors.New("the step is no loop")
)
