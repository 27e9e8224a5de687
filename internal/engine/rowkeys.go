package engine

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/platform/weburl"
)

// Reading a task takes milliseconds, and a table may have 100,000 rows. But a value goes in quoted, so most rows read alike.
// The task is therefore read once for each shape of row, with placeholders, and a row's key is that one with its values put in.
// A row that might read otherwise is read in full.

// rowKeys checks the rows of a batch, and gives each its key. It is safe for concurrent use.
type rowKeys struct {
	read   func(values map[string]string) (job, error)
	access planner.Access
	// patterns has, by shape, a func() *keyPattern.
	patterns sync.Map
}

// keyPattern is the key of a task that was read with placeholders.
type keyPattern struct {
	key taskKey
	// placeholders are by variable, and names lists those variables.
	placeholders map[string]string
	names        []string
	secrets      []string
	// places run alongside the key's words. startWord is the one that gives the start's address, or -1.
	places    []place
	startWord int
}

// mark is in every placeholder, and in no word of any language.
const mark = "zqxj"

func (k *rowKeys) of(values map[string]string) (taskKey, error) {
	if shape, ok := shapeOf(values); ok {
		learn, known := k.patterns.Load(shape)
		if !known {
			learn, _ = k.patterns.LoadOrStore(shape, sync.OnceValue(func() *keyPattern { return k.learn(values) }))
		}
		if p := learn.(func() *keyPattern)(); p != nil {
			if key, ok := p.fill(values); ok && (p.startWord < 0 || k.access.Open(key.start.url) == nil) {
				return key, nil
			}
		}
	}
	j, err := k.read(values)
	return j.key, err
}

// shapeOf is the same for rows that have the same cells empty, and addresses in the same cells. It fails for a value that is more than text.
func shapeOf(values map[string]string) (string, bool) {
	const longest = 2000 // far below what could make a task too long
	cells := make([]string, 0, len(values))
	for name, value := range values {
		switch {
		case len(value) > longest, strings.Contains(value, journal.Mask), strings.HasPrefix(name, task.SecretPrefix), strings.Contains(value, mark), strings.ContainsFunc(value, isSyntax):
			return "", false
		case strings.TrimSpace(value) == "":
			cells = append(cells, name+"="+strconv.Quote(value))
		default:
			cells = append(cells, name+"="+strconv.Itoa(int(placeOf(value))))
		}
	}
	slices.Sort(cells)
	return strings.Join(cells, "\x00"), true
}

// isSyntax tells what can end a quotation, or make a variable or a [task.Blank] of it.
func isSyntax(r rune) bool {
	switch r {
	case '"', '”', '\\', '{', '}', '⟨', '⟩', '\u2063':
		return true
	}
	return false
}

// learn returns the pattern of rows that are shaped like this one, or nil if their values matter to how the task is read.
func (k *rowKeys) learn(values map[string]string) *keyPattern {
	p := &keyPattern{placeholders: placeholdersFor(values, mark), startWord: -1}
	j, err := k.read(p.placeholders)
	if err != nil || slices.ContainsFunc(j.task.Steps, func(step string) bool { return strings.Contains(step, mark) && task.ReadsValues(step) }) {
		return nil
	}
	for name, placeholder := range p.placeholders {
		if strings.Contains(placeholder, mark) {
			p.names = append(p.names, name)
		}
	}
	p.key, p.secrets = j.key, j.secrets
	p.places = each(p.key.words, func(w keyWord) place { return placeOf(w.text) })
	if strings.Contains(j.start.url, mark) {
		p.startWord = slices.IndexFunc(p.key.words, func(w keyWord) bool {
			address, _ := weburl.Parse(w.text)
			return w.visited && address == j.start.url
		})
	}
	// The pattern must foretell the key of this row, and of one whose values look like passwords.
	for _, trial := range []map[string]string{values, placeholdersFor(values, "Kw7-R2vp9")} {
		j, err := k.read(trial)
		if key, ok := p.fill(trial); err != nil || ok && key.on("") != j.key.on("") {
			return nil
		}
	}
	return p
}

// placeholdersFor returns a row of the same shape, with a value of its own in each cell that is not empty.
func placeholdersFor(values map[string]string, stem string) map[string]string {
	placeholders := map[string]string{}
	for name, value := range values {
		// In letters, as a digit makes a word look like a password.
		word := stem + strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, strconv.Itoa(len(placeholders))) + "z"
		if placeholders[name] = value; strings.TrimSpace(value) != "" {
			placeholders[name] = map[place]string{noPlace: word, byAddress: "https://" + word + ".test/page", byPath: "/" + word}[placeOf(value)]
		}
	}
	return placeholders
}

// fill fails if the values make or break an address, or put a password in one.
func (p *keyPattern) fill(values map[string]string) (key taskKey, ok bool) {
	filled := func(text string) string {
		for _, name := range p.names {
			text = strings.ReplaceAll(text, p.placeholders[name], values[name])
		}
		return text
	}
	key = p.key
	key.words = slices.Clone(key.words)
	for i, w := range key.words {
		if !strings.Contains(w.text, mark) {
			continue
		}
		text := filled(w.text)
		if key.words[i].text = text; !w.quoted || placeOf(text) != p.places[i] || strings.ContainsAny(text, "?/") && len(task.PasswordsAt(text)) > 0 {
			return key, false
		}
		if w.visited && p.places[i] == byAddress {
			if _, err := weburl.Parse(text); err != nil {
				return key, false
			}
		}
	}
	if p.startWord >= 0 {
		address, err := weburl.Parse(key.words[p.startWord].text)
		if err != nil || len(task.PasswordsAt(address)) > 0 {
			return key, false
		}
		key = key.from(startAt(nil, address).as(key.start.profile))
	} else if strings.Contains(key.start.url, mark) {
		return key, false
	}
	if slices.ContainsFunc(p.secrets, func(secret string) bool { return strings.Contains(secret, mark) }) {
		key.redactor = journal.NewRedactor(each(p.secrets, filled)...)
	}
	return key, true
}
