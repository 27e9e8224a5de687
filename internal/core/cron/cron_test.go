package cron

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

func TestNext(t *testing.T) {
	const layout = "2006-01-02 15:04 -07"
	for _, c := range []struct{ name, text, zone, after, want string }{
		{"weekdays", "30 9 * * MON-FRI", "Europe/Paris", "2027-01-01 09:30 +01", "2027-01-04 09:30 +01, 2027-01-05 09:30 +01"},
		{"a day or a weekday", "0 0 13 * fri", "UTC", "2027-01-02 00:00 +00", "2027-01-08 00:00 +00, 2027-01-13 00:00 +00, 2027-01-15 00:00 +00"},
		{"a star joins them with and", "0 0 */2 * 5", "UTC", "2027-01-02 00:00 +00", "2027-01-15 00:00 +00, 2027-01-29 00:00 +00"},
		{"Sunday is 7", "0 0 * * 7", "UTC", "2027-01-01 00:00 +00", "2027-01-03 00:00 +00, 2027-01-10 00:00 +00"},
		{"a range to Sunday", "0 0 * * Saturday-su", "UTC", "2027-01-01 00:00 +00", "2027-01-02 00:00 +00, 2027-01-03 00:00 +00, 2027-01-09 00:00 +00"},
		{"lists and steps", " 5/30,10\t1-3/2 * jan * ", "UTC", "2027-01-31 01:07 +00", "2027-01-31 01:10 +00, 2027-01-31 01:35 +00, 2027-01-31 03:05 +00"},
		{"a leap day", "0 0 29 2 *", "Europe/Oslo", "2027-01-01 00:00 +01", "2028-02-29 00:00 +01, 2032-02-29 00:00 +01"},
		{"a shorthand", "@Weekly", "Asia/Tokyo", "2027-01-01 00:00 +09", "2027-01-03 00:00 +09"},
		{"an interval", "@every 90m", "Asia/Tokyo", "2027-01-01 09:10 +09", "2027-01-01 10:30 +09, 2027-01-01 12:00 +09"},
		{"a skipped time", "15,30 2 * * *", "Europe/Paris", "2027-03-27 12:00 +01", "2027-03-28 03:00 +02, 2027-03-29 02:15 +02"},
		{"a skipped midnight", "@daily", "America/Santiago", "2027-09-04 12:00 -04", "2027-09-05 01:00 -03, 2027-09-06 00:00 -03"},
		{"a repeated time", "30 2 * * *", "Europe/Paris", "2027-10-30 12:00 +02", "2027-10-31 02:30 +02, 2027-11-01 02:30 +01"},
		{"from within the repeat", "30 1 * * *", "America/New_York", "2027-11-07 01:10 -05", "2027-11-08 01:30 -05"},
		{"hourly in spring", "30 * * * *", "Europe/Paris", "2027-03-28 01:00 +01", "2027-03-28 01:30 +01, 2027-03-28 03:30 +02"},
		{"hourly in autumn", "30 * * * *", "Europe/Paris", "2027-10-31 02:00 +02", "2027-10-31 02:30 +02, 2027-10-31 02:30 +01, 2027-10-31 03:30 +01"},
	} {
		table, err := Parse(c.text, c.zone)
		if err != nil {
			t.Fatal(err)
		}
		at, _ := time.Parse(layout, c.after)
		for want := range strings.SplitSeq(c.want, ", ") {
			if at = table.Next(at); at.In(table.zone).Format(layout) != want {
				t.Errorf("%s: got %s, want %s", c.name, at.In(table.zone).Format(layout), want)
			}
		}
	}
}

func TestADailyTimeComesOnceEachDay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, zone := range []string{"Europe/London", "America/Havana", "Australia/Lord_Howe", "Antarctica/Troll", "Asia/Kathmandu"} {
		text := fmt.Sprintf("%d %d * * *", random.IntN(60), random.IntN(3))
		table, err := Parse(text, zone)
		if err != nil {
			t.Fatal(err)
		}
		at := time.Date(2027, 12, 31, 12, 0, 0, 0, table.zone)
		for day := 1; day <= 366; day++ {
			if at = table.Next(at); at.In(table.zone).YearDay() != day {
				t.Fatalf("%q in %s: time number %d is %s", text, zone, day, at.In(table.zone))
			}
		}
	}
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"": "five fields", "on Mondays": "five fields", "0 0 9 * * *": "five fields", "61 * * * *": `the minute is "61"; use 0 to 59`,
		"0 22-2 * * *": "22-23,0-2", "*/90 * * * *": "@every 90m", "*/0 * * * *": "step", "0 0 * ju *": "a name such as FEB",
		"0 0 1, * *": `the day is ""`, "0 0 * * 1-x": `the weekday is "x"`, "@every 1.5s": "whole seconds", "@every -1h": "whole seconds",
	} {
		if _, err := Parse(text, "UTC"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
	for _, zone := range []string{"Middle/Earth", "Local"} {
		if _, err := Parse("@daily", zone); err == nil {
			t.Errorf("the zone %s was taken", zone)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"30 9 * * MON-FRI", "*/5 1-3/2 1,15 jan 7", "@every 2s", "0 0 30 2 *"} {
		f.Add(seed)
	}
	now := time.Date(2027, 10, 31, 0, 45, 30, 0, time.UTC)
	f.Fuzz(func(t *testing.T, text string) {
		if table, err := Parse(text, "Europe/Paris"); err == nil {
			if next := table.Next(now); !next.IsZero() && !next.After(now) {
				t.Errorf("%q comes next at %s", text, next)
			}
		}
	})
}
