// Package compat holds the tests of what must stay true from one version to the next: see docs/compatibility.md.
// They use errand from outside, as its binary and its source.
package compat
