// What came of a run, the gravest first.

import { runPath } from "./api";
import { notice, score, stateOf } from "./components";
import { dataCard } from "./data";
import { type Child, h } from "./dom";
import { download } from "./download";
import type { JournalEvent, Run } from "./types";
import { fileName, message, sentence } from "./words";

/** Text of any length, which scrolls within its own box. */
const passage = (label: string, text: string): HTMLElement =>
  h("div.passage", { role: "group", "aria-label": label, tabindex: 0 }, h("p", {}, text));

function trouble({ status, uncertain, error }: Run): Child {
  const cause = error && passage("The cause", message(error));
  if (uncertain) {
    const advice =
      "An action may have taken effect, and errand could not tell. Look at the site before you run this again.";
    return notice("warn", "warning", "This run may have changed something", h("p", {}, advice), cause);
  }
  if (status === "failed") return notice("bad", "failed", "The run failed", cause);
  return status === "needs_input" && notice("warn", "attention", "The run needs a person", cause);
}

function rehearsal(run: Run): Child {
  if (stateOf(run) !== "rehearsed") return null;
  const text = run.stopped_before
    ? `it stopped before: ${run.stopped_before}`
    : "it met no action that would change something";
  return notice("accent", "rehearsed", "Rehearsed", h("p", {}, message(text)));
}

function judgement(run: Run): Child {
  const { judgement, error } = run;
  // A score would pass a rehearsal off as the task done.
  if (!judgement || stateOf(run) === "rehearsed") return null;
  const { summary, reasoning, by } = judgement;
  // The error stands just above.
  const reasons = error ? reasoning.replace(`: ${error}`, ".") : reasoning;
  const words = [h("h2", {}, sentence(summary)), h("p", {}, reasons, by !== "checks" && ` Judged by ${by}.`)];
  return h("section.judgement", { "aria-label": "Score" }, score(judgement.score), h("div", {}, words));
}

export function outcome(run: Run, events: JournalEvent[]): Child {
  const files = (run.downloads ?? []).map((path) => {
    const name = fileName(path);
    return download(runPath(run.id, `/downloads/${encodeURIComponent(name)}`), name);
  });
  return [
    trouble(run),
    rehearsal(run),
    run.answer && notice("accent", "succeeded", "Answer", passage("The answer", run.answer)),
    dataCard(run, events),
    files.length > 0 && notice("muted", "file", "Files from the site", h("div.buttons", {}, files)),
    judgement(run),
  ];
}
