package cron

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // Windows and small containers have no list of zones
)

var shorthands = map[string]string{
	"@yearly": "0 0 1 1 *", "@annually": "0 0 1 1 *", "@monthly": "0 0 1 * *", "@weekly": "0 0 * * 0",
	"@daily": "0 0 * * *", "@midnight": "0 0 * * *", "@hourly": "0 * * * *",
}

type field struct {
	name        string
	least, most int
	// names start at least.
	names []string
}

var fields = [...]field{
	{"minute", 0, 59, nil},
	{"hour", 0, 23, nil},
	{"day", 1, 31, nil},
	{"month", 1, 12, strings.Fields("january february march april may june july august september october november december")},
	{"weekday", 0, 7, strings.Fields("sunday monday tuesday wednesday thursday friday saturday sunday")},
}

// Parse reads five fields, a shorthand such as "@daily", or "@every 90m". The zone is a name such as Europe/Paris.
func Parse(text, zone string) (t Timetable, err error) {
	// "Local" could mean another zone to each process.
	if t.zone, err = time.LoadLocation(zone); err != nil || zone == "Local" {
		return t, fmt.Errorf("there is no time zone %q; write its name with its capitals, as in Europe/Paris, America/New_York or UTC", zone)
	}
	plain := strings.ToLower(strings.TrimSpace(text))
	if length, found := strings.CutPrefix(plain, "@every"); found {
		if t.every, err = time.ParseDuration(strings.TrimSpace(length)); err != nil || t.every <= 0 || t.every%time.Second != 0 {
			return t, fmt.Errorf(`could not read the times %q; give whole seconds, minutes or hours, as in "@every 90m"`, text)
		}
		return t, nil
	}
	parts := strings.Fields(cmp.Or(shorthands[plain], plain))
	if len(parts) != len(fields) {
		return t, fmt.Errorf(`could not read the times %q; give five fields, for minute, hour, day, month and weekday, as in "30 9 * * MON-FRI"`, text)
	}
	for i, values := range []*set{&t.minutes, &t.hours, &t.days, &t.months, &t.weekdays} {
		if *values, err = fields[i].parse(parts[i]); err != nil {
			return t, fmt.Errorf("could not read the times %q: %w", text, err)
		}
	}
	t.weekdays |= t.weekdays >> 7 // Sunday is both 0 and 7
	// As in Unix, it is the first character that counts: "*/2" restricts nothing here.
	t.eitherDay = parts[2][0] != '*' && parts[4][0] != '*'
	return t, nil
}

func (f field) parse(list string) (values set, err error) {
	for item := range strings.SplitSeq(list, ",") {
		span, stride, strides := strings.Cut(item, "/")
		step := 1
		if strides {
			if step, err = strconv.Atoi(stride); err != nil || step < 1 || step > f.most+1 {
				return 0, fmt.Errorf(`the %s's step is %q; use 1 to %d, or an interval such as "@every 90m"`, f.name, stride, f.most)
			}
		}
		first, last, err := f.bounds(span, strides)
		if err != nil {
			return 0, err
		}
		for value := first; value <= last; value += step {
			values |= 1 << value
		}
	}
	return values, nil
}

// bounds reads "*", a range, or one value. With a step, that value starts a range.
func (f field) bounds(span string, strides bool) (first, last int, err error) {
	if span == "*" {
		return f.least, f.most, nil
	}
	from, to, isRange := strings.Cut(span, "-")
	switch first, err = f.value(from); {
	case err != nil:
		return 0, 0, err
	case !isRange && strides:
		return first, f.most, nil
	case !isRange:
		return first, first, nil
	}
	if last, err = f.value(to); last == 0 && first > 0 && f.name == "weekday" {
		last = f.most // as in FRI-SUN
	}
	if err == nil && last < first {
		err = fmt.Errorf("the %s's range %s runs backwards; write it as %d-%d,%d-%d", f.name, span, first, f.most, f.least, last)
	}
	return first, last, err
}

// value reads a number, or as much of a name as tells it from the others.
func (f field) value(text string) (int, error) {
	if number, err := strconv.Atoi(text); err == nil && number >= f.least && number <= f.most {
		return number, nil
	}
	begins := func(name string) bool { return len(text) >= 2 && strings.HasPrefix(name, text) }
	at := slices.IndexFunc(f.names, begins)
	if at >= 0 && !slices.ContainsFunc(f.names, func(name string) bool { return begins(name) && name != f.names[at] }) {
		return f.least + at, nil
	}
	names := ""
	if f.names != nil {
		names = ", or a name such as " + strings.ToUpper(f.names[1][:3])
	}
	return 0, fmt.Errorf("the %s is %q; use %d to %d%s", f.name, text, f.least, f.most, names)
}
