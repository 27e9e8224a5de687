package guide

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"strings"
	"sync"

	"github.com/errand/errand/internal/core/page"
)

var (
	//go:embed guide.html
	layout string
	//go:embed guide.css
	styles string
)

var document = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("guide").Funcs(template.FuncMap{
		"styles": func() template.CSS { return template.CSS(styles) },
		"number": func(index int) int { return index + 1 },
		"figure": figureOf,
	}).Parse(layout))
})

// figure is a picture as the page shows it. The styles zoom and highlight, so that a phone can be shown less of it than a desk.
type figure struct {
	Source template.HTMLAttr
	Boxes  template.CSS
	Alt    string
	Ringed bool
}

func figureOf(p *Picture, alt string) (figure, error) {
	content, err := p.png()
	var boxes strings.Builder
	add := func(name string, b page.Box) {
		fmt.Fprintf(&boxes, "--%[1]s-x:%.0[2]f;--%[1]s-y:%.0[3]f;--%[1]s-w:%.0[4]f;--%[1]s-h:%.0[5]f;", name, b.X, b.Y, b.Width, b.Height)
	}
	add("page", p.Page)
	add("whole", p.whole())
	add("near", p.near())
	add("close", p.close())
	if p.Ring != nil {
		add("ring", *p.Ring)
	}
	// Both are made of numbers and base64 alone.
	source := `src="data:image/png;base64,` + base64.StdEncoding.EncodeToString(content) + `"`
	return figure{Source: template.HTMLAttr(source), Boxes: template.CSS(boxes.String()), Alt: alt, Ringed: p.Ring != nil}, err
}

// HTML returns the guide as one page that needs no other file, and has no script.
func (g Guide) HTML() ([]byte, error) {
	if err := g.Check(); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err := document().Execute(&out, g)
	return out.Bytes(), err
}
