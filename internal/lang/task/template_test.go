package task

import "testing"

func TestVariableBeforeAQuestionMark(t *testing.T) {
	parsed, err := Parse("What is the price of {{item}}?", map[string]string{"item": "Oak Tray"})
	if want := `What is the price of "Oak Tray"?`; err != nil || parsed.Steps[0] != want {
		t.Errorf("got %q (%v), want %q", parsed.Steps, err, want)
	}
}

func TestTemplate(t *testing.T) {
	for _, c := range []struct {
		goal string
		vars map[string]string
		want string
	}{
		{`Add the product "Bamboo Whisk" at 12.5`, map[string]string{"name": "Bamboo Whisk", "price": "12.5"}, "Add the product {{name}} at {{price}}"},
		{"Open Ada Lovelace. Then greet Ada.", map[string]string{"who": "Ada Lovelace", "first": "Ada"}, "Open {{who}}, greet {{first}}"},
		{"Add {{name}}", map[string]string{"name": "Whisk", "unit_price": "3"}, "Add {{name}}, with unit price {{unit_price}}"},
		{"Sign in", map[string]string{"secret.shop": ""}, "Sign in, with shop {{secret.shop}}"},
	} {
		got := Template(c.goal, c.vars)
		if got != c.want {
			t.Errorf("Template(%q) = %q, want %q", c.goal, got, c.want)
		}
		if parsed, err := Parse(got, c.vars); err != nil || len(parsed.Steps) != 1 {
			t.Errorf("%q reads as %q (%v), want one step", got, parsed.Steps, err)
		}
	}
}
