package keyboard

// macTextChords do in text what each key does with Control on other systems.
var macTextChords = map[string]Chord{
	"ArrowLeft": {Alt, "ArrowLeft"}, "ArrowRight": {Alt, "ArrowRight"}, "ArrowUp": {Alt, "ArrowUp"}, "ArrowDown": {Alt, "ArrowDown"},
	"Backspace": {Alt, "Backspace"}, "Delete": {Alt, "Delete"},
	"Home": {Meta, "ArrowUp"}, "End": {Meta, "ArrowDown"},
	"y": {Meta | Shift, "z"},
}

// With Command these never reach a page, so pages on a Mac take them with Control.
var keptByMacOS = []string{"Space", "Tab", "`"}

// macMoves select the text that they pass if Shift is held.
var macMoves = map[Chord]string{
	{Alt, "ArrowLeft"}: "moveWordLeft", {Alt, "ArrowRight"}: "moveWordRight",
	{Alt, "ArrowUp"}: "moveParagraphBackward", {Alt, "ArrowDown"}: "moveParagraphForward",
	{Meta, "ArrowLeft"}: "moveToBeginningOfLine", {Meta, "ArrowRight"}: "moveToEndOfLine",
	{Meta, "ArrowUp"}: "moveToBeginningOfDocument", {Meta, "ArrowDown"}: "moveToEndOfDocument",
}

var macEdits = map[Chord]string{
	{Meta, "a"}: "selectAll", {Meta, "c"}: "copy", {Meta, "x"}: "cut", {Meta, "v"}: "paste", {Meta | Shift, "v"}: "pasteAndMatchStyle",
	{Meta, "z"}: "undo", {Meta | Shift, "z"}: "redo",
	{Alt, "Backspace"}: "deleteWordBackward", {Alt, "Delete"}: "deleteWordForward", {Meta, "Backspace"}: "deleteToBeginningOfLine",
}

// EditingCommands are what the browser must be told that a chord does. Elsewhere Blink knows that itself
// (editing_behavior.cc). On macOS it leaves most of it to the system, which never sees the protocol's keys.
func (c Chord) EditingCommands(system string) []string {
	move, edit := macMoves[Chord{c.Held &^ Shift, c.Key}], macEdits[c]
	switch {
	case system != "darwin":
	case move != "" && c.Held&Shift != 0:
		return []string{move + "AndModifySelection"}
	case move != "":
		return []string{move}
	case edit != "":
		return []string{edit}
	}
	return nil
}
