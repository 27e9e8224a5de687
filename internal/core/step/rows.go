package step

// HasRows is what the journal has of a check of a table's rows, once for each row that was found.
const HasRows Matcher = "has the row"
