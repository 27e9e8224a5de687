package task

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func unplanned(string) bool { return false }

func TestAnEmptyCellIsLeftOutOrRefused(t *testing.T) {
	const refused = "the cell for {{b}} is empty"
	for text, want := range map[string]string{
		`Type {{b}} into Note`:                             `[Type «» into Note]`,
		`Set Name to {{a}} and Note to {{b}}`:              `[Set Name to "A" and Note to «»]`,
		`Type "Dear {{b}}{{a}}" into Note`:                 `[Type "Dear A" into Note]`,
		`Choose {{b}} and {{a}} from Tags`:                 `[Choose «» and "A" from Tags]`,
		`Create a project named {{a}} with colour {{b}}`:   `[Create a project named "A" with colour «»]`,
		`Upload {{b}} to Photo`:                            `[Upload «» to Photo]`,
		"Type {{b}} into Note\nCheck that Note is {{b}}":   `Check that Note is «»]`,
		"Type {{b}} into Note\nCheck the page shows {{b}}": `shows «»]`,

		`Click {{b}}`:                                                    refused,
		`Click "Order {{b}}"`:                                            refused,
		`Click Delete in the row with {{b}}`:                             refused,
		`Type {{a}} into Note in the row with {{b}}`:                     refused,
		`Type {{b}} into Note and click Delete next to {{b}}`:            refused,
		`Search for {{b}}`:                                               refused,
		`Filter by Status {{b}}`:                                         refused,
		`Select {{b}}`:                                                   refused,
		`Delete {{b}}`:                                                   refused,
		`Tick {{b}}`:                                                     refused,
		`Create a project named {{b}}`:                                   refused,
		`Go to https://shop.test/orders/{{b}}`:                           refused,
		"Click Orders\nGo to https://shop.test/orders/{{b}}":             refused,
		`Sign in as {{a}} with password {{b}}`:                           refused,
		`Check that Total is {{b}}`:                                      refused,
		"Type {{b}} into Note\nCheck that the row with {{b}} shows Paid": refused,
	} {
		parsed, err := script(t, text).ParseRow(map[string]string{"a": "A", "b": ""}, unplanned)
		if got := fmt.Sprint(parsed.Steps, err); !strings.Contains(got, want) {
			t.Errorf("%s\n gave %s\n want %s", text, got, want)
		}
	}
}

func TestOnlyAnEmptyCellIsBlank(t *testing.T) {
	parsed, err := script(t, "Type \"\" into Name\nType {{b}} into Note").ParseRow(map[string]string{"b": ""}, unplanned)
	if err != nil || !slices.Equal([]bool{HasBlank(parsed.Steps[0]), HasBlank(parsed.Steps[1])}, []bool{false, true}) {
		t.Errorf("the steps are %q: %v", parsed.Steps, err)
	}
}

func TestWhatMayBeADate(t *testing.T) {
	for text, want := range map[string]bool{
		"Set Due to {{a}}":                   true,
		"Type {{a}} into the Fällig field":   true,
		"Book a room for {{a}}":              true,
		"Type {{a}} into the Note field":     false,
		`Type "Paid on {{a}}" into Status`:   false,
		"Click Delete in the row with {{a}}": false,
	} {
		if got := script(t, text).MayBeDate(nil, "a"); got != want {
			t.Errorf("%s: got %t", text, got)
		}
	}
}
