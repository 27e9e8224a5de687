// Watches what the page does during an action, and what it does by itself.

import { expectFades, isAboutToFadeIn, noteArrivals } from "./fades";
import { nameOf } from "./names";
import { forgetNotices, type Notice, noteNotices, noteOtherChange, noticesSeen } from "./notices";
import { ask, type Timers } from "./probe-channel";
import { followFields, noteChange } from "./renderversion";
import { roleOf } from "./roles";
import { touch } from "./subtrees";
import { attribute, elementsIn, nextFrame, shadowOf } from "./tree";

export interface Activity extends Timers {
  loading: boolean;
  /** Counts changes since the action began; direct ones were made by its event handlers. */
  changes: number;
  /** Whether the page changed while this looked on, or has asked for another frame since. */
  mutating: boolean;
  direct: boolean;
  restyled: boolean;
  scrolled: boolean;
  animating: boolean;
  busy: boolean;
  /** The browser's own complaint about a form that was submitted. */
  invalid: string;
  notices: Notice[];
}

interface History {
  idle: number;
  action: number;
}

const history = new WeakMap<Node, History>();
const volatileNodes = new WeakSet<Node>();
const arrivedIn = new WeakMap<Node, Node>();
const observed = new WeakSet<Node>();

let acting = false;
let action = 0;
let mutatedIn = -1;
let input: Event | undefined;
let seen = { changes: 0, direct: false, scrolled: false, invalid: "" };
let styles = new Map<Element, Map<string, string>>();
let busyBefore = new Set<Element>();
let lastChange = performance.now();

export const isVolatile = (element: Element): boolean => volatileNodes.has(element);

export function arrivedByItself(element: Element): boolean {
  const parent = arrivedIn.get(element);
  return parent !== undefined && volatileNodes.has(parent);
}

const drawsByItself = (node: Node): boolean => volatileNodes.has(node) || volatileNodes.has(node.parentNode ?? node);

function record(mutations: MutationRecord[]): void {
  // Observers run between an event's listeners, so a live event means that its handlers made the change.
  const direct = acting && input !== undefined && input.eventPhase !== Event.NONE;
  const touched = new Set<Node>();
  noteChange();
  mutatedIn = action;
  lastChange = performance.now();
  if (acting) noteNotices(mutations, direct, drawsByItself);
  for (const { type, target, addedNodes, attributeName, oldValue } of mutations) {
    touch(target, type === "attributes");
    if (type === "attributes") {
      if (!direct || !(target instanceof Element) || !attributeName) continue;
      const before = styles.get(target) ?? new Map<string, string>();
      if (!before.has(attributeName)) before.set(attributeName, oldValue ?? "\0");
      styles.set(target, before);
      continue;
    }
    touched.add(type === "characterData" ? (target.parentNode ?? target) : target);
    if (acting) noteArrivals(addedNodes);
    if (!direct) for (const added of addedNodes) arrivedIn.set(added, target);
  }
  for (const node of touched) {
    const past = history.get(node) ?? { idle: 0, action: -1 };
    history.set(node, past);
    if (direct) {
      volatileNodes.delete(node);
      past.idle = 0;
    } else if (acting) past.action = action;
    else if (++past.idle > 2 || past.action === action) volatileNodes.add(node);
  }
  seen.direct ||= direct && touched.size > 0;
  if (mutations.some(({ target }) => !drawsByItself(target))) seen.changes++;
}

const observer = new MutationObserver(record);

export function observe(root: Document | ShadowRoot): void {
  if (observed.has(root)) return;
  observed.add(root);
  followFields(root);
  observer.observe(root, {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
    attributeOldValue: true,
  });
  const listen = (type: string, listener: (event: Event) => void): void =>
    root.addEventListener(type, listener, { capture: true, passive: true });
  listen("scroll", () => {
    noteChange();
    seen.scrolled = true;
    seen.changes++;
  });
  for (const type of ["toggle", "change"]) listen(type, () => seen.changes++);
  listen("change", noteOtherChange);
  listen("invalid", ({ target }) => {
    // Scripts also ask for validity while one types; only a refused submit moves the focus to the field.
    if (!(target instanceof HTMLElement) || !("validationMessage" in target)) return;
    const complaint = `${nameOf(target, roleOf(target)) || "a field"}: ${target.validationMessage}`;
    if (input?.type === "click" || (input instanceof KeyboardEvent && input.key === "Enter"))
      seen.invalid ||= complaint;
  });
}

observe(document);
for (const type of [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "dblclick",
  "contextmenu",
  "keydown",
  "keypress",
  "input",
  "change",
  "submit",
  "drop",
]) {
  addEventListener(
    type,
    (event) => {
      if (event.isTrusted && (!input || input.eventPhase === Event.NONE)) input = event;
      lastChange = performance.now();
    },
    true,
  );
}

