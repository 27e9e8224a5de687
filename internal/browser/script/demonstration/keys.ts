// Typing, and the keys that do something else.

import { isEditor, isField, valueIn } from "../facts";
import { focused } from "../tree";
import { Draft, noteCaretMoved, typesAtCaret } from "./caret";
import { reportFiles } from "./files";
import { act, hear, originOf, reportHandling, send, stir } from "./report";

/** The field that is being edited, until the person does something else. */
let typing: { field: Element; sent: string; draft?: Draft } | undefined;
/** What a field held when the person came to it, for those that tell of a change only once it is made. */
const held = new WeakMap<Element, string>();
/** Says that the text of the next beforeinput has been taken from its key. */
let keyTaken = false;

/** A pause in typing that is long enough for a picture. */
const pause = 400;
const editingKeys = /^((Control|Meta)\+(Shift\+)?[acvxyz]|(\w+\+)*(Backspace|Delete|Insert))$/;
const caretKeys = /^((\w+\+)*(Arrow(Left|Right)|Home|End|Page(Up|Down))|(\w+\+)+Arrow(Up|Down)|(Control|Meta)\+a)$/;
const pressable = "a[href], button, summary, [role=button], input:is([type=button], [type=submit], [type=file])";
const checkable = "input:is([type=checkbox], [type=radio]), [role=checkbox], [role=switch], [role=radio]";

const isDropdown = (e: Element): boolean => e instanceof HTMLSelectElement && !e.multiple && e.size < 2;
const isTypable = (e: Element): boolean => (isField(e) && !e.readOnly) || isEditor(e);
const holdsValue = (e: Element): boolean => isTypable(e) || isDropdown(e) || e.matches("input[type=range]");
const contentOf = (field: Element): string => (isField(field) ? field.value : valueIn(field));

export function endTyping(): void {
  if (typing?.draft && !typing.draft.atEnd) noteCaretMoved();
  typing = undefined;
}

function startTyping(field: Element, was: string | undefined): void {
  if (typing?.field === field) return;
  const draft = typesAtCaret(field) ? new Draft() : undefined;
  typing = { field, draft, sent: draft ? "" : (was ?? "") };
  act(draft ? "type" : "fill", field, { was, text: typing.sent });
}

function reportText(): void {
  const text = typing && (typing.draft?.text ?? contentOf(typing.field));
  if (!typing || text === undefined || text === typing.sent) return;
  typing.sent = text;
  held.set(typing.field, text);
  send({ kind: "typed", text });
  stir(pause);
}

function insert(field: Element | null, text: string): void {
  if (!field || !isTypable(field)) return;
  startTyping(field, contentOf(field));
  typing?.draft?.insert(text);
  reportText();
}

function chordOf(event: KeyboardEvent): string {
  const { key, ctrlKey, altKey, metaKey, shiftKey } = event;
  // A letter that needs Shift, AltGr or a Mac's Option is still only a letter.
  const letter = [...key].length === 1;
  if (letter && (!(ctrlKey || altKey || metaKey) || event.getModifierState("AltGraph") || (altKey && key > "~")))
    return key;
  const modifiers = [ctrlKey && "Control", altKey && "Alt", metaKey && "Meta", shiftKey && "Shift"];
  return [...modifiers, key === " " ? "Space" : letter ? key.toLowerCase() : key].filter(Boolean).join("+");
}

function press(target: Element | null, chord: string): void {
  endTyping();
  act("press", target, { text: chord === " " ? "Space" : chord });
}

function onKeyDown(event: KeyboardEvent): void {
  keyTaken = false;
  if (event.isComposing || /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Process|Unidentified|)$/.test(event.key))
    return;
  const target = focused() === document.body ? null : focused();
  const chord = chordOf(event);
  if (target && typesAtCaret(target)) keyInEditor(target, chord);
  else if (target && isTypable(target)) keyInField(target, chord);
  else if (target && holdsValue(target)) return;
  else if (target?.matches(chord === " " ? `${pressable}, ${checkable}` : pressable) && /^( |Enter)$/.test(chord)) {
    endTyping();
    act("click", target);
  } else press(target, chord);
}

function keyInField(field: Element, chord: string): void {
  const steps = /^Arrow/.test(chord) && field.matches("[type^=date], [type=time], [type=month], [type=number]");
  // A mask takes the key itself, and the browser then tells of no input.
  if ([...chord].length === 1 || editingKeys.test(chord) || steps) startTyping(field, contentOf(field));
  else if (!caretKeys.test(chord)) press(field, chord);
}

function keyInEditor(editor: Element, chord: string): void {
  if ([...chord].length === 1 || /^(Control|Meta)\+(Shift\+)?[cv]$/.test(chord)) return;
  if (typing?.field === editor && typing.draft?.edit(chord)) reportText();
  else if (caretKeys.test(chord) && editor instanceof HTMLElement && editor.isContentEditable) {
    endTyping();
    noteCaretMoved();
  } else press(editor, chord);
}

function onKeyPress({ key }: KeyboardEvent): void {
  keyTaken = [...key].length === 1 && typesAtCaret(focused());
  if (keyTaken) insert(focused(), key);
}

function onKeyUp(event: KeyboardEvent): void {
  reportHandling();
  if (!typing || typing.draft) return;
  // A tag box empties itself at a comma.
  const taken = typing.sent !== "" && contentOf(typing.field) === "" && [...event.key].length === 1;
  if (!taken) reportText();
  else if (/^[ ,;]$/.test(event.key)) {
    send({ kind: "typed", text: typing.sent.endsWith(event.key) ? typing.sent.slice(0, -1) : typing.sent });
    press(typing.field, event.key);
    send({ kind: "pressed" });
  }
}

function onBeforeInput(event: InputEvent): void {
  const field = focused();
  if (field && !typesAtCaret(field)) {
    // Enter in a field of one line changes no text.
    if (event.inputType !== "insertLineBreak" || field instanceof HTMLTextAreaElement) insert(field, "");
  } else if (event.inputType === "insertText" && !keyTaken) insert(field, event.data ?? "");
  keyTaken = false;
}

function onInput(event: Event): void {
  const field = originOf(event);
  if (field instanceof HTMLInputElement && field.type === "file") reportFiles(field);
  if (!field || !holdsValue(field) || typesAtCaret(field)) return;
  startTyping(field, held.get(field));
  reportText();
  if (isDropdown(field)) endTyping();
}

export function noteHeld(event: Event): void {
  const field = originOf(event);
  if (field && holdsValue(field)) held.set(field, contentOf(field));
}

const onPaste = ({ clipboardData }: ClipboardEvent): void => insert(focused(), clipboardData?.getData("text") ?? "");
const onComposed = ({ data }: CompositionEvent): void => insert(focused(), data);

export function followKeys(): void {
  hear("keydown", onKeyDown);
  hear("keypress", onKeyPress);
  hear("keyup", onKeyUp);
  hear("beforeinput", onBeforeInput);
  hear("input", onInput);
  hear("paste", onPaste);
  hear("compositionend", onComposed);
  hear("focusin", noteHeld);
}
