// The bar, and pointing at the page with it. It is in a closed shadow root, so that the page's styles and scripts do not reach it.

import { elementAt, nextFrame } from "../tree";
import { endTyping } from "./keys";
import { act, hear, send } from "./report";

const tools = new Map([
  ["pause", ["Pause", "Stop recording until you resume"]],
  ["undo", ["Undo", "Take the last step out of the flow. The page stays as it is"]],
  ["assert", ["Check", "Click what to check"]],
  ["read", ["Read", "Click the value to read"]],
  ["table", ["Table", "Click a table or a list"]],
  ["move", ["⇄", "Move this bar"]],
]);

const places = ["auto 0 12px 0", "auto auto 12px 24px", "auto 40px 12px auto", "12px 0 auto 0"];

/** The controls and messages that the bar keeps off. */
const needed = `a[href], button, input, select, summary, label, [aria-live], [role=alert], [role=status], [class*=toast i],
  [role=button], [role=option], [role=combobox], [role=menuitem], [role=tab], [role=checkbox]`;

const styles = `
  [popover] { border: 0; padding: 0; overflow: visible; background: none }
  .bar { width: fit-content; margin: 0 auto; padding: 4px 4px 4px 12px; border-radius: 10px; color: #f4f4f5; background: #1c1d22;
    box-shadow: 0 0 0 1px #fff3, 0 4px 14px #0005; font: 13px/20px system-ui, sans-serif; white-space: nowrap;
    pointer-events: auto; user-select: none; cursor: default }
  .bar:popover-open { display: flex; align-items: center; gap: 2px }
  .bar::before { content: ""; width: 9px; height: 9px; margin-right: 6px; border-radius: 50%; background: #f0484e }
  .paused::before { background: #8b8d98 }
  output { width: 190px; overflow: hidden; text-overflow: ellipsis }
  button { all: unset; padding: 4px 8px; border-radius: 7px; cursor: pointer }
  button:hover { background: #fff2 }
  [aria-pressed=true], [aria-pressed=true]:hover { background: #3e63dd }
  .mark { margin: 0; outline: 2px solid #3e63dd; border-radius: 3px; background: #3e63dd22; pointer-events: none }
  .veiled { opacity: 0 }`;

const host = document.createElement("div");
const bar = document.createElement("div");
const mark = document.createElement("div");
const status = document.createElement("output");
const buttons = new Map<string, HTMLButtonElement>();

let state = { text: "", paused: false };
/** The tool whose target the next click picks, or "". */
let tool = "";
/** When the person chose it, in this frame or another. */
let chosenAt = 0;
let place = 0;
let pinned = false;
/** Says that the press under way is ours, and that the page is to hear nothing of it. */
let swallowing = false;