export function begin(): void {
  acting = true;
  action++;
  seen = { changes: 0, direct: false, scrolled: false, invalid: "" };
  styles = new Map();
  busyBefore = new Set(busyElements());
  expectFades();
  forgetNotices();
  ask("begin");
}

/** Whether the input's own handlers have changed the page since begin, and whether the browser has refused a form. */
export function handling(): { changed: boolean; invalid: boolean } {
  return { changed: seen.direct || isRestyled(), invalid: seen.invalid !== "" };
}

export function saved(): void {
  ask("saved");
}

export function resume(): void {
  acting = true;
}

/** From here on, whatever changes does so by itself. */
export function end(): void {
  acting = false;
}

export async function activity(): Promise<Activity> {
  const [began, waiting, changes] = [performance.now(), ask("timers").started, seen.changes];
  if (!(await isUnmovedByTyping())) {
    await nextFrame();
    await idle();
  }
  const timers = ask("timers");
  // One that has fired meanwhile may have set more drawing going, so it is worth another look.
  if (waiting.some((left) => left <= performance.now() - began)) timers.started.push(0);
  return {
    ...timers,
    ...seen,
    notices: noticesSeen(),
    mutating: seen.changes !== changes || timers.drawing,
    loading: document.readyState === "loading",
    restyled: isRestyled(),
    animating: document.getAnimations().some(shapesContent) || isAboutToFadeIn(),
    busy: busyElements().some((element) => !busyBefore.has(element)),
  };
}

/** Whether the page has had no input and no change for so long, and has nothing under way that could bring one within the time ahead. */
export function isIdle(quiet: number, ahead: number): boolean {
  return (
    performance.now() - lastChange > quiet &&
    ask("timers").next > ahead &&
    window.length === 0 &&
    busyElements().length === 0 &&
    !document.querySelector("meta[http-equiv=refresh i]") &&
    !isAnimating(document) &&
    !elementsIn(document).some(isLive)
  );
}

function isAnimating(root: Document | ShadowRoot | undefined): boolean {
  return root?.getAnimations().some(({ playState }) => playState === "running") ?? false;
}

/** The document counts neither the frames nor the animations within a shadow root. */
function isLive(element: Element): boolean {
  if (element instanceof HTMLMediaElement) return !element.paused;
  return element instanceof HTMLIFrameElement || isAnimating(shadowOf(element));
}

/** Whether the page has let some typing pass without a change, a timer or asking for a frame. The next frame then brings nothing. */
async function isUnmovedByTyping(): Promise<boolean> {
  if (!acting || input?.type !== "input" || mutatedIn === action) return false;
  await new Promise((resolve) => setTimeout(resolve));
  await idle();
  const { started, drawing } = ask("timers");
  return mutatedIn !== action && !seen.scrolled && started.length === 0 && !drawing;
}

/** How long a page that is never idle is waited for, once. */
const idleTimeout = 2000;
let neverIdle = false;

/** Frameworks draw a large change in slices, between frames, and show nothing until the last. A task of the lowest priority runs after them all. */
function idle(): Promise<void> {
  if (neverIdle || !("scheduler" in globalThis)) return Promise.resolve();
  return new Promise((resolve) => {
    const limit = setTimeout(() => {
      neverIdle = true;
      resolve();
    }, idleTimeout);
    scheduler.postTask(
      () => {
        clearTimeout(limit);
        resolve();
      },
      { priority: "background" },
    );
  });
}

function busyElements(): Element[] {
  const signs = "[aria-busy=true], [role=progressbar]:not([aria-valuenow])";
  return [...document.querySelectorAll(signs)].filter((e) =>
    e.checkVisibility({ opacityProperty: true, visibilityProperty: true }),
  );
}

/** Whether an animation is bringing content in or taking it away, rather than decorating it. */
function shapesContent({ effect, playState }: Animation): boolean {
  if (playState !== "running" || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return false;
  if (Number(effect.getComputedTiming().endTime) > 700 || !effect.target?.textContent?.trim()) return false;
  return effect
    .getKeyframes()
    .some((frame) => Object.keys(frame).some((key) => /^(opacity|transform|visibility|(max)?height)$/i.test(key)));
}

const passing = /focus|hover|ripple|pressed|touched|describedby|tabindex|tooltip|input-?modality|whatin/i;

/** Whether a handler left an attribute changed, beyond those that any click changes. */
function isRestyled(): boolean {
  const lasting = (value: string): string =>
    value
      .split(/\s+/)
      .filter((word) => word && !passing.test(word))
      .sort()
      .join(" ");
  for (const [element, before] of styles) {
    if (!element.isConnected || passing.test(element.matches("span:empty") ? element.className : "")) continue;
    for (const [name, value] of before) {
      const now = attribute(element, name) ?? "\0";
      const absent = name === "class" || name === "style" ? "" : "\0";
      if (!passing.test(name) && lasting(now.replace("\0", absent)) !== lasting(value.replace("\0", absent)))
        return true;
    }
  }
  return false;
}
