// Gives each screen an address, and keeps Back, scrolling and focus as they are between ordinary pages.

import { RequestError } from "./api";
import { button, empty, link, skeleton } from "./components";
import { type Child, h } from "./dom";
import type { Info } from "./types";
import { explain } from "./words";

export interface Visit {
  /** The parts of the path that the route's pattern captured. */
  parts: string[];
  query: URLSearchParams;
  info: Info;
  /** Aborts when the user leaves the screen. */
  signal: AbortSignal;
}

export type Screen = (visit: Visit) => Promise<Child>;
export type Routes = [RegExp, Screen][];

/** The last screen stays for this long, so that a quick one does not flash a skeleton. */
const skeletonDelay = 200;

export const main = h("main", { id: "main", tabindex: -1 });

let visit = new AbortController();
let open = (_scroll: number): void => {};

export function entitle(title: string): void {
  document.title = `${title} · errand`;
}

export function go(address: string): void {
  if (address === location.pathname + location.search) history.replaceState(null, "");
  else {
    history.replaceState({ scroll: scrollY }, "");
    history.pushState(null, "", address);
  }
  open(0);
}

/** Notes a screen's state in its address, with no step for Back. Empty values are left out. */
export function remember(values: Record<string, string>): void {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(values)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history.replaceState(history.state, "", address);
}

export function failure(error: unknown): HTMLElement {
  const lost = error instanceof RequestError && error.status === 404;
  const title = lost ? "Not found" : "This could not be loaded";
  entitle(title);
  const way = lost ? link("/runs", "history", "Go to the history") : button("again", "Try again", () => open(0));
  return h("div.page", {}, empty(lost ? "search" : "warning", h("h1", {}, title), explain(error), way));
}

function draw(routes: Routes, info: Info, signal: AbortSignal): Promise<Child> {
  for (const [pattern, screen] of routes) {
    const parts = pattern.exec(location.pathname.replace(/(.)\/$/, "$1"))?.slice(1);
    const query = new URLSearchParams(location.search);
    if (parts) return screen({ parts: parts.map((part) => decodeURIComponent(part ?? "")), query, info, signal });
  }
  throw new RequestError("The dashboard has no screen at this address.", 404);
}

async function show(routes: Routes, info: Info, scroll: number): Promise<void> {
  const first = !main.hasChildNodes();
  const focused = main.contains(document.activeElement) ? document.activeElement?.id : "";
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  dispatchEvent(new Event("navigated"));
  const waiting = setTimeout(() => signal.aborted || main.replaceChildren(skeleton()), skeletonDelay);
  const content = await (async () => draw(routes, info, signal))().catch((error) => !signal.aborted && failure(error));
  clearTimeout(waiting);
  if (signal.aborted) return;
  main.replaceChildren(h("div.screen", {}, content));
  // A tab or a pager is still there on the next screen, and the user has not moved.
  const stayed = focused ? main.querySelector<HTMLElement>(`#${CSS.escape(focused)}[data-stays]`) : null;
  if (stayed?.dataset.stays !== "put") scrollTo(0, scroll);
  const target = stayed ?? main.querySelector<HTMLElement>("[autofocus]") ?? (first ? null : main);
  target?.focus({ preventScroll: true });
}

function follow(event: MouseEvent): void {
  const anchor = (event.target as Element).closest("a");
  const plain = event.button === 0 && !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
  if (!anchor || !plain || event.defaultPrevented || anchor.target || anchor.hasAttribute("download")) return;
  if (anchor.origin !== location.origin) return;
  event.preventDefault();
  go(anchor.pathname + anchor.search);
}

/** Shows the screen of the address, now and whenever that changes, until the signal aborts. */
export function route(routes: Routes, info: Info, signal: AbortSignal): void {
  open = (scroll) => void show(routes, info, scroll);
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => open(history.state?.scroll ?? 0), { signal });
  addEventListener("pagehide", () => history.replaceState({ scroll: scrollY }, ""), { signal });
  addEventListener("click", follow, { signal });
  signal.addEventListener("abort", () => visit.abort());
  open(history.state?.scroll ?? 0);
}
