package step

// PageStatus stands in for a part of a reply when a check of the status means the one that the page was loaded with.
const PageStatus ReplyPart = "page's status"
