package diff

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func data(text string) Reading { return Reading{Data: json.RawMessage(text)} }

func TestCompare(t *testing.T) {
	const apollo, zeus = `{"Team":"A","Name":"Apollo","Done":"40%"}`, `{"Team":"A","Name":"Zeus","Done":"10%"}`
	both := data("[" + apollo + "," + zeus + "]")
	long := strings.Repeat("é", 500)
	for _, c := range []struct {
		before, after Reading
		want          string
	}{
		{Reading{}, data("null"), "[]"},
		{data(`{"a":1,"b":[{}]}`), data(`{ "b": [{}], "a": 1 }`), "[]"},
		{Reading{Answer: "41"}, Reading{Answer: "42"}, "[{changed [answer] 41 42}]"},
		{Reading{Answer: "a\nb"}, Reading{Answer: "a\nc"}, "[{changed [answer line 2] b c}]"},
		{Reading{Answer: long + "1"}, Reading{Answer: long + "2"}, fmt.Sprintf("[{changed [answer] …%s1 …%[1]s2}]", long[:2*leadIn])},
		{both, data(strings.Replace(string(both.Data), "10%", "15%", 1)), "[{changed [data Zeus Done] 10% 15%}]"},
		{data("[" + zeus + "]"), both, "[{added [data]  Team: A, Name: Apollo, Done: 40%}]"},
		{data("[" + zeus + "," + zeus + "]"), data("[" + zeus + "]"), "[{removed [data] Team: A, Name: Zeus, Done: 10% }]"},
		{both, data("[" + zeus + "," + apollo + "]"), "[{reordered [data]  }]"},
		{data(`{"n":9007199254740992,"old":true}`), data(`{"n":9007199254740993}`), "[{changed [data n] 9007199254740992 9007199254740993} {removed [data old] true }]"},
	} {
		if got := fmt.Sprint(Compare(c.before, c.after)); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestTablesDifferExactlyIfThereIsAChange(t *testing.T) {
	type row struct{ A, B string }
	cell := rapid.SampledFrom([]string{"", "x", "y"})
	table := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) row { return row{cell.Draw(t, "a"), cell.Draw(t, "b")} }), 0, 3)
	encoded := func(rows []row) Reading {
		text, _ := json.Marshal(append([]row{}, rows...))
		return Reading{Data: text}
	}
	rapid.Check(t, func(t *rapid.T) {
		before, after := table.Draw(t, "before"), table.Draw(t, "after")
		if changes := Compare(encoded(before), encoded(after)); (changes == nil) != slices.Equal(before, after) {
			t.Errorf("the changes are %v", changes)
		}
		if changes := Compare(encoded(before), encoded(before)); changes != nil {
			t.Errorf("it differs from itself by %v", changes)
		}
	})
}
