package storagestate

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

// holding has one token in each kind of storage, or with "" in none.
func holding(token string, began int64) State {
	store := Store{Name: "s", KeyPaths: KeyPaths{KeyPath: new("id")}}
	s, o := State{Began: began}, Origin{}
	if token != "" {
		s.Cookies, o.Local = []Cookie{{Name: "t", Value: token, Expires: -1}}, []Item{{"t", token}}
		store.Records = []Record{{Value: json.RawMessage(`{"id":1,"t":"` + token + `"}`)}}
	}
	o.Databases = []Database{{Name: "d", Version: 1, Stores: []Store{store}}}
	s.Origins = map[string]Origin{"https://a.test": o}
	return s
}

func TestRunsThatOverlap(t *testing.T) {
	for name, c := range map[string]struct{ left, saved, want State }{
		"reading undoes no rotation":          {holding("a", 0), holding("b", 0), holding("b", 0)},
		"reading undoes no sign-out":          {holding("a", 0), holding("", 0), holding("", 0)},
		"a rotation is saved":                 {holding("b", 0), holding("a", 0), holding("b", 0)},
		"a sign-out wins over a rotation":     {holding("", 0), holding("b", 0), holding("", 0)},
		"a rotation undoes no sign-out":       {holding("b", 0), holding("", 0), holding("", 0)},
		"a sign-in wins over a sign-out":      {holding("c", 1), holding("", 0), holding("c", 1)},
		"an old session's end spares the new": {holding("", 0), holding("c", 1), holding("c", 1)},
	} {
		got, altered := Change{holding("a", 0), c.left}.Onto(c.saved, time.Now())
		text := func(s State) string {
			file, _ := s.Playwright()
			return fmt.Sprint(s.Began, strings.ReplaceAll(string(file), "null", "[]"))
		}
		if text(got) != text(c.want) || altered != (text(c.saved) != text(c.want)) {
			t.Errorf("%s: altered is %t, and the state %s", name, altered, text(got))
		}
	}
}

func TestMoreTimeDoesNotBringATokenBack(t *testing.T) {
	left := holding("a", 0)
	left.Cookies[0].Expires = 4e9
	if got, altered := (Change{holding("a", 0), left}).Onto(holding("b", 0), time.Now()); altered {
		t.Errorf("the cookies became %v", got.Cookies)
	}
}

func TestWhatIsNoStorageState(t *testing.T) {
	for text, want := range map[string]string{
		`[]`: "cannot be a JSON array", `{}`: "has no", "{\n\"cookies\": [": "line 2", `{"cookies": [{"name": "a"}]}`: `cookie 1 has no "domain"`,
		`{"origins": [{"origin": "file:///a"}]}`: "origin 1", `{"origins": [{"origin": "http://a", "indexedDB": [{"name": "d"}]}]}`: `no "version"`,
	} {
		if _, err := FromPlaywright([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v; want %q", text, err, want)
		}
	}
	if _, err := Decode([]byte(`{"version": 3, "cookies": {}}`)); err == nil || !strings.Contains(err.Error(), "upgrade errand") {
		t.Errorf("a newer format gave %v", err)
	}
}

func FuzzStorageState(f *testing.F) {
	sample, err := os.ReadFile("testdata/state.json")
	if _, readErr := FromPlaywright(sample); err != nil || readErr != nil {
		f.Fatal(err, readErr)
	}
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text []byte) {
		state, err := FromPlaywright(text)
		if err != nil {
			return
		}
		if _, altered := (Change{state, state}).Onto(state, time.Unix(0, 0)); altered {
			t.Error("no change alters it")
		}
		written, _ := state.Playwright()
		if again, err := FromPlaywright(written); err != nil || len(again.Cookies) != len(state.Cookies) || len(again.Origins) != len(state.Origins) {
			t.Errorf("it does not read back (%v): %s", err, written)
		}
	})
}
