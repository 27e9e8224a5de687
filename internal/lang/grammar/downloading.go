package grammar

import "strings"

// fileNouns are the words for a file, each with the extensions that it stands for. With none it stands for any file.
var fileNouns = map[string]string{
	"file": "", "attachment": "", "download": "",
	"pdf": "pdf", "csv": "csv", "xlsx": "xlsx", "zip": "zip", "json": "json", "xml": "xml", "txt": "txt", "docx": "docx", "png": "png",
	"jpg": "jpg jpeg", "jpeg": "jpg jpeg", "excel": "xlsx xls", "spreadsheet": "xlsx xls ods csv",
	"image": imageExtensions, "picture": imageExtensions, "photo": imageExtensions,
}

const imageExtensions = "png jpg jpeg gif webp svg avif"

// IsFileNoun reports whether a word, in the singular or the plural, means a file and not a row: "attachment", "PDFs".
func IsFileNoun(word string) bool {
	_, found := fileNouns[strings.TrimSuffix(strings.ToLower(word), "s")]
	return found
}
