// Package manual reads the project's Markdown, for the tests that hold it to the product.
package manual

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Page is one Markdown file.
type Page struct {
	// Path is from the repository's root, with slashes.
	Path string
	// Prose is the text outside blocks of code.
	Prose string
	// Commands are the lines of its sh blocks, less comments, with continued lines joined.
	Commands []string
}

// Read returns the README and the pages of docs/ and examples/.
func Read(root fs.FS) (pages []Page, err error) {
	docs, _ := fs.Glob(root, "docs/*.md") // the pattern is valid
	for _, name := range slices.Concat([]string{"README.md", "examples/README.md"}, docs) {
		text, err := fs.ReadFile(root, name)
		if err != nil {
			return nil, err
		}
		pages = append(pages, parse(name, string(text)))
	}
	return pages, nil
}

func parse(name, text string) Page {
	page, block := Page{Path: name}, ""
	var prose, script strings.Builder
	for line := range strings.Lines(text) {
		switch trimmed := strings.TrimSpace(line); {
		case strings.HasPrefix(trimmed, "```") && block == "":
			block = trimmed
		case trimmed == "```":
			block = ""
		case block == "":
			prose.WriteString(line)
		case block == "```sh":
			script.WriteString(line)
		}
	}
	page.Prose, page.Commands = prose.String(), Lines(script.String())
	return page
}

var (
	codeSpan    = regexp.MustCompile("`([^`\n]+)`")
	linkTarget  = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ +(.*?)\s*$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

// Spans lists the code within the prose.
func (p Page) Spans() []string { return firstGroups(codeSpan, p.Prose) }

// Link leads to a file of the repository, and perhaps to a heading in it.
type Link struct{ Path, Anchor string }

// Links leaves out those to other sites.
func (p Page) Links() (links []Link) {
	for _, target := range firstGroups(linkTarget, codeSpan.ReplaceAllString(p.Prose, "")) {
		switch file, anchor, _ := strings.Cut(target, "#"); {
		case file == "":
			links = append(links, Link{p.Path, anchor})
		case !strings.Contains(file, ":"):
			links = append(links, Link{path.Join(path.Dir(p.Path), file), anchor})
		}
	}
	return links
}

// Anchors names the headings as GitHub does.
func (p Page) Anchors() (anchors []string) {
	for _, title := range firstGroups(heading, p.Prose) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title), ""), " ", "-"))
	}
	return anchors
}

func firstGroups(pattern *regexp.Regexp, text string) (groups []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}
