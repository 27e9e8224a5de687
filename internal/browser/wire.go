package browser

import (
	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

// wire is Wire of script/wire.ts: a frame's items in document order. Reading takes from the front of its lists.
type wire struct {
	Numbers []int32  `json:"numbers"`
	Texts   []string `json:"texts"`
	Roles   []string `json:"roles"`
}

// Items that are no elements: a subtree that is sent in full, and some that are as they were.
const (
	newSubtree     = "subtree"
	cachedSubtrees = "cached"
)

func take[T any](list *[]T, n int) []T {
	front := (*list)[:n:n]
	*list = (*list)[n:]
	return front
}

// next reads an item into an element, and returns its id and how deep it lies.
func (w *wire) next(e *page.Element) (id, depth int) {
	head := take(&w.Numbers, 9)
	e.Role, e.State = w.Roles[head[2]], page.State(head[3])
	e.Box = page.Box{X: float64(head[4]), Y: float64(head[5]), Width: float64(head[6]), Height: float64(head[7])}
	details := head[8]
	if details&1 != 0 {
		e.Level = int(take(&w.Numbers, 1)[0])
	}
	for _, text := range [...]*string{&e.Name, &e.Text, &e.Value, &e.Type, &e.Href, &e.Hints, &e.TestID} {
		if details >>= 1; details&1 != 0 {
			*text = take(&w.Texts, 1)[0]
		}
	}
	for _, list := range [...]*[]string{&e.Aliases, &e.Options, &e.OptionLabels, &e.OptionValues} {
		if details >>= 1; details&1 != 0 {
			// A copy, or one short list would keep all the texts' headers alive.
			*list = append([]string(nil), take(&w.Texts, int(take(&w.Numbers, 1)[0]))...)
		}
	}
	if details>>1&1 != 0 {
		texts := take(&w.Texts, int(take(&w.Numbers, 1)[0]))
		e.Notation = &page.Notation{InputMode: texts[0], Step: texts[1], Mark: english.DecimalMark(texts[2])}
	}
	return int(head[0]), int(head[1])
}
