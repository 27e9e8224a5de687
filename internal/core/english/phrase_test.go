package english

import (
	"slices"
	"strings"
	"testing"
	"unicode"
)

func TestRead(t *testing.T) {
	// A quotation is shown in angle brackets.
	for text, want := range map[string]string{
		"":                             "",
		"  Click\tSave.\n":             "Click|Save|.",
		"Set Price to 12.5, then save": "Set|Price|to|12.5|,|then|save",
		"Open https://a.test/b?c=1,2.": "Open|https://a.test/b?c=1,2|.",
		"Click More...":                "Click|More...",
		`Type "Stop. Then go" now`:     "Type|<Stop. Then go>|now",
		"Type “curly” and ‘single’":    "Type|<curly>|and|<single>",
		"«a b» „c d“ 「e f」 `g h` **i j**":  "<a b>|<c d>|<e f>|<g h>|<i j>",
		`Type 'it's fine' here`:            "Type|<it's fine>|here",
		`the user's and the admins' pages`: "the|user's|and|the|admins'|pages",
		`"say \"hi\" twice"`:               `<say "hi" twice>`,
		`"say "hi" twice"`:                 `<say "hi" twice>`,
		`"say "hi""`:                       `<say "hi">`,
		`"C:\temp\"`:                       `<C:\temp\>`,
		`""`:                               "<>",
		`"never closed`:                    `"never|closed`,
		`Name:"Ada" Role="Admin"`:          "Name|:|<Ada>|Role|=|<Admin>",
		`"a","b"`:                          "<a>|,|<b>",
	} {
		var got []string
		for _, token := range Read(text) {
			if token.Quoted {
				token.Text = "<" + token.Text + ">"
			}
			got = append(got, token.Text)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("Read(%q) = %s; want %s", text, strings.Join(got, "|"), want)
		}
	}
}

func TestNoTermMatchesInsideAQuotation(t *testing.T) {
	var got []string
	for _, s := range Read(`"in" in "sign in" in Notes`).Splits(List("in")) {
		got = append(got, s.Left.String()+" / "+s.Right.String())
	}
	if want := []string{`"in" / "sign in" in Notes`, `"in" in "sign in" / Notes`}; !slices.Equal(got, want) {
		t.Errorf("the splits are %q; want %q", got, want)
	}
}

func FuzzReadLosesNothing(f *testing.F) {
	for _, seed := range []string{`Type "a \" b" into 'c'.`, "a:“b”,(«c») **d**...", "\xff\"\xfe", ":'"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p := Read(text)
		if want := strings.TrimFunc(text, unicode.IsSpace); p.String() != want {
			t.Errorf("Read(%q) spells %q", text, p.String())
		}
		for _, token := range p {
			if token.Raw == "" || token.Quoted != (token.Word == "") {
				t.Errorf("Read(%q) has the token %+v", text, token)
			}
		}
	})
}
