// A journal, read as steps with their actions and pictures.

import type { State } from "./components";
import type { Action, JournalEvent, Verdict } from "./types";
import { describe, sentence } from "./words";

/** A point in a run that can be looked at: its start, or the end of an action or of a step without one. */
export interface Moment {
  seq: number;
  label: string;
  /** 0 before the first step. */
  step: number;
  /** The event whose screenshot shows the page then. */
  picture?: JournalEvent;
  executed?: { action: Action; verdict?: Verdict; began: number; took?: number };
}

export interface Note {
  kind: string;
  text: string;
}

export interface Step {
  text: string;
  state: State;
  source?: string;
  error?: string;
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
}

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
};

const pending = (text: string): Step => ({ text, state: "pending", entries: [] });

/** The first sub-goal keeps what its step has done so far. */
function replan(steps: Step[], { step = 0, drops = 0, task }: JournalEvent): void {
  const [first, ...rest] = task?.steps ?? [];
  if (first === undefined) return;
  steps[step - 1].text = first;
  steps.splice(step, drops, ...rest.map(pending));
}

/** planned holds the steps to show until the journal names them. */
export function read(events: JournalEvent[], planned: string[]): Story {
  const story: Story = { steps: planned.map(pending), moments: [], url: "", doing: "" };
  let picture: JournalEvent | undefined;
  let latest: Moment | undefined;
  const add = (event: JournalEvent, label: string, executed?: Moment["executed"]): void => {
    latest = { seq: event.seq, label, step: event.step ?? 0, picture, executed };
    story.moments.push(latest);
    story.steps[latest.step - 1]?.entries.push(latest);
  };
  const followStep = (step: Step, event: JournalEvent): void => {
    const { kind, text, action } = event;
    step.source = event.source ?? step.source;
    if (kind === "planned") replan(story.steps, event);
    else if (kind === "step_started") {
      step.state = "running";
      if (event.snapshot) step.snapshot ??= event.seq;
    } else if (kind === "action_started" && action)
      add(event, describe(action), { action, began: Date.parse(event.time) });
    else if (kind === "action_finished" && action && latest?.executed) {
      latest.label = (action.action === "assert" && sentence(event.verdict?.evidence ?? "")) || describe(action);
      Object.assign(latest.executed, {
        action,
        verdict: event.verdict,
        took: Date.parse(event.time) - latest.executed.began,
      });
    } else if (kind === "step_finished") {
      [step.state, step.error] = [event.status ?? "failed", text];
      if (step.state !== "skipped" && !step.entries.some((entry) => "seq" in entry))
        add(event, "The page at this step");
    } else if (kind in notes && text) step.entries.push({ kind, text: notes[kind] + text });
  };

  for (const event of events) {
    story.url = event.url ?? story.url;
    story.doing = event.kind === "model_asked" ? `Asking the ${event.text === "judge" ? "judge" : "model"}…` : "";
    if (event.kind === "run_started") story.steps = (event.task?.steps ?? []).map(pending);
    else if (event.kind === "observed") {
      // Later looks at the page may already belong to the next step, so an action keeps the first.
      const fresh = latest?.executed && (latest.picture?.seq ?? 0) < latest.seq;
      picture = event;
      if (!latest) add({ ...event, step: 0 }, "The page at the start");
      else if (fresh) latest.picture = event;
    } else if (event.kind === "run_finished") {
      for (const step of story.steps) {
        if (step.state === "running")
          step.state = event.status === "succeeded" ? "succeeded" : (event.status ?? "failed");
        if (step.state === "pending") step.state = "skipped";
      }
    } else if (story.steps[(event.step ?? 0) - 1]) followStep(story.steps[(event.step ?? 0) - 1], event);
  }
  return story;
}
