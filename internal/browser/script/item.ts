// What a snapshot is made of, and how its numbers lead back to the page.

/** In the order of page.State. */
export const State = {
  Control: 1 << 0,
  Editable: 1 << 1,
  Multiline: 1 << 2,
  Disabled: 1 << 3,
  ReadOnly: 1 << 4,
  Required: 1 << 5,
  Invalid: 1 << 6,
  Checkable: 1 << 7,
  Checked: 1 << 8,
  Selected: 1 << 9,
  Expanded: 1 << 10,
  HasPopup: 1 << 11,
  Focused: 1 << 12,
  Submits: 1 << 13,
  Floating: 1 << 14,
  Modal: 1 << 15,
  Inert: 1 << 16,
  Clipped: 1 << 17,
  VisuallyHidden: 1 << 18,
  Scrollable: 1 << 19,
  LiveRegion: 1 << 20,
  ErrorStyled: 1 << 21,
  Volatile: 1 << 22,
  Draggable: 1 << 23,
  Masked: 1 << 24,
  Captcha: 1 << 25,
  Passed: 1 << 26,
  Warning: 1 << 27,
} as const;

export type Box = [x: number, y: number, width: number, height: number];

export interface Item {
  id: number;
  role: string;
  state: number;
  box: Box;
  name?: string;
  text?: string;
  aliases?: string[];
  value?: string;
  type?: string;
  options?: string[];
  optionLabels?: string[];
  optionValues?: string[];
  href?: string;
  level?: number;
  hints?: string;
  testID?: string;
  notation?: [inputMode: string, step: string, decimalMark: string];
  children?: Item[];
}

/** An element, or with nodes, a run of text inside it. */
export interface Target {
  element: Element;
  nodes?: Text[];
}

const ids = new WeakMap<Element, number[]>();
let lastID = 0;
let targets = new Map<number, Target>();

/** Whether more targets are kept than a page of so many elements can have, as those that have left it stay until all are forgotten. */
export const isCrowded = (elements: number): boolean => targets.size > 3 * elements + 1000;

export function forgetTargets(): void {
  targets = new Map();
}

/** Slot 0 is the element itself, and its runs of text follow, so that rewritten text keeps its id. */
export function register(target: Target, slot: number): number {
  const slots = ids.get(target.element) ?? [];
  ids.set(target.element, slots);
  const id = slots[slot] ?? ++lastID;
  slots[slot] = id;
  targets.set(id, target);
  return id;
}

export function idOf(element: Element): number {
  const id = ids.get(element)?.[0] ?? 0;
  return targets.has(id) ? id : 0;
}

export function targetOf(id: number): Target | undefined {
  const target = targets.get(id);
  return (target?.nodes?.[0] ?? target?.element)?.isConnected ? target : undefined;
}

/** A transform can throw a box further than the wire's 32 bits reach. */
export const whole = (pixels: number): number => Math.round(Math.max(-1e9, Math.min(pixels, 1e9))) || 0;

export function boxOf(rect: DOMRect): Box {
  return [whole(rect.x), whole(rect.y), whole(rect.width), whole(rect.height)];
}
