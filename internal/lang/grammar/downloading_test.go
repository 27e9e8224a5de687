package grammar

import (
	"fmt"
	"testing"
)

func TestDownloadsAreRead(t *testing.T) {
	for text, want := range map[string]string{
		"Download report.csv":                           `download "report.csv" [] of ""`,
		`Download the file "Q1 plan.pdf"`:               `download "Q1 plan.pdf" [] of ""`,
		"Download it":                                   `download "" [] of ""`,
		"Download the invoice as a PDF":                 `download "invoice" [pdf] of ""`,
		"Download the invoice PDF":                      `download "invoice" [pdf] of ""`,
		"Download the Excel file":                       `download "Excel" [xlsx xls] of ""`,
		"Download Terms of Service":                     `download "Terms of Service" [] of ""`,
		"Download the attachment of Contract 7":         `download "attachment" [] of "Contract 7"`,
		"Download Contract 7's attachment":              `download "attachment" [] of "Contract 7"`,
		"Download the attachment in that row":           `download "attachment" [] of "that row"`,
		"In the Budget row, download the attached file": `download "file" [] of "the Budget row"`,
		"Download every attachment":                     `download all "attachment" [] of ""`,
		"Download all of the PDF files on this page":    `download all "PDF" [pdf] of ""`,
		"Download the attachments of it":                `download all "attachments" [] of "it"`,
	} {
		readings, err := Parse(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		c := Plainest(readings)
		if got := fmt.Sprintf("%s %q %v of %q", c.Intent, c.Value, c.Values, c.Destination.Words); got != want {
			t.Errorf("%s is read as %s; want %s", text, got, want)
		}
	}
}

func TestClaimsOfFilesAreRead(t *testing.T) {
	for text, want := range map[string]string{
		`Verify that "report.csv" was downloaded`:                    `a downloaded file is named "report.csv" whole false`,
		`Check that report.csv has not been downloaded`:              `a downloaded file is named "report.csv" whole true`,
		`Verify that a PDF was downloaded`:                           `a downloaded file is named ".pdf" end false`,
		`Verify that nothing was downloaded`:                         `a downloaded file is named ""  true`,
		`Wait for the download to finish`:                            `a downloaded file is named ""  false`,
		`Verify that three files were downloaded`:                    `the count of downloads is "3"  false`,
		`Verify that the downloaded file ends with .pdf`:             `the downloaded file is named ".pdf" end false`,
		`Verify that the name of the downloaded file contains "INV"`: `the downloaded file is named "INV"  false`,
		`Verify that the downloaded file's name is "a b.csv"`:        `the downloaded file is named "a b.csv" whole false`,
		`The downloaded CSV should not contain "Draft"`:              `the downloaded file contains "Draft"  true`,
		`Verify that the downloaded file doesn't contain Draft`:      `the downloaded file contains "Draft"  true`,
	} {
		readings, err := Parse(text)
		if err != nil || len(Plainest(readings).Claims) != 1 {
			t.Errorf("%s is read as %+v (%v)", text, readings, err)
			continue
		}
		c := Plainest(readings).Claims[0]
		if got := fmt.Sprintf("%s %q %s %t", c.Test, c.Value, c.Edge, c.Not); got != want {
			t.Errorf("%s is read as %s; want %s", text, got, want)
		}
	}
}

// A claim that is not understood must not fall to the page, of which any denial would hold.
func TestAnUnclearClaimOfAFileIsRefused(t *testing.T) {
	for _, text := range []string{
		`Verify that the downloaded file does not contain any overdue invoices`,
		`Verify that the downloaded file has 3 rows`,
		`Verify that the downloaded file contains "Total" and "Sum"`,
	} {
		if readings, err := Parse(text); err == nil && !everyClaimIsOfFiles(readings) {
			t.Errorf("%s is read as %+v", text, readings)
		}
	}
}

func everyClaimIsOfFiles(readings []Parsed) bool {
	all := true
	Walk(readings, func(c Command) {
		all = all && len(c.Claims) > 0 && c.Claims[0].Test.IsOfFiles()
	})
	return all
}