function build(): void {
  const root = host.attachShadow({ mode: "closed" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  root.adoptedStyleSheets = [sheet];
  host.style.cssText = "all: initial !important; display: contents !important";
  [bar.className, mark.className, bar.popover, mark.popover] = ["bar", "mark", "manual", "manual"];
  [bar.role, bar.ariaLabel] = ["toolbar", "errand"];
  bar.append(status);
  for (const [name, [label = "", title = ""]] of tools) {
    const button = Object.assign(document.createElement("button"), { textContent: label, title, tabIndex: -1 });
    buttons.set(name, bar.appendChild(button));
  }
  root.append(mark, bar);
}

function attach(): boolean {
  if (!document.body || document.readyState === "loading") return false;
  if (buttons.size === 0) build();
  if (!host.isConnected) document.documentElement.append(host);
  return true;
}

function draw(): void {
  if (window !== window.top || !attach()) return;
  status.textContent = tools.get(tool)?.[1] ?? (state.paused ? "Paused" : state.text || "Recording");
  status.title = status.textContent;
  bar.classList.toggle("paused", state.paused);
  for (const [name, button] of buttons) button.ariaPressed = name === tool ? "true" : null;
  buttons.get("pause")?.replaceChildren(state.paused ? "Resume" : "Pause");
  bar.style.inset = places[place] ?? "";
  if (!bar.matches(":popover-open")) bar.showPopover();
}

export function showBar(text: string, paused: boolean): void {
  state = { text, paused };
  draw();
  if (!bar.isConnected || pinned || bar.matches(":hover")) return;
  const boxes = [...document.querySelectorAll(needed)].map((element) => element.getBoundingClientRect());
  const covered = places.map((inset) => {
    bar.style.inset = inset;
    const { left, right, top, bottom } = bar.getBoundingClientRect();
    const lies = (box: DOMRect): boolean =>
      box.left < right && left < box.right && box.top < bottom && top < box.bottom;
    // What is tall can be reached elsewhere.
    return boxes.filter((box) => box.height > 0 && box.height < 4 * (bottom - top) && lies(box)).length;
  });
  const least = Math.min(...covered);
  if (covered[place] !== least) place = covered.indexOf(least);
  draw();
}

/** Makes the bar invisible for a screenshot. It takes clicks all the same. */
export async function veilBar(veiled: boolean): Promise<void> {
  for (const part of [bar, mark]) part.classList.toggle("veiled", veiled);
  if (veiled) return nextFrame();
  // What is shown last is on top, also of a dialog that the page has opened meanwhile.
  if (bar.matches(":popover-open")) bar.hidePopover();
  draw();
}

/** Has the next click pick a target for a tool, or with "" go to the page again. Word of a choice can come after the next was made. */
export function pointFor(name: string, time: number): void {
  if (time <= chosenAt) return;
  [tool, chosenAt] = [name, time];
  if (mark.matches(":popover-open")) mark.hidePopover();
  draw();
}

function choose(name: string): void {
  const time = Math.max(Date.now(), chosenAt + 1);
  pointFor(name, time);
  send({ kind: "pointing", text: name, time });
}

function use(name: string): void {
  endTyping();
  if (name === "move") [place, pinned] = [(place + 1) % places.length, true];
  else if (name === "pause" || name === "undo") send({ kind: name });
  else if (!state.paused) choose(name === tool ? "" : name);
  draw();
}

/** Goes by the place and not by the event's target, as a modal dialog makes all else inert. */
function isAt(element: Element, { clientX: x, clientY: y }: MouseEvent): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= x && x < right && top <= y && y < bottom;
}

function swallow(event: Event): void {
  if (!swallowing) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onPointerDown(event: PointerEvent): void {
  const onBar = isAt(bar, event);
  swallowing = onBar || tool !== "";
  swallow(event);
  if (onBar) {
    for (const [name, button] of buttons) if (isAt(button, event)) use(name);
  } else if (tool !== "") {
    endTyping();
    const text = getSelection()?.toString() ?? "";
    act(tool, elementAt(event.clientX, event.clientY), { at: [event.clientX, event.clientY], text });
    choose("");
  }
}

function onPointerMove(event: PointerEvent): void {
  if (tool === "" || !attach()) return;
  const under = isAt(bar, event) ? null : elementAt(event.clientX, event.clientY);
  const list = tool === "table" ? under?.closest("table, [role=grid], [role=table], ul, ol") : null;
  const { x = 0, y = 0, width = 0, height = 0 } = (list ?? under)?.getBoundingClientRect() ?? {};
  mark.style.cssText = `inset: ${y}px auto auto ${x}px; width: ${width}px; height: ${height}px`;
  mark.togglePopover(width > 0);
}

function onKeyDown(event: KeyboardEvent): void {
  // A key makes clicks too, and those are the page's.
  swallowing = tool !== "" && event.key === "Escape";
  swallow(event);
  if (swallowing) choose("");
}

export function guardBar(): void {
  hear("pointerdown", onPointerDown);
  hear("pointermove", onPointerMove);
  hear("keydown", onKeyDown);
  for (const type of ["mousedown", "pointerup", "mouseup", "click", "dblclick", "auxclick", "contextmenu"] as const)
    hear(type, swallow);
}
