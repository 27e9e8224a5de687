package player

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestOnlyLoopbackNamesAreServed(t *testing.T) {
	handler := LoopbackOnly(Handler([]byte("{}"), ""))
	for host, want := range map[string]int{
		"127.0.0.1:8080": http.StatusOK, "localhost": http.StatusOK, "[::1]:80": http.StatusOK,
		"site.test:8080": http.StatusForbidden, "127.0.0.1.site.test": http.StatusForbidden, "": http.StatusForbidden,
	} {
		request, reply := httptest.NewRequest(http.MethodGet, "/recording.vbrec", nil), httptest.NewRecorder()
		request.Host = host
		if handler.ServeHTTP(reply, request); reply.Code != want {
			t.Errorf("%q gets %d, not %d", host, reply.Code, want)
		}
	}
}
