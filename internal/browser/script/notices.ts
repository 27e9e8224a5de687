// Notices that come and go while an action is still being waited for.

import { inheritedStatesOf, isRed } from "./facts";
import { State } from "./item";
import { attribute, tidy } from "./tree";

/** Toast of package journal. */
export interface Notice {
  text: string;
  direct: boolean;
  alone: boolean;
  errorStyled: boolean;
  warning: boolean;
}

const notice =
  "[role=alert], [role=status], [aria-live=polite], [aria-live=assertive], [class*=toast i], [class*=snackbar i], [class*=flash i], [class*=notification i]";
/** Less than this is too short for anyone to read. */
const readable = 200;
const most = 20;

let read = new Map<string, { element: HTMLElement; direct: boolean; states: number }>();
let otherChange = false;
const due = new Set<Element>();

export function forgetNotices(): void {
  read = new Map();
  otherChange = false;
}

export function noteOtherChange(): void {
  otherChange = true;
}

export const noticesSeen = (): Notice[] =>
  [...read].map(([text, { element, direct, states }]) => ({
    text,
    direct,
    alone: !otherChange && shownIn(element) === "",
    errorStyled: (states & State.ErrorStyled) !== 0,
    warning: (states & State.Warning) !== 0,
  }));

function shownIn(element: HTMLElement): string {
  const { width, height } = element.getBoundingClientRect();
  if (width <= 1 || height <= 1 || (element.textContent ?? "").length > 1000) return "";
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return "";
  // biome-ignore lint/performance/useDomNodeTextContent: only the words that are shown count
  return tidy(element.innerText);
}

/** How the parts of a notice that have its words are styled. */
function statesOf(element: HTMLElement): number {
  let states = 0;
  for (const part of [element, ...element.querySelectorAll("*")].slice(0, 20)) {
    const text = tidy(part.textContent ?? "");
    if (text === "" || !part.checkVisibility()) continue;
    states |= inheritedStatesOf(part, attribute(part, "role") ?? "");
    if (text.length > 8 && isRed(getComputedStyle(part).color)) states |= State.ErrorStyled;
  }
  return states;
}

/** Whether a change is to words or a choice outside any notice. */
function isOther({ type, target, attributeName, addedNodes, removedNodes }: MutationRecord): boolean {
  const around = (target instanceof Element ? target : target.parentElement)?.closest(notice);
  if (around && around !== document.body) return false;
  if (type === "attributes") return /^aria-(checked|pressed|selected)$/.test(attributeName ?? "");
  const isNotice = (node: Node): boolean =>
    node instanceof Element && (node.matches(`${notice}, style`) || node.querySelector(notice) !== null);
  return (
    type === "characterData" ||
    [...addedNodes, ...removedNodes].some((node) => !isNotice(node) && node.textContent?.trim())
  );
}

/** Reads, a moment later, the notices that some changes have touched. */
export function noteNotices(mutations: MutationRecord[], direct: boolean, isVolatile: (node: Node) => boolean): void {
  otherChange ||= mutations.some((change) => (direct || !isVolatile(change.target)) && isOther(change));
  for (const { target, addedNodes } of mutations.slice(0, 50)) {
    const changed = target instanceof Element ? target : target.parentElement;
    const [added] = addedNodes;
    const arrived =
      added instanceof Element &&
      (added.matches(notice) ? added : added.childElementCount < 9 && added.querySelector(notice));
    const element = arrived || changed?.closest(notice);
    if (
      !(element instanceof HTMLElement) ||
      element === document.body ||
      due.has(element) ||
      due.size + read.size >= most
    )
      continue;
    due.add(element);
    const seen = read;
    setTimeout(() => {
      due.delete(element);
      const text = shownIn(element);
      if (text !== "") seen.set(text, { element, direct, states: statesOf(element) });
    }, readable);
  }
}
