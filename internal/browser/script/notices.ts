// Notices that come and go while an action is still being waited for.

import { tidy } from "./tree";

const notice =
  "[role=alert], [role=status], [aria-live=polite], [aria-live=assertive], [class*=toast i], [class*=snackbar i], [class*=flash i], [class*=notification i]";
/** Less than this is too short for anyone to read. */
const readable = 200;
const most = 20;

let texts = new Set<string>();
const due = new Set<Element>();

export function forgetNotices(): void {
  texts = new Set();
}

export const noticesSeen = (): string[] => [...texts];

/** Reads, a moment later, the notices that some changes have touched. */
export function noteNotices(mutations: MutationRecord[]): void {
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
      due.size + texts.size >= most
    )
      continue;
    due.add(element);
    const seen = texts;
    setTimeout(() => {
      due.delete(element);
      const { width, height } = element.getBoundingClientRect();
      if (width <= 1 || height <= 1 || (element.textContent ?? "").length > 1000) return;
      if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return;
      // biome-ignore lint/performance/useDomNodeTextContent: only the words that are shown count
      seen.add(tidy(element.innerText));
    }, readable);
  }
}
