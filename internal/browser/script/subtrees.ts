// Reading a large page again, without the subtrees that are far from view and have not changed.
//
// A subtree is kept only if nothing outside it has a say in what it holds. It is read anew when anything in it or any attribute
// around it has changed, when its size has, when a field in it has another value, or when something hidden in it shows.

import { type Item, State, whole } from "./item";
import type { Context } from "./look";
import { parentOf } from "./tree";

type Box = Pick<DOMRect, "left" | "top" | "width" | "height" | "bottom">;

interface Subtree {
  id: number;
  /** The latest reading that had it. Only that one's subtrees can be copied by whoever asks. */
  reading: number;
  setting: string;
  box: Box;
  fields: [field: Element, content: string][];
  hidden: Element[];
}

/** Smaller pages are read whole in a few milliseconds. */
const leastElements = 1500;
/** With fewer siblings, a subtree could change how its parent is read. */
const leastSiblings = 8;

let subtrees = new WeakMap<Element, Subtree>();
let lastSubtree = 0;
let reading = 0;
let enabled = false;
/** Says that subtrees which were not measured are not where they were taken to be. */
let drifted = false;
let viewHeight = 0;
/** The subtree being read, and whether it may be kept. */
let open: { element: Element; subtree: Subtree; cacheable: boolean } | undefined;
/** Elements whose attributes have changed, and with that perhaps the style of all within them. */
let restyled = new WeakSet<Node>();
let inUse = new Set<Element>();

export function forgetSubtrees(): void {
  subtrees = new WeakMap();
}

/** Starts a reading for someone who holds an earlier one, or with -1 keeps no subtrees. It returns its own number. */
export function beginReading(held: number, elements: number, live: (Element | null)[]): number {
  if (held !== reading) forgetSubtrees();
  enabled = held >= 0 && elements >= leastElements;
  viewHeight = innerHeight;
  open = undefined;
  drifted = false;
  inUse = new Set();
  for (let element of live) for (; element; element = parentOf(element)) inUse.add(element);
  return ++reading;
}

/** Returns whether the reading holds. If not, it must be done again without the earlier one. */
export function endReading(): boolean {
  restyled = new WeakSet();
  return !drifted;
}

/** Notes a change at a node. */
export function touch(node: Node, attributes: boolean): void {
  if (!enabled) return;
  if (attributes) restyled.add(node);
  if (node.nodeName === "STYLE" || node.parentNode?.nodeName === "STYLE" || node.nodeName === "HEAD") forgetSubtrees();
  const start = node instanceof Element ? node : node instanceof ShadowRoot ? node.host : parentOf(node);
  for (let element = start; element; element = parentOf(element)) subtrees.delete(element);
}

export const isRestyled = (element: Element): boolean => enabled && restyled.has(element);

/** Whether the children of an element may be subtrees. */
export function isDivisible(element: Element, context: Context): boolean {
  return enabled && !open && !context.editing && !context.folding && element.childElementCount >= leastSiblings;
}

/** Says that the subtree being read depends on something outside it, or moves apart from it. */
export function markUncacheable(): void {
  if (open) open.cacheable = false;
}

/** Says that an element in the subtree being read takes its name from another. */
export function dependOn(source: Element | null): void {
  if (open && !open.element.contains(source)) open.cacheable = false;
}

/** A style sheet can show an element, and a script can set a field, with no change to the tree. */
export function noteHidden(element: Element): void {
  open?.subtree.hidden.push(element);
}

export function noteField(field: Element): void {
  open?.subtree.fields.push([field, fieldContent(field)]);
}

export function noteBox(rect: DOMRect): void {
  if (open && rect.height > 0 && !isFar(rect)) open.cacheable = false;
}

export function fieldContent(field: Element): string {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map((option) => option.index).join();
  const { value, checked } = field as HTMLInputElement;
  return checked ? `+${value}` : `-${value}`;
}

