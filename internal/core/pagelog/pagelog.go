// Package pagelog holds what a window's pages have logged and requested, and prints that without credentials. It is never stored.
package pagelog

import (
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/errand/errand/internal/core/credential"
	"github.com/errand/errand/internal/core/journal"
)

// Log has the latest messages and requests, the oldest first.
type Log struct {
	Messages []Message
	Requests []*Request
	// credentials have been seen in a header or a body, and are masked wherever else they stand.
	credentials []string
	numbered    int
}

// Message is a line of the console. Its Level is error, warning, log and so on.
type Message struct {
	Level, Text, Source string
	repeats             int
}

// Request is one with all that is known of it so far.
type Request struct {
	journal.Exchange
	Number int
	// Sent and Received are its headers, Payload is its own body and Body that of its answer.
	Sent, Received map[string]string
	Payload, Body  string
	Took           time.Duration
	// Abandoned says that the page gave it up.
	Abandoned bool
}

// How much a log keeps.
const (
	mostMessages, mostRequests, mostCredentials = 500, 500, 200
	// LongestText is that of a message or a body, in characters.
	LongestText = 64 << 10
)

// Say adds a message, or counts it if it repeats the last.
func (l *Log) Say(m Message) {
	if last := len(l.Messages) - 1; last >= 0 && l.Messages[last].Text == m.Text && l.Messages[last].Level == m.Level {
		l.Messages[last].repeats++
		return
	}
	l.Messages = append(makeRoom(l.Messages, mostMessages, func(m Message) bool { return m.Level != "error" }), m)
}

// Add numbers a request.
func (l *Log) Add(r *Request) {
	l.numbered++
	r.Number = l.numbered
	l.Requests = append(makeRoom(l.Requests, mostRequests, func(r *Request) bool { return !r.Failed() }), r)
}

// makeRoom drops the oldest of the minor items in the older half, so that a busy page does not push its faults out.
func makeRoom[T any](items []T, most int, minor func(T) bool) []T {
	if len(items) < most {
		return items
	}
	at := max(slices.IndexFunc(items[:most/2], minor), 0)
	return slices.Delete(items, at, at+1)
}

// Clear forgets the messages and the requests.
func (l *Log) Clear() { l.Messages, l.Requests = nil, nil }

// Clone shares nothing that can change.
func (l *Log) Clone() *Log {
	clone := &Log{Messages: slices.Clone(l.Messages), credentials: slices.Clone(l.credentials)}
	for _, r := range l.Requests {
		own := *r
		own.Sent, own.Received = maps.Clone(r.Sent), maps.Clone(r.Received)
		clone.Requests = append(clone.Requests, &own)
	}
	return clone
}

// LearnHeader notes the credentials of a header.
func (l *Log) LearnHeader(name, value string) { l.Learn(value, credential.InHeader(name, value)) }

// Learn notes some credentials of a text, but none that could be an ordinary word elsewhere.
func (l *Log) Learn(text string, found []credential.Found) {
	const short, longestWord, longest, mostAtOnce = 8, 12, 4096, 50
	for _, at := range found[:min(len(found), mostAtOnce)] {
		value := strings.TrimSpace(text[at.Start:at.End])
		if len(value) < short || len(value) > longest || !strings.ContainsFunc(value, unicode.IsDigit) && (len(value) <= longestWord || strings.Contains(value, " ")) {
			continue
		}
		l.credentials = append(slices.DeleteFunc(l.credentials, func(known string) bool { return known == value }), strings.Clone(value))
		l.credentials = l.credentials[max(len(l.credentials)-mostCredentials, 0):]
	}
}
