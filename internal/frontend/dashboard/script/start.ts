// The first screen: one box that starts a run.

import { get, RequestError, runPath, submit } from "./api";
import { button, FieldError, form } from "./components";
import { type Child, h, update } from "./dom";
import { icon } from "./icons";
import { keepIndentation } from "./indent";
import { options } from "./options";
import { entitle, go, type Visit } from "./router";
import type { Info, Repeat, RunRequest } from "./types";
import { Variables, variablesIn } from "./variables";
import { oneLine } from "./words";

interface Draft {
  request: RunRequest;
  /** What an example has taken the place of. */
  replaced?: RunRequest;
}

// By the run that is being edited, or "" for a new one. A task can hold a password, so they are kept in memory alone.
const drafts = new Map<string, Draft>();

type Example = Info["examples"][number];

function examples({ examples }: Info, choose: (example: Example) => void): Child {
  const cards = examples.map((example) => {
    const words = [h("b", {}, example.title), " ", h("span", {}, oneLine(example.task))];
    return h("li", {}, h("button.card", { type: "button", onclick: () => choose(example) }, words));
  });
  return cards.length > 0 && h("section.examples", {}, h("h2", {}, "Try an example"), h("ul", {}, cards));
}

/** Whether a task says that it is done in an app, as in "Search for jazz on YouTube", and the address is not that app's. */
function namesOtherApp(task: string, address: string, { apps }: Info): boolean {
  const words = task
    .replace(/"[^"]*"|“[^”]*”/g, "")
    .split(/[.?!;\n]/)[0]
    .toLowerCase()
    .trim();
  return apps.some(({ name, url }) => {
    const lower = name.toLowerCase();
    const named = [" in ", " on "].some((word) => words.endsWith(word + lower)) && !/^(click|type)\b/.test(words);
    return named && !address.includes(new URL(url).host) && !address.toLowerCase().includes(lower);
  });
}

export async function startScreen({ query, info, signal }: Visit): Promise<Child> {
  const from = query.get("from") ?? "";
  const repeat = from ? await get<Repeat>(runPath(from, "/request"), signal) : undefined;
  const draft = drafts.get(from) ?? { request: repeat?.request ?? {} };
  const given = draft.request;
  let { replaced } = draft;
  entitle("New run");

  const placeholder = info.model
    ? "Describe a task, or write its steps one to a line…"
    : "Write the steps, one to a line: Click New project…";
  const task = h("textarea", { "aria-label": "Task", placeholder, required: true, autofocus: true }, given.task);
  keepIndentation(task);
  const url = h("input", {
    value: given.url,
    placeholder: "Start address",
    "aria-label": "Start address",
    list: "apps",
    inputmode: "url",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const { maxRetries, defaultRetries } = info.limits;
  const limits = { min: 1, max: maxRetries, title: `1 to ${maxRetries}` };
  const retries = h("input", { type: "number", required: true, value: given.maxRetries || defaultRetries, ...limits });
  const variables = new Variables(given.vars, repeat?.missing ?? []);
  const rare = options(given, info);
  const more = h("button.button.quiet", { type: "button", "aria-controls": "options", "aria-expanded": false });
  const unfold = (open: boolean): void => {
    rare.panel.hidden = !open;
    more.ariaExpanded = String(open);
  };
  more.onclick = () => unfold(more.ariaExpanded === "false");
  rare.panel.addEventListener("invalid", () => unfold(true), { capture: true });

  let example: Example | undefined;
  const read = (): RunRequest => {
    const set = rare.read();
    return {
      ...given,
      ...set,
      allowOwn: set.allow && true,
      flow: undefined,
      task: task.value,
      url: url.value.trim() || undefined,
      app: set.app ?? (example?.url === url.value ? example.app : undefined),
      maxRetries: retries.valueAsNumber,
      vars: variables.read(),
    };
  };
  // The last task's address stands only until this one names a place of its own.
  let remembered = given.task ? undefined : given.url;
  url.addEventListener("input", () => {
    remembered = undefined;
  });
  const changed = (): void => {
    if (remembered) url.value = namesOtherApp(task.value, remembered, info) ? "" : remembered;
    variables.show(variablesIn(`${task.value} ${url.value}`));
    const set = Object.values(rare.read()).filter(Boolean).length;
    update(more, icon("options"), "Options", set > 0 && h("span.count", {}, String(set)));
  };
  const blame = (error: unknown): unknown => {
    if (!(error instanceof RequestError)) return error;
    if (error.field === "url")
      return new FieldError(url.value.trim() ? error.message : "Enter the address to start at.", url);
    if (error.field !== "allow") return variables.blame(error);
    unfold(true);
    return new FieldError(error.message, rare.allow);
  };
  // The next task is likely to be on the same site, but leave given in advance must not carry over.
  const afresh = (): RunRequest => ({ url: url.value, maxRetries: retries.valueAsNumber });
  const keep = (): void => {
    if (task.value || !from) drafts.set(from, { request: task.value ? read() : afresh(), replaced });
    else drafts.delete(from);
  };
  const start = async (): Promise<void> => {
    const run = await submit(read()).catch((error) => Promise.reject(blame(error)));
    task.value = "";
    // The user may have left while it was sent, and a task that has been sent is no draft.
    keep();
    go(`/runs/${run.id}`);
  };
  signal.addEventListener("abort", keep);

  const bar = h(
    "div.bar",
    {},
    h("label.chip.address", {}, icon("site"), url),
    h("label.chip.retries", {}, "Retries", retries),
    more,
    h("button.button.primary", { title: "Ctrl+Enter", "aria-keyshortcuts": "Control+Enter" }, "Run", icon("arrow")),
  );
  const apps = h(
    "datalist",
    { id: "apps" },
    info.apps.map(({ name, url }) => h("option", { value: url }, name)),
  );
  const box = form({ oninput: changed }, start, h("div.box", {}, task, variables.element, bar, rare.panel, apps));
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    box.requestSubmit();
  };
  changed();

  const putIn = (request: RunRequest): void => {
    [remembered, task.value, url.value] = [undefined, request.task ?? "", request.url ?? ""];
    variables.fill(request.vars);
    undo.hidden = !replaced;
    changed();
    task.focus();
  };
  const restore = (): void => {
    const request = replaced ?? {};
    [example, replaced] = [undefined, undefined];
    putIn(request);
  };
  const undo = button("again", "Bring back my draft", restore, { hidden: !replaced, "data-undo": true });
  const choose = (chosen: Example): void => {
    if (task.value.trim() && !info.examples.some((other) => other.task === task.value)) replaced = read();
    example = chosen;
    putIn(chosen);
  };
  const lead = "It works in a real browser, checks each action, and shows you how.";
  return h(
    "div.start",
    {},
    h("h1", {}, "What should errand do?"),
    h("p.lead", {}, lead),
    box,
    undo,
    examples(info, choose),
  );
}
