// Clicks and drags. A click is reported as its button goes down, since the page may be gone by the time it comes up.

import { closest, holds } from "../tree";
import { reportFiles } from "./files";
import { endTyping, noteHeld } from "./keys";
import { act, expect, hear, originOf, type Point, send } from "./report";

/** How far the pointer may slip in a click. */
const slip = 10;
const longestTrail = 60;

let pressed: { at: Point; target: Element | null; box?: DOMRect } | undefined;
let trail: Point[] = [];

const pointOf = ({ clientX, clientY }: MouseEvent): Point => [clientX, clientY];

/** A click on a label is one on its control. */
function targetOf(event: Event): Element | null {
  const origin = originOf(event);
  const outer = closest(origin, (element) => element.matches("label, a[href], button, input, select, textarea"));
  return (outer instanceof HTMLLabelElement && outer.control) || origin;
}

function modifierOf(event: MouseEvent, target: Element | null): string {
  const command = event.ctrlKey || event.metaKey;
  if ((command || event.button === 1) && closest(target, (element) => element.matches("a[href]")))
    return "in a new tab";
  if (command) return "holding Control";
  if (event.shiftKey) return "holding Shift";
  return event.altKey ? "holding Alt" : "";
}

function onPointerDown(event: PointerEvent): void {
  const target = targetOf(event);
  const modifier = modifierOf(event, target);
  if (event.button > 2 || (event.button === 1 && modifier === "")) return;
  endTyping();
  noteHeld(event);
  const control = closest(originOf(event), (element) => element.matches("a, button, label"));
  pressed = { at: pointOf(event), target: control, box: control?.getBoundingClientRect() };
  if (event.button === 2) act("right_click", target, { at: pressed.at, trail });
  else act("click", target, { at: pressed.at, trail, text: modifier });
  trail = [];
}

function onPointerUp(event: PointerEvent): void {
  if (!pressed) return;
  const { at, target, box } = pressed;
  const [x, y] = pointOf(event);
  const stayed = target && box && holds(target, originOf(event)) && box.x === target.getBoundingClientRect().x;
  if (Math.hypot(x - at[0], y - at[1]) > slip && !(stayed && box.y === target.getBoundingClientRect().y))
    send({ kind: "dragged", at: [x, y] });
  pressed = undefined;
  expect("released");
}

function onDrop(event: DragEvent): void {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (pressed) onDragEnd(event);
  else reportFiles(originOf(event), files, pointOf(event));
}

/** The browser's own drags end with no pointerup, and with no drop if the page only follows the pointer. */
function onDragEnd(event: DragEvent): void {
  if (!pressed) return;
  send({ kind: "dragged", at: pointOf(event) });
  pressed = undefined;
  expect("released");
}

function onPointerOver(event: PointerEvent): void {
  trail = [...trail.slice(-longestTrail), pointOf(event)];
}

const onDoubleClick = (): void => send({ kind: "doubled" });

export function followPointer(): void {
  hear("pointerdown", onPointerDown);
  hear("pointerup", onPointerUp);
  hear("pointerover", onPointerOver);
  hear("dblclick", onDoubleClick);
  hear("drop", onDrop);
  hear("dragend", onDragEnd);
}
