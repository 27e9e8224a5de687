// One walk over the page, keeping controls, text and the containers that group them.

import { Block, fold, measureText } from "./block";
import { captchaStateOf } from "./captcha";
import { addUndrawnInput, describe, describeBlankLine } from "./describe";
import { decimalMarkOf, isEditor, isRed } from "./facts";
import { hintsOf } from "./hints";
import { boxOf, forgetTargets, type Item, isCrowded, register, State } from "./item";
import { markLayers } from "./layers";
import { isCutAway, isFaint, isIllegible } from "./legible";
import { type Context, isCollapsed, type Look, listening, lookAt, place, startLooking } from "./look";
import { forgetLabels } from "./names";
import { noteRead } from "./renderversion";
import { cellRoles, namedByContent } from "./roles";
import { findMatches, isMatched, matchedIDs } from "./selectors";
import {
  beginReading,
  endReading,
  isDivisible,
  isRestyled,
  List,
  markUncacheable,
  noteBox,
  noteField,
  noteHidden,
} from "./subtrees";
import { caretElement, caretMark, selectedText } from "./text";
import { attribute, childrenOf, focused, shadowOf, tidy } from "./tree";
import { isVolatile, observe } from "./watch";
import { flatten, type Wire } from "./wire";

export interface Snapshot {
  url: string;
  title: string;
  mark: string;
  viewport: [x: number, y: number, width: number, height: number];
  selection: string;
  caret: string;
  items: Wire;
  /** What to ask for next time, so that the subtrees which are the same are left out. */
  reading: number;
  /** How many custom elements may hide a closed shadow root. */
  suspects: number;
  /** For each of the step's selectors, the ids that it matches, or null if it is not valid. */
  matches: (number[] | null)[];
}

export const suspects: Element[] = [];
const clearedTags = new Set<string>();

const unseen = new Set([
  "script",
  "style",
  "head",
  "template",
  "noscript",
  "datalist",
  "link",
  "meta",
  "title",
  "defs",
]);
const opaque = new Set(["svg", "textarea", "iframe", "frame", "canvas", "video", "audio", "img", "input"]);
/** Roles that are worth keeping with nothing in them. */
const standalone = new Set(["iframe", "image", "canvas", "progressbar", "region", "list"]);

let active: Element | null = null;
let caret: Element | null = null;

/** Held is the reading that the asker still has; 0 is none, and -1 also keeps no subtrees. */
export function snapshot(held: number): Snapshot {
  const elements = document.getElementsByTagName("*").length;
  forgetLabels();
  suspects.length = 0;
  active = focused() === document.body ? null : focused();
  caret = caretElement();
  const crowded = isCrowded(elements);
  if (crowded || held <= 0) forgetTargets();
  const reading = beginReading(crowded ? Math.min(held, 0) : held, elements, [active, caret]);
  findMatches();
  const page = new Block(document.documentElement ?? document.createElement("html"));
  visit(page.element, page, startLooking(elements));
  if (!endReading()) return snapshot(0);
  const items = page.finish();
  measureText(items);
  markLayers(items);
  noteRead();
  return {
    url: location.href,
    title: document.title,
    mark: document.documentElement ? decimalMarkOf(document.documentElement) : "",
    viewport: [Math.round(scrollX), Math.round(scrollY), innerWidth, innerHeight],
    selection: selectedText(),
    caret: caretMark(),
    items: flatten(items),
    reading,
    suspects: suspects.length,
    matches: matchedIDs(),
  };
}

/** Notes that the suspects were looked into: a tag that hid nothing is not asked about again. */
export function clearSuspects(): void {
  for (const element of suspects) if (!shadowOf(element)) clearedTags.add(element.localName);
}

