package main

import (
	"bytes"
	"context"
	"encoding/gob"
	"os"
	"path/filepath"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

// frame is the page after a set-up command. All are kept, since the locator knows what each action brought up.
// It is stored as a gob, because a snapshot's JSON leaves out parts that the rules read.
type frame struct {
	Screen, URL, Title, Document, Selection, Caret string

	Status   int
	Mark     english.DecimalMark
	Viewport page.Box
	Elements []*page.Element
	Prompt   *page.Prompt
	Tabs     []page.Tab
}

func frameOf(screen string, s *page.Snapshot) frame {
	return frame{screen, s.URL, s.Title, s.Document, s.Selection, s.Caret, s.Status, s.Mark, s.Viewport, s.Elements, s.Prompt, s.Tabs}
}

func (f frame) snapshot() *page.Snapshot {
	s := &page.Snapshot{
		URL: f.URL, Title: f.Title, Document: f.Document, Selection: f.Selection, Caret: f.Caret,
		Status: f.Status, Mark: f.Mark, Viewport: f.Viewport, Elements: f.Elements, Prompt: f.Prompt, Tabs: f.Tabs,
	}
	s.Link()
	s.FindLabels()
	return s
}

func (a app) framesFile() string { return filepath.Join(a.cache, "frames.gob") }

func (a app) saveFrames(frames []frame) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(frames); err != nil {
		return err
	}
	return os.WriteFile(a.framesFile(), encoded.Bytes(), 0o644)
}

// snapshots returns the page of each screen, and captures them if the cache has none.
func (a app) snapshots(ctx context.Context) (map[string]*page.Snapshot, error) {
	if !exists(a.framesFile()) {
		if _, err := capture(ctx, a, options{}); err != nil {
			return nil, err
		}
	}
	encoded, err := os.ReadFile(a.framesFile())
	if err != nil {
		return nil, err
	}
	var frames []frame
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&frames); err != nil {
		return nil, err
	}
	pages := map[string]*page.Snapshot{}
	var earlier *page.Snapshot
	for _, f := range frames {
		s := f.snapshot()
		s.Follow(earlier, true)
		pages[f.Screen], earlier = s, s
	}
	return pages, nil
}