const isFar = ({ top, bottom }: Box): boolean => top > 3 * viewHeight || bottom < -2 * viewHeight;

const shows = (element: Element): boolean =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

/** How many cached subtrees in a row are taken to have moved as one, before the next is measured. */
const unmeasured = 24;

/** The children of one element, in order. */
export class List {
  private readonly inherited: string;
  /** How the previous child had moved, if it was a cached subtree. */
  private shift: [x: number, y: number] | undefined;
  private assumed = 0;

  constructor(
    private readonly context: Context,
    visible: boolean,
  ) {
    this.inherited = `${context.state} ${visible} ${context.cursor} ${context.columns}`;
  }

  /**
   * Returns the items of a child that is far from view: as a subtree, or as a reference to it if that is cached.
   * It returns nothing for one that must be read as any other.
   */
  read(child: Element, read: () => Item[] | undefined): Item[] | undefined {
    const cached = this.context.stale ? undefined : subtrees.get(child);
    const current = cached?.reading === reading - 1 ? cached : undefined;
    const box = this.boxOf(child, current);
    const setting = box.height > 0 && isFar(box) && !inUse.has(child) ? this.settingAt(box) : undefined;
    const state = this.context.state & State.Inert;
    this.shift = undefined;
    if (setting === undefined) return undefined;
    if (current?.setting === setting && isCurrent(current, box)) {
      this.shift = [box.left - current.box.left, box.top - current.box.top];
      // Boxes are whole pixels, so a subtree moves by as much as its rounded corner has.
      const [x, y] = [whole(box.left) - whole(current.box.left), whole(box.top) - whole(current.box.top)];
      current.box = box;
      current.reading = reading;
      return [{ id: current.id, role: "cached", state, box: [x, y, 1, 0] }];
    }
    const subtree: Subtree = { id: ++lastSubtree, reading, setting, box, fields: [], hidden: [] };
    const attempt = { element: child, subtree, cacheable: true };
    open = attempt;
    const items = read();
    open = undefined;
    if (!attempt.cacheable || !items?.length) return items;
    subtrees.set(child, subtree);
    return [{ id: subtree.id, role: "subtree", state, box: [0, 0, 0, 0], children: items }];
  }

  /** Measuring is most of what a cached subtree costs. One that follows another has moved alike, unless a later one shows otherwise. */
  private boxOf(child: Element, cached: Subtree | undefined): Box {
    const expected = cached && this.shift && moved(cached.box, this.shift);
    const next = child.nextElementSibling;
    if (expected && this.assumed < unmeasured && isFar(expected) && next && subtrees.get(next)?.id === cached.id + 1) {
      this.assumed++;
      return expected;
    }
    const { left, top, width, height } = child.getBoundingClientRect();
    const box = { left, top, width, height, bottom: top + height };
    if (this.assumed > 0 && !(expected && Math.abs(expected.top - top) + Math.abs(expected.left - left) < 0.5))
      drifted = true;
    this.assumed = 0;
    return box;
  }

  /** What a list that scrolls has cut off only in part is not alike all through. */
  private settingAt({ left, top, bottom, width }: Box): string | undefined {
    const { clip } = this.context;
    if (!clip) return this.inherited;
    const clipped = clip.top >= bottom || top >= clip.bottom;
    if (!clipped && (top < clip.top || bottom > clip.bottom)) return undefined;
    const across = left < clip.left || left + width > clip.right ? `${left - clip.left} ${clip.width}` : "";
    return `${this.inherited} ${clipped} ${across}`;
  }
}

function moved({ left, top, width, height, bottom }: Box, [x, y]: [number, number]): Box {
  return { left: left + x, top: top + y, width, height, bottom: bottom + y };
}

function isCurrent({ box, fields, hidden }: Subtree, now: Box): boolean {
  return (
    Math.abs(box.width - now.width) + Math.abs(box.height - now.height) < 0.1 &&
    fields.every(([field, content]) => fieldContent(field) === content) &&
    !hidden.some(shows)
  );
}
