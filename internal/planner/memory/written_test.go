package memory

import "testing"

func TestAProofLosesThePagesOwnNumbers(t *testing.T) {
	d := &draft{}
	d.Step = "Move order 12 to {{1}}"
	for proof, want := range map[string]string{
		"Filed {{1}} as number 7": "Filed {{1}} as number", "#31 is in {{1}} since 14:05 on the first day": "is in {{1}} since",
		"Order 12 was moved": "Order 12 was moved", "3 of 4": "",
	} {
		if got := d.lasting(proof); got != want {
			t.Errorf("%q lasts as %q, want %q", proof, got, want)
		}
	}
}
