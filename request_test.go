package errand

import (
	"flag"
	"os"
	"reflect"
	"testing"

	"github.com/errand/errand/internal/browser/chromium"
)

// An example cannot skip itself, so those that need a browser are left out here when there is none.
func TestMain(m *testing.M) {
	if _, err := chromium.Find(false); err != nil && os.Getenv("ERRAND_BROWSER") == "" && os.Getenv("CI") == "" {
		if err := flag.Set("test.skip", "^Example(Client_Run|Client_Snapshot|Window)$"); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func TestEachFieldOfARequestReachesTheEngine(t *testing.T) {
	for field := range reflect.TypeFor[Request]().Fields() {
		if !field.IsExported() {
			continue
		}
		var request Request
		switch value := reflect.ValueOf(&request).Elem().FieldByIndex(field.Index); value.Kind() {
		case reflect.Bool:
			value.SetBool(true)
		case reflect.Int:
			value.SetInt(1)
		case reflect.String:
			value.SetString("set")
		case reflect.Slice:
			value.Set(reflect.MakeSlice(field.Type, 1, 1))
		case reflect.Map:
			value.Set(reflect.MakeMap(field.Type))
		case reflect.Struct:
			value.Field(0).SetString("set")
		default:
			value.Set(reflect.MakeFunc(field.Type, nil))
		}
		for other, value := range reflect.ValueOf(request.forEngine()).Fields() {
			if set := !value.IsZero(); set != (other.Name == field.Name) {
				t.Errorf("with only %s set, the engine's %s is set: %t", field.Name, other.Name, set)
			}
		}
	}
}
