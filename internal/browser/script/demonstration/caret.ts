// Where the caret is in an editor, and what has been typed there.

import { isEditor } from "../facts";
import { closest, focused } from "../tree";

/** demonstration.Caret in Go. */
export interface Caret {
  before: string;
  after: string;
  moved: boolean;
}

/** Whether a field's own value is not the text that is edited. Code editors take their keys in a speck of a text area. */
export function typesAtCaret(element: Element | null): boolean {
  if (element instanceof HTMLTextAreaElement)
    return element.clientWidth < 8 || element.clientHeight < 8 || getComputedStyle(element).opacity === "0";
  return element !== null && isEditor(element) && element.ariaMultiLine !== "false" && element.role !== "spinbutton";
}

let moved = true;

export function noteCaretMoved(): void {
  moved = true;
}

addEventListener("focusin", noteCaretMoved, true);

export function takeCaret(): Caret | undefined {
  const editor = focused();
  if (!typesAtCaret(editor)) return undefined;
  const caret = { before: "", after: "", moved };
  moved = false;
  const { focusNode, focusOffset = 0 } = getSelection() ?? {};
  const around = focusNode instanceof Element ? focusNode : (focusNode?.parentElement ?? null);
  const line = closest(around, (element) => element === editor || getComputedStyle(element).display !== "inline");
  if (!focusNode || !line || !editor?.contains(line)) return caret;
  const text = (trim: (range: Range) => void): string => {
    const range = new Range();
    range.selectNodeContents(line);
    trim(range);
    return range.toString().replace(/[\u200b\ufeff]/g, "");
  };
  caret.before = text((range) => range.setEnd(focusNode, focusOffset));
  caret.after = text((range) => range.setStart(focusNode, focusOffset));
  return caret;
}

/** The text that some keys have typed. An editor's own content would not do, as it makes a heading of "# ". */
export class Draft {
  private before: string[] = [];
  private after: string[] = [];

  get text(): string {
    return [...this.before, ...this.after].join("");
  }

  get atEnd(): boolean {
    return this.after.length === 0;
  }

  insert(text: string): void {
    for (const { segment } of new Intl.Segmenter().segment(text)) this.before.push(segment);
  }

  /** Applies a key, if all that it does is within this text. */
  edit(key: string): boolean {
    const move = (letter: string | undefined, put: (letter: string) => void = () => {}): boolean => {
      if (letter !== undefined) put(letter);
      return letter !== undefined;
    };
    switch (key) {
      case "Backspace":
        return move(this.before.pop());
      case "Delete":
        return move(this.after.shift());
      case "ArrowLeft":
        return move(this.before.pop(), (letter) => this.after.unshift(letter));
      case "ArrowRight":
        return move(this.after.shift(), (letter) => this.before.push(letter));
      default:
        return false;
    }
  }
}
