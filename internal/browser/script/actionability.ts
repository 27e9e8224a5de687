// Finds the point at which a click reaches its target, or says why there is none.

import { isDisabled, isField } from "./facts";
import { idOf, type Target, targetOf } from "./item";
import { labelsOf } from "./names";
import { controlRoles, roleOf } from "./roles";
import { type Edge, rangeOf } from "./text";
import { closest, elementAt, holds, nextFrame, parentOf, tidy } from "./tree";

export interface HitPointRequest {
  id: number;
  phrase: string;
  edge: Edge | "";
  /** Hovering and dropping work on disabled targets too. */
  passive: boolean;
}

export interface HitPoint {
  x: number;
  y: number;
  problem?: "gone" | "hidden" | "disabled" | "moving" | "covered";
  /** The id and the words of what is in the way. */
  cover?: number;
  coverText?: string;
}

const fail = (problem: HitPoint["problem"]): HitPoint => ({ x: 0, y: 0, problem });

export async function scrollToHitPoint(request: HitPointRequest): Promise<HitPoint> {
  const target = targetOf(request.id);
  if (!target) return fail("gone");
  if (!request.passive && !target.nodes && isDisabled(target.element)) return fail("disabled");
  const surface = surfaceOf(target);
  // Focus would scroll a list into view with the button down, and so select a run of its options.
  target.element.closest("select")?.scrollIntoView({ block: "nearest", behavior: "instant" });
  let found = hitPoint(request);
  // Moving the pointer there takes a frame, and the look after that shows whether the target stands still.
  if (!found.problem && !request.passive) return closest(surface, isSliding) ? fail("moving") : found;
  // Each alignment slides the target out from under a different sticky bar.
  for (const block of ["center", "end", "start"] as const) {
    if (!found.problem) break;
    const part = rangeFor(target, request)?.[request.edge === "end" ? "endContainer" : "startContainer"].parentElement;
    (part ?? surface).scrollIntoView({ block, inline: "nearest", behavior: "instant" });
    found = hitPoint(request);
  }
  for (const height of [0.25, 0.75, 0.37, 0.63]) {
    if (found.problem !== "covered") break;
    const { top, bottom } = surface.getBoundingClientRect();
    scrollerAround(surface).scrollBy({ top: (top + bottom) / 2 - innerHeight * height, behavior: "instant" });
    found = hitPoint(request);
  }
  if (found.problem) return found;
  await nextFrame();
  const again = hitPoint(request);
  const moved = again.x !== found.x || again.y !== found.y || closest(surface, isSliding) !== null;
  return again.problem || !moved ? again : fail("moving");
}

function scrollerAround(element: Element): Element | Window {
  const scrolls = (around: Element): boolean =>
    around.scrollHeight > around.clientHeight && /auto|scroll/.test(getComputedStyle(around).overflowY);
  return closest(parentOf(element), scrolls) ?? window;
}

