// The messages to a schedule's webhook, and what became of each.

import { get, send } from "./api";
import { changeList } from "./changes";
import { button, empty, type Tone, when } from "./components";
import { type Child, h } from "./dom";
import { pager } from "./history";
import { type Icon, icon } from "./icons";
import { attempt, toast } from "./overlays";
import { type Differences, hindrance, moment, type Schedule, schedulePath } from "./scheduling";
import type { RunList } from "./types";
import { aboutWebhooks, changeWebhook } from "./webhook";
import { count, message } from "./words";

const subjects = {
  "run.changed": "Something changed",
  "run.failed": "A run failed",
  "run.needs_input": "A run needed a person",
  "schedule.missed": "A time got no run",
};

interface Delivery {
  id: string;
  status: "pending" | "delivered" | "failed";
  attempts: number;
  next: string | null;
  error?: string;
  message: Differences & {
    type: keyof typeof subjects;
    timestamp: string;
    problem?: string;
    run?: { id: string; error?: string; question?: string };
  };
}

function standing({ status, error, attempts }: Delivery): [string, Icon, Tone] {
  if (status === "delivered") return ["Delivered", "succeeded", "good"];
  if (status === "failed") return [`Given up after ${count(attempts, "attempt")}`, "failed", "bad"];
  return error
    ? [`Not delivered after ${count(attempts, "attempt")}`, "warning", "warn"]
    : ["Sending", "queued", "muted"];
}

function item(delivery: Delivery, zone: string): HTMLElement {
  const { id, error, next, message: sent } = delivery;
  const [state, shape, tone] = standing(delivery);
  const [subject, about] = [subjects[sent.type], sent.problem ?? sent.run?.question ?? sent.run?.error];
  const words = h(
    "div.words",
    {},
    sent.run ? h("a", { href: `/runs/${sent.run.id}`, "data-row": true }, subject) : h("b", {}, subject),
    about && h("p", {}, (sent.problem ? hindrance : message)(about)),
    changeList(sent),
    h("p", {}, h("b", {}, `${state}. `), error && next && ["It is tried again on ", moment(next, zone), "."]),
    error && h("p.trouble", {}, message(error)),
  );
  const mark = h("span.sign", { "data-tone": tone }, icon(shape));
  return h("li", { id: `message-${id}` }, mark, words, h("div.coming", {}, when(sent.timestamp)));
}

export async function deliveries(
  schedule: Schedule,
  page: number,
  signal: AbortSignal,
  reload: () => Promise<void>,
): Promise<Child> {
  const { id, zone, webhook, undelivered } = schedule;
  const change = button("edit", webhook ? "Change the webhook" : "Add a webhook", () => changeWebhook(schedule));
  if (!webhook) return empty("list", h("h2", {}, "This schedule tells no one"), aboutWebhooks, change);
  const list = await get<Omit<RunList, "runs"> & { deliveries: Delivery[] }>(
    schedulePath(id, `/deliveries?page=${page}`),
    signal,
  );
  if (list.total === 0) {
    const text = `errand tells ${webhook} when a run fails, needs a person, or reads something other than last time.`;
    return empty("list", h("h2", {}, "No messages yet"), text, change);
  }
  const resend = attempt(async () => {
    const sent: { count: number } = await (await send("POST", schedulePath(id, "/resend"))).json();
    await reload();
    toast(`errand is sending ${count(sent.count, "message")} again.`);
  });
  const again = undelivered ? button("again", "Send again", resend) : null;
  const items = list.deliveries.map((delivery) => item(delivery, zone));
  return [
    h("div.heading", {}, h("p.aside", {}, `These go to ${webhook}.`), h("div.buttons", {}, change, again)),
    h("ol.runs", {}, items),
    pager(list),
  ];
}
