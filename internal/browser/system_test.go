package browser

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

// asMac gives the shared browser the input that one on macOS gets. Tests that use it cannot be parallel.
func asMac(t *testing.T) {
	b := sharedBrowser(t)
	was := b.system
	b.system = "darwin"
	t.Cleanup(func() { b.system = was })
}

// try does an action on the control of this name.
func try(t *testing.T, w *Window, verb step.Verb, name, value string) (journal.Observation, error) {
	t.Helper()
	move, err := w.Prepare(t.Context(), journal.Action{Verb: verb, Element: controlNamed(t, look(t, w), name).Number, Target: name, Value: value})
	check(t, err)
	return move.Send(t.Context())
}

func TestChordsEditTheSameOnAMac(t *testing.T) {
	edit := func(t *testing.T) {
		w := show(t, "<textarea aria-label=Notes rows=4>one two\nthree four</textarea>")
		for _, c := range []struct {
			verb         step.Verb
			values, want string
		}{
			{step.Append, "s", "one two three fours"},
			{step.Press, "Control+Backspace", "one two three"},
			{step.Press, "Control+z", "one two three fours"},
			{step.Press, "Control+y", "one two three"},
			{step.Press, "Control+Shift+ArrowLeft x", "one two x"},
			{step.Press, "Control+Home y Control+Delete", "y two x"},
			{step.Fill, "new", "new"},
		} {
			for value := range strings.FieldsSeq(c.values) {
				_, err := try(t, w, c.verb, "Notes", value)
				check(t, err)
			}
			if got := strings.Join(strings.Fields(controlNamed(t, look(t, w), "Notes").Value), " "); got != c.want {
				t.Fatalf("after %s %s the field has %q; want %q", c.verb, c.values, got, c.want)
			}
		}
	}
	t.Run("here", edit)
	asMac(t)
	t.Run("as on a Mac", edit)
}

const lists = `<script>
  const options = "<option>Low<option disabled>Locked<optgroup hidden><option>Unseen</optgroup><option>Medium<option>High";
  for (const [name, extra] of Object.entries({
    Plain: "", Private: "onmousedown='event.stopPropagation()'", Fixed: "class=fixed", Fickle: "onfocus='this.options[4].disabled = true'",
  })) document.write("<select aria-label=" + name + " " + extra + ">" + options + "</select>");
  addEventListener("mousedown", (e) => e.target.matches(".fixed") && e.preventDefault());
  const heard = [];
  for (const type of ["mousedown", "focusin", "input", "change", "keydown"]) addEventListener(type, () => heard.push(type), true);
  addEventListener("click", () => {
    if (document.querySelector("select:open")) heard.push("menu");
    document.querySelector("p").textContent = heard.splice(0).join(" ");
  });
</script><p></p>`

func TestAListOnAMacIsSetWithoutItsMenu(t *testing.T) {
	asMac(t)
	w := show(t, lists)
	for _, c := range []struct {
		verb                              step.Verb
		list, value, fails, holds, events string
	}{
		{step.Choose, "Plain", "High", "", "High", "mousedown focusin input change"},
		{step.Choose, "Plain", "High", "", "High", "mousedown"},
		{step.Choose, "Plain", "Locked", "disabled", "High", ""},
		{step.Choose, "Plain", "Unseen", "disabled", "High", ""},
		{step.Press, "Plain", "ArrowUp", "choose the option", "High", ""},
		{step.Click, "Private", "", "", "Low", "mousedown focusin"},
		{step.Choose, "Private", "Medium", "", "Medium", "mousedown input change"},
		{step.Choose, "Fixed", "High", "did not let", "Low", "mousedown"},
		{step.Choose, "Fickle", "High", "did not let", "Low", "mousedown focusin"},
	} {
		if _, err := try(t, w, c.verb, c.list, c.value); (err == nil) != (c.fails == "") || err != nil && !strings.Contains(err.Error(), c.fails) {
			t.Errorf("%+v: the error is %v", c, err)
		}
		s := look(t, w)
		if got := controlNamed(t, s, c.list).Value; got != c.holds {
			t.Errorf("%+v: the list has %q", c, got)
		}
		if c.events != "" {
			wantShown(t, s, c.events)
		}
	}
}

