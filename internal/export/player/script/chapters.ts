// The steps beside the page, each with its actions, their reasons and their checks.

import { byId, clock, make, sentence, write } from "./dom";
import type { Timeline } from "./pace";
import type { Action, Step } from "./recording";

interface Chapter {
  step: Step;
  number: number;
  start: number;
  item: HTMLElement;
}

export const sources: Record<string, string> = { memory: "from memory", rules: "by the rules", model: "by the model" };

const checkNames: Record<string, string> = { had_effect: "Had an effect", dialog_toggled: "Dialog or menu toggled" };

function tick(passed: boolean): HTMLElement {
  const sign = make("span", `tick ${passed ? "good" : "bad"}`, passed ? "✓" : "✗");
  sign.role = "img";
  sign.ariaLabel = passed ? "passed" : "failed";
  return sign;
}

export const checkName = (check: string): string => checkNames[check] ?? sentence(check.replaceAll("_", " "));

/** Not every check applies to every action, so one that said no is shown only if it counted against it. */
export const counted = ({ checks = [], success }: Pick<Action, "checks" | "success">) =>
  checks.filter(({ passed, weight }) => passed || (!success && weight > 0));

function checkItems(action: Action): HTMLElement[] {
  return counted(action).map(({ check, passed, detail }) =>
    make("li", "", tick(passed), make("span", "", checkName(check), detail && `: ${detail}`)),
  );
}

function actionItem(action: Action, step: Step, seek: (() => void) | undefined): HTMLElement {
  const confidence = make("small", "", action.end ? `${Math.round(action.confidence * 100)}%` : "");
  confidence.title = "Confidence";
  const button = make(
    "button",
    "action-button",
    tick(action.success),
    make("span", "", sentence(action.text)),
    confidence,
  );
  button.disabled = !seek;
  if (seek) button.addEventListener("click", seek);
  return make(
    "li",
    "action",
    button,
    action.reason && make("p", "reason", sentence(action.reason)),
    action.error && !step.error?.includes(action.error) && make("p", "error", sentence(action.error)),
    make("ul", "checks", ...checkItems(action)),
  );
}

function moveMark(from: HTMLElement | undefined, to: HTMLElement | undefined, mark: string): void {
  from?.removeAttribute("aria-current");
  to?.setAttribute("aria-current", mark);
}

export class Chapters {
  private readonly reached: Chapter[] = [];
  /** The times at which a step begins, or an action that is not its step's first. */
  private readonly stops: number[] = [];
  private readonly items = new Map<Action | undefined, HTMLElement>();
  private current: Chapter | undefined;
  private open: HTMLElement | undefined;

  constructor(
    private readonly steps: Step[],
    private readonly timeline: Timeline,
    seek: (time: number) => void,
  ) {
    for (const [i, step] of steps.entries()) {
      const start = timeline.starts.get(step);
      const facts = [
        start !== undefined ? clock(start) : step.start && "not recorded",
        step.status !== "succeeded" && step.status,
        sources[step.source ?? ""],
      ];
      const words = make("span", "", sentence(step.text), make("small", "", facts.filter(Boolean).join(" · ")));
      const button = make("button", "", make("span", "number", String(i + 1)), words);
      const actions = make("ol", "actions");
      for (const action of step.actions ?? []) {
        const begins = timeline.starts.get(action);
        const item = actionItem(action, step, begins === undefined ? undefined : () => seek(begins));
        this.items.set(action, item);
        actions.append(item);
      }
      const item = make("li", "chapter", button, actions, step.error && make("p", "error", sentence(step.error)));
      item.dataset.status = step.status;
      byId("chapters").append(item);
      button.disabled = start === undefined;
      if (start === undefined) continue;
      button.addEventListener("click", () => seek(start));
      this.reached.push({ step, number: i + 1, start, item });
      this.stops.push(start, ...(step.actions ?? []).slice(1).flatMap((action) => timeline.starts.get(action) ?? []));
      const notch = make("i", "");
      notch.style.left = `${(start / timeline.length) * 100}%`;
      if (start > 0) byId("notches").append(notch);
    }
    this.stops.sort((a, b) => a - b);
  }

  /** The start of the next step or action, or else the end. */
  after(time: number): number {
    return this.stops.find((start) => start > time) ?? this.timeline.length;
  }

  /** The start of this step or action or, if that was a moment ago, of the one before. */
  before(time: number): number {
    const moment = 1000;
    return this.stops.filter((start) => start < time - moment).at(-1) ?? 0;
  }

  show(time: number): void {
    const chapter = this.reached.filter(({ start }) => start <= time).at(-1);
    const begun = (action: Action): boolean => (this.timeline.starts.get(action) ?? Number.POSITIVE_INFINITY) <= time;
    const actions = chapter?.step.actions ?? [];
    const action = actions.filter(begun).at(-1) ?? actions[0];
    const open = this.items.get(action);
    if (chapter === this.current && open === this.open) return;
    moveMark(this.current?.item, chapter?.item, "step");
    moveMark(this.open, open, "true");
    [this.current, this.open] = [chapter, open];
    write("position", chapter ? `Step ${chapter.number} of ${this.steps.length}` : "");
    write("step", sentence(chapter?.step.text ?? ""));
    write("doing", sentence(action?.text ?? ""));
    const shown = action === actions[0] ? chapter?.item : open;
    const list = byId("steps");
    if (shown) list.scrollTo({ top: shown.offsetTop - list.clientHeight / 4 });
  }
}
