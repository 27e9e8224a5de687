// The steps beside the page, each with its actions. The chosen action shows its reason and its checks.

import { checkName, counted, sources } from "../../../export/player/script/chapters";
import { reworded } from "./advice";
import { sign } from "./components";
import { type Child, h } from "./dom";
import { type Icon, icon } from "./icons";
import { progress, shownLoops } from "./loops";
import { type Moment, type Note, type Outcome, type Step, type Story, startsWith } from "./story";
import { duration, message, percent, sentence } from "./words";

export interface Choice {
  chosen: Moment | undefined;
  choose(moment: Moment): void;
  live: boolean;
  waiting: boolean;
}

const noteIcons: Record<string, Icon> = { recovered: "again", repaired: "again", downloaded: "download" };

/** The notes that have the words of a person, a page or a model, and not errand's. */
const verbatim = ["told", "prompted", "asked", "model_called", "downloaded"];

function mark(passed: boolean): HTMLElement {
  const attributes = { role: "img", "aria-label": passed ? "Passed" : "Failed", "data-tone": passed ? "good" : "bad" };
  return h("span.sign", attributes, icon(passed ? "check" : "cross"));
}

function details({ action, verdict, took }: NonNullable<Moment["executed"]>, step?: Step & Outcome): HTMLElement {
  const checks = counted(verdict ?? { success: false }).map(({ check, passed, detail }) =>
    h("li", {}, mark(passed), h("span", {}, checkName(check), detail && `: ${reworded(detail)}`)),
  );
  return h(
    "div.details",
    {},
    action.description && action.description !== step?.text && h("p", {}, sentence(action.description)),
    verdict?.error && !step?.error?.includes(verdict.error) && h("p.problem", {}, message(verdict.error)),
    checks.length > 0 && h("ul.checks", { "aria-label": "Checks" }, checks),
    h("p", {}, verdict ? `Confidence ${percent(verdict.confidence)} · ${duration(took ?? 0)}` : "Not checked"),
  );
}

function lead({ executed }: Moment, live: boolean): Child {
  if (!executed) return icon("pictures");
  const { action, verdict } = executed;
  if (action.action === "point") return sign("rehearsed");
  if (verdict && verdict.outcome !== "unconfirmed") return mark(verdict.success);
  return sign(live && !verdict ? "running" : "uncertain");
}

function momentButton(moment: Moment, { chosen, choose, live }: Choice): HTMLElement {
  const { executed, label } = moment;
  const verdict = executed?.verdict;
  // An assertion's label is its evidence, and a failure's is in the error.
  const evidence = executed?.action.action !== "assert" && verdict?.success && verdict.evidence;
  const attributes = { type: "button", "aria-current": moment === chosen, onclick: () => choose(moment) };
  return h(
    "button.moment",
    attributes,
    lead(moment, live),
    h("span", {}, label, evidence && h("small", {}, message(evidence))),
  );
}

function entryItem(entry: Moment | Note, step: Step & Outcome, choice: Choice): HTMLElement {
  if ("text" in entry)
    return h(
      "li.note",
      {},
      icon(noteIcons[entry.kind] ?? "dot"),
      h("p", {}, verbatim.includes(entry.kind) ? sentence(entry.text) : message(entry.text)),
    );
  return h(
    "li",
    {},
    momentButton(entry, choice),
    entry === choice.chosen && entry.executed && details(entry.executed, step),
  );
}

/** The index that follows a step and all those that it owns. */
function endOf(steps: Step[], i: number): number {
  const end = steps.findIndex(({ depth }, at) => at > i && depth <= steps[i].depth);
  return end < 0 ? steps.length : end;
}

/** What is known of the steps around some others. Over says that none of those is still to come. */
interface Place {
  iteration: number[];
  over: boolean;
}

function stepItem(story: Story, i: number, around: Place, choice: Choice): HTMLElement {
  const [step, end, key] = [story.steps[i], endOf(story.steps, i), around.iteration.join()];
  const passed = around.over || story.steps.slice(end).some(({ outcomes }) => outcomes.has(key));
  const outcome: Outcome = step.outcomes.get(key) ?? { state: passed ? "skipped" : "pending" };
  const { chosen } = choice;
  const loops = shownLoops(
    step,
    around.iteration,
    chosen && chosen.step > i && chosen.step <= end ? chosen : undefined,
  );
  const { iteration = around.iteration, loop } = loops.at(-1) ?? {};
  const state = loop?.items[iteration[iteration.length - 1] - 1].state ?? outcome.state;
  const inside = { iteration, over: state !== "running" && state !== "pending" };
  const entries = (wanted: (entry: Moment | Note) => boolean): Child => {
    const items = step.entries.filter(wanted).map((entry) => entryItem(entry, { ...step, ...outcome }, choice));
    return items.length > 0 && h("ol", {}, items);
  };
  // A block fails with the error of its step, which shows it.
  const repeated = story.steps
    .slice(i + 1)
    .some(({ outcomes }) => [...outcomes.values()].some(({ error }) => error === outcome.error));
  return h(
    "li.step",
    { "data-state": outcome.state },
    sign(outcome.state === "running" && choice.waiting ? "waiting" : outcome.state),
    h("h3", { title: step.text }, sentence(step.text)),
    h("small", {}, [`Step ${i + 1}`, end === i + 1 && sources[step.source ?? ""]].filter(Boolean).join(" · ")),
    entries((entry) => entry.iteration.join() === key),
    loops.map((shown) => progress(shown, choice.choose)),
    entries((entry) => entry.iteration.length > around.iteration.length && startsWith(iteration, entry.iteration)),
    end > i + 1 && h("ol.block", {}, stepItems(story, i + 1, end, inside, choice)),
    outcome.error && !repeated && h("p.problem", {}, message(outcome.error)),
  );
}

function stepItems(story: Story, from: number, to: number, around: Place, choice: Choice): HTMLElement[] {
  const items = [];
  for (let i = from; i < to; i = endOf(story.steps, i)) items.push(stepItem(story, i, around, choice));
  return items;
}

export function steps(story: Story, choice: Choice): Child {
  const [first] = story.moments;
  return [
    h("h2.unseen", {}, "Steps"),
    h("div", {}, first?.step === 0 && momentButton(first, choice)),
    h("ol", {}, stepItems(story, 0, story.steps.length, { iteration: [], over: story.ended }, choice)),
  ];
}
