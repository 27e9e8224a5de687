// The list of saved flows, and the two ways to add one.

import { get, RequestError } from "./api";
import { button, empty, FieldError, field, link, sign, stateOf, when } from "./components";
import { type Child, every, h, update } from "./dom";
import { icon } from "./icons";
import { addFlow, base64, type Flow, savedNote } from "./library";
import { attempt, confirm, toast } from "./overlays";
import { entitle, go, type Visit } from "./router";
import type { Run } from "./types";
import { count, oneLine } from "./words";

function open(flow: Flow): void {
  go(`/flows/${flow.id}`);
  toast(savedNote(flow));
}

export function saveAsFlow(run: Run): void {
  const name = h("input", { required: true, maxlength: 100, autofocus: true, autocomplete: "off" });
  const act = async (): Promise<void> => {
    try {
      open(await addFlow({ run: run.id, name: name.value }));
    } catch (error) {
      throw error instanceof RequestError && error.field === "name" ? new FieldError(error.message, name) : error;
    }
  };
  const body = [
    h("p", {}, "A flow keeps these steps, so that you can edit, run and schedule them."),
    field("Name", name),
  ];
  confirm({ title: "Save as flow", body, verb: "Save", grave: false, act });
}

/** The flow is named after its file, unless another has that name. */
function uploader(flows: () => Flow[]): Child {
  const chooser = h("input", { type: "file", accept: ".yaml,.yml", hidden: true });
  chooser.onchange = attempt(async () => {
    const [file] = chooser.files ?? [];
    if (!file) return;
    // Otherwise the same file could not be chosen again, once it has been mended.
    chooser.value = "";
    const stem = file.name.replace(/(\.flow)?\.\w+$/, "").slice(0, 90);
    const taken = new Set(flows().map(({ name }) => name.toLowerCase()));
    let name = stem;
    for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${stem} (${n})`;
    open(await addFlow({ file: await base64(file), name }));
  });
  return h(
    "div.buttons",
    {},
    button("file", "Upload a flow", () => chooser.click()),
    chooser,
  );
}

function item({ id, name, task, last_run }: Flow): HTMLElement {
  return h(
    "li",
    { id: `flow-${id}` },
    last_run ? sign(stateOf(last_run, last_run.waiting)) : h("span.sign", { "data-tone": "muted" }, icon("flow")),
    h("div.words", {}, h("a", { href: `/flows/${id}`, "data-row": true }, name), h("p", {}, oneLine(task))),
    h("p.lately", {}, last_run ? ["Last run ", when(last_run.started)] : "Not run yet"),
  );
}

export async function flowsScreen({ signal }: Visit): Promise<Child> {
  entitle("Flows");
  const [total, results] = [h("span.total"), h("div")];
  let flows: Flow[] = [];
  const load = async (): Promise<void> => {
    ({ flows } = await get<{ flows: Flow[] }>("/api/flows", signal));
    const text = "A flow is a task that you keep. Open a run that succeeded, and press Save as flow.";
    const nothing = empty("flow", h("h2", {}, "No flows yet"), text, link("/runs", "history", "Go to the history"));
    update(total, count(flows.length, "flow"));
    update(results, flows.length > 0 ? h("ol.runs", {}, flows.map(item)) : nothing);
  };
  await load();
  void every(5000, signal, load);
  const title = h("div.title", {}, h("h1", {}, "Flows"), total);
  return h(
    "div.page",
    {},
    h(
      "div.heading",
      {},
      title,
      uploader(() => flows),
    ),
    results,
  );
}
