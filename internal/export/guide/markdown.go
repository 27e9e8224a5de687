package guide

import (
	"errors"
	"fmt"
	"image/png"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/errand/errand/internal/platform/disk"
)

var (
	// Besides Markdown's own signs, these are those of HTML, of site generators' templates and of bare links.
	markup     = regexp.MustCompile("[\\\\`*_\\[\\]<>#!|~&${}@]|://|(?i:www)\\.")
	ownPicture = regexp.MustCompile(`^(step-\d+|result)\.png$`)
)

// WriteMarkdown writes the guide to NAME.md, and its pictures to the folder NAME-pictures beside it.
func (g Guide) WriteMarkdown(path string) error {
	if err := g.Check(); err != nil {
		return fmt.Errorf("could not write %s: %w", path, err)
	}
	folder := strings.TrimSuffix(path, filepath.Ext(path)) + "-pictures"
	link := func(file string) string { return "(" + url.PathEscape(filepath.Base(folder)) + "/" + file + ")" }
	text, pictures := g.markdown(link)
	// All are drawn before any is written, so that a damaged screenshot leaves the old guide whole.
	files := map[string][]byte{}
	for file, picture := range pictures {
		drawn, err := picture.Draw(picture.near())
		if err != nil {
			return fmt.Errorf("could not write %s: %w", path, err)
		}
		files[file] = encode(drawn, png.DefaultCompression)
	}
	for file, content := range files {
		_ = os.Mkdir(folder, 0o755) // if it cannot be made, writing says so
		if err := disk.WriteOutput(filepath.Join(folder, file), content); err != nil {
			return err
		}
	}
	old, _ := os.ReadFile(path)
	if err := disk.WriteOutput(path, []byte(text)); err != nil {
		return err
	}
	// The picture of a step that is now hidden must not stay. The old guide tells which files were errand's.
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if file := entry.Name(); files[file] == nil && ownPicture.MatchString(file) && strings.Contains(string(old), link(file)) {
			if err := os.Remove(filepath.Join(folder, file)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("could not remove a picture that the guide no longer has: %w; remove it yourself", err)
			}
		}
	}
	return nil
}

func (g Guide) markdown(link func(file string) string) (string, map[string]*Picture) {
	blocks, pictures := []string{"# " + escaped(g.Title), "*" + escaped(g.Summary()) + "*"}, map[string]*Picture{}
	if g.Warning != "" {
		blocks = append(blocks, "> "+g.Warning)
	}
	add := func(heading, text, alt, file string, picture *Picture) {
		if blocks = append(blocks, heading); text != "" {
			blocks = append(blocks, fenced(text))
		}
		if picture != nil {
			blocks, pictures[file] = append(blocks, "!["+alt+"]"+link(file)), picture
		}
	}
	for i, step := range g.Steps {
		for _, b := range g.Opens(i) {
			blocks = append(blocks, "> **"+b.Caption.markdown()+"**  \n> "+b.Extent())
		}
		add(fmt.Sprintf("## %d. %s", i+1, step.Caption.markdown()), step.Detail, fmt.Sprintf("Step %d", i+1), fmt.Sprintf("step-%02d.png", i+1), step.Picture)
	}
	if g.Answer != "" || g.Outcome != nil {
		add("## "+g.Ending(), g.Answer, "The page at the end", "result.png", g.Outcome)
	}
	return strings.Join(blocks, "\n\n") + "\n", pictures
}

func (c Caption) markdown() string {
	var text strings.Builder
	for _, span := range c {
		if words := strings.TrimSpace(span.Text); span.Strong && words != "" {
			text.WriteString(strings.Replace(escaped(span.Text), escaped(words), "**"+escaped(words)+"**", 1))
		} else {
			text.WriteString(escaped(span.Text))
		}
	}
	return text.String()
}

func escaped(text string) string {
	return markup.ReplaceAllStringFunc(strings.NewReplacer("\n", " ", "\r", " ").Replace(text), func(sign string) string {
		return sign[:len(sign)-1] + `\` + sign[len(sign)-1:]
	})
}

// fenced puts text in a block that nothing in it can end.
func fenced(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "text\n" + text + "\n" + fence
}
