package heap

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func TestTheCollectorFollowsTheHeapUpAndDown(t *testing.T) {
	t.Setenv("GOGC", "")
	Restrain()
	reaches := func(want uint64) {
		t.Helper()
		percent := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); runtime.GC() {
			if metrics.Read(percent); percent[0].Value.Uint64() == want {
				return
			}
		}
		t.Fatalf("the collector's percentage is %d, want %d", percent[0].Value.Uint64(), want)
	}
	large := make([]byte, 10*roomy)
	reaches(leastPercent)
	runtime.KeepAlive(large)
	reaches(100)
}
