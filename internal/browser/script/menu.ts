// The menu of a native list. On macOS it is the system's own, and hears none of the protocol's input. There the
// click is real, and holdMenu stands in for the menu alone, giving the page the events that the menu would.

import { targetOf } from "./item";
import { elementAt, holds, tidy } from "./tree";

const isShown = (element: Element | null): boolean => !element || getComputedStyle(element).display !== "none";

function usableOptions(select: HTMLSelectElement): HTMLOptionElement[] {
  return [...select.options].filter((o) => !o.matches(":disabled") && isShown(o) && isShown(o.closest("optgroup")));
}

/** How many presses of the down arrow lead from a list's first option to this one; -1 if none do. */
export function optionPosition(id: number, label: string): number {
  const select = targetOf(id)?.element;
  return select instanceof HTMLSelectElement ? usableOptions(select).findIndex((o) => tidy(o.label) === label) : -1;
}

export function isOpen(id: number): boolean {
  return CSS.supports("selector(:open)") && (targetOf(id)?.element.matches(":open") ?? false);
}

let holding: AbortController | undefined;
let chosen = false;

/** Keeps a list's menu shut through the next click, which chooses the option with this label, if there is one. */
export function holdMenu(id: number, label: string | null): void {
  releaseMenu();
  const select = targetOf(id)?.element;
  if (!(select instanceof HTMLSelectElement)) return;
  if (isOpen(id)) select.blur();
  holding = new AbortController();
  const { signal } = holding;
  let opened = false;

  const open = (press: Event): void => {
    if (press.defaultPrevented) return;
    press.preventDefault();
    select.focus({ preventScroll: true });
    opened = true;
  };
  const onPress = (press: MouseEvent): void => {
    if (!press.isTrusted) return;
    opened = false;
    if (press.button === 0 && holds(select, elementAt(press.clientX, press.clientY)))
      afterListeners(press, select, open, signal);
  };
  // Within a real event, the timers and requests that the choice sets off count as the action's own.
  const onRelease = (release: MouseEvent): void => {
    if (!release.isTrusted) return;
    const calledOff = release.clientX < 0;
    if (opened && !calledOff && label !== null) chosen = choose(select, label);
    opened = false;
  };
  addEventListener("mousedown", onPress, { capture: true, signal });
  addEventListener("mouseup", onRelease, { capture: true, signal });
}

/** Ends the hold, and reports whether the option was chosen. */
export function releaseMenu(): boolean {
  const was = chosen;
  holding?.abort();
  chosen = false;
  return was;
}

/** Calls back where the browser would act on an event at this element: once the last of the page's listeners has had it. */
function afterListeners(event: Event, element: Element, last: (event: Event) => void, signal: AbortSignal): void {
  for (const node of new Set([element, ...event.composedPath()])) {
    for (const capture of [true, false]) {
      const listener = (heard: Event): void => {
        if (heard === event && (event.cancelBubble || (node === window && !capture))) last(event);
      };
      node.addEventListener(event.type, listener, { capture, signal });
    }
  }
}

function choose(select: HTMLSelectElement, label: string): boolean {
  const option = usableOptions(select).find((o) => tidy(o.label) === label);
  if (!option || !select.isConnected || select.matches(":disabled")) return false;
  if (option.selected) return true;
  select.selectedIndex = option.index;
  select.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  select.dispatchEvent(new Event("change", { bubbles: true }));
  return true;
}
