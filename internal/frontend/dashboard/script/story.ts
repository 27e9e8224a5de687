// A journal, read as steps with their actions and pictures.

import type { State } from "./components";
import type { Action, JournalEvent, Run, Verdict } from "./types";
import { describe, fileName, message } from "./words";

/** A point in a run that can be looked at: its start, or the end of an action or of a step without one. */
export interface Moment {
  seq: number;
  label: string;
  /** 0 before the first step. */
  step: number;
  /** The number of the item that each loop around it was at. */
  iteration: number[];
  /** The event whose screenshot shows the page then. */
  picture?: JournalEvent;
  /** For an action with a target: the page that it was on, and whether its place there is known. */
  before?: { picture: JournalEvent; located: boolean };
  executed?: { action: Action; verdict?: Verdict; began: number; took?: number };
}

export interface Note {
  kind: string;
  text: string;
  iteration: number[];
}

export interface Loop {
  /** 0 for one that runs until a condition holds. */
  total: number;
  /** Those that it has got to. */
  items: { name: string; state: State; first?: Moment }[];
}

export interface Outcome {
  state: State;
  error?: string;
}

export interface Step {
  text: string;
  /** How many other steps own it. */
  depth: number;
  source?: string;
  /** These two are by the iteration of the loops around the step, joined. Outside any, that is "". */
  outcomes: Map<string, Outcome>;
  loops: Map<string, Loop>;
  /** The event that has the snapshot from the step's start. */
  snapshot?: number;
  entries: (Moment | Note)[];
}

export interface Story {
  steps: Step[];
  moments: Moment[];
  url: string;
  /** What the run is busy with between actions. */
  doing: string;
  ended: boolean;
}

export const startsWith = (iteration: number[], start: number[]): boolean => start.every((n, i) => iteration[i] === n);

const notes: Record<string, string> = {
  recovered: "",
  repaired: "Repair: ",
  handed_over: "The model takes over: ",
  model_called: "",
  looked_up: "",
  noted: "",
  passed_over: "",
  prompted: "The page says: ",
  asked: "Asked: ",
  told: "You answered: ",
  downloaded: "Downloaded ",
  loop_started: "",
};

const pending = (text: string, depth = 0): Step => ({
  text,
  depth,
  outcomes: new Map(),
  loops: new Map(),
  entries: [],
});

const stepsOf = (task: JournalEvent["task"]): Step[] =>
  (task?.steps ?? []).map((text, i) => pending(text, task?.depths?.[i]));

/** The first sub-goal keeps what its step has done so far. */
function replan(steps: Step[], { step = 0, drops = 0, task }: JournalEvent): void {
  const [first, ...rest] = stepsOf(task);
  if (first === undefined) return;
  steps[step - 1].text = first.text;
  steps.splice(step, drops, ...rest);
}

/** open has the items that the run is in, the outermost first. */
function followLoop(
  step: Step,
  open: Loop["items"],
  { kind, loop, text = "", status, iteration = [] }: JournalEvent,
): void {
  if (loop) step.loops.set(iteration.join(), { total: loop.items.length, items: [] });
  else if (kind === "item_started") {
    open.push({ name: text, state: "running" });
    step.loops.get(iteration.slice(0, -1).join())?.items.push(...open.slice(-1));
  } else if (kind === "item_finished") Object.assign(open.pop() ?? {}, { state: status });
}

/** A loop tests its condition in every round, and only the latest answer is of interest. */
function decide({ entries }: Step, { kind, holds, text, iteration = [] }: JournalEvent): void {
  const earlier = entries.findIndex(
    (entry) => "kind" in entry && entry.kind === kind && `${entry.iteration}` === `${iteration}`,
  );
  if (earlier >= 0) entries.splice(earlier, 1);
  entries.push({ kind, iteration, text: [holds ? "Yes" : "No", text].filter(Boolean).join(": ") });
}

/** planned holds the steps to show until the journal names them. */
export function read(events: JournalEvent[], planned: Run["steps"]): Story {
  const steps = planned.map(({ text, depth }) => pending(text, depth));
  const story: Story = { steps, moments: [], url: "", doing: "", ended: false };
  const items: Loop["items"] = [];
  let picture: JournalEvent | undefined;
  let latest: Moment | undefined;
  let stopped = false;
  const add = (event: JournalEvent, label: string, executed?: Moment["executed"]): void => {
    latest = { seq: event.seq, label, step: event.step ?? 0, iteration: event.iteration ?? [], picture, executed };
    if (picture && (event.spot || event.action?.target)) latest.before = { picture, located: Boolean(event.spot) };
    for (const item of items) item.first ??= latest;
    story.moments.push(latest);
    story.steps[latest.step - 1]?.entries.push(latest);
  };
  const followStep = (step: Step, event: JournalEvent): void => {
    const { kind, text, action, iteration = [] } = event;
    step.source = event.source ?? step.source;
    followLoop(step, items, event);
    if (kind === "planned") replan(story.steps, event);
    else if (kind === "rehearsed") stopped = true;
    else if (kind === "decided") decide(step, event);
    else if (action?.paging) story.doing = action.description ?? "";
    else if (kind === "step_started") {
      step.outcomes.set(iteration.join(), { state: "running" });
      if (event.snapshot) step.snapshot ??= event.seq;
    } else if (kind === "action_started" && action)
      add(event, describe(action), { action, began: Date.parse(event.time) });
    else if (kind === "action_finished" && action && latest?.executed) {
      latest.label = (action.action === "assert" && message(event.verdict?.evidence ?? "")) || describe(action);
      Object.assign(latest.executed, {
        action,
        verdict: event.verdict,
        took: Date.parse(event.time) - latest.executed.began,
      });
    } else if (kind === "step_finished") {
      const state = stopped && event.status === "succeeded" ? "rehearsed" : (event.status ?? "failed");
      step.outcomes.set(iteration.join(), { state, error: text });
      // The steps of a block have moments of their own, and a loop's would have one for each item.
      const owns = (story.steps[event.step ?? 0]?.depth ?? 0) > step.depth;
      const needless =
        event.status === "failed" ? owns && (latest?.step ?? 0) > (event.step ?? 0) : owns || iteration.length > 0;
      const has = step.entries.some((entry) => "seq" in entry && startsWith(entry.iteration, iteration));
      if (event.status !== "skipped" && !needless && !has) add(event, "The page at this step");
    } else if (kind in notes && text)
      step.entries.push({ kind, iteration, text: notes[kind] + (kind === "downloaded" ? fileName(text) : text) });
  };

  for (const event of events) {
    story.url = event.url ?? story.url;
    story.doing = event.kind === "model_asked" ? `Asking the ${event.text === "judge" ? "judge" : "model"}…` : "";
    if (event.kind === "run_started") story.steps = stepsOf(event.task);
    else if (event.kind === "observed") {
      // Later looks at the page may already belong to the next step, so an action keeps the first.
      const unpictured = !latest?.picture?.screenshot && latest?.picture?.url === event.url;
      const fresh = latest?.executed && ((latest.picture?.seq ?? 0) < latest.seq || unpictured);
      picture = event;
      if (!latest) add({ ...event, step: 0 }, "The page at the start");
      else if (fresh) latest.picture = event;
    } else if (event.kind === "run_finished") {
      story.ended = true;
      for (const open of [...items, ...story.steps.flatMap(({ outcomes }) => [...outcomes.values()])]) {
        if (open.state === "running") open.state = event.status ?? "failed";
      }
    } else if (story.steps[(event.step ?? 0) - 1]) followStep(story.steps[(event.step ?? 0) - 1], event);
  }
  return story;
}
