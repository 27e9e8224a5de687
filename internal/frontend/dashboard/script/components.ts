// The small pieces that several screens are made of.

import { type Attributes, type Child, h } from "./dom";
import { type Icon, icon } from "./icons";
import type { Brief, Status } from "./types";
import { ago, date, explain } from "./words";

export const button = (sign: Icon, label: string, onclick: () => unknown, more: Attributes = {}): HTMLButtonElement =>
  h("button.button", { type: "button", onclick, ...more }, icon(sign), label);

export const iconButton = (sign: Icon, label: string, more: Attributes): HTMLButtonElement =>
  h("button.button.quiet.square", { type: "button", "aria-label": label, title: label, ...more }, icon(sign));

export const link = (href: string, sign: Icon, label: string, more: Attributes = {}): HTMLAnchorElement =>
  h("a.button", { href, ...more }, icon(sign), label);

export const when = (time: string): HTMLElement => h("time", { datetime: time, title: date(time) }, ago(time));

export const skeleton = (): HTMLElement =>
  h("div.page.skeleton", { role: "status", "aria-label": "Loading" }, h("i"), h("i"), h("i"), h("i"));

export const empty = (sign: Icon, title: HTMLElement, text: string, ...more: Child[]): HTMLElement =>
  h("div.empty", {}, icon(sign), title, h("p", {}, text), more);

export type Tone = "good" | "bad" | "warn" | "accent" | "muted";

export const notice = (tone: Tone, sign: Icon, title: string, ...body: Child[]): HTMLElement =>
  h("div.notice", { "data-tone": tone }, icon(sign), h("div", {}, h("h2", {}, title), body));

export const field = (label: string, input: HTMLElement): HTMLElement =>
  h("label.field", {}, h("span", {}, label), input);

/** A crumb without an address is the screen itself. */
export function crumbs(...trail: [address: string, name: string][]): HTMLElement {
  const links = trail.map(([href, name]) => [href ? h("a", { href }, name) : h("span", {}, name), icon("right")]);
  return h("nav.crumbs", { "aria-label": "Breadcrumb" }, links.flat().slice(0, -1));
}

/** Buttons of which one is pressed. */
export function segments<T extends string>(
  label: string,
  choices: [value: T, name: string][],
  chosen: T,
  choose: (value: T) => void,
): HTMLElement {
  const buttons = choices.map(([value, name]) =>
    h("button", { type: "button", "aria-pressed": value === chosen, onclick: () => choose(value) }, name),
  );
  return h("div.segments", { role: "group", "aria-label": label }, buttons);
}

export type State = Status | "waiting" | "uncertain" | "rehearsed" | "skipped" | "pending";

const states: Record<State, [name: string, Icon, Tone]> = {
  queued: ["Queued", "queued", "muted"],
  pending: ["Not begun", "queued", "muted"],
  running: ["Running", "running", "accent"],
  waiting: ["Waiting for you", "attention", "warn"],
  succeeded: ["Succeeded", "succeeded", "good"],
  rehearsed: ["Rehearsed", "rehearsed", "accent"],
  failed: ["Failed", "failed", "bad"],
  uncertain: ["Uncertain", "warning", "warn"],
  needs_input: ["Needs a person", "attention", "warn"],
  cancelled: ["Cancelled", "cancelled", "muted"],
  skipped: ["Skipped", "cancelled", "muted"],
};

export const ended = ({ status }: { status: Status }): boolean => status !== "queued" && status !== "running";

export function stateOf(run: Pick<Brief, "status" | "uncertain" | "rehearsal">, waiting = false): State {
  if (waiting) return "waiting";
  if (run.uncertain) return "uncertain";
  return run.rehearsal && run.status === "succeeded" ? "rehearsed" : run.status;
}

export const nameOf = (state: State): string => states[state][0];

export function sign(state: State): HTMLElement {
  const [name, shape, tone] = states[state];
  return h("span.sign", { role: "img", "aria-label": name, title: name, "data-tone": tone }, icon(shape));
}

export function badge(state: State): HTMLElement {
  const [name, shape, tone] = states[state];
  return h("span.badge", { "data-tone": tone }, icon(shape), name);
}

const passMark = 7;

export const score = (points: number): HTMLElement =>
  h(
    "span.score",
    { "data-tone": points >= passMark ? "good" : "bad" },
    h("b", {}, `${points}/10`),
    " ",
    h("span", {}, `${points * 10}%`),
  );

/** A refusal that one field is to blame for. */
export class FieldError extends Error {
  constructor(
    message: string,
    readonly input: HTMLInputElement,
  ) {
    super(message);
  }
}

/** Marks a field as wrong until it is changed. */
function pointAt(input: HTMLInputElement, problem: HTMLElement): void {
  input.ariaInvalid = "true";
  input.setAttribute("aria-describedby", problem.id);
  input.focus();
  const mended = (): void => {
    input.ariaInvalid = null;
    input.removeAttribute("aria-describedby");
    problem.textContent = "";
  };
  input.addEventListener("input", mended, { once: true });
}

let forms = 0;

/** A form that is sent once at a time, and says in its own alert why it was refused. */
export function form(attributes: Attributes, act: (by: HTMLElement | null) => Promise<unknown>, ...children: Child[]) {
  const problem = h("p.problem", { id: `problem-${++forms}`, role: "alert" });
  const element = h("form", attributes, children);
  (element.querySelector("[data-problem]") ?? element).append(problem);
  element.onsubmit = async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    problem.textContent = "";
    for (const input of element.querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
    try {
      await act(event.submitter);
    } catch (error) {
      problem.textContent = explain(error);
      problem.scrollIntoView({ block: "nearest" });
      if (error instanceof FieldError) pointAt(error.input, problem);
    }
    element.ariaBusy = null;
  };
  return element;
}
