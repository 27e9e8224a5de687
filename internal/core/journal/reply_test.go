package journal

import (
	"net/http"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/step"
)

func TestThePartsOfAReply(t *testing.T) {
	reply := Reply{
		Request: Request{Status: http.StatusCreated}, Header: http.Header{"Location": {"/p/7"}},
		Body: ` {"id": 12345678901234567890, "full_name": "A \"B\"", "tags": [{"id": "x"}, {"id": "y"}], "none": [], "owner": null}`,
	}
	for part, want := range map[step.ReplyPart]string{
		"status": "201", "header location": "/p/7", "field id": "12345678901234567890", "field ID": "12345678901234567890", "field full name": `A "B"`,
		"field $.tags[1].id": "y", "field tags.0.id": "x", "field tags[-1].id": "y", "field tags.length": "2", "field owner": "null",
	} {
		if got, err := reply.Part(part); got != want || err != nil {
			t.Errorf("%s is %q (%v); want %q", part, got, err, want)
		}
	}
	for part, want := range map[step.ReplyPart]string{
		"field name": "it has full_name, id", "field tags[2]": "its tags is a list of 2", "field none[0]": "a list of 0", "field owner.id": "its owner is null", "header ETag": "it has Location",
	} {
		if _, err := reply.Part(part); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s fails with %v; want %q in that", part, err, want)
		}
	}
}