function visit(element: Element, outer: Block, around: Context): void {
  const tag = element.localName;
  // Two labels on one line are no sentence.
  if (tag === "br" || (tag === "label" && element.previousElementSibling?.localName === tag)) outer.add([]);
  if (tag === "br" || unseen.has(tag) || (around.distant && tag === "td" && addPlainCell(element, outer, around)))
    return;
  const look = lookAt(element, around);
  if (tag === "input" || tag === "select" || tag === "textarea") noteField(element);
  if (!look?.visible || (look.context.state & ~around.state & State.VisuallyHidden && isFaint(look.style.opacity)))
    noteHidden(element);
  if (!look) {
    if (element instanceof HTMLInputElement) addUndrawnInput(element, outer, around);
    return;
  }
  const captcha = element.hasAttributes() && !(around.state & State.Captcha) ? captchaStateOf(element) : 0;
  look.context.state |= captcha;
  if (captcha || look.role === "iframe" || tag === "slot" || look.context.state & ~around.state & State.Inert)
    markUncacheable();
  look.context.stale ||= isRestyled(element);
  look.context.folding ||= namedByContent.has(look.role);
  if (look.role === "table") look.context.columns = columnsOf(element);
  if (!look.control && look.role === "generic" && isLabelledIcon(element)) look.role = "image";
  if (look.inline && !look.control && look.role === "generic" && !opaque.has(tag) && !isMatched(element)) {
    visitChildren(element, look, outer);
    return;
  }
  const rect = element.getBoundingClientRect();
  noteBox(rect);
  if (isCollapsed(element, look, rect)) {
    markUncacheable();
    return;
  }
  const own = place(element, look, rect) | (element === active ? State.Focused : 0);

  const block = new Block(element);
  // Most drawings are icons; one with links in it is a map or a chart.
  const open = !opaque.has(tag) || (tag === "svg" && element.querySelector("a, text, [role], [tabindex]") !== null);
  if (open && !(tag === "select" && look.role === "combobox")) visitChildren(element, look, block);
  const children = block.finish();
  // A row with nothing in it is only a spacer.
  if (look.role === "row" && children.every(isEmptyCell)) children.length = 0;
  const line = look.context.editing && children.length === 1 && children[0]?.role === "text" ? children[0] : undefined;
  if (line && element.contains(caret)) line.state |= State.Focused;

  const blank =
    look.context.editing && children.length === 0 && rect.height > 0 && element.querySelector(":scope > br") !== null;
  const plain = look.role === "generic" && own === 0 && attribute(element, "aria-label") === null;
  const drawn = look.visible && rect.width * rect.height > 0;
  const cell = look.visible && rect.width > 0 && cellRoles.has(look.role);
  const kept = look.control
    ? drawn || cell || children.length > 0 || tag === "input" || isEditor(element)
    : blank || cell || (drawn && (captcha > 0 || standalone.has(look.role))) || children.length > (plain ? 1 : 0);
  if (!kept && !(isMatched(element) && (drawn || children.length > 0))) {
    passThrough(element, children, outer, look.inline);
    return;
  }
  const item: Item = {
    id: register({ element }, 0),
    role: look.role,
    state: look.context.state | own,
    box: boxOf(rect),
  };
  fold(item, children, blank ? describeBlankLine(element, item, caret) : describe(element, item, look));
  if (item.role === "link" && isUnreadableLink(element, look, rect, children)) {
    // Unlike a link that shows under the pointer, it takes no room in anyone's sight.
    item.state |= State.VisuallyHidden;
    item.box = [item.box[0], item.box[1], 0, 0];
  }
  if (item.role === "link" && look.inline) outer.addLink(item);
  else outer.add([item]);
}

function isEmptyCell(item: Item): boolean {
  return cellRoles.has(item.role) && !item.text && !item.name && !item.children && !(item.state & State.Control);
}

/** A link whose words cannot be read is still in sight if it draws an icon in their place. */
function isUnreadableLink(link: Element, { style, context }: Look, rect: DOMRect, content: Item[]): boolean {
  if (context.distant) return false;
  if (style.position === "absolute" && isCutAway(style, rect)) return true;
  return (
    !(context.state & State.VisuallyHidden) &&
    link.childElementCount === 0 &&
    content.length > 0 &&
    content.every((text) => text.state & State.VisuallyHidden) &&
    style.backgroundImage === "none" &&
    style.maskImage === "none" &&
    ["::before", "::after"].every((part) => getComputedStyle(link, part).content === "none")
  );
}

