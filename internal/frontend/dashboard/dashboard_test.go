package dashboard

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func get(path, tag string) *httptest.ResponseRecorder {
	request, reply := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	request.Header.Set("If-None-Match", tag)
	Handler().ServeHTTP(reply, request)
	return reply
}

func TestEveryAddressGetsThePageUnderThePolicy(t *testing.T) {
	for path, want := range map[string]int{
		"/": http.StatusOK, "/runs?page=2": http.StatusOK, "/runs/7/replay": http.StatusOK, "/datasets/a%20b/c": http.StatusOK,
		"/runs/7/other": http.StatusNotFound, "/assets/missing.js": http.StatusNotFound,
	} {
		reply := get(path, "")
		if reply.Code != want || reply.Body.String() != index {
			t.Errorf("%s gets %d and %.40q; want %d and the page", path, reply.Code, reply.Body, want)
		}
		got := reply.Header().Get("Content-Security-Policy")
		if !strings.HasPrefix(got, "default-src 'none'") || strings.Contains(got, "unsafe") {
			t.Errorf("%s has the policy %q", path, got)
		}
	}
}

func TestOnlyACurrentCopyIsKept(t *testing.T) {
	const path = "/assets/dashboard.js"
	if got := get(path, get(path, "").Header().Get("ETag")).Code; got != http.StatusNotModified {
		t.Errorf("a current copy gets %d", got)
	}
	if got := get(path, get("/", "").Header().Get("ETag")); got.Body.String() != script {
		t.Errorf("another copy gets %d, and not the script", got.Code)
	}
}
