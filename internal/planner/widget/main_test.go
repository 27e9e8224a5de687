package widget_test

import (
	"testing"

	"github.com/errand/errand/internal/harness/pagetest"
)

func TestMain(m *testing.M) { pagetest.Main(m) }
