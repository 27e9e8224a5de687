// What can be done with a run.

import { ask, runPath, send, submit } from "./api";
import { button, ended, link } from "./components";
import { type Child, h } from "./dom";
import { download } from "./download";
import { icon } from "./icons";
import { attempt, confirm, menu, toast } from "./overlays";
import { go } from "./router";
import type { Repeat, Run } from "./types";
import { Variables } from "./variables";

const formats = [
  ["dataset", "Dataset"],
  ["pdf", "Guide as PDF"],
  ["markdown", "Guide as Markdown"],
  ["video", "Video"],
  ["recording", "Recording"],
  ["playwright", "Playwright test"],
  ["jsonl", "Training data (JSONL)"],
];

async function runAgain(run: Run): Promise<void> {
  const { request, missing }: Repeat = await (await ask(runPath(run.id, "/request"))).json();
  const secrets = new Variables({}, missing ?? []);
  const act = async (): Promise<void> => {
    const { id } = await submit({ ...request, vars: { ...request.vars, ...secrets.read() } });
    go(`/runs/${id}`);
  };
  if (!run.uncertain && !missing?.length) return act();
  secrets.show(missing ?? []);
  secrets.element.querySelector("input")?.toggleAttribute("autofocus", true);
  const body = [
    run.uncertain &&
      h("p", {}, "This run may have changed something already. Look at the site first, or it could be done twice."),
    Boolean(missing?.length) && [
      h("p", {}, "errand does not keep a run's passwords, so it needs them again."),
      secrets.element,
    ],
  ];
  confirm({ title: "Run this again?", body, verb: "Run again", grave: run.uncertain, act });
}

function remove({ id }: Run): void {
  const act = async (): Promise<void> => {
    await send("DELETE", runPath(id));
    go("/runs");
    toast("The run was deleted.");
  };
  const body = h(
    "p",
    {},
    "Its journal, screenshots and recording are removed for good. The plans that it learned stay.",
  );
  confirm({ title: "Delete this run?", body, verb: "Delete", grave: true, act });
}

export function commands(run: Run): Child[] {
  if (!ended(run)) {
    const cancel = attempt(() => send("POST", runPath(run.id, "/cancel")));
    return [button("stop", "Cancel run", cancel)];
  }
  const succeeded = run.status === "succeeded";
  const exports = formats
    .filter(([format]) =>
      format === "recording" ? run.recorded : succeeded || format === "dataset" || format === "jsonl",
    )
    .map(([format, name]) => download(runPath(run.id, `/export/${format}`), name));
  return [
    h(
      run.uncertain ? "button.button" : "button.button.primary",
      { onclick: attempt(() => runAgain(run)) },
      icon("again"),
      "Run again",
    ),
    succeeded && download(runPath(run.id, "/export/flow"), "Save as flow", "flow"),
    download(runPath(run.id, "/download"), "ZIP", "download", { "aria-label": "Download ZIP" }),
    menu(
      "More",
      link(`/?from=${run.id}`, "edit", "Edit and run"),
      h("hr"),
      exports,
      h("hr"),
      button("trash", "Delete", () => remove(run), { "data-tone": "bad" }),
    ),
  ];
}
