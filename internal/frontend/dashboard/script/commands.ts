// What can be done with a run.

import { ask, runPath, send, submit } from "./api";
import { button, ended, link } from "./components";
import { type Child, h } from "./dom";
import { download } from "./download";
import { saveAsFlow } from "./flows";
import type { Progress } from "./follow";
import { icon } from "./icons";
import { attempt, confirm, menu, toast } from "./overlays";
import { go } from "./router";
import type { Repeat, Run } from "./types";
import { Variables } from "./variables";

const listed = [
  ["dataset", "Dataset"],
  ["html", "Guide as HTML"],
  ["pdf", "Guide as PDF"],
  ["markdown", "Guide as Markdown"],
  ["video", "Video"],
  ["recording", "Recording"],
  ["playwright", "Playwright test"],
  ["jsonl", "Training data (JSONL)"],
];
/** The others tell how to do the task, which only a run that succeeded can. */
const ofAnyRun = ["dataset", "recording", "jsonl"];

/** Why to think before a run is repeated, if it did not end as it was meant to. */
function caution({ run, events }: Progress): string {
  const advice = "Look at the site first, or it could be done twice.";
  if (run.uncertain) return `This run may have changed something already. ${advice}`;
  const sent = run.status !== "succeeded" && events.some(({ wrote }) => wrote);
  return sent ? `This run had sent something to the site before it ended. ${advice}` : "";
}

async function runAgain({ id }: Run, warning: string): Promise<void> {
  const { request, missing }: Repeat = await (await ask(runPath(id, "/request"))).json();
  const secrets = new Variables({}, missing ?? []);
  const act = async (): Promise<void> => {
    const again = { ...request, vars: { ...request.vars, ...secrets.read() } };
    const run = await submit(again).catch((error) => Promise.reject(secrets.blame(error)));
    go(`/runs/${run.id}`);
  };
  if (!warning && !missing?.length) return act();
  secrets.show(missing ?? []);
  secrets.element.querySelector("input")?.toggleAttribute("autofocus", true);
  const body = [
    warning && h("p", {}, warning),
    Boolean(missing?.length) && [
      h("p", {}, "errand does not keep a run's passwords, so it needs them again."),
      secrets.element,
    ],
  ];
  confirm({ title: "Run this again?", body, verb: "Run again", grave: Boolean(warning), act });
}

function remove({ id }: Run): void {
  const act = async (): Promise<void> => {
    await send("DELETE", runPath(id, "?dataset=true"));
    go("/runs");
    toast("The run was deleted.");
  };
  const body = h(
    "p",
    {},
    "Its journal, screenshots, guide and recording are removed for good, from the dataset too. The plans that it learned stay.",
  );
  confirm({ title: "Delete this run?", body, verb: "Delete", grave: true, act });
}

/** It keeps to the end of its row, so that a late press cannot land on Run again, which comes at the start. */
function cancelButton(progress: Progress, changed: () => void): HTMLElement {
  const { run } = progress;
  const cancelling = Boolean(progress.cancelling) || run.cancelling;
  const cancel = async (): Promise<void> => {
    if (cancelling) return;
    progress.cancelling = true;
    changed();
    await send("POST", runPath(run.id, "/cancel")).catch((error) => {
      progress.cancelling = false;
      changed();
      throw error;
    });
  };
  const attributes = { "aria-disabled": cancelling, "data-cancel": true };
  return button("stop", cancelling ? "Cancelling…" : "Cancel run", attempt(cancel), attributes);
}

export function commands(progress: Progress, changed: () => void): Child[] {
  const { run, formats } = progress;
  if (!ended(run)) return [run.cancellable && cancelButton(progress, changed)];
  const trash = button("trash", "Delete", () => remove(run), { "data-tone": "bad" });
  // It ended before it had a task.
  if (formats.length === 0) return [trash];
  const warning = caution(progress);
  const exports = listed
    .filter(([format]) => formats.includes(format) && (run.status === "succeeded" || ofAnyRun.includes(format)))
    .map(([format, name]) => download(runPath(run.id, `/export/${format}`), name));
  return [
    h(
      warning ? "button.button" : "button.button.primary",
      { onclick: attempt(() => runAgain(run, warning)) },
      icon("again"),
      "Run again",
    ),
    formats.includes("flow") && button("flow", "Save as flow", () => saveAsFlow(run)),
    download(runPath(run.id, "/download"), "ZIP", "download", { "aria-label": "Download ZIP" }),
    menu("More", link(`/?from=${run.id}`, "edit", "Edit and run"), h("hr"), exports, h("hr"), trash),
  ];
}