/** A tick or a status dot is often hidden from screen readers, and has its meaning in a label on it or its wrapper. */
function isLabelledIcon(element: Element): boolean {
  if (attribute(element, "aria-label") === null) return false;
  const icon = element.localName === "svg" || element.querySelector(":scope > svg:only-child") !== null;
  return icon && tidy(element.textContent ?? "") === "" && !element.parentElement?.closest("a, button");
}

/** A row keeps its size when the widths of its cells change. */
function columnsOf(table: Element): string {
  const { left } = table.getBoundingClientRect();
  const cells = table.querySelector("tr")?.children ?? [];
  return [...cells].map((cell) => Math.round(cell.getBoundingClientRect().left - left)).join();
}

/** Reads a child of a long list, which may be a cached subtree. */
function visitMember(child: Element, outer: Block, around: Context, list: List): void {
  const items = list.read(child, () => {
    if (getComputedStyle(child).display.startsWith("inline")) return undefined;
    const block = new Block(outer.element);
    visit(child, block, around);
    return block.finish();
  });
  if (items) outer.add(items);
  else visit(child, outer, around);
}

function visitChildren(element: Element, { style, visible, context }: Look, block: Block): void {
  const root = shadowOf(element);
  if (root) observe(root);
  else if (element.localName.includes("-") && !clearedTags.has(element.localName)) {
    markUncacheable();
    if (element.matches(":defined")) suspects.push(element);
  }
  const list = isDivisible(element, context) ? new List(context, visible) : undefined;
  let legible: boolean | undefined;
  let red: boolean | undefined;
  if (!context.distant && style.contentVisibility === "hidden") return;
  for (const child of childrenOf(element)) {
    if (child instanceof Element) {
      if (list) visitMember(child, block, context, list);
      else visit(child, block, context);
    } else if (child instanceof Text && visible) {
      const text = child.data;
      // Most text between elements is only the indentation of the source, whose style is not worth reading.
      if (!context.distant && text.trim() !== "") {
        legible ??= !isIllegible(element, style);
        if (text.length > 8) red ??= isRed(style.color);
      }
      const errorStyled = red && text.length > 8 ? State.ErrorStyled : 0;
      const hidden = legible === false ? State.VisuallyHidden : 0;
      block.addText(child, text, context.state | errorStyled | hidden | (isVolatile(element) ? State.Volatile : 0));
    }
  }
}

/** A wrapper around one thing is left out, and leaves that thing its hints. */
function passThrough(wrapper: Element, children: Item[], outer: Block, inline: boolean): void {
  const only = children[0];
  if (only?.children && only.role !== "text" && !(only.state & State.Control)) {
    only.hints = `${only.hints ?? ""} ${hintsOf(wrapper, false)}`.trim().slice(0, 200) || undefined;
  }
  if (only || !inline) outer.add(children);
}

const inPlainSight = { opacityProperty: true, visibilityProperty: true };

/** Most of a very large page is cells of text, far from view. Reading their styles would take most of the time. */
function addPlainCell(cell: Element, outer: Block, context: Context): boolean {
  if (cell.childElementCount > 0 || cell.attributes.length > (cell.className ? 1 : 0) || listening.has(cell))
    return false;
  const text = tidy(cell.textContent ?? "") || undefined;
  if (text && !cell.checkVisibility(inPlainSight)) {
    noteHidden(cell);
    return true;
  }
  const box = boxOf(cell.getBoundingClientRect());
  if (text || box[2] > 0)
    outer.add([{ id: register({ element: cell }, 0), role: "cell", state: context.state, box, text }]);
  else noteHidden(cell);
  return true;
}
