package playwright

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/errand/errand/internal/core/step"
)

const listDownloads = `  const downloads: string[] = [];
  page.on('download', (file) => downloads.push(file.suggestedFilename()));
  page.context().on('page', (tab) => tab.on('download', (file) => downloads.push(file.suggestedFilename())));
`

const saveShown = `(place) => { const shown = place.querySelector('img, embed, object, iframe') ?? place; ` +
	`Object.assign(document.createElement('a'), { href: shown.getAttribute('src') ?? shown.getAttribute('data') ?? location.href, download: '' }).click(); }`

func (d action) checksFiles() bool {
	return d.awaitsFile() || d.Claim != nil && d.Claim.Test.IsOfFiles()
}

// awaitsFile is true of the click that brought a step's file. To go on at once could call the download off.
func (d action) awaitsFile() bool { return d.downloaded > 0 && d.Modifier() == step.ToDownload }

func fileExpectation(c step.Assertion) string {
	not := ""
	if c.Not {
		not = "not."
	}
	pattern := cmp.Or(literally(c.Value), ".")
	switch c.Test {
	case step.DownloadCount:
		count, _ := strconv.Atoi(c.Value)
		return fmt.Sprintf("expect.poll(() => downloads.length).%stoBe(%d)", not, count)
	case step.Downloaded:
		return fmt.Sprintf("expect.poll(() => downloads).%stoContainEqual(expect.stringMatching(/%s/i))", not, pattern)
	case step.FileNamed:
		return fmt.Sprintf("expect.poll(() => downloads.at(-1)).%stoMatch(/%s/i)", not, pattern)
	}
	return byHand("check", string(c.Test)+" "+c.Value)
}
