package secret

import (
	"strings"
	"testing"
	"time"
)

// rfcKey is the key of the test vectors in RFC 6238.
const rfcKey = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"

func TestCodes(t *testing.T) {
	for _, c := range []struct {
		name, value string
		isKey       bool
		code        string
	}{
		{"shop", rfcKey, true, "287082"},
		{"shop_totp", "gezd gnbv gy3t qojq gezd gnbv gy3t qojq", false, "287082"},
		{"shop", " otpauth://totp/Shop:ada?digits=8&secret=" + rfcKey + "\n", false, "94287082"},
		{"shop", rfcKey, false, ""},
		{"otp", "123456", false, ""},
	} {
		s, err := New(c.name, c.value, c.isKey)
		code, _ := s.Code(time.Unix(59, 0))
		if err != nil || code != c.code || s.IsKey() != (code != "") || s.IsKey() && len(s.StandIn()) != len(code) {
			t.Errorf("%+v gives %q, stands in as %q: %v", c, code, s.StandIn(), err)
		}
	}
}

func TestBadValuesAreNotRepeated(t *testing.T) {
	for _, value := range []string{"not-a-key!", "otpauth://hotp/a?secret=" + rfcKey, "otpauth://totp/a?secret=189", "otpauth://totp/a?period=0&secret=" + rfcKey, " \t", strings.Repeat("x", Longest+1)} {
		if _, err := New("shop", value, true); err == nil || strings.Contains(err.Error(), value) {
			t.Errorf("%.60q: %v", value, err)
		}
	}
}

func TestACodeIsNewAndHasTimeLeft(t *testing.T) {
	s, _ := New("shop", rfcKey, true)
	for _, c := range [][3]int64{{65, 10, 65}, {65, 61, 90}, {88, 10, 90}, {90, 89, 90}} {
		if next := s.Next(time.Unix(c[0], 0), time.Unix(c[1], 0)); next.Unix() != c[2] {
			t.Errorf("at %d, after one at %d, the next is at %d; want %d", c[0], c[1], next.Unix(), c[2])
		}
	}
}

func FuzzNew(f *testing.F) {
	f.Add("otpauth://totp/a?secret=" + rfcKey + "&algorithm=SHA512&period=1")
	f.Fuzz(func(t *testing.T, value string) {
		if s, err := New("otp", value, false); err == nil && (s.StandIn() == "" || len(s.Parts()) == 0) {
			t.Errorf("%q has nothing to stand for it", value)
		}
	})
}
