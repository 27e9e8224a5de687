package guard

import (
	"flag"
	"testing"
)

// Every run tries the same cases, unless -rapid.seed gives another seed.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	m.Run()
}
