package pagelog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/credential"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// Printer prints a log with masks for its credentials.
type Printer struct {
	log            *Log
	users, learned *journal.Redactor
}

// NewPrinter takes the redactor that knows the user's secrets.
func NewPrinter(log *Log, users *journal.Redactor) Printer {
	learned := journal.NewRedactor()
	for _, value := range log.credentials {
		learned.Withhold(value)
	}
	return Printer{log, users, learned}
}

// Mask takes the user's secrets first, as those may have characters that would end a value.
func (p Printer) Mask(text string) string {
	text = p.learned.Redact(p.users.Redact(text))
	return credential.CoverAt(text, credential.InData(text), journal.Mask)
}

// brief masks before it cuts, as a credential that is cut short might not be known.
func (p Printer) brief(text string, length int) string {
	const margin = 5000
	return page.Shorten(p.Mask(page.Shorten(text, length+margin)), length)
}

// Console lists the messages that have some words.
func (p Printer) Console(search string) string {
	var entries []entry
	for _, m := range p.log.Messages {
		text := m.Level + ": " + strings.ReplaceAll(p.brief(m.Text, 1500), "\n", "\n  ")
		if m.Source != "" {
			text += " (" + p.brief(m.Source, 200) + ")"
		}
		if m.repeats > 0 {
			text += fmt.Sprintf(" (%d times)", m.repeats+1)
		}
		entries = append(entries, entry{text, m.Level == "error"})
	}
	return list(entries, "console message", search)
}

// Network lists the requests that have some words, with the start of their bodies.
// Without words it leaves out the scripts, pictures and so on that have loaded.
func (p Printer) Network(search string) string {
	var entries []entry
	for _, r := range p.log.Requests {
		if search == "" && !r.Failed() && !r.IsData() && r.Type != "document" {
			continue
		}
		text := p.heading(r)
		for _, body := range [][2]string{{"sent", r.Payload}, {"received", r.Body}} {
			if body[1] != "" {
				text += "\n  " + body[0] + ": " + strings.Join(strings.Fields(p.brief(body[1], 300)), " ")
			}
		}
		entries = append(entries, entry{text, r.Failed()})
	}
	text := list(entries, "request", search)
	if files := len(p.log.Requests) - len(entries); files > 0 {
		text += fmt.Sprintf("… and %s, such as scripts and pictures; search finds those too\n", journal.Count(files, "file"))
	}
	return text
}

// IsData reports whether a script sent the request for its own use.
func (r *Request) IsData() bool {
	return slices.Contains([]string{"fetch", "xhr", "ping", "eventsource"}, r.Type)
}

func (p Printer) heading(r *Request) string {
	x := r.Exchange
	x.URL = p.brief(x.URL, 400)
	switch {
	case x.Status != 0 || x.Failure != "":
		return fmt.Sprintf("#%d %s (%s, %d ms)", r.Number, x, x.Type, r.Took.Milliseconds())
	case r.Abandoned:
		x.Failure = "given up by the page"
	default:
		x.Failure = "no answer yet"
	}
	return fmt.Sprintf("#%d %s (%s)", r.Number, x, x.Type)
}

// Request prints one with its headers and its bodies. It reports false if there is none with the number.
func (p Printer) Request(number int) (string, bool) {
	at := slices.IndexFunc(p.log.Requests, func(r *Request) bool { return r.Number == number })
	if at < 0 {
		return "", false
	}
	r := p.log.Requests[at]
	return p.heading(r) + "\n" + p.side("sent", r.Sent, r.Payload) + p.side("received", r.Received, r.Body), true
}

func (p Printer) side(label string, headers map[string]string, body string) string {
	var out strings.Builder
	out.WriteString(label + ":\n")
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		for value := range strings.SplitSeq(p.users.Redact(headers[name]), "\n") {
			fmt.Fprintf(&out, "  %s: %s\n", name, p.learned.Redact(credential.CoverAt(value, credential.InHeader(name, value), journal.Mask)))
		}
	}
	if body != "" {
		out.WriteString("\n" + p.Mask(body) + "\n")
	}
	return out.String()
}

type entry struct {
	text  string
	fault bool
}

// list searches what is masked, so that a search cannot spell out a credential. If there are too many, it keeps the faults and then the latest.
func list(entries []entry, noun, search string) string {
	entries = slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return !strings.Contains(strings.ToLower(e.text), strings.ToLower(search)) })
	if search != "" && len(entries) == 0 {
		return fmt.Sprintf("No %s has %q.\n", noun, search)
	}
	room, kept, left := 12_000, make([]string, len(entries)), len(entries)
	for _, faults := range []bool{true, false} {
		for i, e := range slices.Backward(entries) {
			if e.fault == faults && room > 0 {
				kept[i], room, left = e.text+"\n", room-len(e.text), left-1
			}
		}
	}
	text := cmp.Or(strings.Join(kept, ""), "There is no "+noun+".\n")
	if left > 0 {
		text = fmt.Sprintf("… %d earlier ones are left out; search finds those too\n%s", left, text)
	}
	return text
}
