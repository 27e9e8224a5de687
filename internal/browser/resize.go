package browser

import (
	"context"
	"image"
	"slices"
)

// Resize gives the window's tabs, and those that it opens later, another viewport.
func (w *Window) Resize(ctx context.Context, width, height int) error {
	current, err := w.tab(ctx)
	if err != nil {
		return err
	}
	w.update(func() { w.resized = image.Pt(width, height) })
	var b batch
	for _, t := range locked(w, func() []*tab { return slices.Clone(w.tabs) }) {
		w.sized().emulateScreen(ctx, &b, t.session)
	}
	if err := b.wait(); err != nil {
		return err
	}
	top, err := current.top(ctx)
	if err != nil {
		return err
	}
	// The page hears of it in one frame, and has drawn by the next.
	if err := tell(ctx, top, "nextFrame"); err != nil {
		return err
	}
	return tell(ctx, top, "nextFrame")
}

// sized returns the window's options with the viewport that it has now.
func (w *Window) sized() WindowOptions {
	options := w.options
	if size := locked(w, func() image.Point { return w.resized }); size.X > 0 {
		options.Width, options.Height = size.X, size.Y
	}
	return options
}