function isSliding(element: Element): boolean {
  return element.getAnimations().some(({ effect, playState }) => {
    if (playState !== "running" || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return false;
    const moves = /transform|translate|scale|top|left|right|bottom|margin|height|width/i;
    const finite = effect.getComputedTiming().endTime !== Number.POSITIVE_INFINITY;
    return (
      finite &&
      effect
        .getKeyframes()
        .some((frame) => Object.keys(frame).some((key) => moves.test(key) && !key.startsWith("border")))
    );
  });
}

/** What a person clicks to operate the target: for an input that is not drawn, its label or wrapper. */
function surfaceOf({ element }: Target): Element {
  const { width, height } = element.getBoundingClientRect();
  const offPage = element.getBoundingClientRect().right + scrollX < 0;
  if ((width > 2 && height > 2 && !offPage) || !(element.matches("input, textarea") || "editContext" in element))
    return element;
  const roomy = (around: Element): boolean => around !== element && around.getBoundingClientRect().width > 8;
  return (
    labelsOf(element).find((label) => label.checkVisibility() && roomy(label)) ?? closest(element, roomy) ?? element
  );
}

function rangeFor(target: Target, { phrase, edge }: HitPointRequest): Range | undefined {
  return (target.nodes || phrase || edge) && !isField(target.element) ? rangeOf(target, phrase) : undefined;
}

function pointsOf(target: Target, request: HitPointRequest): [number, number][] {
  const range = rangeFor(target, request);
  let rects = [...(range ?? surfaceOf(target)).getClientRects()].filter((rect) => rect.width > 0 && rect.height > 0);
  if (rects.length === 0) rects = [...(rangeOf(target, "")?.getClientRects() ?? [])];
  if (range && request.edge) {
    const rect = request.edge === "end" ? rects.at(-1) : rects[0];
    if (rect) return [[request.edge === "end" ? rect.right - 1 : rect.left + 1, rect.top + rect.height / 2]];
  }
  const spots = [0.5, 0.2, 0.8, 0.04];
  return rects.slice(0, 3).flatMap((rect) => {
    const [left, top] = [Math.max(rect.left, 0), Math.max(rect.top, 0)];
    const [width, height] = [Math.min(rect.right, innerWidth) - left, Math.min(rect.bottom, innerHeight) - top];
    if (width < 1 || height < 1) return [];
    return spots.flatMap((down) =>
      spots.map((across): [number, number] => [left + width * across, top + height * down]),
    );
  });
}

export function hitPoint(request: HitPointRequest): HitPoint {
  const target = targetOf(request.id);
  if (!target) return fail("gone");
  let cover: Element | null = null;
  let fallback: HitPoint | undefined;
  for (const [x, y] of pointsOf(target, request)) {
    const hit = elementAt(x, y);
    if (!reaches(hit, target.element)) {
      cover ??= hit;
      continue;
    }
    // The middle of a row may be its Delete button, which is not the row.
    const inner = closest(hit, (element) => element === target.element || controlRoles.has(roleOf(element)));
    if (!inner || inner === target.element || !holds(target.element, inner) || request.phrase) return { x, y };
    fallback ??= { x, y };
  }
  if (fallback || !cover) return fallback ?? fail("hidden");
  const layer = closest(cover, (element) => /fixed|sticky/.test(getComputedStyle(element).position)) ?? cover;
  const known = closest(layer, (element) => idOf(element) !== 0 && !holds(element, target.element));
  const words =
    // biome-ignore lint/performance/useDomNodeTextContent: only the words that are shown name it
    layer.ariaLabel || (layer instanceof HTMLElement && !holds(layer, target.element) ? layer.innerText : "");
  const tag = `<${layer.localName}${layer.id ? ` id="${layer.id}"` : ""}>`;
  return { ...fail("covered"), cover: known ? idOf(known) : 0, coverText: tidy(words).slice(0, 120) || tag };
}

function reaches(hit: Element | null, element: Element): boolean {
  if (!hit) return false;
  if (holds(element, hit) || labelsOf(element).some((label) => holds(label, hit))) return true;
  // Text and icons often let clicks through to the control around them.
  if (holds(hit, element)) {
    const through = getComputedStyle(element).pointerEvents === "none" && controlRoles.has(roleOf(hit));
    return through || hit === surfaceOf({ element }) || (hit === parentOf(element) && element.matches("input"));
  }
  // In a drawing, a label lies over the shape that it names.
  if (element instanceof SVGElement && getComputedStyle(element).pointerEvents === "none") {
    const group = closest(element, (around) => holds(around, hit));
    return group instanceof SVGGElement && [parentOf(element), parentOf(parentOf(element) ?? element)].includes(group);
  }
  if (!element.matches("input, textarea, [role=textbox]")) return false;
  // An input may lie under its own decoration: a drawn tick, a placeholder, an editor's lines.
  const wrapper = closest(element, (around) => holds(around, hit));
  const hidden = surfaceOf({ element }) !== element || element.getBoundingClientRect().height < 24;
  const other = closest(hit, (around) => around === wrapper || controlRoles.has(roleOf(around))) !== wrapper;
  const near = wrapper !== null && [parentOf(element), parentOf(parentOf(element) ?? element)].includes(wrapper);
  const own = wrapper !== document.body && (hidden || (wrapper?.getBoundingClientRect().height ?? 0) < 80);
  const isSpeck = element.hasAttribute("aria-haspopup") && element.getBoundingClientRect().width <= 2;
  return near && own && (!other || isSpeck) && getComputedStyle(hit).position !== "fixed";
}

/** Checks a point inside a child frame against this document, and returns it in this document's terms. */
export function throughFrame(id: number, x: number, y: number, scroll: boolean): HitPoint {
  const frame = targetOf(id)?.element;
  if (!(frame instanceof HTMLElement)) return fail("gone");
  const [left, top, scale] = frameOrigin(id);
  const point = { x: left + x * scale, y: top + y * scale };
  const hit = elementAt(point.x, point.y);
  if (hit === frame) return point;
  if (scroll) {
    frame.scrollIntoView({ block: "center", behavior: "instant" });
    const moved = frameOrigin(id)[1] + y * scale;
    if (moved < 0 || moved > innerHeight) scrollBy({ top: moved - innerHeight / 2, behavior: "instant" });
    return throughFrame(id, x, y, false).problem ? throughFrame(id, x, y, false) : fail("moving");
  }
  if (!hit) return fail("hidden");
  const known = closest(hit, (element) => idOf(element) !== 0 && !holds(element, frame));
  return {
    ...fail("covered"),
    cover: known ? idOf(known) : 0,
    coverText: tidy(hit.textContent ?? "").slice(0, 120) || `<${hit.localName}>`,
  };
}

/** Where a frame's content starts, and by how much it is scaled. */
export function frameOrigin(id: number): [x: number, y: number, scale: number] {
  const frame = targetOf(id)?.element;
  if (!(frame instanceof HTMLElement) || frame.offsetWidth === 0) return [0, 0, 1];
  const rect = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const ratio = rect.width / frame.offsetWidth;
  const scale = Math.abs(ratio - 1) < 0.01 ? 1 : ratio;
  const inset = (border: number, padding: string): number => (border + Number.parseFloat(padding)) * scale;
  return [
    rect.left + inset(frame.clientLeft, style.paddingLeft),
    rect.top + inset(frame.clientTop, style.paddingTop),
    scale,
  ];
}

/** Where to let go of something dragged to the target, or to its "before" or "after" side. */
export function dropPoint(id: number, side: string): [x: number, y: number] {
  const element = targetOf(id)?.element ?? document.documentElement;
  const seen = element.getBoundingClientRect();
  if (seen.top > innerHeight - 20 || seen.bottom < 20 || seen.left > innerWidth - 20 || seen.right < 20) {
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  }
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const part = side === "before" ? 0.15 : side === "after" ? 0.85 : 0.5;
  const between = (from: number, to: number, end: number): number =>
    Math.max(from, 0) * (1 - part) + Math.min(to, end) * part;
  return [between(left, right, innerWidth), between(top, bottom, innerHeight)];
}

let guarded: Element | undefined;
let missed = false;

/** Swallows the next click if the page shifts and it would land on something else. */
export function guardClick(id: number): void {
  guarded = targetOf(id)?.element;
  missed = false;
}

/** Ends the guard, and reports whether it swallowed the click. */
export function releaseClick(): boolean {
  const swallowed = missed;
  guarded = undefined;
  missed = false;
  return swallowed;
}

for (const type of [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "auxclick",
  "dblclick",
  "contextmenu",
]) {
  addEventListener(
    type,
    (event) => {
      if (!event.isTrusted || !(event instanceof MouseEvent)) return;
      if (guarded) missed = !reaches(elementAt(event.clientX, event.clientY), guarded);
      guarded = undefined;
      if (!missed) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    true,
  );
}
