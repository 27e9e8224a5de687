// Places in text: the caret, the selection, and the words that a step names.

import { isField } from "./facts";
import { type Target, targetOf } from "./item";
import { isPassword } from "./secrets";
import { focused, textNodesOf } from "./tree";

export type Edge = "start" | "end" | "all";

export function selectedText(): string {
  const field = focused();
  if (field && isField(field)) {
    return isPassword(field) ? "" : field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0);
  }
  return getSelection()?.toString() ?? "";
}

const caretNodes = new WeakMap<Node, number>();
let lastCaretNode = 0;

/** A mark that differs whenever typing would land elsewhere, and is empty where it would land nowhere. */
export function caretMark(): string {
  const host = focused();
  if (!(host instanceof HTMLElement) || !(isField(host) || host.isContentEditable)) return "";
  const selection = getSelection();
  const node = isField(host) ? host : (selection?.focusNode ?? host);
  if (!caretNodes.has(node)) caretNodes.set(node, ++lastCaretNode);
  return `${caretNodes.get(node)}:${isField(host) ? host.selectionEnd : selection?.focusOffset}`;
}

/** The element that holds the caret, which in an editor is one of its lines. */
export function caretElement(): Element | null {
  const host = focused();
  if (!(host instanceof HTMLElement) || !host.isContentEditable) return host;
  const node = getSelection()?.focusNode;
  return (node instanceof Element ? node : node?.parentElement) ?? host;
}

function locate(text: string, phrase: string): [start: number, end: number] | undefined {
  if (phrase === "") return [text.length - text.trimStart().length, text.trimEnd().length];
  const words = phrase.trim().split(/\s+/);
  const pattern = words
    .map((word) => word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/['’]/g, "['’]"))
    .join("\\s*");
  const whole = `(?<![\\p{L}\\p{N}])${pattern}(?![\\p{L}\\p{N}])`;
  const found =
    new RegExp(whole, "u").exec(text) ?? new RegExp(whole, "iu").exec(text) ?? new RegExp(pattern, "iu").exec(text);
  return found ? [found.index, found.index + found[0].length] : undefined;
}

/** The range of a phrase in the target, or of all its text. */
export function rangeOf(target: Target, phrase: string): Range | undefined {
  const nodes = textNodesOf(target.element);
  const [first, last] = [target.nodes?.[0], target.nodes?.at(-1)];
  const own = first && last && !phrase ? nodes.slice(nodes.indexOf(first), nodes.indexOf(last) + 1) : nodes;
  const [start, end] = locate(own.map((node) => node.data).join(""), phrase) ?? [0, 0];
  if (start >= end) return undefined;
  const range = new Range();
  let passed = 0;
  for (const node of own) {
    if (passed <= start && start < passed + node.length) range.setStart(node, start - passed);
    if (passed < end && end <= passed + node.length) range.setEnd(node, end - passed);
    passed += node.length;
  }
  return range;
}

/** Makes the caret or selection exact, after a click has brought it near. */
export function select(id: number, phrase: string, edge: Edge): boolean {
  const target = targetOf(id);
  if (!target) return false;
  const field = target.element;
  if (isField(field)) {
    const span = phrase ? locate(field.value, phrase) : ([0, field.value.length] as const);
    if (!span || field.selectionStart === null) return false;
    field.setSelectionRange(edge === "end" ? span[1] : span[0], edge === "start" ? span[0] : span[1]);
    return true;
  }
  const range = rangeOf(target, phrase);
  if (!range) return phrase === "";
  if (edge !== "all") range.collapse(edge === "start");
  getSelection()?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
  return true;
}
