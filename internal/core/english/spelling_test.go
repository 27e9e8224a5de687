package english

import "testing"

func TestSameText(t *testing.T) {
	for want, pairs := range map[bool][][2]string{
		true:  {{"PAID", "Paid"}, {"München", "Munchen"}, {"It’s “done”.", `it's "done"`}, {"8 – 9", "8-9"}, {"R & D", "R and D"}, {"Wait…", "Wait..."}},
		false: {{"A-", "A+"}, {"A-", "A"}, {"C++", "C"}, {"my_post", "my-post"}, {"my post", "my-post"}, {"a.b@c.de", "a-b@c.de"}, {"Hello, Ada", "Hello Ada"}, {"★★", "★"}, {".", ""}},
	} {
		for _, pair := range pairs {
			if SameText(pair[0], pair[1]) != want {
				t.Errorf("SameText(%q, %q) = %t", pair[0], pair[1], !want)
			}
		}
	}
}

func TestSpells(t *testing.T) {
	for want, pairs := range map[bool][][2]string{
		true: {
			{"Grade: A-, at last", "a-"}, {"Total: $42", "Total 42"}, {"Total 42", "Total: 42"}, {"Saved", "Saved."}, {"Saved!", "Saved"}, {"Deleted “Budget”", `Deleted "Budget"`},
			{"Deleted “Budget”", "Deleted Budget"}, {"ORD-7", "ORD-"}, {"ORD-7", "7"}, {"Order #12", "Order 12"}, {"to a.b@c.de.", "a.b@c.de"}, {"Saved—thanks", "Saved"},
			{"Paid $5.00", "Paid $5"}, {"保存しました。", "保存"}, {"★★", "★"}, {"Home - News", "News"}, {"Home - News", "Home"}, {"1–10 of 45", "1-10"}, {"Name *", "Name"},
		},
		false: {
			{"A-", "A+"}, {"A-", "A"}, {"A", "A+"}, {"Grade A- today", "Grade A today"}, {"C++", "C"}, {"a.b@c.de", "a-b@c.de"}, {"my_post", "my-post"}, {"my-post", "my post"},
			{"Balance -$42", "Balance $42"}, {"Balance 42", "Balance -42"}, {"Done 42", "Done 42%"}, {"Total €5", "Total $5"}, {"Paid $5.50", "Paid $5"}, {"Deleted?", "Deleted!"}, {"Adam", "Ada"},
		},
	} {
		for _, pair := range pairs {
			if Spells(pair[0], pair[1]) != want {
				t.Errorf("Spells(%q, %q) = %t", pair[0], pair[1], !want)
			}
		}
	}
}
