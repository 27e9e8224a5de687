package playwright

import (
	"cmp"
	"fmt"

	"github.com/errand/errand/internal/core/step"
)

const listDownloads = `  const downloads: string[] = [];
  page.on('download', (file) => downloads.push(file.suggestedFilename()));
  page.context().on('page', (tab) => tab.on('download', (file) => downloads.push(file.suggestedFilename())));
`

const saveShown = `(place) => { const shown = place.querySelector('img, embed, object, iframe') ?? place; ` +
	`Object.assign(document.createElement('a'), { href: shown.getAttribute('src') ?? shown.getAttribute('data') ?? location.href, download: '' }).click(); }`

func (d action) checksFiles() bool { return d.Claim != nil && d.Claim.Test.IsOfFiles() }

func fileExpectation(c step.Assertion) string {
	not := ""
	if c.Not {
		not = "not."
	}
	switch c.Test {
	case step.DownloadCount:
		return fmt.Sprintf("expect.poll(() => downloads.length).%stoBe(Number(%s))", not, quote(c.Value))
	case step.Downloaded:
		return fmt.Sprintf("expect.poll(() => downloads).%stoContainEqual(expect.stringMatching(/%s/i))", not, cmp.Or(literally(c.Value), "."))
	case step.FileNamed:
		return fmt.Sprintf("expect.poll(() => downloads.at(-1)).%stoMatch(/%s/i)", not, literally(c.Value))
	}
	return byHand("check", string(c.Test)+" "+c.Value)
}
