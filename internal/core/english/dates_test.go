package english

import (
	"testing"
	"time"

	"pgregory.net/rapid"
)

// Late on a Wednesday, when it is Thursday in UTC.
var now = time.Date(2031, time.October, 15, 23, 30, 0, 0, time.FixedZone("west", -8*3600))

// spelled gives the parts that a moment has.
func spelled(m Moment) string {
	layout := ""
	if m.HasDay {
		layout = time.DateOnly
	} else if m.HasMonth {
		layout = "2006-01"
	}
	if m.HasClock {
		layout += "T15:04"
	}
	return m.Format(layout)
}

func TestDate(t *testing.T) {
	for text, want := range map[string]string{
		"15 October 2031":          "2031-10-15",
		"the 1st of August, 2032":  "2032-08-01",
		"Sept 3, 2032":             "2032-09-03",
		"Oct. 2 2032":              "2032-10-02",
		"Friday, 17 October 2031":  "2031-10-17",
		"2031-10-15T09:30":         "2031-10-15T09:30",
		"2031-10-15 14:30":         "2031-10-15T14:30",
		"2031-10-15 14:30:00.000":  "2031-10-15T14:30",
		"14:30":                    "T14:30",
		"25/12/2031":               "2031-12-25",
		"12/25/2031":               "2031-12-25",
		"4.4.2032":                 "2032-04-04",
		"3 March":                  "2032-03-03",
		"15 Oct":                   "2031-10-15",
		"29 February":              "2032-02-29",
		"March 2032":               "2032-03",
		"today":                    "2031-10-15",
		"Tomorrow at 3pm":          "2031-10-16T15:00",
		"the day after tomorrow":   "2031-10-17",
		"Friday":                   "2031-10-17",
		"next Friday":              "2031-10-17",
		"next Wednesday":           "2031-10-22",
		"last Wednesday":           "2031-10-08",
		"last Monday":              "2031-10-13",
		"in two weeks":             "2031-10-29",
		"a year from now":          "2032-10-15",
		"3 days ago":               "2031-10-12",
		"noon":                     "T12:00",
		"12:15 am":                 "T00:15",
		"tomorrow at midnight":     "2031-10-16T00:00",
		"1 November 2031 at 17:45": "2031-11-01T17:45",
	} {
		if got, ok := Date(text, now); !ok || spelled(got) != want {
			t.Errorf("Date(%q) = %s, %t; want %s", text, spelled(got), ok, want)
		}
	}
}

func TestDateRefusesWhatIsNoCertainDate(t *testing.T) {
	for _, text := range []string{
		"", "soon", "15", "03/04/2031", "31 February 2031", "30 February", "13/13/2031", "25:00", "13pm", "3 days", "every Friday", "in many days",
		"Monday 17 October 2031", // a Friday
	} {
		if got, ok := Date(text, now); ok {
			t.Errorf("Date(%q) = %s; want it refused", text, spelled(got))
		}
	}
}

func TestAMonthAheadIsInTheNextMonth(t *testing.T) {
	got, ok := Date("in a month", time.Date(2031, time.January, 31, 12, 0, 0, 0, time.UTC))
	if want := "2031-02-28"; !ok || spelled(got) != want {
		t.Errorf("a month from 31 January is %s, %t; want %s", spelled(got), ok, want)
	}
}

func TestAWrittenDateReadsBack(t *testing.T) {
	layouts := rapid.SampledFrom([]string{time.DateOnly, "2 January 2006", "Jan 2, 2006", "Monday, January 2, 2006", "Mon 02 Jan 2006", "2006/01/02", "02-Jan-2006"})
	rapid.Check(t, func(t *rapid.T) {
		day := now.AddDate(0, 0, rapid.IntRange(-40000, 40000).Draw(t, "days"))
		text := day.Format(layouts.Draw(t, "layout"))
		if got, ok := Date(text, now); !ok || spelled(got) != day.Format(time.DateOnly) || got.Relative {
			t.Fatalf("Date(%q) = %+v, %t", text, got, ok)
		}
	})
}

func FuzzDate(f *testing.F) {
	for _, seed := range []string{"29 Feb", "next Friday at 3:05 pm", "in 99999999999 years", "13/01/2031", "the 2nd of May, 2031", "noon"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, ok := Date(text, now)
		if ok && (spelled(m) == "" || !m.HasClock && m.Hour()+m.Minute() != 0) {
			t.Errorf("Date(%q) = %+v", text, m)
		}
	})
}