func TestWhatAChoiceOnAMacSetsOffIsTheActionsOwn(t *testing.T) {
	asMac(t)
	w := show(t, `<select aria-label=Size onchange="document.body.append('Chosen')"><option>S<option>M</select>`)
	if seen, err := try(t, w, step.Choose, "Size", "M"); err != nil || !seen.Handled {
		t.Errorf("the change counts as the action's own: %t, %v", seen.Handled, err)
	}
}

func TestAttachingSeesThroughAUserAgent(t *testing.T) {
	users := browserWithFlag(t, "--remote-debugging-port=0 --user-agent=Macintosh")
	attached, err := Start(t.Context(), Options{CDPURL: debuggingAddress(t, users)})
	check(t, err)
	defer func() { _ = attached.Close() }()
	if attached.system != runtime.GOOS {
		t.Errorf("the browser is taken to be on %s", attached.system)
	}
}

func TestSystemOf(t *testing.T) {
	for agent, want := range map[string]string{
		"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)": "darwin", "Mozilla/5.0 (Windows NT 10.0; Win64; x64)": "windows", "Mozilla/5.0 (X11; Linux x86_64)": "linux",
		"MacIntel": "darwin", "Win32": "windows", "Linux aarch64": "linux",
	} {
		if got := systemOf(agent); got != want {
			t.Errorf("%s is on %s; want %s", agent, got, want)
		}
	}
}

func TestSystemFlags(t *testing.T) {
	for _, c := range []struct {
		system, display string
		headed          bool
		want            []string
	}{
		{"windows", "", false, []string{"--do-not-de-elevate", "--edge-skip-compat-layer-relaunch"}},
		{"darwin", "", true, nil},
		{"linux", "", true, []string{"--ozone-platform=wayland"}},
		{"linux", ":0", true, nil},
		{"linux", "", false, nil},
	} {
		env := map[string]string{"DISPLAY": c.display, "WAYLAND_DISPLAY": "wayland-0"}
		if got := systemFlags(c.system, c.headed, func(name string) string { return env[name] }); !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestANewProfileOnWindowsHasItsPasswordChecked(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	path := filepath.Join(folder, "Local State")
	check(t, seedProfile("linux", folder))
	check(t, seedProfile("darwin", folder))
	if _, err := os.Stat(path); err == nil {
		t.Error("other systems need no seed")
	}

	check(t, seedProfile("windows", folder))
	text, err := os.ReadFile(path)
	check(t, err)
	var state struct {
		Passwords struct {
			Changed string `json:"os_password_last_changed"`
		} `json:"password_manager"`
	}
	check(t, json.Unmarshal(text, &state))
	// Chromium counts microseconds from 1601.
	now := time.Now().UnixMicro() - time.Date(1601, 1, 1, 0, 0, 0, 0, time.UTC).UnixMicro()
	if checked, err := strconv.ParseInt(state.Passwords.Changed, 10, 64); err != nil || checked <= now {
		t.Errorf("with %s, Chromium would try the password", text)
	}

	check(t, os.WriteFile(path, []byte("its own"), 0o600))
	check(t, seedProfile("windows", folder))
	if text, _ := os.ReadFile(path); string(text) != "its own" {
		t.Errorf("a profile that was in use now has %s", text)
	}
}

func TestAFailedStartSaysWhatToDo(t *testing.T) {
	for said, want := range map[string]string{
		"No usable sandbox!":                          "ERRAND_SANDBOX",
		"Sandbox cannot access executable chrome.exe": "icacls",
		"Missing X server or $DISPLAY":                "XAUTHORITY",
		"libnss3.so is missing":                       "libnss3.so",
	} {
		if err := explainExit("chrome", said); !strings.Contains(err.Error(), want) {
			t.Errorf("after %q: %v; want %q in it", said, err, want)
		}
	}
}
