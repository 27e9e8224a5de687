// What it takes to operate the browser's own controls with the keyboard, and to scroll.

import { isField, valueIn } from "./facts";
import { targetOf } from "./item";
import { closest, focused, holds, nextFrame } from "./tree";

export function value(id: number): string {
  const element = targetOf(id)?.element;
  return element ? valueIn(element) : "";
}

/** The value once the page's shortest timers have had their say, or null if the keyboard has gone elsewhere. */
export async function typedValue(id: number): Promise<string | null> {
  await new Promise((resolve) => setTimeout(resolve));
  return focused() === targetOf(id)?.element ? value(id) : null;
}

/**
 * Gives the target the keyboard, unless a click has already put it there or in a stand-in.
 * It returns whether the target had it, and is an empty field.
 */
export function focus(id: number, force: boolean): boolean {
  const element = targetOf(id)?.element;
  const current = focused();
  if (!(element instanceof HTMLElement)) return false;
  // A number that is only half typed has no value.
  if (element === current && isField(element)) return element.value === "" && !element.validity.badInput;
  if (holds(element, current)) return false;
  const standIn =
    current?.matches("input, textarea, [contenteditable], [role=textbox]") && !element.matches("input, textarea");
  if (force || !standIn) element.focus();
  return false;
}

/** Leaves the field that has the keyboard and comes back, since some pages save or check a value only then. */
export function leaveField(): boolean {
  const field = focused();
  if (!(field instanceof HTMLElement) || !(isField(field) || field.isContentEditable)) return false;
  field.blur();
  if (field.isConnected && focused() === document.body) field.focus({ preventScroll: true });
  return true;
}

/** The keys for each part of a date or time field, in the order that the browser shows them. */
export function dateParts(id: number, iso: string): string[] {
  const input = targetOf(id)?.element;
  if (!(input instanceof HTMLInputElement)) return [];
  if (iso === "") return input.type === "date" ? ["", "", ""] : ["", ""];
  const [, year = "", month = "", day = ""] = /^(\d+)-(\d+)(?:-(\d+))?/.exec(iso) ?? [];
  const [, hour = "", minute = "", second = "00"] = /(\d+):(\d+)(?::(\d+))?/.exec(iso) ?? [];
  const showsSeconds = Number(input.step) % 60 > 0 || /:\d+:(?!00)/.test(input.value);
  const format = new Intl.DateTimeFormat(undefined, {
    year: year ? "numeric" : undefined,
    month: month ? "2-digit" : undefined,
    day: day ? "2-digit" : undefined,
    hour: hour ? "2-digit" : undefined,
    minute: minute ? "2-digit" : undefined,
    second: minute && showsSeconds ? "2-digit" : undefined,
  });
  const keys = new Map([
    ["year", year],
    ["month", month],
    ["day", day],
    ["hour", format.resolvedOptions().hour12 ? String(Number(hour) % 12 || 12).padStart(2, "0") : hour],
    ["minute", minute],
    ["second", second],
    ["dayPeriod", Number(hour) < 12 ? "A" : "P"],
  ]);
  return format.formatToParts(new Date()).flatMap((part) => keys.get(part.type) ?? []);
}

function scrollerOf(id: number, sideways: boolean): Element {
  const page = document.scrollingElement ?? document.documentElement;
  const room = (e: Element): number => (sideways ? e.scrollWidth - e.clientWidth : e.scrollHeight - e.clientHeight);
  const scrolls = (e: Element): boolean =>
    room(e) > 2 && /auto|scroll/.test(getComputedStyle(e)[sideways ? "overflowX" : "overflowY"]);
  const largest = (within: Element): Element | undefined =>
    [...within.querySelectorAll("*")]
      .filter(scrolls)
      .sort((a, b) => b.clientHeight * b.clientWidth - a.clientHeight * a.clientWidth)[0];
  const element = targetOf(id)?.element;
  if (element) return (scrolls(element) ? element : largest(element)) ?? closest(element, scrolls) ?? page;
  // Many apps fix the page and scroll a pane of it.
  return room(page) > 2 ? page : (largest(page) ?? page);
}

/** Scrolls the target, or with id 0 the page, and reports whether it moved. */
export async function scroll(id: number, direction: string): Promise<boolean> {
  const scroller = scrollerOf(id, direction === "left" || direction === "right");
  const { scrollTop, scrollLeft, scrollHeight, clientHeight, clientWidth } = scroller;
  const moves = new Map([
    ["up", [0, -0.85 * clientHeight]],
    ["down", [0, 0.85 * clientHeight]],
    ["left", [-0.85 * clientWidth, 0]],
    ["right", [0.85 * clientWidth, 0]],
    ["top", [0, -scrollHeight]],
    ["bottom", [0, scrollHeight]],
  ]);
  const [left, top] = moves.get(direction) ?? [];
  scroller.scrollBy({ left, top, behavior: "instant" });
  const moved = scroller.scrollTop !== scrollTop || scroller.scrollLeft !== scrollLeft;
  await nextFrame();
  return moved;
}

export function reveal(id: number): boolean {
  const target = targetOf(id);
  (target?.nodes?.[0]?.parentElement ?? target?.element)?.scrollIntoView({ block: "center", behavior: "instant" });
  return target !== undefined;
}

/** Whether a click on the target replaces the choices of a list unless a modifier is held. */
export function needsModifier(id: number): boolean {
  return targetOf(id)?.element.matches("select[multiple] option") ?? false;
}
