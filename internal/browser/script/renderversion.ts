// Whether the document is as it was last read, as far as a script can tell without reading it. renderversion.go does the rest.

import { fieldContent } from "./subtrees";
import { caretMark, selectedText } from "./text";
import { focused } from "./tree";

const roots = new Set<WeakRef<Document | ShadowRoot>>();
let read: { focus: Element | null; untrackedState: string } | undefined;

export function followFields(root: Document | ShadowRoot): void {
  roots.add(new WeakRef(root));
}

/** What can change with no change to the tree, and with none to its style or layout. */
function untrackedState(): string {
  const all = [location.href, scrollX, scrollY, caretMark(), selectedText()];
  for (const reference of roots) {
    const root = reference.deref();
    if (!root) roots.delete(reference);
    for (const field of root?.querySelectorAll("input, select, textarea") ?? []) all.push(fieldContent(field));
  }
  return all.join("\0");
}

export function noteRead(): void {
  read = { focus: focused(), untrackedState: untrackedState() };
}

export function noteChange(): void {
  read = undefined;
}

export function isUnchanged(): boolean {
  // This brings style and layout up to date, so that the browser counts whatever was waiting to be done.
  document.documentElement?.getBoundingClientRect();
  const moving = document.getAnimations().some(({ playState }) => playState === "running");
  return !moving && read?.focus === focused() && read.untrackedState === untrackedState();
}
