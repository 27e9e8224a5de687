// The settings of a run that are seldom changed.

import { field } from "./components";
import { h } from "./dom";
import type { Info, RunRequest } from "./types";

const switches = [
  ["rehearse", "Rehearse", "Stop before the action that would change something"],
  ["yes", "Approve in advance", "Do not ask before paying, deleting or sending"],
  ["once", "Once", "Skip the steps that an earlier run has done"],
  ["clearCache", "Forget plans", "Work the task out afresh"],
  ["respectRobots", "Respect robots.txt", "Keep off the pages that a site closes to robots"],
  ["judge", "Judge", "Have the model score the run"],
] as const;

export interface Options {
  panel: HTMLElement;
  allow: HTMLInputElement;
  /** Those that are not set are there too, as undefined. */
  read(): RunRequest;
}

export function options(given: RunRequest, info: Info): Options {
  const tick = (input: HTMLElement, name: string, meaning: string): HTMLElement =>
    h("label.tick", {}, input, h("span", {}, name, " ", h("small", {}, meaning)));
  const offered = switches.filter(([key]) => key !== "judge" || info.model);
  const boxes = offered.map(([key]) => h("input", { type: "checkbox", checked: Boolean(given[key]) }));
  const bare = h("input", { type: "checkbox", checked: given.evidence === "none" });
  const text = (value: string | undefined, placeholder: string): HTMLInputElement =>
    h("input", { value, placeholder, autocapitalize: "off", spellcheck: "false" });
  const number = (value: number | undefined, placeholder: string, step: string): HTMLInputElement =>
    h("input", { type: "number", min: 1, step, value: value || undefined, placeholder });
  const [app, profile] = [text(given.app, "Automatic"), text(given.profile, "default")];
  const allow = text(given.allow?.join(", "), "a.com, b.com");
  const { defaultTimeout, defaultSteps } = info.limits;
  const timeout = number(given.timeout, `${defaultTimeout} (${defaultTimeout / 60} min)`, "any");
  timeout.max = String(24 * 60 * 60);
  const turns = number(given.maxSteps, String(defaultSteps), "1");

  const panel = h(
    "div.options",
    { id: "options", hidden: true },
    h(
      "div.ticks",
      {},
      offered.map(([, name, meaning], i) => tick(boxes[i], name, meaning)),
      tick(bare, "No pictures", "Take no screenshots and no recording"),
    ),
    h(
      "div.fields",
      {},
      field("App", app),
      field("Sign-in profile", profile),
      field("Other hosts to allow", allow),
      field("Time limit in seconds", timeout),
      info.model && field("Most turns of the model", turns),
    ),
    h("small", {}, "Once you list other hosts, the run reaches only those and the task's own."),
  );
  const read = (): RunRequest => ({
    ...Object.fromEntries(offered.map(([key], i) => [key, boxes[i].checked || undefined])),
    evidence: bare.checked ? "none" : undefined,
    app: app.value.trim() || undefined,
    profile: profile.value.trim() || undefined,
    allow: allow.value.match(/[^\s,]+/g) ?? undefined,
    timeout: timeout.valueAsNumber || undefined,
    maxSteps: turns.valueAsNumber || undefined,
  });
  return { panel, allow, read };
}
