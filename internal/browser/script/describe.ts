// Fills in the item of an element that the walk has kept.

import type { Block } from "./block";
import { aliasesOf, describeControl, isEditor } from "./facts";
import { hintsOf, isInTagBox } from "./hints";
import { boxOf, type Item, register, State } from "./item";
import type { Context, Look } from "./look";
import { drawnText, labelsOf, nameOf } from "./names";
import { roleOf } from "./roles";
import { readoutOf } from "./sliders";
import { tidy } from "./tree";
import { isVolatile } from "./watch";

/** Fills in an item, and returns its other names. */
export function describe(element: Element, item: Item, look: Look): string[] {
  const onlyText = look.context.distant && element.childElementCount === 0 && isNamedByText(element);
  if (isVolatile(element)) item.state |= State.Volatile;
  item.name = (onlyText && look.control ? tidy(element.textContent ?? "") : nameOf(element, item.role)) || undefined;
  item.hints = hintsOf(element, look.control) || undefined;
  if (item.role === "heading") item.level = Number(element.ariaLevel ?? element.localName[1]) || 2;
  if (item.role === "columnheader") item.value = element.ariaSort ?? undefined;
  if (!look.control) return [];
  item.state |= State.Control | (look.draggable ? State.Draggable : 0);
  if (item.role === "generic" && isEditor(element)) item.role = "textbox";
  if (item.role === "generic" && item.box[2] < 64 && readoutOf(element)) item.role = "slider";
  describeControl(element, item);
  if (item.state & State.Editable && isInTagBox(element, look.style)) item.hints = `tagbox ${item.hints ?? ""}`.trim();
  standInLabel(element, item);
  return aliasesOf(element);
}

function isNamedByText(element: Element): boolean {
  if (!element.hasAttributes()) return true;
  const plain = element.localName === "a" || (element.localName === "button" && !element.id);
  return (
    plain &&
    !element.hasAttribute("aria-label") &&
    !element.hasAttribute("aria-labelledby") &&
    tidy(element.textContent ?? "") !== ""
  );
}

/** Editors draw the placeholder of an empty line on the line or on a wrapper of it. */
export function describeBlankLine(line: Element, item: Item, caret: Element | null): string[] {
  if (item.role === "generic") item.role = "paragraph";
  if (item.role === "heading") item.level = Number(line.localName[1]) || 2;
  if (line.contains(caret)) item.state |= State.Focused;
  return [line, line.parentElement ?? line]
    .flatMap((e) => [drawnText(e, "::before"), drawnText(e, "::after")])
    .map(tidy);
}

/** A checkbox or file input that is not drawn is still operated, through its label or a button. */
export function addUndrawnInput(input: HTMLInputElement, outer: Block, context: Context): void {
  const labelled = labelsOf(input).some((label) => label.checkVisibility());
  if (input.type !== "file" && !(labelled && (input.type === "checkbox" || input.type === "radio"))) return;
  const role = roleOf(input);
  const state = context.state | State.Control | State.VisuallyHidden;
  const item: Item = {
    id: register({ element: input }, 0),
    role,
    state,
    box: boxOf(outer.element.getBoundingClientRect()),
  };
  item.name = nameOf(input, role) || undefined;
  item.hints = hintsOf(input, false) || undefined;
  describeControl(input, item);
  standInLabel(input, item);
  outer.add([item]);
}

/** A restyled checkbox hides its input, yet is in plain sight. */
function standInLabel(element: Element, item: Item): void {
  if (!(element instanceof HTMLInputElement) || !(item.state & State.Checkable)) return;
  if (element.parentElement?.checkVisibility({ opacityProperty: true })) item.state &= ~State.VisuallyHidden;
  const label = labelsOf(element)[0];
  if (label && item.box[2] * item.box[3] <= 4) item.box = boxOf(label.getBoundingClientRect());
  if (label && !element.checkVisibility()) item.box = boxOf(label.getBoundingClientRect());
}
