package main

import (
	"slices"
	"testing"
	"time"

	"github.com/errand/errand/internal/core/page"
)

func TestACapturedScreenComesBackFromTheCache(t *testing.T) {
	a := app{cache: t.TempDir()}
	list := &page.Element{Number: 1, Role: "combobox", Name: "Size", State: page.Control, OptionValues: []string{"s", "m"}}
	captured := &page.Snapshot{URL: "http://shop.test/", Zone: time.UTC, Elements: []*page.Element{list}}
	if err := a.saveFrames([]frame{frameOf("shop", captured)}); err != nil {
		t.Fatal(err)
	}
	pages, err := a.snapshots(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	got := pages["shop"].Element(1)
	if pages["shop"].URL != captured.URL || got.Name != "Size" || !got.Is(page.Control) || !slices.Equal(got.OptionValues, list.OptionValues) {
		t.Errorf("the cache gave %s with %+v", pages["shop"].URL, got)
	}
}
