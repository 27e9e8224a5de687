// The player's page: loads the recording, says what run it is, and starts it.

import { compose } from "./compose";
import { control } from "./controls";
import { byId, sentence, write } from "./dom";
import { pace } from "./pace";
import { type Metadata, payloadOf, type Recording } from "./recording";

function introduce(metadata: Metadata): void {
  const { run, task, app, error, answer, start, end, steps } = metadata;
  const status = metadata.rehearsal && metadata.status === "succeeded" ? "rehearsed" : metadata.status;
  const title = task.trim().replace(/([^.?!:\s])\s*\n\s*/g, "$1. ");
  document.title = `${title} · errand`;
  write("task", title);
  byId("task").title = task;
  write("status", status === "needs_input" ? "Needs a person" : sentence(status));
  byId("status").dataset.status = status;
  const date = new Date(start).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  write("facts", [app, date, `ran in ${((end - start) / 1000).toFixed(1)} s`].filter(Boolean).join(" · "));
  write("answer", answer ?? "");
  write("failure", steps.some((step) => step.error && error?.includes(step.error)) ? "" : sentence(error ?? ""));
  byId<HTMLAnchorElement>("download").download = `${run}.vbrec`;
}

async function load(): Promise<Recording> {
  // A page that is opened from a file can fetch nothing, and so has its recording in it.
  const embedded = document.getElementById("recording")?.textContent;
  if (embedded) {
    byId<HTMLAnchorElement>("download").href = URL.createObjectURL(new Blob([embedded]));
    return JSON.parse(embedded);
  }
  const response = await fetch("recording.vbrec");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.json();
}

async function main(): Promise<void> {
  const { metadata, events } = await load();
  introduce(metadata);
  const stream = compose(events);
  if (stream.length === 0) throw new Error("it holds no page");
  const whole = events.some((event) => payloadOf(event, "end"));
  if (!whole) write("notice", "This recording is cut off. It plays as far as it goes.");
  const until = whole ? Number.POSITIVE_INFINITY : events[events.length - 1].timestamp;
  control(pace(stream, metadata.steps, until), metadata.steps);
}

document.body.toggleAttribute("data-framed", window.parent !== window);
main().catch((error: Error) => {
  document.body.dataset.state = "broken";
  write(
    "message",
    `This recording could not be played: ${error.message}. Check that errand is still running, or export the run again.`,
  );
});
