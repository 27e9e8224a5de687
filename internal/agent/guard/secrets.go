package guard

import (
	"fmt"
	"net"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// Binding says where a secret may be typed.
type Binding struct {
	// Name is "" for a password that the task spells out.
	Name string
	// Hosts are those that the user bound it to. Without any, it is bound to the sites of Addresses.
	Hosts     Hosts
	Addresses []string
}

// Check says why the secret may not be given to the document at an address.
func (b Binding) Check(address string) error {
	to, web := originOf(address)
	if web && len(b.Hosts) > 0 && b.Hosts.Has(address) && (!isExposed(to) || slices.ContainsFunc(b.Hosts, to.isNamedAsPlain) || b.owns(to)) ||
		web && len(b.Hosts) == 0 && b.owns(to) {
		return nil
	}
	where := hostOf(address)
	if web && isExposed(to) {
		where += " without https"
	}
	if b.Name == "" {
		return fmt.Errorf("the password belongs to the task's own site, and is not typed on %s; add that address to the task if it is the right one", where)
	}
	bound := "the task's own site"
	if len(b.Hosts) > 0 {
		bound = strings.Join(b.Hosts.Strings(), ", ")
	}
	return fmt.Errorf(`{{secret.%s}} is bound to %s, and is not typed on %s; if that is the right site, bind it there with "errand secrets bind %[1]s HOST..." or ERRAND_SITES_%[4]s`,
		b.Name, bound, where, strings.ToUpper(b.Name))
}

// owns is false for the plain-text twin of a site that was named with https.
func (b Binding) owns(to origin) bool {
	return slices.ContainsFunc(b.Addresses, func(address string) bool {
		own, web := originOf(address)
		return web && own.site() == to.site() && (to.secure || !own.secure)
	})
}

func (o origin) isNamedAsPlain(h host) bool { return h.port == o.port && h.name == o.name }

// isExposed reports whether anyone on the way could pose as the site.
func isExposed(o origin) bool {
	return !o.secure && o.name != "localhost" && !strings.HasSuffix(o.name, ".localhost") && !net.ParseIP(o.name).IsLoopback()
}

var passwordName = regexp.MustCompile(`(?i)^$|pass(word|wd|phrase)|^(pw|pwd|pass)$`)

// Exposure returns what to ask before a model types a secret into a field where others may come to read it, or "".
func (g *Guard) Exposure(b Binding, field *page.Element) string {
	if field == nil || g.rules.Yes || field.Type == "password" {
		return ""
	}
	name := english.Fold(field.FieldName())
	prose := field.IsSearch() || field.Closest(func(e *page.Element) bool { return e.Is(page.Multiline) }) != nil
	if lexicon.IsSecretField(name) || !prose && (!passwordName.MatchString(b.Name) || isLoneField(field)) || g.directs(name) {
		return ""
	}
	return fmt.Sprintf("The model would type a secret into %s, where others may read it, and the task did not ask for that.", field)
}

// isLoneField reports whether a field is the only one of its page, and not named as one whose text is shown to others.
func isLoneField(field *page.Element) bool {
	return len(field.Snapshot().All(isField)) == 1 && !lexicon.IsPublicField(field.FieldName())
}

// directs reports whether the task says that something goes into a field.
func (g *Guard) directs(field string) bool {
	return field != "" && slices.ContainsFunc([]string{"in %s", "in the %s", "into %s", "into the %s", "as %s", "as the %s", "set %s", "set the %s", "%s field"},
		func(form string) bool { return english.Mentions(g.rules.Task, fmt.Sprintf(form, field)) })
}
