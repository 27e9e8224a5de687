package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/errand/errand/internal/core/emulation"
	"github.com/errand/errand/internal/core/pagelog"
	"github.com/errand/errand/internal/planner/model"
	"github.com/errand/errand/internal/platform/config"
)

// What a developer asks of the window of an [InteractiveSession]. The console, the requests and the images can still be asked about
// when its run has ended, as one does after a server's error. All texts are as that type's are.

var errNoPage = errors.New("no page is open; call open")

// Console lists the messages that have some words, since the latest run that began at an address.
func (s *Session) Console(ctx context.Context, search string) (string, error) {
	if s.current() == nil {
		return "", errNoPage
	}
	return model.FenceLines(s.printer(ctx, false).Console(search)), nil
}

// Network is Console for the requests. With a number, it prints that one in full.
func (s *Session) Network(ctx context.Context, search string, number int) (string, error) {
	if s.current() == nil {
		return "", errNoPage
	}
	s.window.AwaitRequests(ctx)
	printer := s.printer(ctx, true)
	if number == 0 {
		return model.FenceLines(printer.Network(search)), nil
	}
	text, found := printer.Request(number)
	if !found {
		return "", fmt.Errorf("there is no request #%d; leave it out, to list those that there are", number)
	}
	return model.FenceLines(text), nil
}

// BrokenImages lists those of the page.
func (s *Session) BrokenImages(ctx context.Context) (string, error) {
	if s.current() == nil {
		return "", errNoPage
	}
	broken, err := s.window.BrokenImages(ctx)
	if err != nil || len(broken) == 0 {
		return "There is no broken image.", err
	}
	return model.FenceLines(s.mask(ctx, "broken image: "+strings.Join(broken, "\nbroken image: "))), nil
}

func (s *Session) printer(ctx context.Context, bodies bool) pagelog.Printer {
	return pagelog.NewPrinter(s.window.Log(ctx, bodies), s.redactor)
}

func (s *Session) mask(ctx context.Context, text string) string {
	return s.printer(ctx, false).Mask(text)
}

// Styles describes how an element is drawn, which is given by its number or else in words.
func (s *InteractiveSession) Styles(ctx context.Context, number int, target string, properties []string) (string, error) {
	return s.call(ctx, func(ctx context.Context) (string, error) {
		element, err := s.driver.Locate(ctx, number, target)
		if err != nil {
			return "", err
		}
		lines, err := s.session.window.Styles(ctx, element.Number, properties)
		return model.FenceLines(s.session.mask(ctx, element.String()+"\n"+strings.Join(lines, "\n"))), err
	})
}

// Resize changes the viewport for the rest of the session, and prints the page.
func (s *InteractiveSession) Resize(ctx context.Context, width, height int) (string, error) {
	if _, _, err := config.ParseViewport(fmt.Sprint(width, "x", height)); err != nil {
		return "", err
	}
	return s.call(ctx, func(ctx context.Context) (string, error) {
		if s.executor.Page().Prompt != nil {
			return "", errors.New("the browser's own dialog is open; accept or dismiss it first")
		}
		if err := s.session.window.Resize(ctx, width, height); err != nil {
			return "", err
		}
		s.session.width, s.session.height = width, height
		return s.driver.See(ctx, model.View{})
	})
}

// resized gives a flow or a test the viewport that Resize has set, if it has.
func (s *Session) resized() (settings emulation.Settings) {
	if s.width > 0 {
		settings.Viewport = fmt.Sprint(s.width, "x", s.height)
	}
	return settings
}
