// The steps beside the page, each with its actions. The chosen action shows its reason and its checks.

import { checkName, counted, sources } from "../../../export/player/script/chapters";
import { sign } from "./components";
import { type Child, h } from "./dom";
import { type Icon, icon } from "./icons";
import type { Moment, Note, Step, Story } from "./story";
import { duration, percent, sentence } from "./words";

export interface Choice {
  chosen: Moment | undefined;
  choose(moment: Moment): void;
  live: boolean;
  waiting: boolean;
}

const noteIcons: Record<string, Icon> = { recovered: "again", repaired: "again", downloaded: "download" };

function mark(passed: boolean): HTMLElement {
  const attributes = { role: "img", "aria-label": passed ? "Passed" : "Failed", "data-tone": passed ? "good" : "bad" };
  return h("span.sign", attributes, icon(passed ? "check" : "cross"));
}

function details({ action, verdict, took }: NonNullable<Moment["executed"]>, step?: Step): HTMLElement {
  const checks = counted(verdict ?? { success: false }).map(({ check, passed, detail }) =>
    h("li", {}, mark(passed), h("span", {}, checkName(check), detail && `: ${detail}`)),
  );
  return h(
    "div.details",
    {},
    action.description && action.description !== step?.text && h("p", {}, sentence(action.description)),
    verdict?.error && !step?.error?.includes(verdict.error) && h("p.problem", {}, sentence(verdict.error)),
    checks.length > 0 && h("ul.checks", { "aria-label": "Checks" }, checks),
    h("p", {}, verdict ? `Confidence ${percent(verdict.confidence)} · ${duration(took ?? 0)}` : "Not checked"),
  );
}

function momentButton(moment: Moment, { chosen, choose, live }: Choice): HTMLElement {
  const { executed, label } = moment;
  const verdict = executed?.verdict;
  const lead = !executed
    ? icon("pictures")
    : verdict && verdict.outcome !== "unconfirmed"
      ? mark(verdict.success)
      : sign(live && !verdict ? "running" : "uncertain");
  // An assertion's label is its evidence, and a failure's is in the error.
  const evidence = executed?.action.action !== "assert" && verdict?.success && verdict.evidence;
  const attributes = { type: "button", "aria-current": moment === chosen, onclick: () => choose(moment) };
  return h("button.moment", attributes, lead, h("span", {}, label, evidence && h("small", {}, sentence(evidence))));
}

function entryItem(entry: Moment | Note, step: Step, choice: Choice): HTMLElement {
  if ("text" in entry) return h("li.note", {}, icon(noteIcons[entry.kind] ?? "dot"), h("p", {}, sentence(entry.text)));
  return h(
    "li",
    {},
    momentButton(entry, choice),
    entry === choice.chosen && entry.executed && details(entry.executed, step),
  );
}

function stepItem(step: Step, number: number, choice: Choice): HTMLElement {
  const entries = step.entries.map((entry) => entryItem(entry, step, choice));
  return h(
    "li.step",
    { "data-state": step.state },
    sign(step.state === "running" && choice.waiting ? "waiting" : step.state),
    h("h3", { title: step.text }, sentence(step.text)),
    h("small", {}, [`Step ${number}`, sources[step.source ?? ""]].filter(Boolean).join(" · ")),
    entries.length > 0 && h("ol", {}, entries),
    step.error && h("p.problem", {}, sentence(step.error)),
  );
}

export function steps({ steps, moments: [first] }: Story, choice: Choice): Child {
  return [
    h("h2.unseen", {}, "Steps"),
    h("div", {}, first?.step === 0 && momentButton(first, choice)),
    h(
      "ol",
      {},
      steps.map((step, i) => stepItem(step, i + 1, choice)),
    ),
  ];
}
