package guide

import "time"

// The browser's own date fields take these forms from errand. From a person they take the keys of their locale, or a pick in a calendar.
var spellings = [][2]string{
	{time.DateOnly, "2 January 2006"}, {"2006-01", "January 2006"},
	{"2006-01-02T15:04", "2 January 2006, 15:04"}, {"2006-01-02 15:04", "2 January 2006, 15:04"}, {"2006-01-02T15:04:05", "2 January 2006, 15:04:05"},
}

// spelled writes a date so that nobody takes it for keys to press, or its day for its month. Other text stays as it is.
func spelled(text string) string {
	for _, layouts := range spellings {
		if date, err := time.Parse(layouts[0], text); err == nil {
			return date.Format(layouts[1])
		}
	}
	return text
}
