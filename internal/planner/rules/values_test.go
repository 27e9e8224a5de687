package rules

import (
	"testing"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/grammar"
)

func pageOf(texts ...string) *page.Snapshot {
	s := &page.Snapshot{}
	for i, text := range texts {
		s.Elements = append(s.Elements, &page.Element{Number: i + 1, Role: "text", Text: text, Box: page.Box{Y: float64(100 * i), Width: 200, Height: 20}})
	}
	s.Link()
	return s
}

func TestSignsAndPunctuationCount(t *testing.T) {
	for want, cases := range map[bool][][2]string{
		true: {
			{"$1,250.00", "is 1250"}, {"42%", "is 42"}, {"€42", `is "EUR 42"`}, {"42 %", `is "42%"`}, {"1,250 kg", `is "1250 kg"`}, {"2031-10-15", "is 15 October 2031"}, {"(202) 555-0143", "is 2025550143"},
			{"#12", "is 12"}, {`"EUR"`, "is EUR"}, {"A-", `is "a-"`}, {"A-", `is not "A+"`}, {"A-", `is not "A"`}, {"✓ PAID", "is Paid"}, {"It’s done.", `is "It's done"`},
			{"aB3x", `is exactly "aB3x"`}, {"aB3x", `is not exactly "Ab3X"`}, {"$5.00", "is exactly 5"}, {"A- or B", `contains "A-"`},
		},
		false: {
			{"A-", `is "A+"`}, {"A-", `is "A"`}, {"C++", `is "C"`}, {"a.b@c.de", `is "a-b@c.de"`}, {"my_post", `equals "my-post"`}, {"42", `is "42%"`}, {"42", `is "$42"`}, {"€42", `is "USD 42"`},
			{"007", `is "7"`}, {"10.0.0.1", `is "100.0.1"`}, {"1-2", `is "12"`}, {"5+", `is "5"`}, {"SO-13", `is "SO13"`}, {"Hello, Ada", `is "Hello Ada"`}, {"A-", `is not "A-"`},
			{"Failed!", "is Failed"}, {"Failed!", "is not Failed"},
			{"aB3x", `is exactly "Ab3X"`}, {"1.10", `is exactly "1.1"`}, {"A-", `contains "A+"`}, {"42 of 10%", `contains "42%"`}, {"O+", `starts with "O-"`},
		},
	} {
		for _, c := range cases {
			readings, err := grammar.Parse("Verify that the Answer " + c[1])
			if err != nil || passes(pageOf("Answer: "+c[0]), readings) != want {
				t.Errorf("that %q %s is %t (%v)", c[0], c[1], !want, err)
			}
		}
	}
}
