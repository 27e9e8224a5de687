// Package cron reads a crontab's times, and says when they come.
//
// It is our own because the usual Go libraries run a job twice, or not at all, on the night that the clocks change.
package cron

import "time"

// Timetable is a cron expression in a zone, or an interval.
type Timetable struct {
	every time.Duration

	zone                                   *time.Location
	minutes, hours, days, months, weekdays set
	// eitherDay says that a date need only be one of the days or one of the weekdays.
	eitherDay bool
}

// set has a bit for each value of a field.
type set uint64

func (s set) has(value int) bool { return s&(1<<value) != 0 }

const (
	allHours = set(1<<24 - 1)
	// No zone puts its clocks back by more.
	largestShift = 3 * time.Hour
	// 29 February falls on each weekday within so many years.
	horizonYears = 41
)

// Next returns the first time after a moment, or zero if there is none.
//
// A time that the clocks skip comes as they change, and one that they repeat comes only the first time.
// A timetable for all hours of the day just follows the clock, and so keeps its pace.
func (t Timetable) Next(after time.Time) time.Time {
	if t.every > 0 {
		seconds := int64(t.every / time.Second)
		return time.Unix((after.Unix()/seconds+1)*seconds, 0).UTC()
	}
	at := after.Truncate(time.Minute).Add(-largestShift)
	// reached is the latest that the clock has shown.
	reached := t.clock(at)
	for horizon := after.AddDate(horizonYears, 0, 0); at.Before(horizon); at = at.Add(time.Minute) {
		shown := t.clock(at)
		if !t.onDate(reached) && !t.onDate(reached.AddDate(0, 0, 1)) {
			at = at.Add(12 * time.Hour)
			reached = t.clock(at)
			continue
		}
		due := false
		for reached.Before(shown) {
			reached = reached.Add(time.Minute)
			due = due || t.matches(reached)
		}
		if t.hours == allHours {
			due = t.matches(shown)
		}
		if due && at.After(after) {
			return at.UTC()
		}
	}
	return time.Time{}
}

// Zone returns the one that the timetable is read in.
func (t Timetable) Zone() *time.Location { return t.zone }

// clock returns what the zone's clocks show at a moment, as a time in UTC.
func (t Timetable) clock(at time.Time) time.Time {
	_, offset := at.In(t.zone).Zone()
	return at.UTC().Add(time.Duration(offset) * time.Second)
}

func (t Timetable) matches(clock time.Time) bool {
	return t.minutes.has(clock.Minute()) && t.hours.has(clock.Hour()) && t.onDate(clock)
}

func (t Timetable) onDate(clock time.Time) bool {
	day, weekday := t.days.has(clock.Day()), t.weekdays.has(int(clock.Weekday()))
	return t.months.has(int(clock.Month())) && (day && weekday || t.eitherDay && (day || weekday))
}
