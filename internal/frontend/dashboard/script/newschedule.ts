// The form that makes a schedule of a saved flow.

import { get, RequestError, send } from "./api";
import { crumbs, empty, FieldError, field, form, link } from "./components";
import { type Child, h } from "./dom";
import { type Flow, runVariablesOf, savedValues } from "./library";
import { entitle, go, remember, type Visit } from "./router";
import type { Schedule } from "./scheduling";
import { Times } from "./times";
import { aboutWebhooks, WebhookFields } from "./webhook";

const group = (legend: string, ...body: Child[]): HTMLElement => h("fieldset.group", {}, h("legend", {}, legend), body);

export async function newScheduleScreen({ query, signal }: Visit): Promise<Child> {
  entitle("New schedule");
  const { flows } = await get<{ flows: Flow[] }>("/api/flows", signal);
  const page = (body: Child): Child =>
    h("div.page.sheet", {}, crumbs(["/schedules", "Schedules"], ["", "New"]), h("h1", {}, "New schedule"), body);
  if (flows.length === 0) {
    const text = "A schedule runs a saved flow. Do the task once, and press Save as flow when it has succeeded.";
    return page(empty("flow", h("h2", {}, "There is no flow yet"), text, link("/", "plus", "Start a run")));
  }

  // No flow is chosen for the user, not even in place of one that is gone.
  let flow = flows.find(({ id }) => id === query.get("flow"));
  const choices = flows.map(({ id, name }) => h("option", { value: id, selected: id === flow?.id }, name));
  const choice = h("select", { required: true }, h("option", { value: "" }, "Choose a flow…"), choices);
  const name = h("input", { required: true, maxlength: 100, autocomplete: "off", value: flow?.name });
  let variables = flow && runVariablesOf(flow);
  const values = h("div", {}, variables?.element);
  choice.onchange = () => {
    const named = name.value !== (flow?.name ?? "");
    flow = flows.find(({ id }) => id === choice.value);
    variables = flow && runVariablesOf(flow);
    values.replaceChildren(variables?.element ?? "");
    if (!named) name.value = flow?.name ?? "";
    remember({ flow: choice.value });
  };
  const times = new Times(signal);
  const webhook = new WebhookFields();

  const blame = (error: unknown): unknown => {
    if (!(error instanceof RequestError)) return error;
    if (error.field === "name") return new FieldError(error.message, name);
    if (error.field === "cron") return times.blame(error);
    return webhook.blame(variables?.blame(error) ?? error);
  };
  const add = async (): Promise<void> => {
    const saved = flow ? savedValues(flow) : {};
    // A value that is left as it was stays the flow's, and so follows its edits.
    const own = Object.entries(variables?.read() ?? {}).filter(([name, value]) => value !== saved[name]);
    const hook = webhook.read();
    const spec = {
      name: name.value,
      ...times.read(),
      request: { savedFlow: choice.value, vars: Object.fromEntries(own) },
      webhook: hook.url || hook.secret ? hook : undefined,
    };
    const reply = await send("POST", "/api/schedules", spec).catch((error) => Promise.reject(blame(error)));
    const added: Schedule = await reply.json();
    webhook.keepKey(added);
    go(`/schedules/${added.id}`);
  };

  const follows =
    "If you edit the flow later, the schedule does the new steps. Values that you change here are for this schedule only.";
  return page(
    form(
      {},
      add,
      group(
        "What to run",
        h("div.fields.long", {}, field("Flow", choice), field("Name of the schedule", name)),
        values,
        h("small", {}, follows),
      ),
      group("When", times.element, h("small", {}, "It runs only while errand is running and its computer is awake.")),
      group("Be told (optional)", h("p.aside", {}, aboutWebhooks), webhook.element),
      h("div", { "data-problem": true }),
      h(
        "div.buttons",
        {},
        h("button.button.primary", {}, "Add schedule"),
        h("a.button", { href: "/schedules" }, "Cancel"),
      ),
    ),
  );
}
