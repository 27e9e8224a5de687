// What an element's style and place say of it: whether it is a control, is seen, floats or scrolls.

import { inheritedStatesOf, isEditor } from "./facts";
import { State } from "./item";
import { forgetBackgrounds, isCutAway, isFaint } from "./legible";
import { controlRoles, roleOf } from "./roles";
import { markUncacheable } from "./subtrees";
import { attribute } from "./tree";
import { arrivedByItself } from "./watch";

/** What an element inherits from those around it. */
export interface Context {
  state: number;
  cursor: string;
  editing: boolean;
  /** The part of the viewport that its scrolling ancestors show. */
  clip: DOMRect | undefined;
  /** Far from view on a very large page, where a quicker look must do. */
  distant: boolean;
  /** For cached subtrees: whether something around it has been restyled or takes its text for a name, and where its table's columns are. */
  stale: boolean;
  folding: boolean;
  columns: string;
}

export interface Look {
  style: CSSStyleDeclaration;
  role: string;
  visible: boolean;
  inline: boolean;
  control: boolean;
  draggable: boolean;
  /** What it hands down. */
  context: Context;
}

/** Elements that the debugger found to listen for clicks. */
export const listening = new WeakSet<Element>();

const veryLarge = 5000;
let view = { left: 0, height: 0, large: false };

export function startLooking(elements: number): Context {
  forgetBackgrounds();
  view = { left: scrollX, height: innerHeight, large: elements > veryLarge };
  return {
    state: 0,
    cursor: "",
    editing: false,
    clip: undefined,
    distant: false,
    stale: false,
    folding: false,
    columns: "",
  };
}

/** Returns nothing for an element that is not drawn. */
export function lookAt(element: Element, around: Context): Look | undefined {
  const style = getComputedStyle(element);
  const { display, cursor } = style;
  if (display === "none") return undefined;
  const role = roleOf(element);
  const context = { ...around, cursor };
  if (isFaint(style.opacity)) context.state |= State.VisuallyHidden;
  if (arrivedByItself(element)) context.state |= State.Volatile;

  // A cursor is inherited, and marks only the element at which it starts.
  const ownCursor = cursor === around.cursor ? "" : cursor;
  let draggable = ownCursor === "grab" || ownCursor === "move";
  let inviting = ownCursor === "pointer" || listening.has(element);
  if (element.hasAttributes()) {
    context.state |= inheritedStatesOf(element, role) | (attribute(element, "inert") === null ? 0 : State.Inert);
    if (attribute(element, "contenteditable") !== null) context.editing = isEditor(element);
    draggable ||= attribute(element, "draggable") === "true";
    inviting ||= isEditor(element) || saysItIsControl(element);
  }
  const visible = style.visibility === "visible";
  const control = visible && (controlRoles.has(role) || ((inviting || draggable) && !standsForOthers(element)));
  return { style, role, visible, inline: display === "inline" || display === "contents", control, draggable, context };
}

function saysItIsControl(element: Element): boolean {
  return (
    attribute(element, "onclick") !== null ||
    (attribute(element, "aria-haspopup") ?? "false") !== "false" ||
    (attribute(element, "tabindex") === "0" && attribute(element, "role") === null)
  );
}

function standsForOthers(element: Element): boolean {
  const root = (element === document.body || element === document.documentElement) && !isEditor(element);
  return root || (element instanceof HTMLLabelElement && element.control !== null);
}

function clips(element: Element, { style, inline }: Look): boolean {
  return !inline && style.overflowX !== "visible" && element !== document.body && element !== document.documentElement;
}

/** Whether the element has been shrunk to nothing to hide what is in it. */
export function isCollapsed(element: Element, look: Look, rect: DOMRect): boolean {
  const empty = rect.width === 0 || rect.height === 0;
  return empty && !look.control && clips(element, look) && !element.querySelector("[role=dialog], dialog");
}

/** Adds to the context what the element's box means for its content, and returns the states that are its alone. */
export function place(element: Element, look: Look, rect: DOMRect): number {
  const { style, context } = look;
  const { top, bottom, left, right, width, height } = rect;
  context.distant = view.large && (top > 3 * view.height || bottom < -2 * view.height);
  const floats = !context.distant && isFloating(element, look);
  // Words for screen readers alone must not get into a far row's text either.
  const clipping = (!context.distant || (width <= 1 && height <= 1)) && clips(element, look);
  if ((clipping && width > 0 && width <= 1 && height <= 1) || right + view.left < 0)
    context.state |= State.VisuallyHidden;
  const placed = !context.distant && style.position === "absolute";
  const above = placed && !context.clip && bottom + scrollY < -500;
  if (above || (!context.distant && !look.control && isCutAway(style, rect))) context.state |= State.VisuallyHidden;
  if (floats) {
    markUncacheable();
    context.clip = undefined;
    context.state &= ~State.Clipped;
  }
  const { clip } = context;
  if (clip && height > 0 && (clip.left > right || left > clip.right || clip.top >= bottom || top >= clip.bottom)) {
    context.state |= State.Clipped;
  }
  if (clipping) context.clip = rect;
  return (
    (floats ? State.Floating : 0) |
    ((clipping || element === document.body) && scrolls(element, style) ? State.Scrollable : 0)
  );
}

function isFloating(element: Element, { style, role, control }: Look): boolean {
  const { position } = style;
  if (position !== "absolute") return position === "fixed";
  // Rows of a virtual list are placed so too, and have no layer of their own.
  return (
    element.parentNode === document.body ||
    (!control && (style.zIndex !== "auto" || /menu|listbox|dialog|tooltip/.test(role)))
  );
}

function scrolls(element: Element, style: CSSStyleDeclaration): boolean {
  const allows = (overflow: string): boolean => overflow === "auto" || overflow === "scroll";
  return (
    (allows(style.overflowY) && element.scrollHeight > element.clientHeight + 2) ||
    (allows(style.overflowX) && element.scrollWidth > element.clientWidth + 2)
  );
}
