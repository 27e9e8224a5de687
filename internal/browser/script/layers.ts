// Tells what a modal dialog or a backdrop shuts out.

import { type Item, State, targetOf } from "./item";
import { closest, elementAt, holds } from "./tree";

export function markLayers(items: Item[]): void {
  const floating: [Item, Element][] = [];
  const collect = (item: Item): void => {
    const layer = item.state & State.Floating || item.role.endsWith("dialog");
    const element = layer && !(item.state & State.VisuallyHidden) && targetOf(item.id)?.element;
    if (element) floating.push([item, element]);
    item.children?.forEach(collect);
  };
  items.forEach(collect);
  if (floating.length === 0) return;

  const onTop = floating.slice(-40).filter(([, element]) => isOnTop(element));
  const cover = onTop.find(([, element]) => element.matches(":modal, [aria-modal=true]"))?.[1] ?? backdrop();
  if (!cover) return;
  const above = new Set(onTop.map(([item]) => item));
  for (const [item, element] of floating) {
    if (holds(cover, element)) above.add(item);
    else if (holds(element, cover)) above.delete(item);
  }
  const shutOut = (item: Item): boolean => {
    if (above.has(item)) return false;
    const all = (item.role === "part" ? [] : (item.children ?? [])).map(shutOut).every(Boolean);
    if (all) item.state |= State.Inert;
    return all;
  };
  // A fixed frame around the whole app covers the viewport too, and shuts out nothing.
  if (above.size > 0 && items.map(shutOut).length > 0 && anyInert(items)) {
    for (const [item, element] of floating) if (element === cover) item.state |= State.Modal;
  }
}

function anyInert(items: Item[]): boolean {
  return items.some((item) => item.state & State.Inert || anyInert(item.children ?? []));
}

function isOnTop(element: Element): boolean {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const x = (Math.max(left, 0) + Math.min(right, innerWidth)) / 2;
  const y = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
  return holds(element, elementAt(x, y));
}

/** The fixed element that spans the viewport and takes the clicks in its corners. */
function backdrop(): Element | undefined {
  const spans = (element: Element): boolean => {
    const { width, height } = element.getBoundingClientRect();
    if (width < innerWidth * 0.9 || height < innerHeight * 0.9) return false;
    const style = getComputedStyle(element);
    return style.position === "fixed" && !(Number(style.zIndex) < 0);
  };
  return closest(elementAt(8, innerHeight - 8), spans) ?? closest(elementAt(innerWidth - 24, 8), spans) ?? undefined;
}
