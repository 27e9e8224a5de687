// Package jsonerr says why some JSON does not fit, in JSON's words and not in Go's.
package jsonerr

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unicode"
)

// Explain rewords an error of decoding. It names no value, as that may be a password.
func Explain(err error) error {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case err == nil:
		return nil
	case !ok:
		return errors.New(strings.TrimPrefix(err.Error(), "json: "))
	case wrong.Field == "":
		return fmt.Errorf("it must be %s", kindOf(wrong.Type))
	}
	name := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]
	// A field without a tag has its name in Go.
	if strings.IndexFunc(name, unicode.IsUpper) == 0 {
		name = strings.ToLower(name)
	}
	return fmt.Errorf("%s must be %s", name, kindOf(wrong.Type))
}

func kindOf(t reflect.Type) string {
	switch value := reflect.Zero(t); {
	case value.CanInt(), value.CanUint():
		return "a whole number in plain digits, and not too large"
	case value.CanFloat():
		return "a number"
	case t.Kind() == reflect.String:
		return "text"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.Slice:
		return "a list"
	}
	return "an object"
}
