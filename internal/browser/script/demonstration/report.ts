// What the script tells Go, which person.go reads.

import { idOf } from "../item";
import { type Snapshot, snapshot } from "../snapshot";
import { attribute, closest, elementAt, focused, parentOf, shadowOf } from "../tree";
import { begin, end, handling } from "../watch";
import { type Caret, takeCaret } from "./caret";

export type Point = [x: number, y: number];

interface Details {
  text?: string;
  was?: string;
  at?: Point;
  trail?: Point[];
  time?: number;
}

interface Message extends Details {
  kind: string;
  verb?: string;
  page?: Snapshot;
  top?: boolean;
  /** The ids of the target and of all that is around it, the innermost first. */
  path?: number[];
  selector?: string;
  host?: string;
  caret?: Caret;
}

declare const errandDemonstration: (message: string) => void;

export function send(message: Message): void {
  errandDemonstration(JSON.stringify(message));
}

/** Listens before the page does, and only to what the person does. */
export function hear<K extends keyof WindowEventMap>(type: K, listener: (event: WindowEventMap[K]) => void): void {
  const heed = (event: Event): void => {
    if (event.isTrusted && document === ownDocument) listener(event as WindowEventMap[K]);
  };
  const known = listeners.get(listener) ?? heed;
  listeners.set(listener, known);
  addEventListener(type, known, true);
}

/** A new tab or frame keeps its window when its first page arrives, and that page gets a script of its own. */
const ownDocument = document;
const listeners = new Map<object, (event: Event) => void>();

/** The element that an event went to, also in a closed shadow root that the debugger has opened. */
export function originOf(event: Event): Element | null {
  const [first] = event.composedPath();
  if (!(first instanceof Element)) return null;
  if (first.shadowRoot || !shadowOf(first)) return first;
  return event instanceof MouseEvent ? elementAt(event.clientX, event.clientY) : focused();
}

/** Reports an action with the page as it is now. In a moment the page's handlers will have changed it, or left it. */
export function act(verb: string, target: Element | null, details: Details = {}): void {
  reportHandling();
  const page = snapshot(-1);
  const path: number[] = [];
  for (let element = target; element; element = parentOf(element)) path.push(idOf(element));
  const about = { page, path, top: window === window.top, host: location.hostname, caret: takeCaret() };
  send({ kind: "acted", verb, selector: target ? selectorOf(target) : "", ...about, ...details });
  expect("pressed");
}

/** How long after an action the page's changes are taken to come of it. Later ones are those of clocks and the like. */
const lingering = 3000;
let expected: { kind: string; address: string } | undefined;
let ending = 0;

function expectChanges(): void {
  begin();
  clearTimeout(ending);
  ending = setTimeout(() => {
    // A part that has changed with the action, and does so once more, may only be slow.
    begin();
    end();
  }, lingering);
}

/** Starts to watch what the handlers of the current event do. */
export function expect(kind: "pressed" | "released"): void {
  reportHandling();
  expectChanges();
  expected = { kind, address: location.href };
  setTimeout(reportHandling);
  stir();
}

export function reportHandling(): void {
  if (!expected) return;
  const { changed, invalid } = handling();
  if (invalid) send({ kind: "invalid" });
  if (!changed && !invalid && expected.address === location.href) return;
  send({ kind: expected.kind });
  expected = undefined;
}

const rest = 120;
const restless = 1000;
let resting = 0;
let stirredAt = 0;
let notBefore = 0;

/** Tells Go to look at the page once it has come to rest, or now and then if it never does. */
export function stir(pause = 0): void {
  const now = performance.now();
  notBefore = Math.max(notBefore, now + pause);
  stirredAt ||= now;
  clearTimeout(resting);
  const report = (): void => {
    stirredAt = 0;
    send({ kind: "stirred" });
  };
  resting = setTimeout(report, Math.max(notBefore - now, Math.min(rest, stirredAt + restless - now)));
}

const onChange = (): void => stir();
const observer = new MutationObserver(onChange);

export function followChanges(): void {
  expectChanges();
  for (const type of ["DOMContentLoaded", "load"]) addEventListener(type, expectChanges);
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  for (const type of ["DOMContentLoaded", "load", "pageshow", "scroll", "resize", "transitionend", "animationend"])
    addEventListener(type, onChange, { capture: true, passive: true });
}

/** CSS that matches only this element in its document or shadow root. It is for one that no words can name. */
function selectorOf(target: Element): string {
  const root = target.getRootNode() as ParentNode;
  const control = closest(target, (element) => idOf(element) !== 0 && element.matches("a, button, input, [role]"));
  let selector = "";
  for (let element: Element | null = control?.contains(target) ? control : target; element; ) {
    const { localName, parentElement }: Element = element;
    const id = attribute(element, "id") ?? "";
    const like = [...(parentElement?.children ?? [])].filter((other) => other.localName === localName);
    const position = like.length > 1 ? `:nth-of-type(${like.indexOf(element) + 1})` : "";
    // An id with digits in it is often made anew for each page.
    const stable = /^[a-z][a-z_-]*$/i.test(id);
    selector = (stable ? `#${id}` : CSS.escape(localName) + position) + (selector && ` > ${selector}`);
    if ((stable || !parentElement) && root.querySelectorAll(selector).length === 1) return selector;
    element = parentElement;
  }
  return "";
}
