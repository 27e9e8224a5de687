package rules

import (
	"fmt"
	"slices"

	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// ForModel implements [planner.BlockPlanner].
func (p *Planner) ForModel() planner.BlockPlanner {
	other := New()
	other.Access, other.byModel = p.Access, true
	return other
}

// onThePage are the intents that a model's steps may have. Those that reach files, passwords, permissions or the network are the user's alone.
var onThePage = []grammar.Intent{
	grammar.Click, grammar.DoubleClick, grammar.RightClick, grammar.Hover, grammar.Drag, grammar.Open, grammar.Do, grammar.Rename, grammar.Submit,
	grammar.Type, grammar.Set, grammar.SetAll, grammar.Append, grammar.Clear, grammar.Replace, grammar.Press, grammar.Pick, grammar.Choose, grammar.Unchoose,
	grammar.Check, grammar.Uncheck, grammar.Toggle, grammar.Scroll, grammar.ScrollTo, grammar.Back, grammar.Reload, grammar.Pause, grammar.Locate,
	grammar.Read, grammar.ReadTable, grammar.Expect, grammar.Await, grammar.Nothing, grammar.Accept, grammar.Dismiss, grammar.Close,
	grammar.Search, grammar.Filter, grammar.Sort, grammar.Create, grammar.Insert, grammar.NewLine, grammar.Format, grammar.SelectText, grammar.PlaceCaret,
	grammar.SwitchTab, grammar.CloseTab, grammar.Download, grammar.DownloadAll,
}

func refuseForModel(readings []grammar.Parsed) (err error) {
	grammar.Walk(readings, func(c grammar.Command) {
		if !slices.Contains(onThePage, c.Intent) {
			err = fmt.Errorf("%q is not allowed in steps; use the other actions for it", c.Intent)
		}
	})
	return err
}
