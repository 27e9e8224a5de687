// Reading a large page again, without the parts that are far from view and have not changed.
//
// A part is kept only if nothing outside it has a say in what it holds. It is read anew when anything in it or any attribute
// around it has changed, when its size has, when a field in it has another value, or when something hidden in it shows.

import { type Item, State, whole } from "./item";
import type { Context } from "./look";
import { parentOf } from "./tree";

type Box = Pick<DOMRect, "left" | "top" | "width" | "height" | "bottom">;

interface Part {
  id: number;
  /** The latest reading that had it. Only that one's parts can be copied by whoever asks. */
  reading: number;
  setting: string;
  box: Box;
  fields: [field: Element, content: string][];
  dormant: Element[];
}

/** Smaller pages are read whole in a few milliseconds. */
const leastElements = 1500;
/** With fewer siblings, a part could change how its parent is read. */
const leastSiblings = 8;

let parts = new WeakMap<Element, Part>();
let lastPart = 0;
let reading = 0;
let enabled = false;
/** Says that parts which were not measured are not where they were taken to be. */
let drifted = false;
let viewHeight = 0;
/** The part being read, and whether it may be kept. */
let open: { element: Element; part: Part; sound: boolean } | undefined;
/** Elements whose attributes have changed, and with that perhaps the style of all within them. */
let restyled = new WeakSet<Node>();
let inUse = new Set<Element>();

export function forgetParts(): void {
  parts = new WeakMap();
}

/** Starts a reading for someone who holds an earlier one, or with -1 keeps no parts. It returns its own number. */
export function beginReading(held: number, elements: number, live: (Element | null)[]): number {
  if (held !== reading) forgetParts();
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
  if (node.nodeName === "STYLE" || node.parentNode?.nodeName === "STYLE" || node.nodeName === "HEAD") forgetParts();
  const start = node instanceof Element ? node : node instanceof ShadowRoot ? node.host : parentOf(node);
  for (let element = start; element; element = parentOf(element)) parts.delete(element);
}

export const isRestyled = (element: Element): boolean => enabled && restyled.has(element);

/** Whether the children of an element may be parts. */
export function isDivisible(element: Element, context: Context): boolean {
  return enabled && !open && !context.editing && !context.folding && element.childElementCount >= leastSiblings;
}

/** Says that the part in hand depends on something outside it, or moves apart from it. */
export function spoil(): void {
  if (open) open.sound = false;
}

/** Says that an element in the part in hand takes its name from another. */
export function dependOn(source: Element | null): void {
  if (open && !open.element.contains(source)) open.sound = false;
}

/** A style sheet can show an element, and a script can set a field, with no change to the tree. */
export function noteDormant(element: Element): void {
  open?.part.dormant.push(element);
}

export function noteField(field: Element): void {
  open?.part.fields.push([field, fieldContent(field)]);
}

export function noteBox(rect: DOMRect): void {
  if (open && rect.height > 0 && !isFar(rect)) open.sound = false;
}

export function fieldContent(field: Element): string {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map((option) => option.index).join();
  const { value, checked } = field as HTMLInputElement;
  return checked ? `+${value}` : `-${value}`;
}

const isFar = ({ top, bottom }: Box): boolean => top > 3 * viewHeight || bottom < -2 * viewHeight;

const shows = (element: Element): boolean =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

/** How many known parts in a row are taken to have moved as one, before the next is measured. */
const unmeasured = 24;

/** The children of one element, in order. */
export class List {
  private readonly inherited: string;
  /** How the previous child had moved, if it was a known part. */
  private shift: [x: number, y: number] | undefined;
  private assumed = 0;

  constructor(
    private readonly context: Context,
    visible: boolean,
  ) {
    this.inherited = `${context.state} ${visible} ${context.cursor} ${context.columns}`;
  }

  /**
   * Returns the items of a child that is far from view: as a part, or as a mere mention if that is known already.
   * It returns nothing for one that must be read as any other.
   */
  read(child: Element, read: () => Item[] | undefined): Item[] | undefined {
    const known = this.context.stale ? undefined : parts.get(child);
    const current = known?.reading === reading - 1 ? known : undefined;
    const box = this.boxOf(child, current);
    const setting = box.height > 0 && isFar(box) && !inUse.has(child) ? this.settingAt(box) : undefined;
    const state = this.context.state & State.Behind;
    this.shift = undefined;
    if (setting === undefined) return undefined;
    if (current?.setting === setting && stillHolds(current, box)) {
      this.shift = [box.left - current.box.left, box.top - current.box.top];
      // Boxes are whole pixels, so a part moves by as much as its rounded corner has.
      const [x, y] = [whole(box.left) - whole(current.box.left), whole(box.top) - whole(current.box.top)];
      current.box = box;
      current.reading = reading;
      return [{ id: current.id, role: "known", state, box: [x, y, 1, 0] }];
    }
    const part: Part = { id: ++lastPart, reading, setting, box, fields: [], dormant: [] };
    const attempt = { element: child, part, sound: true };
    open = attempt;
    const items = read();
    open = undefined;
    if (!attempt.sound || !items?.length) return items;
    parts.set(child, part);
    return [{ id: part.id, role: "part", state, box: [0, 0, 0, 0], children: items }];
  }

  /** Measuring is most of what a known part costs. One that follows another has moved alike, unless a later one shows otherwise. */
  private boxOf(child: Element, known: Part | undefined): Box {
    const expected = known && this.shift && moved(known.box, this.shift);
    const next = child.nextElementSibling;
    if (expected && this.assumed < unmeasured && isFar(expected) && next && parts.get(next)?.id === known.id + 1) {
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

function stillHolds({ box, fields, dormant }: Part, now: Box): boolean {
  return (
    Math.abs(box.width - now.width) + Math.abs(box.height - now.height) < 0.1 &&
    fields.every(([field, content]) => fieldContent(field) === content) &&
    !dormant.some(shows)
  );
}
