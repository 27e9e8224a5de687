package grammar

import (
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/step"
)

// What can be said of the run's downloads: `"report.csv" was downloaded`, `the downloaded file contains "Total"`.

// fileClaims reads a claim that can only be about downloads, or returns nil.
func fileClaims(p phrase) []Claim {
	if rest, found := p.Before("downloaded|downloaded successfully|successfully downloaded|to download|to finish downloading"); found {
		return downloadClaims(rest)
	}
	if p.IsPlain() && p.Is("the download|the download to finish|the download to complete|the download finishes|the download has finished|the download is complete") {
		return []Claim{pageClaim(step.Downloaded, "", false)}
	}
	p = p.Skip("the")
	p, ofName := p.After("name of the|file name of the|filename of the")
	if rest, found := p.After("file that was downloaded|download|download's"); found && p[:1].IsPlain() {
		return fileIs(rest, ofName)
	}
	if rest, found := p.After("downloaded"); found && len(rest) > 1 {
		return fileIs(rest[1:].Skip("file|file's"), ofName)
	}
	return nil
}

// ofLatestFile reads a claim about "it" or "the file" as one about the latest download, or returns nil.
func ofLatestFile(p phrase) []Claim {
	subject := p.Skip("the|this|that")
	if len(subject) < 2 || !subject[:1].Is("it|its|file's|filename") && (len(subject) == len(p) || !IsFileNoun(subject[0].Word)) {
		return nil
	}
	return fileIs(subject[1:].Skip("file"), subject[0].Word == "filename")
}

// orOfFile adds that reading to a check.
func orOfFile(commands []Command, p phrase) []Command {
	ofFile := ofLatestFile(p)
	if commands == nil {
		return claiming(Expect, ofFile)
	}
	commands[0].OfFile = ofFile
	return commands
}

// linking takes the words that join a subject to what is said of it off the start, and reports whether they deny it.
func linking(p phrase) (rest phrase, not bool) {
	verbs := auxiliaries + "|is|are|be|been|gets|get|got"
	rest, not = p.Skip(verbs).After(negations + "|wasn't|weren't|hasn't|haven't|has not|have not")
	return rest.Skip(verbs), not
}

// downloadClaims reads what comes before "downloaded".
func downloadClaims(p phrase) []Claim {
	for at := 1; at <= len(p); at++ {
		rest, not := linking(p[at:])
		if len(rest.Skip("has|have")) > 0 {
			continue
		}
		subject, none := p[:at].After("no")
		not = not != none
		count, counted := english.Count(subject.Skip("exactly").Drop("file|files").String())
		subject = subject.Skip("the|a|an|any")
		named, kind := subject.Skip("file|attachment").Skip(naming), subject.Drop(formatNouns)
		switch {
		case subject.Is("nothing"):
			return []Claim{pageClaim(step.Downloaded, "", !not)}
		case subject.Is("it|something|anything|file|files|attachment"):
			return []Claim{pageClaim(step.Downloaded, "", not)}
		case counted && subject.EndsWith("file|files"):
			return []Claim{pageClaim(step.DownloadCount, strconv.Itoa(count), not)}
		case len(kind) == 1 && len(ExtensionsOf(kind[0].Word)) > 0:
			return ofKind(step.Downloaded, kind[0].Word, not)
		case named.IsQuotation() || len(named) == 1 && (lexicon.FileExtension(named[0].Text) != "" || strings.HasPrefix(named[0].Text, "{{")):
			return []Claim{pageClaim(step.Downloaded, named.Literal(), not).at(step.Whole)}
		}
		break
	}
	return nil
}

// ofKind has a claim for each extension of a sort of file. One is enough, and a denial must hold of all.
func ofKind(test step.Matcher, kind string, not bool) (claims []Claim) {
	for _, extension := range ExtensionsOf(kind) {
		claims = append(claims, pageClaim(test, "."+extension, not).at(step.AtEnd))
	}
	return claims
}

// fileIs reads what is said of the latest download.
func fileIs(p phrase, ofName bool) []Claim {
	p, named := p.After("name|file name|filename")
	ofName = ofName || named
	rest, not := linking(p)
	for _, predicate := range []struct {
		verbs english.Terms
		test  step.Matcher
		edge  step.Edge
	}{
		{"named|called|has the name|have the name", step.FileNamed, step.Whole},
		{"ends with|end with|ends in|end in|has the extension|have the extension", step.FileNamed, step.AtEnd},
		{"starts with|start with|begins with|begin with", step.FileNamed, step.AtStart},
		{"contains|contain|includes|include|mentions|mention|says|say|shows|show|has|have", step.FileContains, ""},
	} {
		if object, found := rest.After(predicate.verbs); found {
			object = object.Skip("the text|the word|the words")
			// `"A" and "B"` is no one text, and "3 rows" no text at all.
			if len(object) == 0 || !object.IsQuotation() && (object.Quotation() >= 0 || len(object) > 1 && slices.ContainsFunc(object, isPlainWord)) {
				return nil
			}
			if ofName {
				predicate.test = step.FileNamed
			}
			return []Claim{pageClaim(predicate.test, object.Literal(), not).at(predicate.edge)}
		}
	}
	switch kind := rest.Skip("a|an").Drop(formatNouns); {
	case len(rest) == len(p):
	case len(kind) == 1 && len(ExtensionsOf(kind[0].Word)) > 0:
		return ofKind(step.FileNamed, kind[0].Word, not)
	case len(rest) == 1 && (ofName || rest.IsQuotation() || lexicon.FileExtension(rest[0].Text) != ""):
		return []Claim{pageClaim(step.FileNamed, rest.Literal(), not).at(step.Whole)}
	}
	return nil
}

func isPlainWord(t english.Token) bool { return !t.Capitalised() && !isDatum(t) }

// sharesFile reports whether a check of a file runs on into words that would be looked for on the page: `contains "A" and "B"`.
func sharesFile(first, second Parsed) bool {
	ofFile := func(r Parsed) bool { return len(r.Claims) > 0 && r.Claims[0].Test.IsOfFiles() }
	_, hasVerb := fromVerb(english.Read(second.Text))
	return ofFile(first) && len(second.Claims) > 0 && !ofFile(second) && second.OfFile == nil && !hasVerb && !english.Read(second.Text).Skip("that").StartsWith("the page")
}
