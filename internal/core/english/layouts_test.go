package english

import "testing"

func TestStatedLayout(t *testing.T) {
	for text, want := range map[string]string{
		"Start (DD/MM/YYYY)": "02/01/2006", "m/d/yy": "1/2/06", "MMM d, yyyy": "Jan 2, 2006", "YYYY-MM-DD HH:mm:ss": "2006-01-02 15:04:05",
		"MM/DD/YYYY hh:mm aa": "01/02/2006 03:04 PM", "TT.MM.JJJJ": "02.01.2006", "TT.MM.JJ": "02.01.06", "jj/mm/aaaa": "02/01/2006", "MM/YY": "", "Due": "",
	} {
		if got := StatedLayout(text); got != want {
			t.Errorf("StatedLayout(%q) = %q; want %q", text, got, want)
		}
	}
}

func TestLayoutOf(t *testing.T) {
	for example, want := range map[string]string{
		"2031-10-15 12:00:00": "2006-01-02 15:04:05", "20/11/2031": "02/01/2006", "11/20/2031 2:30 PM": "01/02/2006 3:04 PM", "03.04.2031": "02.01.2006",
		"Oct 15, 2031": "Jan 2, 2006", "03/04/2031": "", "04/04/2031": "", "soon": "",
	} {
		if got := LayoutOf(example); got != want {
			t.Errorf("LayoutOf(%q) = %q; want %q", example, got, want)
		}
	}
}
