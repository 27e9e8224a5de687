package widget_test

import (
	"testing"

	"github.com/errand/errand/internal/harness/pagetest"
)

func TestDropdown(t *testing.T) {
	pagetest.Cases(t, map[string]pagetest.Case{
		"without roles":   {Site: "widgets/roleless-dropdown", Task: "Set Size to Large, then click Add to basket", Saved: `{"size":"Large"}`},
		"filtering":       {Site: "widgets/filtering-combobox", Task: "Choose Guinea as the Country and click Save address", Saved: `{"country":"GN"}`},
		"no such option":  {Site: "widgets/filtering-combobox", Task: "Choose Atlantis as the Country and click Save address", Fails: "Atlantis"},
		"of checkboxes":   {Site: "widgets/checkbox-menu", Task: "Pick Monday and Thursday from Repeat on. Click Save schedule.", Saved: `{"days":["Monday","Thursday"]}`},
		"native multiple": {Site: "widgets/native-multi-select", Task: "Select Polish and Welsh in Languages, then click Save profile", Saved: `{"languages":["English","Polish","Welsh"]}`},
		"Radix":           {Site: "libraries/radix", Task: "Change the Time zone to Tokyo", Saved: `{"zone":"Tokyo"}`},
		"removing a chip": {Site: "libraries/react-select", Task: "Remove Mozzarella from Toppings, then click Place order", Saved: `{"toppings":[],"branch":null}`},
		"react-select":    {Site: "libraries/react-select", Task: "Add Basil to Toppings, then click Place order", Saved: `{"toppings":["Mozzarella","Basil"],"branch":null}`},
	})
}

func TestDate(t *testing.T) {
	pagetest.Cases(t, map[string]pagetest.Case{
		"calendar of numbers": {Site: "widgets/calendar-of-numbers", Task: "Set the Delivery date to 28 January 2031 and click Schedule delivery", Saved: `{"date":"2031-01-28"}`},
		"flatpickr":           {Site: "libraries/flatpickr", Task: "Set Arrival to 9 February 2032 and click Hold the room", Saved: `{"arrival":"2032-02-09"}`},
		"stated format": {
			Site: "widgets/date-in-a-stated-format", Task: "Enter 3 February 2031 as the Start date and March 4, 2031 as the End date, then click Save contract",
			Saved: `{"start":"03/02/2031","end":"03-04-2031"}`,
		},
		"native": {
			Site: "values/date-fields", Task: "Set Day to 15 October 2031. Set Start to 2031-10-15 14:30. Click Save.",
			Saved: `{"day":"2031-10-15","start":"2031-10-15T14:30","alarm":"","lap":""}`,
		},
		"in three parts": {
			Site: `<form><fieldset><legend>Born</legend><label>Month <select name="m"><option>January<option>February</select></label>
<label>Day <input name="d"></label> <label>Year <input name="y"></label></fieldset><button>Save</button></form>`,
			Task: "Set Born to 3 February 1990. Click Save.", Saved: `{"m":"February","d":"03","y":"1990"}`,
		},
		"ambiguous": {Site: "values/date-fields", Task: "Set Day to 03/04/2031. Click Save.", Fails: "could be 3 April 2031 or 4 March 2031"},
	})
}

func TestNumber(t *testing.T) {
	const site = "values/number-fields"
	pagetest.Cases(t, map[string]pagetest.Case{
		"notations": {
			Site: site, Task: `Set Price to "1.234,56 €". Set Note to "1 234,50". Click Save.`,
			Saved: `{"weight":"","rate":"","price":"1234.56","seats":"","note":"1 234,50"}`,
		},
		"in German":   {Site: site, Start: "/de.html", Task: "Set Betrag to $1,234.50. Click Speichern.", Saved: `{"weight":"","amount":"1234,50"}`},
		"ambiguous":   {Site: site, Task: "Set Weight to 1,250. Click Save.", Fails: "could be 1250 or 1.25"},
		"stepped":     {Site: site, Start: "/stepped.html", Task: `Set Volume to "2,5". Set Guests to 4. Click Save.`, Saved: `{"volume":"2.5","guests":"4"}`},
		"split boxes": {Site: "widgets/split-input", Task: "Type 020 7946 0321 into Phone, then click Send code", Saved: `{"area":"020","exchange":"7946","line":"0321"}`},
	})
}
