package junit

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAReportIsValidWhateverTheText(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.xml")
	err := Write(path, "a & b", []Case{
		{Name: "row 1", Class: "issue", Duration: 1500 * time.Millisecond, Output: "]]>\x00\x1b\xff"},
		{Name: `row "2"`, Class: "issue", Duration: time.Second, Failure: "no <button>\nnearest: Save"},
		{Name: "row 3", Class: "issue", Skipped: "done before"},
	})
	if err != nil {
		t.Fatal(err)
	}
	const want = xml.Header + `<testsuites name="a &amp; b" tests="3" failures="1" errors="0" time="2.500">
  <testsuite name="a &amp; b" tests="3" failures="1" errors="0" time="2.500" skipped="1">
    <testcase name="row 1" classname="issue" time="1.500">
      <system-out>]]&gt;` + "\ufffd\ufffd\ufffd" + `</system-out>
    </testcase>
    <testcase name="row &#34;2&#34;" classname="issue" time="1.000">
      <failure message="no &lt;button&gt;">no &lt;button&gt;&#xA;nearest: Save</failure>
    </testcase>
    <testcase name="row 3" classname="issue" time="0.000">
      <skipped message="done before"></skipped>
    </testcase>
  </testsuite>
</testsuites>
`
	got, _ := os.ReadFile(path)
	if err := xml.Unmarshal(got, new(report)); err != nil || string(got) != want {
		t.Errorf("wrote %s, %v", got, err)
	}
}
