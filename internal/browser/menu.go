package browser

import (
	"context"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// choose picks from a native list as a person does, so that the page hears of one change and none on the way.
func (m *PreparedAction) choose(ctx context.Context) error {
	if m.element.Type != "select" {
		return m.click(ctx)
	}
	position, err := script[int](ctx, m.target.world, "optionPosition", m.target.id, m.action.Value)
	if err != nil {
		return err
	}
	if position < 0 {
		return &journal.ActionabilityError{Target: fmt.Sprintf("option %q of %s", m.action.Value, m.action.Target), Problem: journal.Disabled}
	}
	if hasSystemMenu(m.tab.system(), m.element) {
		return m.chooseWithoutMenu(ctx)
	}
	if open, _ := script[bool](ctx, m.target.world, "isOpen", m.target.id); !open {
		if err := m.click(ctx); err != nil {
			return err
		}
	}
	if err = m.tab.press(ctx, "Home"); err == nil {
		err = m.tab.pressTimes(ctx, "ArrowDown", position)
	}
	if err != nil {
		return err
	}
	return m.tab.press(ctx, "Enter")
}

// hasSystemMenu reports whether an element opens a menu that no input of errand's can use or close.
func hasSystemMenu(system string, e *page.Element) bool {
	return system == "darwin" && e != nil && e.Type == "select"
}

func opensSystemMenu(system string, e *page.Element, key string) bool {
	return hasSystemMenu(system, e) && slices.Contains([]string{"ArrowUp", "ArrowDown", "Space", "F4"}, key)
}

func (m *PreparedAction) chooseWithoutMenu(ctx context.Context) error {
	refused, err := m.clickWithoutMenu(ctx, &m.action.Value)
	if refused {
		return fmt.Errorf("clicked %s, and the page did not let %q be chosen; if it shows a list of its own, click the option there", m.action.Target, m.action.Value)
	}
	return err
}

// clickWithoutMenu clicks a list, and chooses the option with this label, if one is given.
func (m *PreparedAction) clickWithoutMenu(ctx context.Context, label *string) (refused bool, err error) {
	if err := tell(ctx, m.target.world, "holdMenu", m.target.id, label); err != nil {
		return false, m.goneIfStale(err)
	}
	err = m.pressAndRelease(ctx)
	brief, cancel := context.WithTimeout(ctx, leavingPatience)
	defer cancel()
	chosen, unanswered := script[bool](brief, m.target.world, "releaseMenu")
	return err == nil && unanswered == nil && !chosen, err
}
